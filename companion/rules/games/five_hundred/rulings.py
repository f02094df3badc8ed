"""500: may I take this discard, what comes with it, and how must I play it?"""

from dataclasses import replace

from companion.rules.cards.card import Card, spelled, without
from companion.rules.games.five_hundred.settings import DeepDrawRules
from companion.rules.melds.arrangements import LARGEST_HAND
from companion.rules.melds.lay_offs import joker_in_the_way
from companion.rules.melds.turn_plans import Turn
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, MeldList, all_of, check_melds, check_pack
from companion.rules.rulings.going_out import GO_OUT
from companion.rules.rulings.inputs import A_CARD, HAND, HAS_MELDED, TABLE, Input, must_meld_first
from companion.rules.rulings.laying_off import LAY_OFF, NEEDS_TABLE, places_for
from companion.rules.rulings.melding import IS_MELD, LAY_DOWN, SAFE_PLAY, TOGETHER
from companion.rules.rulings.position import Position
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    ALL_PUBLIC,
    UNEXPLAINED_NO,
    CardRow,
    Mark,
    Need,
    Public,
    Ruling,
    it_depends,
    lay_off_rows,
    meld_rows,
    row,
    the,
)

YES = "You may take it"
NEEDS_HAND = Need(HAND.key, "What is in your hand?")


def can_take_discard(
    rules: DeepDrawRules,
    pile: CardList,
    hand: CardList = (),
    card: Card | None = None,
    table: MeldList | None = None,
    melded: bool = False,
    why: bool = True,
) -> Ruling:
    """The `pile` runs from bottom to top. Its first card is the one wanted, unless told."""
    check_melds(table or (), rules, "table")
    check_pack(rules, table=all_of(table or ()), pile=pile, hand=hand)
    if card is not None and card not in pile:
        raise Refusal(f"The {card} is not in the discard pile.", "card")
    depth = 0 if card is None else max(at for at, lying in enumerate(pile) if lying == card)
    card, *above = taking = pile[depth:]
    if len(hand) + len(taking) > LARGEST_HAND:
        raise Refusal(f"A hand of more than {LARGEST_HAND} cards cannot be checked.", "pile")
    rows = row("You take", taking, [card], Mark.CHOSEN)
    if not above and rules.top_discard == "keep":
        reason = "The top discard may be taken without playing it."
        warning = "" if rules.throw_back else "You may not throw it back this turn."
        return Ruling(True, YES, reason, "top_discard", rows, warning=warning, public=ALL_PUBLIC)

    topic = "deep_draw" if above else "top_discard"
    position = Position(rules, (*hand, *taking), table or (), melded)
    if turn := position.way_to_play(card):
        how, play = _how_to_play(card, turn, position)
        also = f"Take {the(above)} with it" if above else "Take it"
        reason = f"{also}, and {how} at once."
        return Ruling(True, YES, reason, topic, rows + play, public=ALL_PUBLIC)

    at_once = f"You must play the {card} at once"
    rows = row("You would take", taking, [card], Mark.CHOSEN)
    if not hand:
        return it_depends(NEEDS_HAND, f"{at_once}.", topic, rows)
    if table is None and position.may_lay_off:
        return it_depends(NEEDS_TABLE, f"{at_once}, and that takes a lay-off.", topic, rows)
    if not why:
        return UNEXPLAINED_NO
    reason = f"{at_once}, and it makes no meld and no lay-off."
    for eased, eased_topic, eased_reason in position.eased():
        if eased.way_to_play(card):
            topic, reason = eased_topic, eased_reason
            break
    rows = row("You would take", taking, [card])
    public = Public(f"{at_once}, and you cannot.", rows)
    fix = joker_in_the_way(card, position.table, rules)
    rows += row("Your hand", hand)
    return Ruling(False, "You may not take it", reason, topic, rows, fix, public=public)


def _how_to_play(card: Card, turn: Turn, position: Position) -> tuple[str, tuple[CardRow, ...]]:
    """The play that uses the card, and the other melds only where the rules call for them."""
    rules = position.rules
    own = next((meld for meld in turn.melds if card in meld.cards), None)
    if own is not None:
        melds = turn.melds if position.minimum else (own,)
        return f"meld {spelled(own)}", meld_rows(melds, rules, [card], Mark.CHOSEN)
    at, before, after = next(
        (at, before, after)
        for at, (before, after) in enumerate(zip(position.table, turn.table, strict=True))
        if card in without(after, before)
    )
    rows = lay_off_rows([before], [after])
    for meld in places_for(card, position.table, rules, but=at).values():
        rows += row("Or", meld, [card], Mark.ADDED)
    how = f"lay off {the(without(after, before))}"
    if must_meld_first(rules) and not position.melded:
        return f"lay down your first melds and {how}", meld_rows(turn.melds, rules) + rows
    return how, rows


TAKE_DISCARD = Question(
    "take_discard",
    "May I take this discard?",
    can_take_discard,
    (
        Input("pile", "The discards", "The card you want, then every card above it"),
        Input("card", "A higher card", "If you want that, not the first", A_CARD).if_known(),
        replace(HAND, hint="Before taking anything").if_known(),
        TABLE,
        HAS_MELDED,
    ),
    slow_to_explain=True,
)
RULINGS = (IS_MELD, LAY_OFF, GO_OUT, TAKE_DISCARD, SAFE_PLAY, LAY_DOWN, TOGETHER)
