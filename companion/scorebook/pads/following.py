"""Whether a phone's page is still the table's: the same game, as it now stands."""

from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select

from companion.scorebook.errors import Deleted, NotFound
from companion.scorebook.games import NO_GAME
from companion.scorebook.text import LARGEST_ID
from companion.store.database import db
from companion.store.models import Game, Group, Hand

RESTORED = "This game is not here any more. The server may have been put back to a backup."
_PULSE = select(Game.id, Game.started_at, Game.version, Game.stamp, Game.deleted).where(
    Game.id == bindparam("game_id"), Game.group_id == bindparam("group_id")
)


def mark_of(game: Any) -> str:
    """What a page knows its game by. A database that is copied back can hand an id out again."""
    return f"{game.id}-{game.started_at.isoformat()}"


def require_same_game(game: Any, mark: str) -> None:
    """A mark that names another id says nothing about this game."""
    if mark.startswith(f"{game.id}-") and mark != mark_of(game):
        raise NotFound(RESTORED)


def pulse_of(group: Group, game_id: int, mark: str) -> tuple[int, int]:
    """The game's version and stamp, in one small query: every phone asks every two seconds."""
    wanted = {"group_id": group.id, "game_id": min(game_id, LARGEST_ID)}
    game = db.session.connection().execute(_PULSE, wanted).first()
    if game is None:
        raise NotFound(RESTORED if mark else NO_GAME)
    require_same_game(game, mark)
    if game.deleted:
        raise Deleted("The host has deleted this game.")
    return game.version, game.stamp


def last_change(game: Game) -> datetime:
    """When its hands last changed. It comes from the hands, since the clock may since be wrong."""
    latest = db.session.scalar(select(func.max(Hand.at)).filter_by(game_id=game.id))
    return latest or datetime.min
