"""The games that a group could go back to, named without loading them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import aliased

from companion.rules.running.state import Status
from companion.rules.table import Table
from companion.scorebook.kinds import kind_of
from companion.store.database import db
from companion.store.models import Game, Group, Player, Seat

MOST_LISTED = 5

_kept = aliased(Player)
_GAMES = (
    select(Game.id, Game.group_id, Game.kind, Game.night, Game.seating, Game.played_at)
    .filter_by(group_id=bindparam("group_id"), deleted=False, status=Status.PLAYING)
    .order_by(Game.played_at.desc())
    .limit(MOST_LISTED)
    .subquery()
)
_SEATS = (
    select(_GAMES, Seat.side, _kept.name)
    .join_from(_GAMES, Seat, Seat.game_id == _GAMES.c.id)
    .join(Player)
    .join(_kept, _kept.id == func.coalesce(Player.merged_into_id, Player.id))
    .order_by(_GAMES.c.played_at.desc(), _GAMES.c.id, Seat.number)
)


@dataclass(frozen=True)
class OpenGame:
    id: int
    title: str
    night: date
    sides: Sequence[str]  # In the sheet's order.


def open_games(group: Group) -> list[OpenGame]:
    """The last played first."""
    rows = db.session.connection().execute(_SEATS, {"group_id": group.id})
    return [_open_game(list(seats)) for _, seats in groupby(rows, attrgetter("id"))]


def _open_game(seats: Sequence[Any]) -> OpenGame:
    game, names = seats[0], tuple(seat.name for seat in seats)
    teams = len({seat.side for seat in seats})
    table = Table(names, tuple(game.seating), teams if teams < len(names) else 0)
    sides = [table.side_name(side) for side in table.every_side]
    return OpenGame(game.id, kind_of(game).title, game.night, sides)
