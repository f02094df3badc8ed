"""What a hand could add to a meld on the table. A joker marks each place for a wild card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.rules.cards.card import JOKER, Card
from companion.rules.melds.meld import Meld
from companion.rules.melds.meld_rules import MeldRules


class Extension(NamedTuple):
    meld: Meld
    was: range  # The places that were on the table already.

    @property
    def added(self) -> tuple[Card, ...]:
        return self.meld.cards[: self.was.start] + self.meld.cards[self.was.stop :]


def extensions(
    meld: Meld, held: Sequence[int], rules: MeldRules, short: bool
) -> Iterator[Extension]:
    """The meld as it is, and with each choice of cards added. Wild cards only bridge gaps.

    `held` counts each item. If `short`, no chain is long enough to be a meld itself.
    """
    sizes = rules.shapes.sets if meld.kind == "set" else rules.shapes.runs
    longest = sizes[0] - 1 if short else sizes[-1]
    for top in _chains(meld, 1, held, rules, longest):
        for grown in _chains(top, -1, held, rules, longest if meld.kind == "run" else 0):
            if grown.within_wild_limit(rules.shapes):
                below = len(grown) - len(top)
                yield Extension(grown, range(below, below + len(meld)))


def _chains(
    meld: Meld,
    end: int,
    held: Sequence[int],
    rules: MeldRules,
    longest: int,
    chain: tuple[int, ...] = (),
) -> Iterator[Meld]:
    """`chain` holds the items added so far at this end."""
    if not chain or chain[-1] != JOKER.index:
        yield meld
    if len(chain) == longest:
        return
    if meld.kind == "set":
        cards = (Card(meld.rank, suit) for suit in rules.suits)
        wanted = [card for card in cards if card.index >= max(chain, default=0)]  # In one order.
    else:
        wanted = [meld.card_at(len(meld) if end > 0 else -1), JOKER]
    for card in wanted:
        is_held = chain.count(card.index) < held[card.index]
        if is_held and (grown := meld.stretched(card, end, rules)):
            yield from _chains(grown, end, held, rules, longest, (*chain, card.index))
