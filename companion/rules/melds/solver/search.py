"""The exact search behind every arrangement of cards or tiles.

An item that no play takes has a price, and the search finds the cheapest choice of plays. It
picks the item with the fewest ways to be played, tries each way, then tries leaving it. The plays
still possible are the bits of one integer, so taking a card rules plays out in one step. A branch
ends when what it must pay, even with the jokers spent perfectly, is no better than the best so
far, and a position that has been searched once is not searched again.

Most hands take a few steps. One that takes many is searched again after `fair_shares` has moved
the unavoidable part of the bill up front, which shows a wasteful play as soon as it is made.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from companion.rules.melds.solver.catalogue import WHOLE_JOKER, WILD, Catalogue, Play
from companion.rules.melds.solver.lower_bound import PARTS, fair_shares, with_set_limits
from companion.rules.refusal import Refusal

FORBIDDEN = 10**6  # The price of an item that must be played.
QUICK_STEPS = 300
FIRST_STINT = 60
FEW_ITEMS = 11  # Among so few, choosing where to start takes longer than starting anywhere.

Solution = tuple[int, tuple[Play, ...]]  # What is paid, and the plays.


class TooTangled(Refusal):
    def __init__(self) -> None:
        super().__init__("There are too many ways to play these to check. Ask about fewer.")


def cheapest(
    catalogue: Catalogue,
    prices: Sequence[int],
    hand: bytearray,
    items: Iterable[int],
    *,
    at_most: int | None = None,
    steps: float = float("inf"),
    possible: int = 0,
) -> Solution | None:
    """The cheapest way to play `hand`, or with `at_most` the first found that costs no more.

    `items` covers all that the hand holds. Work past `steps` is refused. A caller that has the
    hand's `possible` plays already may pass them on.
    """
    under = FORBIDDEN if at_most is None else at_most + 1
    search = _Search(catalogue, prices, QUICK_STEPS, at_most is not None)
    try:
        return search.solve(hand.copy(), possible or catalogue.possible(hand), items, 0, under)
    except TooTangled:
        return _with_shares(catalogue.plays_for(hand), prices, hand, at_most, steps)


def _with_shares(
    plays: list[Play], prices: Sequence[int], hand: bytearray, at_most: int | None, steps: float
) -> Solution | None:
    """Every item pays its share at once; a play or a card left then costs only what is extra."""
    items = len(hand)
    plays, hand = with_set_limits(plays, hand)
    prices = [*prices, *[0] * (len(hand) - items)]
    shares = fair_shares(plays, prices, hand, save_jokers=at_most == 0)
    paid = sum(share * count for share, count in zip(shares, hand, strict=True))
    extras = [price * PARTS - share for price, share in zip(prices, shares, strict=True)]
    catalogue = Catalogue(
        (p._replace(cost=p.cost * PARTS - sum(shares[item] for item in p.takes)) for p in plays),
        len(hand),
    )
    search = _Search(catalogue, extras, steps, at_most is not None, -shares[WILD], PARTS)
    least = max(0, -(-paid // PARTS))
    # The answer is seldom far above the shares, and a tight limit is the quickest to search.
    gaps = (4**power - 1 for power in range(FORBIDDEN.bit_length() // 2 + 1))
    limits = [min(least + gap, FORBIDDEN - 1) for gap in gaps] if at_most is None else [at_most]
    for limit in limits:
        under = limit * PARTS - paid + 1
        search.settle = at_most is not None or limit == least
        if found := search.with_restarts(hand, under):
            chosen = (p._replace(takes=tuple(i for i in p.takes if i < items)) for p in found[1])
            return (found[0] + paid) // PARTS, tuple(chosen)
    return None


class _Search:
    def __init__(
        self,
        catalogue: Catalogue,
        prices: Sequence[int],
        steps: float,
        settle: bool,
        spare_joker: int = 0,
        point: int = 1,
    ) -> None:
        self.catalogue = catalogue
        self.prices = prices
        self.steps = steps
        self.settle = settle  # Whether the first answer under the limit will do.
        self.spare_joker = spare_joker  # The price of one that is tucked into a meld.
        self.point = point  # Answers differ by whole points, and this is one in prices.
        self.known: dict[tuple[bytes, int], tuple[int, Solution | None]] = {}
        # Items that keep ending branches are taken first, so that a hopeless corner shows early.
        self.trouble = [1] * len(prices)

    def with_restarts(self, hand: bytearray, under: int) -> Solution | None:
        """Start again now and then, keeping what is known, so one bad early choice costs little."""
        allowed = self.steps
        stint = FIRST_STINT if self.settle else FIRST_STINT * 30  # A proof gains little by it.
        while allowed > 0:
            self.steps = stint
            try:
                possible = self.catalogue.possible(hand)
                found = self.solve(hand.copy(), possible, range(len(hand)), 0, under)
            except TooTangled:
                allowed -= stint
                stint += stint // 6
                self.trouble = [trouble // 2 + 1 for trouble in self.trouble]
            else:
                self.steps += allowed - stint
                return found
        raise TooTangled

    def solve(
        self, hand: bytearray, possible: int, items: Iterable[int], room: int, under: int
    ) -> Solution | None:
        """Pay for what can no longer be played, and search the rest unless it is known."""
        using, prices, costs = self.catalogue.using, self.prices, self.catalogue.costs
        if costs and costs[-1] >= under:
            possible &= (1 << bisect_left(costs, under)) - 1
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
        if room > hand[WILD]:
            room = hand[WILD]
        if not playable:
            paid += (hand[WILD] - room) * prices[WILD] + room * self.spare_joker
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
        allowed = self.catalogue.allowed
        few = len(items) <= FEW_ITEMS
        item = items[0] if few else self._hardest(hand, possible, items)
        ways = self._ways(hand, possible & self.catalogue.using[item], room)
        if not few:
            ways.sort(key=lambda way: _promise(way[1], hand))
        best = None
        for bit, play in ways:
            if play.cost >= under:
                continue
            rest, still = hand.copy(), possible
            for taken in play.takes:
                rest[taken] -= 1
                still &= allowed[taken][rest[taken]]
            if found := self.solve(rest, still, items, room + play.room, under - play.cost):
                best = found[0] + play.cost, (play, *found[1])
                under = best[0] - self.point + 1
                if under <= floor or self.settle:
                    return best
            possible ^= bit  # Everything that includes this play has now been tried.

        price = hand[item] * self.prices[item]
        if price < under:
            hand[item] = 0
            if found := self.solve(hand, possible & allowed[item][0], items, room, under - price):
                return found[0] + price, found[1]
        if best is None:
            self.trouble[item] += 1
        return best

    def _ways(self, hand: bytearray, bits: int, room: int) -> list[tuple[int, Play]]:
        """Each of these plays that is worth trying, with its bit."""
        ways = []
        while bits:
            bit = bits & -bits
            bits ^= bit
            play = self.catalogue.plays[bit.bit_length() - 1]
            can_swap = play.gaps and room + play.room >= hand[WILD]  # No joker can be stranded.
            if not (can_swap and any(hand[gap] > play.takes.count(gap) for gap in play.gaps)):
                ways.append((bit, play))
        return ways

    def _hardest(self, hand: bytearray, possible: int, items: list[int]) -> int:
        """The item with the fewest ways to be played without a joker, for the trouble it gives."""
        using, natural = self.catalogue.using, possible & self.catalogue.natural
        prices, trouble = self.prices, self.trouble
        hardest, most = items[0], 0.0
        for item in items:
            ways = (natural & using[item]).bit_count()
            urgency = hand[item] * trouble[item] / (ways + 0.3) if prices[item] else 0
            if urgency > most:
                hardest, most = item, urgency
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


def _promise(play: Play, hand: bytearray) -> tuple[int, int, float]:
    """Cheap plays first, then those that spare jokers, then those that take plentiful cards."""
    plenty = sum([hand[item] for item in play.takes]) / len(play.takes)
    return round(10 * play.cost / PARTS), play.takes.count(WILD), -plenty
