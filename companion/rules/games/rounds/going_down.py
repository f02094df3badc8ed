"""The way in which a hand makes a contract, or comes nearest to it.

Each meld of the contract is a token that must be played. A play is some of the hand's cards in
the outline of a set or a run, and costs the wild cards that would fill it. So the cheapest choice
of plays needs the fewest, and the contract is made if the hand holds that many.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Literal, NamedTuple

from companion.rules.cards.card import JOKER, RANKS, SUITS, Card, Suit, in_order, without
from companion.rules.games.rounds.settings import ContractRules
from companion.rules.melds.meld import Meld, rank_at
from companion.rules.melds.solver.catalogue import WILD, Catalogue, Play
from companion.rules.melds.solver.search import FORBIDDEN, Solution, TooTangled, cheapest
from companion.rules.refusal import Refusal

MOST_STEPS = 3000
MOST_PLAYS = 25_000  # Added up over every search of one question.
NEAR = 2  # Wild cards beyond the fewest that a meld needs, for a first look at what is nearest.
_RANKS = {rank: [Card(rank, suit) for suit in SUITS] for rank in RANKS}
_SUITS = {suit: [Card(rank, suit) for rank in RANKS] * 2 for suit in SUITS}


class Slot(NamedTuple):
    """One meld that a contract asks for."""

    kind: Literal["set", "run"]
    size: int


@dataclass(frozen=True)
class Attempt:
    outlines: tuple[Meld, ...]  # With a joker in each place that no card of the hand has as itself.
    melds: tuple[Meld, ...]  # With the hand's wild cards put in, and the cards that it lacks.
    gaps: tuple[tuple[int, ...], ...]  # In each meld, the places of those that it lacks.
    left: tuple[Card, ...]
    would_follow_on: bool = False  # The hand would go down if its runs could.

    @property
    def missing(self) -> tuple[Card, ...]:
        pairs = zip(self.melds, self.gaps, strict=True)
        return tuple(meld.cards[place] for meld, gaps in pairs for place in gaps)


def best_attempt(hand: Sequence[Card], rules: ContractRules) -> Attempt:
    """The round's contract if the hand holds it, and else an attempt that lacks few cards."""
    planner = _Planner(hand, rules)
    way = planner.way_down()
    would_follow_on = planner.has_refused_runs and not way
    return replace(planner.filled(way or planner.nearest()), would_follow_on=would_follow_on)


def follows_on(low: Meld, high: Meld, rules: ContractRules) -> bool:
    """Whether two runs meet end to end, where the table forbids it."""
    if rules.follow_on or low.kind != "run" or low.suit != high.suit:
        return False
    after = low.rank + len(low)
    return (rank_at(after) if rules.ace == "around" else after) == high.rank


def _contracts(held: int, rules: ContractRules) -> list[tuple[Slot, ...]]:
    """Where the whole hand goes down, each way of lengthening the melds to hold it."""
    this = rules.this_round
    slots = (*(Slot("set", n) for n in this.sets), *(Slot("run", n) for n in this.runs))
    found = {slots}
    for _ in range(held - this.contract_size if this.whole_hand else 0):
        found = {
            tuple(sorted((*each[:at], Slot(kind, size + 1), *each[at + 1 :])))
            for each in found
            for at, (kind, size) in enumerate(each)
            if kind == "set" or size + 1 in rules.shapes.runs
        }
    if not found:
        raise Refusal(f"{held} cards are more than this contract can hold.")
    return sorted(found, reverse=True)  # The most even first, which are the quickest to try.


def _outlines(solution: Solution) -> list[Meld]:
    return [play.meld for play in solution[1] if play.meld]


