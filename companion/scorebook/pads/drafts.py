"""The open hand, filled in a box at a time from any phone."""

from companion.rules.refusal import Refusal
from companion.rules.running.draft import OPENER, WAY, Draft, Texts
from companion.scorebook.errors import Conflict
from companion.scorebook.games import require_playing
from companion.scorebook.locks import changing
from companion.scorebook.pads.previews import preview
from companion.scorebook.states import state_of
from companion.store.models import Game

LONGEST_BOX = 400


def share(game: Game, number: int, texts: Texts) -> None:
    """Set these boxes and leave the others, so that phones never undo each other's counts."""
    with changing(game):
        require_playing(game)
        if number != game.next_number:
            raise Conflict(f"Hand {number} has already been saved.")
        before = Draft(state_of(game), game.draft)
        after = before.updated(texts)
        if any(len(text) > LONGEST_BOX or not text.isprintable() for text in after.texts.values()):
            raise Refusal(f"A box holds one line of {LONGEST_BOX} letters at most.")
        # Whoever is not in the hand has no count, even one that was already sent.
        after = after.updated({box.name: "" for box in after.boxes if after.is_absent(box.seat)})
        if fault := _fault_in(game, after):
            # One that was already there, or that only a change of opener makes, waits for Save.
            setting = {name: after.text(name) for name in (OPENER, WAY)}
            if str(fault) != str(_fault_in(game, before.updated(setting))):
                raise fault
        # Where each player counts in their own way, one phone's choice is not the others'.
        game.draft = after.updated({WAY: ""} if after.state.scoring.mixes_ways else {}).texts


def _fault_in(game: Game, draft: Draft) -> Refusal | None:
    """What is impossible in one player's box."""
    try:
        preview(game, draft)
    except Refusal as refusal:
        return None if refusal.seat is None else refusal
    return None
