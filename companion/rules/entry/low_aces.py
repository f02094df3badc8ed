"""Which aces lie below a 2, among played cards that were not given meld by meld."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from companion.rules.cards.card import ACE, JOKER, Card, in_order, without
from companion.rules.cards.pack import find_surplus
from companion.rules.melds.meld import Meld, rank_at, readings
from companion.rules.melds.meld_rules import MeldRules

LONGEST_RUN = 6  # A longer one splits in two, and leaves its ace as it lay.
MOST_TRIED = 200  # Melds. Past that, asking is quicker than searching.


class _TooManyLayoutsError(Exception):
    pass


def low_aces(cards: Sequence[Card], rules: MeldRules) -> int | None:
    """How many are low, or None if the cards leave it open. One written as 1 always is.

    Another is low only if all the cards go into melds, and every such layout agrees. Where some
    fit no meld they were laid off, as an ace may have been. An ace that counts the same either way
    is passed over.
    """
    aces = list(filter(rules.differs_when_low, cards))
    written = sum(ace.numbered for ace in aces)
    if written == len(aces):
        return written
    if find_surplus(cards, rules):
        return None  # The hand is about to be refused.
    tried = 0
    has_wild_rank = any(card.rank in rules.wild_ranks for card in cards)

    @cache
    def in_layouts(left: tuple[Card, ...], whole: bool) -> frozenset[int]:
        """The low aces in each layout of all the cards or, unless `whole`, of all the aces."""
        nonlocal tried
        if not left or not (whole or left[0].rank == ACE):
            return frozenset({0})
        if left[0].is_joker:  # Only wild cards are left, and they meld if one can be itself.
            return frozenset({0} if has_wild_rank and len(left) >= rules.shapes.fewest else ())
        found: set[int] = set()
        for meld in _melds_with_first(left, rules):
            if (tried := tried + 1) > MOST_TRIED:
                raise _TooManyLayoutsError
            rest = in_order(without(left, meld))
            is_low = meld.has_low_ace and meld.cards[0] in aces
            found.update(is_low + low for low in in_layouts(rest, whole))
            if found and left[0].rank != ACE:
                break  # With the aces placed, one layout of the rest is enough.
        return frozenset(found)

    plain = in_order(
        JOKER if rules.is_wild(card) else replace(card, numbered=False) for card in cards
    )
    try:
        if max(in_layouts(plain, False), default=None) == written:
            return written  # The other aces fit these cards only high.
        possible = [low for low in in_layouts(plain, True) if low >= written]
    except _TooManyLayoutsError:
        return None
    return possible[0] if len(possible) == 1 else None


def _melds_with_first(cards: Sequence[Card], rules: MeldRules) -> Iterator[Meld]:
    first, *others = cards
    held = Counter(others)
    alike = [card for card in others if card.rank == first.rank or card.is_joker]
    companions = {some for size in rules.shapes.sets for some in combinations(alike, size - 1)}
    in_suit = [card for card in held if first.suit is None or card.suit in (first.suit, None)]
    for size in range(rules.shapes.runs[0], LONGEST_RUN + 1):
        for start in range(first.rank - size + 1, first.rank + 1):
            ranks = (rank_at(place) for place in range(start, start + size) if place != first.rank)
            choices = ([c for c in in_suit if c.rank == rank or c.is_joker] for rank in ranks)
            companions.update(s for s in product(*choices) if s.count(JOKER) <= held[JOKER])
    for some in sorted(companions, key=lambda some: (len(some), [card.code for card in some])):
        yield from readings((first, *some), rules)[:1]
