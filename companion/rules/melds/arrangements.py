"""The best way to meld a hand, and a way to meld a whole table."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import NamedTuple

from companion.rules.cards.card import JOKER, Card
from companion.rules.cards.pack import find_surplus
from companion.rules.melds.meld import Meld
from companion.rules.melds.meld_rules import MeldRules, with_melds
from companion.rules.melds.solver.candidates import pack_catalogue
from companion.rules.melds.solver.catalogue import WILD, Catalogue, Play
from companion.rules.melds.solver.search import cheapest
from companion.rules.melds.solver.translation import count_items, new_melds, with_wild_cards
from companion.rules.melds.turn_plans import TurnPlan
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules

LARGEST_HAND = 40
SHORT_RUN = 3
# Several times what the hardest known input needs; it keeps a public request from running on.
MOST_STEPS = 250_000
_ALL_DEAR = (10,) * (WILD + 1)


class Arrangement(NamedTuple):
    melds: tuple[Meld, ...]
    left: tuple[Card, ...]  # In the order in which they were given.
    points: int  # What the cards left count.


def arrange(cards: Iterable[Card], rules: Rules) -> Arrangement:
    """The melds that leave the least points in a hand of up to 40 cards."""
    cards, rules = tuple(cards), with_melds(rules)
    if len(cards) > LARGEST_HAND:
        raise Refusal(
            f"That is {len(cards)} {rules.piece}s, and at most {LARGEST_HAND} can be arranged."
        )
    if not rules.shapes.runs and (counted := arrangement_of(rules, cards)):
        return counted
    hand, plain = count_items(cards, rules)
    if (rules.wild_ranks or hand[WILD]) and _needs_own_plan(cards, rules):
        return _planned(cards, rules)
    catalogue = pack_catalogue(rules.tiles, rules.shapes, hand[WILD] > 0)
    points = rules.points_by_index
    possible = catalogue.possible(hand)
    if not possible:
        return Arrangement((), cards, sum([points[card.index] for card in cards]))
    if plain and possible.bit_count() == 1:  # Most hands with a meld have nothing to choose.
        only = catalogue.plays[possible.bit_length() - 1]
        assert only.meld is not None
        left = [card for card in cards if card.index not in only.takes]
        return Arrangement((only.meld,), tuple(left), sum([points[card.index] for card in left]))
    return _searched(cards, hand, catalogue, possible, rules)


@singledispatch
def arrangement_of(rules: MeldRules, cards: tuple[Card, ...]) -> Arrangement | None:
    """A game with no runs, whose `shapes` do not say it all, registers its own."""
    return None


def _needs_own_plan(cards: Sequence[Card], rules: MeldRules) -> bool:
    """The whole pack's catalogue knows no wild ranks, and only short melds keep it small."""
    wild = set(filter(rules.is_wild, cards))
    if wild == {JOKER}:
        return bool(rules.shapes.most_wild) or rules.shapes.runs.start > SHORT_RUN
    return bool(wild)


def _planned(cards: tuple[Card, ...], rules: MeldRules) -> Arrangement:
    plan = TurnPlan(cards, rules)
    plan.price_cards(rules.points_of)
    plan.allow_melds()
    turn = plan.best(steps=MOST_STEPS)
    assert turn, "Leaving every card is always possible."
    left = sorted(turn.left, key=cards.index)
    return Arrangement(turn.melds, tuple(left), rules.points(left))


def _searched(
    cards: tuple[Card, ...], hand: bytearray, catalogue: Catalogue, possible: int, rules: MeldRules
) -> Arrangement:
    items = {card.index for card in cards}
    points = rules.points_by_index
    solution = cheapest(catalogue, points, hand, items, steps=MOST_STEPS, possible=possible)
    assert solution, "Leaving every card is always possible."
    melds = _melds(solution[1], hand[WILD], rules)
    for meld in melds:
        for card in meld.cards:
            hand[card.index] -= 1
    left = []
    for card in cards:
        if hand[card.index]:
            hand[card.index] -= 1
            left.append(card)
    return Arrangement(melds, tuple(left), solution[0])


def _melds(plays: Sequence[Play], jokers: int, rules: MeldRules) -> tuple[Meld, ...]:
    if jokers:
        plays = with_wild_cards(plays, [JOKER] * jokers, rules)
    return new_melds(plays, rules.shapes)


def arrange_all(cards: Iterable[Card], rules: Rules) -> tuple[Meld, ...] | None:
    """Melds that use every card or tile, up to the whole box, or None if there are none."""
    cards, rules = tuple(cards), with_melds(rules)
    if find_surplus(cards, rules):
        return None
    hand, _ = count_items(cards, rules)
    if _needs_own_plan(cards, rules):
        plan = TurnPlan(cards, rules)
        plan.require_every_card()
        plan.allow_melds()
        turn = plan.best(at_most=0, steps=MOST_STEPS)
        return turn.melds if turn else None
    catalogue = pack_catalogue(rules.tiles, rules.shapes, hand[WILD] > 0)
    solution = cheapest(catalogue, _ALL_DEAR, hand, range(WILD), at_most=0, steps=MOST_STEPS)
    return _melds(solution[1], hand[WILD], rules) if solution else None
