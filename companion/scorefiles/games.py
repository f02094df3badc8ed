"""Split a log of hands into games."""

from collections import Counter
from collections.abc import Iterable

from .reading import Hand


def split_games(
    hands: Iterable[Hand], *, by_date: bool = True, by_mark: bool = True, target: int | None = None
) -> tuple[tuple[Hand, ...], ...]:
    """Start a game at each new date, each new `Hand.game`, and after a total reaches `target`.

    A hand with no date or mark stays in the game under way, so an undated file is one game.
    """
    games: list[list[Hand]] = []
    totals: Counter[str] = Counter()
    date = mark = None
    for hand in hands:
        new_date = by_date and hand.date not in (None, date)
        new_mark = by_mark and mark is not None and hand.game not in (None, mark)
        reached = target is not None and any(total >= target for total in totals.values())
        if not games or new_date or new_mark or reached:
            games.append([])
            totals.clear()
            mark = None
        games[-1].append(hand)
        totals.update(hand.points)
        date, mark = hand.date or date, hand.game or mark
    return tuple(tuple(game) for game in games)
