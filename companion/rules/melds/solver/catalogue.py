"""What the solver chooses from.

A hand is a count of each *item*: the 52 cards, the wild cards all as one, and any tokens that a
question adds, such as "the discard" or "room on the second meld". A *play* takes some items.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import accumulate
from operator import and_, getitem
from struct import Struct
from typing import NamedTuple

from companion.rules.cards.card import JOKER_INDEX, Card
from companion.rules.melds.meld import Meld

WILD = JOKER_INDEX  # The item of every wild card. Cards come before it and tokens after.
MOST_OF_AN_ITEM = 255
GROUP = 5
WHOLE_JOKER = 60  # A joker's share among any number of cards up to six is a whole number.


class Play(NamedTuple):
    takes: tuple[int, ...]
    meld: Meld | None = None  # As it lies after the play, with a joker where any wild card may go.
    onto: int | None = None  # The table meld that it adds to.
    cost: int = 0
    room: int = 0  # How many spare jokers it can hold.
    # Cards that its jokers could stand for. While one is in hand, it is no worse to play that
    # card here and the joker wherever the card would have gone, so this play need not be tried.
    gaps: tuple[int, ...] = ()
    joins: bool = False  # Whether it may be shown as part of a longer meld.
    was: range = range(0)  # The places in its meld that were on the table already.
    named: tuple[Card, ...] = ()  # The wild cards that it must use, where it matters which.
    discard: Card | None = None
    is_loose_wild: bool = False  # It lays off one wild card, wherever there is room.

    def also_taking(self, *items: int) -> "Play":
        return Play(self.takes + items, *self[1:])


def _order(play: Play) -> tuple[int, bool, int, int]:
    """A card is discarded as a last resort, so that no wild card stands for one thrown away."""
    return play.cost, play.discard is not None, play.takes.count(WILD), -len(play.takes)


class _AllowedByGroup(dict[bytes, int]):
    """The plays that the counts of a few neighbouring items allow: one look-up in place of five."""

    def __init__(self, allowed: list[list[int]]) -> None:
        self.allowed = allowed

    def __missing__(self, counts: bytes) -> int:
        self[counts] = reduce(and_, map(getitem, self.allowed, counts))
        return self[counts]


class Catalogue:
    """Plays in the order to try them, indexed by the items that they take."""

    def __init__(self, plays: Iterable[Play], items: int = WILD + 1) -> None:
        self.plays = sorted(plays, key=_order)
        self.costs = [play.cost for play in self.plays]
        longest = max((len(play.takes) for play in self.plays), default=0)
        taking = [[0] * (longest + 1) for _ in range(items)]
        by_share: dict[int, int] = {}
        for at, play in enumerate(self.plays):
            for item in set(play.takes):
                taking[item][play.takes.count(item)] |= 1 << at
            cards = sum(item < WILD for item in play.takes)
            share = WHOLE_JOKER * play.takes.count(WILD) // max(cards, 1)
            by_share[share] = by_share.get(share, 0) | 1 << at
        everything = (1 << len(self.plays)) - 1
        self.using = [sum(by_count) for by_count in taking]
        # allowed[item][n] is the plays that take no more than n of the item.
        any_count = [everything] * (MOST_OF_AN_ITEM + 1)
        self.allowed = [any_count] * items
        for item, using in enumerate(self.using):
            if using:
                few = accumulate(taking[item][1:], initial=everything - using)
                self.allowed[item] = [*few, *any_count[longest + 1 :]]
        starts = range(0, items, GROUP)
        self._groups = [_AllowedByGroup(self.allowed[start : start + GROUP]) for start in starts]
        self._split = Struct("".join(f"{len(group.allowed)}s" for group in self._groups)).unpack
        self.natural = by_share.pop(0, 0)
        self.by_share = sorted(by_share.items())

    def possible(self, hand: bytearray) -> int:
        """The plays that this hand holds the items for, as bits."""
        possible: int = reduce(and_, map(getitem, self._groups, self._split(hand)))
        return possible

    def plays_for(self, hand: bytearray) -> list[Play]:
        bits = reversed(f"{self.possible(hand):b}")
        return [play for play, bit in zip(self.plays, bits, strict=False) if bit == "1"]
