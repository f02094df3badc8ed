"""Results added up for every night, month and year, and for all time.

There is a sum for each player, each partnership and the whole table, in each kind of game and
each meaning of its points. A changed game is taken out of its sums and put in again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from companion.scorebook.history.periods import Period, Span, wider
from companion.scorebook.history.results import Result, by_game, by_side
from companion.scorebook.history.rows import delete_rows, insert_rows
from companion.store.database import db
from companion.store.models import KeptResult, KeptSum

NOBODY = 0  # As a sum's player, the whole table; as its partner, the player alone.


class Honour(StrEnum):
    BEST_HAND = "best"
    COMEBACK = "comeback"
    WIDEST = "widest"
    CLOSEST = "closest"


# The figure of a result that each is judged by, and whether more (1) or less (-1) of it is better.
_JUDGED_BY = {
    Honour.BEST_HAND: ("best", 1),
    Honour.COMEBACK: ("comeback", 1),
    Honour.WIDEST: ("margin", 1),
    Honour.CLOSEST: ("margin", -1),
}


class Peak(NamedTuple):
    """A record. The least is the best, so among equals it stays with the game entered first."""

    demerit: int
    game_id: int
    side: int

    @property
    def value(self) -> int:
        return abs(self.demerit)


class Key(NamedTuple):
    period: str
    kind: str
    meaning: str
    player_id: int = NOBODY
    partner_id: int = NOBODY


@dataclass(slots=True)
class Sum:
    games: int = 0
    wins: int = 0
    points: int = 0
    hands: int = 0
    hands_won: int = 0
    feats: int = 0
    peaks: dict[str, Peak] = field(default_factory=dict)

    def add(self, other: "Sum", times: int = 1) -> None:
        self.games += times * other.games
        self.wins += times * other.wins
        self.points += times * other.points
        self.hands += times * other.hands
        self.hands_won += times * other.hands_won
        self.feats += times * other.feats

    def include(self, other: "Sum") -> None:
        self.add(other)
        self.reach(other.peaks)

    def reach(self, peaks: Mapping[str, Peak]) -> None:
        for honour, peak in peaks.items():
            if honour not in self.peaks or peak < self.peaks[honour]:
                self.peaks[honour] = peak


def _sum_of(result: Result) -> Sum:
    peaks: dict[str, Peak] = {
        honour: Peak(-sign * value, result.game_id, result.side)
        for honour, (figure, sign) in _JUDGED_BY.items()
        if (value := getattr(result, figure)) is not None
    }
    return Sum(1, result.won, result.points, result.hands, result.hands_won, result.feats, peaks)


def add_up(results: Iterable[Result]) -> dict[Key, Sum]:
    level: dict[Key, Sum] = defaultdict(Sum)
    for game in by_game(results):
        board = game[0].night.isoformat(), game[0].kind, game[0].meaning
        table = level[Key(*board)]
        table.add(Sum(games=1, hands=game[0].length))
        for side in by_side(game):
            share = _sum_of(side[0])
            table.reach(share.peaks)
            for result in side:
                level[Key(*board, result.player_id)].include(share)
            if len(side) == 2:
                level[Key(*board, *sorted(result.player_id for result in side))].add(share)
    sums = dict(level)
    for _ in (Span.MONTH, Span.YEAR, Span.ALL):
        narrower, level = level, defaultdict(Sum)
        for key, part in narrower.items():
            level[Key(wider(key.period), *key[1:])].include(part)
        sums |= level
    return sums


_FIGURES = ("games", "wins", "points", "hands", "hands_won", "feats", "peaks")
_KEPT = select(*(getattr(KeptSum, name) for name in (*Key._fields, *_FIGURES)))


def kept_sums(group_id: int, *conditions: ColumnElement[bool]) -> dict[Key, Sum]:
    rows = db.session.connection().execute(_KEPT.where(KeptSum.group_id == group_id, *conditions))
    sums = {}
    for row in rows:
        figures = sums[Key._make(row[: len(Key._fields)])] = Sum(*row[len(Key._fields) :])
        figures.peaks = {honour: Peak._make(peak) for honour, peak in figures.peaks.items()}
    return sums


def store_sums(group_id: int, sums: Mapping[Key, Sum]) -> None:
    rows = (
        {"group_id": group_id, **key._asdict(), **{name: getattr(each, name) for name in _FIGURES}}
        for key, each in sums.items()
        if each.games
    )
    insert_rows(KeptSum, rows)


def replace_in_sums(group_id: int, old: Sequence[Result], new: Sequence[Result]) -> None:
    """The new results must already be stored, because a lost record is looked for among them."""
    taken, given = add_up(old), add_up(new)
    keys = taken.keys() | given.keys()
    kept = kept_sums(
        group_id,
        KeptSum.period.in_({key.period for key in keys}),
        KeptSum.kind.in_({key.kind for key in keys}),
    )
    gone = {result.game_id for result in old}
    sums = {key: kept.get(key) or Sum() for key in keys}
    for key, each in sums.items():
        lost = [Honour(honour) for honour, peak in each.peaks.items() if peak.game_id in gone]
        each.add(taken.get(key) or Sum(), -1)
        for honour in lost:
            del each.peaks[honour]
            if each.games:
                each.reach(_find_peak(group_id, key, honour))
        each.include(given.get(key) or Sum())
    delete_rows(KeptSum, [{"group_id": group_id, **key._asdict()} for key in keys & kept.keys()])
    store_sums(group_id, sums)


def _find_peak(group_id: int, key: Key, honour: Honour) -> dict[str, Peak]:
    figure, sign = _JUDGED_BY[honour]
    demerit, period = getattr(KeptResult, figure) * -sign, Period.parse(key.period)
    whose = KeptResult.player_id == key.player_id
    columns = demerit, KeptResult.game_id, KeptResult.side
    peaks = select(*columns).where(
        KeptResult.group_id == group_id if key.player_id == NOBODY else whose,
        KeptResult.kind == key.kind,
        KeptResult.meaning == key.meaning,
        KeptResult.night.between(period.first, period.last),
        demerit.is_not(None),
    )
    found = db.session.connection().execute(peaks.order_by(*columns).limit(1)).first()
    return {honour: Peak._make(found)} if found else {}
