"""The pad's dry run: what can already be said of a hand that may be half entered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.rules.entry.award import Award, Spread
from companion.rules.refusal import Refusal
from companion.rules.running.draft import Draft
from companion.scorebook.replays import replay
from companion.scorebook.states import state_of
from companion.store.models import Game, Hand


@dataclass(frozen=True)
class Preview:
    totals: Mapping[int, int] = field(default_factory=dict)  # By side, where already certain.
    award: Award | None = None  # Once the hand is whole.
    winners: Sequence[int] = ()  # If it ends the game.
    # These two are of the rows that are filled, so they need not wait for the whole hand.
    working: Mapping[int, str] = field(default_factory=dict)
    spreads: Sequence[Spread] = ()


def preview(game: Game, draft: Draft, instead_of: Hand | None = None) -> Preview:
    """Refuses only what is wrong with the boxes that are filled. It changes nothing.

    Empty boxes are tried with two unlike values; a total that comes out the same under both does
    not depend on them.
    """

    def tried(stand_ins: Mapping[str, object]) -> Preview:
        award = draft.state.award(draft.state.entry(draft.hand(stand_ins)))
        if instead_of:
            after = replay(game, state_of(game), {instead_of.number: award}).state
        else:
            after = draft.state.record(award)
        # Without the end's bonuses, which the result itemises.
        totals = {side: score.total for side, score in enumerate(after.scores)}
        return Preview(totals, award, after.winning_sides, award.working, award.spreads)

    if not draft.blanks:
        return tried({})
    usual, unlike, unfilled = {}, {}, set()
    for box in draft.blanks:
        side = None if box.seat is None else draft.table.side(box.seat)
        if box.cell and (pair := box.cell.stand_ins):
            # Only a side's first differs, or melded and held would cancel out.
            usual[box.name], unlike[box.name] = pair[0], pair[side not in unfilled]
        unfilled.add(side)
    try:
        low, high = tried(usual), tried(unlike)
    except Refusal as refusal:
        if draft.text(draft.blamed_by(refusal) or ""):
            raise
        return Preview()
    totals = {side: total for side, total in low.totals.items() if high.totals[side] == total}
    return Preview(
        totals,
        working={side: low.working[side] for side in totals.keys() & low.working.keys() - unfilled},
        spreads=[spread for spread in low.spreads if spread in high.spreads],
    )
