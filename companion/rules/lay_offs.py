"""Where cards can be added to melds that are already on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from companion.rules.cards import ACE, Card
from companion.rules.melds import LARGEST_SET, Meld, rank_at, readings, run_fits, set_fits
from companion.rules.table_rules import Rules


@dataclass(frozen=True)
class LayOff:
    """Where one card went."""

    card: int  # Its index among the cards offered.
    onto: int  # The meld's index.
    low_ace: bool = False


@dataclass(frozen=True)
class Placing:
    melds: tuple[Meld, ...]  # Each table meld with what it took.
    lay_offs: tuple[LayOff, ...]  # In an order in which they can be played.


def place_all(
    cards: Sequence[Card], table: Sequence[Sequence[Card]], rules: Rules
) -> Placing | None:
    """Lay off every card, chaining as needed, or return None. The table melds must be legal.

    A joker on the table keeps a place that it could have been played in. An ace that fits both
    ways goes high, unless it was written as 1.
    """
    options = [readings(meld, rules) for meld in table]
    # Once its last possible meld has been passed, a card can never be placed.
    last_chance = [
        max((at for at, melds in enumerate(options) if _related(card, melds)), default=-1)
        for card in cards
    ]

    def misplaced_aces(placing: Placing) -> int:
        aces = [lay for lay in placing.lay_offs if cards[lay.card].rank == ACE]
        return sum(lay.low_ace != cards[lay.card].numbered for lay in aces)

    @cache
    def best(at: int, waiting: frozenset[int]) -> Placing | None:
        if any(last_chance[index] < at for index in waiting):
            return None
        if at == len(options):
            return Placing((), ())
        found = None
        for meld in options[at]:
            for grown, laid in _extensions(meld, at, cards, waiting, rules):
                if rest := best(at + 1, waiting - {lay.card for lay in laid}):
                    placing = Placing((grown, *rest.melds), laid + rest.lay_offs)
                    if not misplaced_aces(placing):
                        return placing
                    found = min(found or placing, placing, key=misplaced_aces)
        return found

    return best(0, frozenset(range(len(cards))))


def _related(card: Card, melds: Sequence[Meld]) -> bool:
    return card.is_joker or any(
        card.rank == meld.rank if meld.kind == "set" else card.suit in (meld.suit, None)
        for meld in melds
    )


def _extensions(
    meld: Meld,
    onto: int,
    cards: Sequence[Card],
    waiting: frozenset[int],
    rules: Rules,
    ends: tuple[int, ...] = (1, -1),
) -> Iterator[tuple[Meld, tuple[LayOff, ...]]]:
    """The meld with each choice of waiting cards added, the longest first.

    A run grows upwards and then downwards, so that no result comes twice.
    """
    for end in ends:
        tried = set()
        for index in sorted(waiting):
            card = cards[index]
            grown = _add(card, meld, end, rules)
            if grown is None or (card, card.numbered) in tried:
                continue
            tried.add((card, card.numbered))
            lay = LayOff(index, onto, low_ace=end < 0 and grown.has_low_ace)
            still_open = ends[ends.index(end) :]
            for longer, laid in _extensions(
                grown, onto, cards, waiting - {index}, rules, still_open
            ):
                yield longer, (lay, *laid)
    yield meld, ()


def _add(card: Card, meld: Meld, end: int, rules: Rules) -> Meld | None:
    """The meld with one more card at its top (1) or bottom (-1), if the card goes there."""
    if meld.kind == "set":
        cards = (*meld.cards, card)
        fits = end > 0 and len(meld) < LARGEST_SET and card.rank in (0, meld.rank)
        return Meld("set", cards, meld.rank) if fits and set_fits(cards, rules) else None
    start = meld.rank if end > 0 else meld.rank - 1
    wanted = rank_at(start + len(meld) if end > 0 else start)
    if not (card.is_joker or (card.rank == wanted and card.suit in (meld.suit, None))):
        return None
    if not run_fits(start, len(meld) + 1, rules.ace):
        return None
    cards = (*meld.cards, card) if end > 0 else (card, *meld.cards)
    return Meld("run", cards, rank_at(start), meld.suit)
