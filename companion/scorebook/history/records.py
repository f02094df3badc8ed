"""The record book."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, func, select

from companion.rules.scoring.base import Meaning
from companion.rules.words import counted, listed
from companion.scorebook.history.people import People
from companion.scorebook.history.ratings import RatingAndStreak
from companion.scorebook.history.summaries import GameSummary, summaries_of
from companion.scorebook.history.totals import Category
from companion.store.database import db
from companion.store.models import KeptResult

SHORTEST_STREAK = 2


class Honour(StrEnum):
    BEST_HAND = "Best hand"
    COMEBACK = "Biggest comeback"
    WIDEST = "Biggest win"
    CLOSEST = "Closest finish"


_JUDGED_BY: dict[Honour, tuple[Any, Any]] = {
    Honour.BEST_HAND: (func.max, KeptResult.best),
    Honour.COMEBACK: (func.max, KeptResult.comeback),
    Honour.WIDEST: (func.max, KeptResult.margin),
    Honour.CLOSEST: (func.min, KeptResult.margin),
}


class Holder(NamedTuple):
    value: int
    game_id: int
    side: int


@dataclass(frozen=True)
class Record:
    label: str
    value: int
    holder: str
    deed: str  # Follows the holder's name: won by 3.
    game: GameSummary
    is_streak: bool = False  # Then its game is only the last of several.


@cache
def _holder_query(honour: Honour, columns: tuple[str, ...]) -> Executable:
    """The extreme first and then who has it: both are one look-up, however many have tied."""
    extreme, figure = _JUDGED_BY[honour]
    among: dict[str, object] = {name: bindparam(name) for name in columns}
    record = select(extreme(figure)).filter_by(**among).where(figure.is_not(None)).scalar_subquery()
    holders = select(figure, KeptResult.game_id, KeptResult.side).filter_by(**among)
    return holders.where(figure == record).order_by(KeptResult.game_id, KeptResult.side).limit(1)


def holders_of(
    group_id: int, category: Category, honours: Iterable[Honour], **only: object
) -> dict[Honour, Holder]:
    """An equalled record stays with the game entered first. `only` is a `night` or `player_id`."""
    wanted = {"group_id": group_id, **category._asdict(), **only}
    connection = db.session.connection()
    return {
        honour: Holder._make(found)
        for honour in honours
        if (found := connection.execute(_holder_query(honour, tuple(wanted)), wanted).first())
    }


def records_in(
    group_id: int,
    people: People,
    categories: Iterable[Category],
    honours: Collection[Honour] = tuple(Honour),
    **only: object,
) -> dict[Category, list[Record]]:
    held = {each: holders_of(group_id, each, honours, **only) for each in categories}
    return described(held, people)


def described(
    held: Mapping[Category, Mapping[Honour, Holder]], people: People
) -> dict[Category, list[Record]]:
    game_ids = {holder.game_id for holders in held.values() for holder in holders.values()}
    games = summaries_of(game_ids, people)

    def record(honour: Honour, holder: Holder, meaning: str) -> Record:
        game, deed = games[holder.game_id], deed_of(honour, holder.value, meaning)
        return Record(honour, holder.value, game.name_of(holder.side), deed, game)

    return {
        category: [record(*each, category.meaning) for each in holders.items()]
        for category, holders in held.items()
        if holders
    }


def deed_of(honour: Honour, value: int, meaning: str) -> str:
    amount = counted(value, "hand") if meaning == Meaning.HANDS else f"{value:,}"
    if honour is Honour.BEST_HAND:
        penalties = meaning == Meaning.PENALTIES
        return f"left the others with {amount}" if penalties else f"scored {amount}"
    if honour is Honour.COMEBACK:
        return f"won from {amount} behind"
    return f"won by {amount}" if value else "finished level at the top"


def longest_streak(streaks: Mapping[int, RatingAndStreak], people: People) -> Record | None:
    """Among these players' streaks. Equal streaks leave it with the first to get there."""
    best = min(streaks.values(), key=_streak_demerit, default=RatingAndStreak())
    if best.longest < SHORTEST_STREAK:
        return None
    holders = [id_ for id_, own in streaks.items() if _streak_demerit(own) == _streak_demerit(best)]
    game = summaries_of([best.longest_game_id], people)[best.longest_game_id]
    names = listed(people[holder].name for holder in holders)
    deed = f"won {best.longest} in a row"
    return Record("Longest streak", best.longest, names, deed, game, is_streak=True)


def _streak_demerit(streak: RatingAndStreak) -> tuple[int, int]:
    return -streak.longest, streak.longest_game_id
