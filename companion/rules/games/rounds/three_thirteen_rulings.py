"""Can I go out, and what is the least that my hand counts?"""

from dataclasses import replace

from companion.rules.cards.card import Card, without
from companion.rules.games.rounds.settings import ThreeThirteenRules
from companion.rules.melds.turn_plans import Turn, TurnPlan
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, check_held, check_pack
from companion.rules.rulings.inputs import HAND, TAKEN
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    ALL_PUBLIC,
    Public,
    Ruling,
    meld_rows,
    row,
    the,
    unless_just_taken,
)


def can_go_out(rules: ThreeThirteenRules, hand: CardList, taken: Card | None = None) -> Ruling:
    turn = _best_turn(rules, hand, taken)
    if turn.left:
        reason = f"At best {the(turn.left)} {'is' if len(turn.left) == 1 else 'are'} in no meld."
        fix = f"If this is your last turn, {_least(turn, rules)}."
        public = Public("This hand cannot all be melded.")
        ruling = Ruling(False, "Not yet", reason, "last_discard", fix=fix, public=public)
    else:
        reason = "Every card is in a meld"
        reason += f", and you discard the {turn.discard}." if turn.discard else "."
        ruling = Ruling(True, "You can go out", reason, "last_discard", public=ALL_PUBLIC)
    return _shown(ruling, turn, rules, taken)


def least_count(rules: ThreeThirteenRules, hand: CardList, taken: Card | None = None) -> Ruling:
    turn = _best_turn(rules, hand, taken)
    headline = f"It counts {rules.points(turn.left)}"
    reason = f"Only cards in no meld count. At best, {_least(turn, rules)}."
    public = Public("The cards in no meld stay hidden.", meld_rows(turn.melds, rules))
    ruling = Ruling(True, headline, reason, "unplayed_melds", public=public)
    return _shown(ruling, turn, rules, taken)


def _best_turn(rules: ThreeThirteenRules, hand: CardList, taken: Card | None) -> Turn:
    """With a discard if the hand has drawn, and the least count left."""
    rules.require_round()
    check_pack(rules, hand=hand)
    check_held(taken, hand, "taken")
    dealt = rules.hand_size
    if len(hand) not in (dealt, dealt + 1):
        raise Refusal(
            f"In round {rules.round} a hand is {dealt} cards, or {dealt + 1} after drawing. "
            f"This is {len(hand)}."
        )
    plan = TurnPlan(hand, rules)
    # A card that counts nothing must still be melded, so each one left costs a little.
    plan.price_cards(lambda card: len(hand) * rules.points_of(card) + 1)
    plan.allow_melds()
    if len(hand) > dealt:
        plan.allow_discard(without(hand, [taken] if taken else []), required=True)
    turn = plan.best()
    assert turn, "Melding nothing is always possible."
    return turn


def _least(turn: Turn, rules: ThreeThirteenRules) -> str:
    discard = f"discard the {turn.discard} and " if turn.discard else ""
    return f"you {discard}count {rules.points(turn.left)}"


def _shown(ruling: Ruling, turn: Turn, rules: ThreeThirteenRules, taken: Card | None) -> Ruling:
    rows = meld_rows(turn.melds, rules)
    rows += row("In no meld", turn.left, turn.left)
    rows += row("Discard", [turn.discard] if turn.discard else [])
    if ruling.yes and turn.discard and not (taken or rules.may_throw_back):
        ruling = ruling.warned(unless_just_taken(turn.discard))
    return replace(ruling, rows=rows)


_INPUTS = (HAND, TAKEN.if_known(lambda rules: not rules.may_throw_back))
GO_OUT = Question("go_out", "Can I go out?", can_go_out, _INPUTS)
LEAST_COUNT = Question("count", "What is my least count?", least_count, _INPUTS)
