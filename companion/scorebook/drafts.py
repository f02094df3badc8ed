"""The open hand, filled in a box at a time from any phone."""

from collections.abc import Mapping

from companion.scorebook.errors import Conflict
from companion.scorebook.games import require_playing
from companion.scorebook.locks import changing
from companion.store.models import Game


def write_draft(game: Game, number: int, boxes: Mapping[str, str]) -> None:
    """Set these boxes and leave the others, so that phones never undo each other's counts."""
    with changing(game):
        require_playing(game)
        if number != game.next_number:
            raise Conflict(f"Hand {number} has already been saved.")
        game.draft = {name: text for name, text in (game.draft | dict(boxes)).items() if text}
