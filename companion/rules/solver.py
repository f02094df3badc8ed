"""The exact search behind every arrangement of cards or tiles.

A hand is a count of each *item*: the 52 cards, the joker, and any tokens that a question adds,
such as "the discard" or "room on the second meld". A *play* takes some items, and an item that
no play takes has a price. The search finds the cheapest choice of plays.

It picks the item with the fewest ways to be played, tries each way, then tries leaving it. The
plays still possible are the bits of one integer, so taking a card rules plays out in one step.
A branch ends when what it must pay, even with the jokers spent perfectly, is no better than the
best so far, and a position that has been searched once is not searched again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, getitem

from companion.rules.melds import Meld
from companion.rules.refusal import Refusal

WILD = 52  # The joker's item. Cards come before it and tokens after.
FORBIDDEN = 10**9  # The price of an item that must be played.
MOST_OF_AN_ITEM = 13
WHOLE_JOKER = 60  # A joker's share among any number of cards up to six is a whole number.


@dataclass(frozen=True, slots=True)
class Play:
    takes: tuple[int, ...]
    meld: Meld | None = None  # As it lies after the play; None for a discard.
    onto: int | None = None  # The table meld that it adds to.
    cost: int = 0
    room: int = 0  # How many spare jokers it can hold.
    # Cards that its jokers could stand for. While one is in hand, it is no worse to play that
    # card here and the joker wherever the card would have gone, so this play need not be tried.
    gaps: tuple[int, ...] = ()


Solution = tuple[int, tuple[Play, ...]]  # What is paid, and the plays.


class TooTangled(Refusal):
    def __init__(self) -> None:
        super().__init__("There are too many ways to play these to check. Ask about fewer.")


class Catalogue:
    """Plays in the order to try them, indexed by the items that they take."""

    def __init__(self, plays: Iterable[Play], items: int = WILD + 1) -> None:
        self.plays = sorted(plays, key=lambda p: (p.takes.count(WILD), p.cost, -len(p.takes)))
        taking = [[0] * (MOST_OF_AN_ITEM + 2) for _ in range(items)]
        by_share: dict[int, int] = {}
        for at, play in enumerate(self.plays):
            for item in set(play.takes):
                taking[item][play.takes.count(item)] |= 1 << at
            cards = sum(item < WILD for item in play.takes)
            share = WHOLE_JOKER * play.takes.count(WILD) // max(cards, 1)
            by_share[share] = by_share.get(share, 0) | 1 << at
        everything = (1 << len(self.plays)) - 1
        self.using = [sum(by_count) for by_count in taking]
        self.allowed = [
            [everything - sum(by_count[held + 1 :]) for held in range(MOST_OF_AN_ITEM + 1)]
            for by_count in taking
        ]
        self.natural = by_share.pop(0, 0)
        self.by_share = sorted(by_share.items())

    def possible(self, hand: bytearray) -> int:
        """The plays that this hand holds the items for, as bits."""
        return int(reduce(and_, map(getitem, self.allowed, hand)))


class Search:
    """One question. `steps` limits the work; `settle` takes the first answer that is in bound."""

    def __init__(
        self,
        catalogue: Catalogue,
        prices: Sequence[int],
        steps: int = FORBIDDEN,
        settle: bool = False,
    ) -> None:
        self.catalogue = catalogue
        self.prices = prices
        self.steps = steps
        self.settle = settle
        self.known: dict[tuple[bytes, int], tuple[int, Solution | None]] = {}
        # Items that keep ending branches are taken first, so that a hopeless corner shows early.
        self.trouble = [1] * len(prices)

    def cheapest(
        self, hand: bytearray, items: Iterable[int], under: int = FORBIDDEN
    ) -> Solution | None:
        """The cheapest way to play `hand`, whose `items` are given, if one costs under `under`."""
        return self._solve(hand.copy(), self.catalogue.possible(hand), items, 0, under)

    def _solve(
        self, hand: bytearray, possible: int, items: Iterable[int], room: int, under: int
    ) -> Solution | None:
        """Pay for what can no longer be played, and search the rest unless it is known."""
        using, prices = self.catalogue.using, self.prices
        paid, playable = 0, []
        for item in items:
            if not hand[item] or item == WILD:
                continue
            if possible & using[item]:
                playable.append(item)
            else:
                paid += hand[item] * prices[item]
                hand[item] = 0
                if paid >= under:
                    self.trouble[item] += 1
                    return None
        room = min(room, hand[WILD])
        if not playable:
            paid += (hand[WILD] - room) * prices[WILD]
            return (paid, ()) if paid < under else None

        position, under = (bytes(hand), room), under - paid
        at_least, best = self.known.get(position, (0, None))
        if best is None and at_least < under:
            best = self._branch(hand, possible, playable, room, under)
            self.known[position] = under, best
        return (paid + best[0], best[1]) if best and best[0] < under else None

    def _branch(
        self, hand: bytearray, possible: int, items: list[int], room: int, under: int
    ) -> Solution | None:
        self.steps -= 1
        if self.steps < 0:
            raise TooTangled
        floor = self._floor(hand, possible, items) if hand[WILD] else 0
        if floor >= under:
            return None
        plays, allowed = self.catalogue.plays, self.catalogue.allowed
        item = self._hardest(hand, possible, items)
        best = None
        ways = possible & self.catalogue.using[item]
        while ways:
            play = plays[(ways & -ways).bit_length() - 1]
            ways &= ways - 1
            if play.cost >= under or (play.gaps and any(map(hand.__getitem__, play.gaps))):
                continue
            rest, still = hand.copy(), possible
            for taken in play.takes:
                rest[taken] -= 1
                still &= allowed[taken][rest[taken]]
            if found := self._solve(rest, still, items, room + play.room, under - play.cost):
                under = found[0] + play.cost
                best = under, (play, *found[1])
                if under <= floor or self.settle:
                    return best

        price = hand[item] * self.prices[item]
        if price < under:
            hand[item] = 0
            if found := self._solve(hand, possible & allowed[item][0], items, room, under - price):
                return found[0] + price, found[1]
        if best is None:
            self.trouble[item] += 1
        return best

    def _hardest(self, hand: bytearray, possible: int, items: list[int]) -> int:
        """The item with the fewest ways to be played without a joker, for the trouble it gives."""
        using, natural = self.catalogue.using, possible & self.catalogue.natural
        prices, trouble = self.prices, self.trouble
        hardest, least = items[0], float(FORBIDDEN)
        for item in items:
            if prices[item]:
                ways = (natural & using[item]).bit_count()
                ease = ways / (hand[item] * trouble[item]) if ways else -prices[item]
                if ease < least:
                    hardest, least = item, ease
        return hardest

    def _floor(self, hand: bytearray, possible: int, items: list[int]) -> int:
        """The least to pay for cards that need a joker, if jokers could be cut up among them."""
        catalogue = self.catalogue
        natural = possible & catalogue.natural
        needy = []
        for item in items:
            if item < WILD and not natural & catalogue.using[item]:
                ways = possible & catalogue.using[item]
                share = next(share for share, plays in catalogue.by_share if ways & plays)
                price = self.prices[item]
                needy.append((price / share, share * hand[item], price * hand[item]))
        jokers, floor = hand[WILD] * WHOLE_JOKER, 0
        for _, share, price in sorted(needy, reverse=True):
            helped = min(share, jokers)
            jokers -= helped
            floor += price * (share - helped) // share
        return floor
