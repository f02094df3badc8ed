"""The least that a hand counts, given that melds only help behind a pure run and a second run.

There are three ways to count: every card; every card outside one pure run; or, with both runs, the
cards in no meld. The last is a question for the solver, with a token for each of the two runs that
must be played. Every wild card is a joker there. One that is played as itself also takes the item
of its own card.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.rules.cards.card import JOKER, Card, in_order, without
from companion.rules.games.indian.settings import IndianRules
from companion.rules.melds.meld import Meld
from companion.rules.melds.solver.catalogue import WILD, Catalogue, Play
from companion.rules.melds.solver.search import FORBIDDEN, cheapest
from companion.rules.melds.solver.translation import catalogue_for, count_items, new_melds

PURE_RUN, SECOND_RUN = WILD + 1, WILD + 2
POINT = 16  # More than the cards in a hand, so that of two equal counts the fewer cards left wins.


@dataclass(frozen=True)
class Layout:
    melds: tuple[Meld, ...]  # Those that count for nothing, the pure run first.
    left: tuple[Card, ...]
    points: int  # Before the cap.

    @property
    def has_both_runs(self) -> bool:
        return len(self.melds) > 1

    @property
    def is_valid_show(self) -> bool:
        return self.has_both_runs and not self.left

    @property
    def cost(self) -> tuple[int, int]:
        return self.points, len(self.left)


def is_pure(meld: Meld) -> bool:
    return meld.kind == "run" and not meld.stood_for


def name_of(meld: Meld) -> str:
    return "Pure run" if is_pure(meld) else meld.kind.capitalize()


def least_count(cards: Sequence[Card], rules: IndianRules) -> Layout:
    """`rules` are those of the hand, with its wild rank."""
    plain = replace(rules, wild=())
    hand, _ = count_items(cards, plain)
    hand[WILD] = sum(map(rules.is_wild, cards))
    plays = catalogue_for(plain, hand[WILD]).plays_for(hand)
    pure_runs = [play.meld for play in plays if play.meld and is_pure(play.meld)]

    # Any longer than the catalogue's is a pure run and a second run.
    options = [(), *((run,) for run in pure_runs)]
    if pure_runs:
        options.append(_with_both_runs(cards, hand, plays, rules))
    layouts = (_layout(cards, melds, rules) for melds in options)
    return min(layouts, key=lambda layout: layout.cost)


def _layout(cards: Sequence[Card], melds: tuple[Meld, ...], rules: IndianRules) -> Layout:
    left = in_order(without(cards, (card for meld in melds for card in meld)))
    return Layout(melds, left, rules.points(left))


def _with_both_runs(
    cards: Sequence[Card], hand: bytearray, plays: Iterable[Play], rules: IndianRules
) -> tuple[Meld, ...]:
    """The best melds that include both runs, or none. The second run takes any spare wild cards."""
    wild = [card for card in cards if rules.is_wild(card)]
    wild_items = {card.index for card in wild} - {WILD}
    choices = []
    for play in plays:
        assert play.meld
        as_itself = sum(item in wild_items for item in play.takes)
        takes = play.takes + (WILD,) * as_itself
        if not as_itself:
            choices.append(Play(takes, play.meld))
        if is_pure(play.meld):
            choices.append(Play((*takes, PURE_RUN), play.meld))
        if play.meld.kind == "run" and (not as_itself or len(set(play.takes) - {WILD}) == 1):
            choices.append(Play((*takes, SECOND_RUN), play.meld))

    prices = [0] * len(hand) + [FORBIDDEN, FORBIDDEN]
    for card in without(cards, wild):
        prices[card.index] = POINT * rules.points_of(card) + 1
    items = (PURE_RUN, SECOND_RUN, *{card.index for card in cards})
    solution = cheapest(Catalogue(choices, len(prices)), prices, hand + b"\1\1", items)
    if solution is None:
        return ()

    pure = next(play for play in solution[1] if PURE_RUN in play.takes)
    assert pure.meld
    others = [play for play in solution[1] if play is not pure]
    spare = hand[WILD] - sum(play.takes.count(WILD) for play in solution[1])
    melds = (pure.meld, *new_melds(others, spare, replace(rules, wild=())))
    return _with_wild_cards(sorted(melds, key=lambda m: (not is_pure(m), m.kind)), wild)


def _with_wild_cards(melds: Sequence[Meld], wild: Sequence[Card]) -> tuple[Meld, ...]:
    """The solver's jokers as the cards that they are."""
    standing_in = iter(without(wild, (card for meld in melds for card in meld if card != JOKER)))
    return tuple(
        replace(meld, cards=tuple(next(standing_in) if card == JOKER else card for card in meld))
        for meld in melds
    )
