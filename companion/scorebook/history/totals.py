"""Results added up over any dates: for each player, each partnership and the whole table."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from operator import add
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, bindparam, case, cast, func, select
from sqlalchemy.orm import aliased

from companion.scorebook.history.periods import DateRange
from companion.store.database import db
from companion.store.models import Group, KeptResult


class Category(NamedTuple):
    """A kind of game, and what its points mean. Points and records compare only within one."""

    kind: str
    meaning: str


class Totals(NamedTuple):
    games: int = 0
    hands: int = 0
    wins: int = 0
    points: int = 0
    hands_won: int = 0
    feats: int = 0


TotalsByCategory = Mapping[Category, Totals]  # The most played first.


def _sum(column: Any) -> Any:
    return cast(func.sum(column), BigInteger)  # PostgreSQL would give a Decimal.


def count_of(condition: Any) -> Any:
    return func.count(case((condition, 1)))  # SQLite has FILTER only from 3.30.


IN_DATES = (
    KeptResult.group_id == bindparam("group_id"),
    KeptResult.night.between(bindparam("first"), bindparam("last")),
)
WON = KeptResult.place == 1

_WHOSE = KeptResult.kind, KeptResult.meaning, KeptResult.player_id, KeptResult.partner_id
_PLAYERS = (
    select(*_WHOSE, func.count(), _sum(KeptResult.hands), count_of(WON))
    .add_columns(_sum(KeptResult.points), _sum(KeptResult.hands_won), _sum(KeptResult.feats))
    .where(*IN_DATES)
    .group_by(*_WHOSE)
)
_WINS = select(KeptResult.game_id, KeptResult.kind, KeptResult.meaning, KeptResult.length)
_GAME = _WINS.where(*IN_DATES, WON).distinct().subquery().c  # Every game has a winner.
_CATEGORY = _GAME.kind, _GAME.meaning
_TABLE = select(*_CATEGORY, func.count(), _sum(_GAME.length)).group_by(*_CATEGORY)
_teammate = aliased(KeptResult)
_IN_LARGER_TEAMS = (
    select(KeptResult.game_id, KeptResult.side, KeptResult.kind, KeptResult.meaning)
    .add_columns(KeptResult.hands, WON, KeptResult.points, KeptResult.hands_won, KeptResult.feats)
    .add_columns(_teammate.player_id)
    .where(*IN_DATES, KeptResult.partner_id == KeptResult.player_id)
    .where(_teammate.game_id == KeptResult.game_id, _teammate.side == KeptResult.side)
    .order_by(KeptResult.game_id, KeptResult.side, _teammate.player_id)
)


def totals_of(group: Group, dates: DateRange) -> dict[tuple[int, ...], TotalsByCategory]:
    """By the ids of one player or of partners. With no id, the table's games and hands."""
    wanted = {"group_id": group.id, "first": dates.first, "last": dates.last}
    found: dict[tuple[int, ...], dict[Category, Totals]] = defaultdict(lambda: defaultdict(Totals))
    connection = db.session.connection()
    for kind, meaning, games, hands in connection.execute(_TABLE, wanted):
        found[()][Category(kind, meaning)] = Totals(games, hands)

    def count(whose: tuple[int, ...], kind: str, meaning: str, *figures: int) -> None:
        theirs, category = found[whose], Category(kind, meaning)
        theirs[category] = Totals._make(map(add, theirs[category], figures))

    has_larger_teams = False
    for kind, meaning, player, partner, *figures in connection.execute(_PLAYERS, wanted):
        count((player,), kind, meaning, *figures)
        has_larger_teams |= partner == player
        if partner and player < partner:
            count((player, partner), kind, meaning, *figures)
    if has_larger_teams:
        rows = connection.execute(_IN_LARGER_TEAMS, wanted)
        for (_, _, kind, meaning, *figures), team in groupby(rows, lambda row: row[:-1]):
            count(tuple(row[-1] for row in team), kind, meaning, 1, *figures)
    return {
        whose: dict(sorted(totals.items(), key=lambda each: (-each[1].games, each[0])))
        for whose, totals in found.items()
    }
