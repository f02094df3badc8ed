"""Can I go out?"""

from companion.rules.cards.card import Card
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.turn_plans import Turn
from companion.rules.rulings.checks import (
    CardList,
    MeldList,
    all_of,
    check_held,
    check_melds,
    check_pack,
)
from companion.rules.rulings.inputs import HAND, HAS_MELDED, TABLE, TAKEN, Input
from companion.rules.rulings.laying_off import NEEDS_TABLE
from companion.rules.rulings.position import Position
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    ALL_PUBLIC,
    UNEXPLAINED_NO,
    Public,
    Ruling,
    it_depends,
    the,
    unless_just_taken,
)

FLOATS = "Every card plays, but with none to discard you stay in, and draw until you can discard."


def can_go_out(
    rules: MeldRules,
    hand: CardList,
    table: MeldList | None = None,
    melded: bool = False,
    taken: Card | None = None,
    why: bool = True,
) -> Ruling:
    check_melds(table or (), rules, "table")
    check_pack(rules, table=all_of(table or ()), hand=hand)
    check_held(taken, hand, "taken")
    position = Position(rules, hand, table or (), melded, taken)
    if turn := position.way_out():
        reason, warning = "Every card plays, and no discard is needed.", ""
        if turn.discard:
            reason = f"Everything else plays, and you discard the {turn.discard}."
            warning = "" if taken or rules.may_throw_back else unless_just_taken(turn.discard)
        rows = position.rows(turn)
        ruling = Ruling(True, "You can go out", reason, "last_discard", rows, public=ALL_PUBLIC)
        return ruling.warned(warning)
    if not why:
        return UNEXPLAINED_NO
    floats = position.without_a_last_discard().way_out() if rules.floating else None
    topic, reason, turn = ("last_discard", FLOATS, floats) if floats else _why_not(position)
    if table is None and position.may_lay_off:
        return it_depends(NEEDS_TABLE, f"Not without laying off. {reason}", topic)
    if floats:
        public = Public("This hand cannot go out with a discard.", headline="Not yet")
        return Ruling(False, "You would float", reason, topic, position.rows(turn), public=public)
    public = Public("This hand cannot all be played in one turn.")
    return Ruling(False, "Not yet", reason, topic, position.rows(turn), public=public)


def _why_not(position: Position) -> tuple[str, str, Turn]:
    """The deciding topic, the reason, and the turn that comes nearest."""
    for eased, topic, reason in position.eased():
        if turn := eased.way_out():
            return topic, reason, turn
    turn = position.nearest()
    if not turn.left:
        reason = "Every card would play, but only by breaking more than one of this table's rules."
        return next((topic for _, topic, _ in position.eased()), "last_discard"), reason, turn
    return "last_discard", f"Playing all that you can still leaves {the(turn.left)}.", turn


def go_out_inputs(melded: Input = HAS_MELDED) -> tuple[Input, ...]:
    return HAND, TABLE, melded, TAKEN.if_known(lambda rules: not rules.may_throw_back)


GO_OUT = Question("go_out", "Can I go out?", can_go_out, go_out_inputs(), slow_to_explain=True)