class _Planner:
    def __init__(self, hand: Sequence[Card], rules: ContractRules) -> None:
        self.hand, self.rules = hand, rules
        self.held = Counter(card.index for card in hand if not card.is_joker)
        self.wild = sorted(filter(rules.is_wild, hand), key=rules.points_of)
        self.tame = [card for card in hand if not rules.is_wild(card)]
        self.contracts = _contracts(len(hand), rules)
        self.tokens = {
            slot: WILD + 1 + at
            for at, slot in enumerate({slot for slots in self.contracts for slot in slots})
        }
        self.fullest = {
            slot: [(meld, sum(map(rules.is_wild, meld.cards))) for meld in self._fullest(slot)]
            for slot in self.tokens
        }
        self.least = {slot: min(n for _, n in melds) for slot, melds in self.fullest.items()}
        self.work_left = MOST_PLAYS
        self.has_refused_runs = False

    def way_down(self) -> list[Meld] | None:
        for slots in self.contracts:
            spare = len(self.wild) - self.fewest(slots)
            if spare < 0 or sum(slot.size for slot in slots) > len(self.hand):
                continue
            if found := self.solve(slots, self.legal_plays(slots, spare), at_most=spare):
                return _outlines(found)
        return None

    def nearest(self) -> list[Meld]:
        slots = min(self.contracts, key=self.fewest)
        for spare in (NEAR, max(slot.size for slot in slots)):
            if found := self.solve(slots, self.any_plays(slots, spare)):
                return _outlines(found)
        raise TooTangled

    def fewest(self, slots: Iterable[Slot]) -> int:
        """The wild cards that these need, even if no two of them want the same card."""
        return sum(self.least[slot] for slot in slots)

    def _fullest(self, slot: Slot) -> Iterator[Meld]:
        """Each outline of a meld, with all that the hand has for it."""
        shapes, size = self.rules.shapes, slot.size
        for rank in reversed(RANKS):
            if slot.kind == "set":
                copies = self.held if shapes.repeat_suits else Counter(set(self.held))
                cards = [c for c in _RANKS[rank] for _ in range(copies[c.index])]
                for some in dict.fromkeys(combinations(cards, min(size, len(cards)))):
                    yield Meld("set", some + (JOKER,) * (size - len(some)), rank)
            elif shapes.run_fits(rank, size):
                for suit, ladder in _SUITS.items():
                    run = ladder[rank - 1 : rank - 1 + size]
                    mine = tuple([card if card.index in self.held else JOKER for card in run])
                    yield Meld("run", mine, rank, suit)

    def legal_plays(self, slots: Sequence[Slot], spare: int) -> list[Play]:
        """Those that need at most `spare` wild cards beyond the least."""
        plays: list[Play] = []
        for slot in set(slots):
            others = Counter(slots) - Counter([slot])
            # A set takes one card from a run's places at most.
            shared = sum(
                1 if (slot.kind, kind) == ("run", "set") else n for kind, n in others.elements()
            )
            for suit in (None,) if slot.kind == "set" else SUITS:
                most = min(self.least[slot] + spare, self._wild_for(suit, slots))
                plays += self._plays(slot, suit, most, shared)
        return [play for play in plays if not self._excess(play)]

    def _wild_for(self, suit: Suit | None, slots: Sequence[Slot]) -> int:
        """Where runs must hold every card, a suit has the wild cards that the others leave it."""
        if not self.rules.this_round.whole_hand or self.rules.this_round.sets:
            return len(self.wild)
        others = Counter(card.suit for card in self.tame if card.suit != suit).values()
        if len(others) >= len(slots):
            return -1
        shortest = min(slot.size for slot in slots)
        return len(self.wild) - sum(max(0, shortest - held) for held in others)

    def any_plays(self, slots: Sequence[Slot], spare: int) -> list[Play]:
        """Those with too many empty places as well, at a further cost."""
        plays: list[Play] = []
        for slot in set(slots):
            for suit in (None,) if slot.kind == "set" else SUITS:
                plays += self._plays(slot, suit, self.least[slot] + spare, shared=1)
        return [p._replace(cost=p.cost + n) if (n := self._excess(p)) else p for p in plays]

    def _plays(self, slot: Slot, suit: Suit | None, most_wild: int, shared: int) -> Iterable[Play]:
        """Each outline, giving up to `shared` of its cards to the other melds, or else all."""
        plays = {}
        for fullest, needs in self.fullest[slot]:
            if fullest.suit is not suit or needs > most_wild:
                continue
            real = [at for at, card in enumerate(fullest.cards) if card is not JOKER]
            tame = {at for at in real if fullest.cards[at].rank not in self.rules.wild_ranks}
            most_given = min(shared, most_wild - needs + len(real) - len(tame))
            for count in {*range(most_given + 1), len(real)}:
                for places in combinations(real, count):
                    wild = needs + len(tame.intersection(places))
                    if wild <= most_wild:
                        cards = [JOKER if at in places else c for at, c in enumerate(fullest.cards)]
                        takes = [card.index for card in cards if card is not JOKER]
                        meld = Meld(slot.kind, tuple(cards), fullest.rank, suit)
                        play = Play((*takes, self.tokens[slot]), meld, cost=wild - self.least[slot])
                        plays[play.takes, meld.rank] = play
        return plays.values()

    def _excess(self, play: Play) -> int:
        """Its empty places that wild cards may not fill."""
        assert play.meld
        size = len(play.meld)
        return max(0, size - (len(play.takes) - 1) - self.rules.shapes.wild_limit(size))

    def solve(
        self, slots: Sequence[Slot], plays: list[Play], at_most: int | None = None
    ) -> Solution | None:
        """The cheapest plays, of which no run follows on from another."""
        self.work_left -= len(plays)
        if self.work_left < 0:
            raise TooTangled
        counts = self.held + Counter(self.tokens[slot] for slot in slots)
        hand = bytearray(counts[item] for item in range(WILD + 1 + len(self.tokens)))
        prices = [0] * (WILD + 1) + [FORBIDDEN] * len(self.tokens)
        items = [self.tokens[slot] for slot in sorted(set(slots), key=lambda slot: -slot.size)]
        if at_most is not None and self.rules.this_round.whole_hand:
            for item in {card.index for card in self.tame}:
                prices[item] = FORBIDDEN
                items.append(item)
        catalogue = Catalogue(plays, len(hand))
        found = cheapest(catalogue, prices, hand, items, at_most=at_most, steps=MOST_STEPS)
        if found is None:
            return None
        pairs = permutations(_outlines(found), 2)
        clash = next((pair for pair in pairs if follows_on(*pair, self.rules)), None)
        if clash is None:
            return found
        # Either no run ends where these two meet, or none starts there.
        self.has_refused_runs = True
        low, high = clash
        none_ending = [p for p in plays if not follows_on(p.meld or low, high, self.rules)]
        first = self.solve(slots, none_ending, at_most)
        if first and (at_most is not None or first[0] == found[0]):
            return first
        none_starting = [p for p in plays if not follows_on(low, p.meld or high, self.rules)]
        second = self.solve(slots, none_starting, at_most)
        return min(filter(None, (first, second)), key=lambda each: each[0], default=None)

    def filled(self, outlines: Sequence[Meld]) -> Attempt:
        """The wild cards go first to the melds that they can finish."""
        outlines = sorted(outlines, key=lambda meld: meld.cards.count(JOKER))
        placed = [card for meld in outlines for card in meld if card is not JOKER]
        wild, melds, gaps = list(without(self.wild, placed)), [], []
        for outline in outlines:
            cards, lacking = list(outline.cards), []
            empty = [at for at, card in enumerate(cards) if card is JOKER]
            for filling, at in enumerate(empty):
                if wild and filling < self.rules.shapes.wild_limit(len(cards)):
                    cards[at] = wild.pop()
                    placed.append(cards[at])
                else:
                    cards[at] = outline.card_at(at)
                    lacking.append(at)
            melds.append(replace(outline, cards=tuple(cards)))
            gaps.append(tuple(lacking))
        left = in_order(without(self.hand, placed))
        return Attempt(tuple(outlines), tuple(melds), tuple(gaps), left)
