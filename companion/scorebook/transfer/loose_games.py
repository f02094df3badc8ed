"""Games that are in no session yet: thousands can be settled before a write, and stored at once.

A loose game is a plain object with a Game's columns and `seats`, which is all that the scorebook's
reading functions and `settle` ask of one. As mapped rows they would cost five times as much.
"""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import cast

from sqlalchemy import select

from companion.rules import PRESETS
from companion.rules.table import Table
from companion.scorebook.transfer.bulk import insert_all
from companion.store.database import db
from companion.store.models import Game, Group, Seat

_NOT_COLUMNS = ("seats", "player")


def loose_game(preset: str, names: Sequence[str], starts: Sequence[int], **columns: object) -> Game:
    table = Table(tuple(names), (), PRESETS[preset].scoring.pairs)
    seats = [
        SimpleNamespace(
            number=n, side=table.side(n), start=start, player=SimpleNamespace(name=name)
        )
        for n, (name, start) in enumerate(zip(names, starts, strict=True))
    ]
    return cast(Game, SimpleNamespace(preset=preset, seats=seats, **columns))


def store_games(group: Group, games: Sequence[Game]) -> None:
    """Each seat must have been given its `player_id`. Each game is given its `id`."""
    insert_all(Game, (_columns(game, group_id=group.id) for game in games))
    keys = select(Game.key, Game.id).filter_by(group_id=group.id)
    ids = dict(db.session.execute(keys).all())
    for game in games:
        game.id = ids[game.key]
    insert_all(Seat, (_columns(seat, game_id=game.id) for game in games for seat in game.seats))


def _columns(row: object, **more: int) -> dict[str, object]:
    return {name: value for name, value in vars(row).items() if name not in _NOT_COLUMNS} | more
