"""Where cards can be added to melds that are already on the table.

The search takes the card with the fewest places to go, and stretches a meld as far as that card.
The places on the way take a real card where one is waiting and a joker only where none is, since
the joker can go wherever that card would have gone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.rules.cards.card import ACE, JOKER, Card, spelled
from companion.rules.melds.meld import Meld, as_laid, readings
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.solver.candidates import room_in
from companion.rules.melds.solver.search import TooTangled
from companion.rules.melds.turn_plans import TurnPlan

MOST_STEPS = 30_000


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


@dataclass(frozen=True, eq=False)
class _Reach:
    """One end of one reading of a table meld, and the places beyond it."""

    onto: int
    meld: Meld
    end: int
    places: tuple[Card, ...]


Table = tuple[tuple[_Reach, ...], ...]


def place_all(
    cards: Sequence[Card], table: Sequence[Sequence[Card]], rules: MeldRules
) -> Placing | None:
    """Lay off every card, chaining as needed, or return None. The table melds must be legal.

    A wild card on the table stays where it was written; where that leaves a choice, any will do.
    An ace that fits both ways goes high, unless it was written as 1. Work is limited: past it, the
    cards are refused.
    """
    if rules.shapes.most_wild:
        return _within_wild_limit(cards, table, rules)
    placer = _Placer(cards, rules)
    start = tuple(placer.ends(at, *as_laid(meld, rules)) for at, meld in enumerate(table))
    best, misplaced = None, len(cards) + 1
    while misplaced and (found := placer.place(start, tuple(range(len(cards))), misplaced - 1)):
        best, misplaced = found, placer.misplaced_aces(found.lay_offs)
    return best


def _within_wild_limit(
    cards: Sequence[Card], table: Sequence[Sequence[Card]], rules: MeldRules
) -> Placing | None:
    """Here a wild card cannot go wherever another would, so every choice has to be weighed."""
    plan = TurnPlan(cards, rules, table)
    plan.require_every_card()
    plan.allow_lay_offs()
    turn = plan.best(at_most=0)
    if turn is None:
        return None
    waiting: list[Card | None] = list(cards)
    lay_offs = []
    for card, onto in turn.lay_offs:
        lay_offs.append(LayOff(waiting.index(card), onto))
        waiting[lay_offs[-1].card] = None
    return Placing(turn.table, tuple(lay_offs))


class _Placer:
    def __init__(self, cards: Sequence[Card], rules: MeldRules) -> None:
        self.cards, self.rules = cards, rules
        self.steps = MOST_STEPS
        self.failed: dict[object, int] = {}
        self.trouble = [1] * len(cards)  # Cards that end branches are placed sooner.
        self.fillers: dict[Card, list[int]] = {}
        self.wild = [index for index, card in enumerate(cards) if rules.is_wild(card)]
        for index, card in enumerate(cards):
            if index not in self.wild:
                self.fillers.setdefault(card, []).append(index)

    def ends(self, onto: int, *melds: Meld) -> tuple[_Reach, ...]:
        return tuple(
            _Reach(onto, meld, end, self._places(meld, end))
            for meld in melds
            for end in ((1, -1) if meld.kind == "run" else (1,))
        )

    def _places(self, meld: Meld, end: int) -> tuple[Card, ...]:
        places = []
        while meld.kind == "run" and (grown := meld.plus(JOKER, end, self.rules)):
            places.append(meld.card_at(len(meld) if end > 0 else -1))
            meld = grown
        return tuple(places)

    def misplaced_aces(self, lay_offs: Sequence[LayOff]) -> int:
        aces = [lay for lay in lay_offs if self.cards[lay.card].rank == ACE]
        aces = [lay for lay in aces if lay.card not in self.wild]
        return sum(lay.low_ace != self.cards[lay.card].numbered for lay in aces)

    def place(self, table: Table, waiting: tuple[int, ...], misplace: int) -> Placing | None:
        """A placing of the waiting cards with at most `misplace` aces at the unwanted end."""
        if not waiting:
            return Placing(tuple(ends[0].meld for ends in table), ())
        if len(waiting) > sum(map(self._room, table)):
            return None
        position = (tuple(_outline(ends) for ends in table), waiting)
        if self.failed.get(position, -1) >= misplace:
            return None
        tried = set()
        for reach, chain in self._hardest(table, waiting):
            meld, laid = reach.meld, []
            for index in chain:
                grown = meld.plus(self.cards[index], reach.end, self.rules)
                assert grown, "A chain holds only cards that fit."
                meld = grown
                laid.append(LayOff(index, reach.onto, reach.end < 0 and meld.has_low_ace))
            spare = misplace - self.misplaced_aces(laid)
            twin = (_outline(table[reach.onto]), reach.meld.kind, meld.rank, reach.end, chain)
            if spare < 0 or twin in tried:
                continue
            tried.add(twin)
            self._spend(len(table) + 20)
            after = (*table[: reach.onto], self.ends(reach.onto, meld), *table[reach.onto + 1 :])
            if rest := self.place(after, tuple(i for i in waiting if i not in chain), spare):
                return Placing(rest.melds, (*laid, *rest.lay_offs))
        self.failed[position] = misplace
        return None

    def _room(self, ends: Sequence[_Reach]) -> int:
        return max(room_in(reach.meld, self.rules.shapes) for reach in ends)

    def _hardest(
        self, table: Table, waiting: tuple[int, ...]
    ) -> list[tuple[_Reach, tuple[int, ...]]]:
        """The ways to lay off whichever card has the fewest. Jokers wait until last."""
        real = [index for index in waiting if index not in self.wild] or waiting[:1]
        ways: dict[int, list[tuple[_Reach, tuple[int, ...]]]] = {index: [] for index in real}
        for reach in (reach for ends in table for reach in ends):
            self._spend(1)
            for chain in self._chains(reach, real, waiting):
                ways[chain[-1]].append((reach, chain))
        copies = [self.cards[index] for index in real]
        for index, card in zip(real, copies, strict=True):
            fits_sets = any(reach.meld.kind == "set" for reach, _ in ways[index])
            if not fits_sets and len({reach.onto for reach, _ in ways[index]}) < copies.count(card):
                self.trouble[index] += 1
                return []
        hardest = min(real, key=lambda index: len(ways[index]) / self.trouble[index])
        self.trouble[hardest] += not ways[hardest]
        return ways[hardest]

    def _chains(
        self, reach: _Reach, wanted: Sequence[int], waiting: Sequence[int]
    ) -> Iterator[tuple[int, ...]]:
        """Each row of waiting cards that goes on this end and finishes with a wanted card."""
        if reach.meld.kind == "set" or wanted[0] in self.wild:
            for index in wanted:
                card = self.cards[index]
                may_fit = card.rank == reach.meld.rank or index in self.wild
                if may_fit and reach.meld.plus(card, reach.end, self.rules):
                    yield (index,)
            return
        chain: tuple[int, ...] = ()
        for place in reach.places:
            fitting = self.fillers.get(place, []) + self.fillers.get(Card(place.rank), [])
            fitting = [index for index in dict.fromkeys(fitting) if index in waiting]
            yield from ((*chain, index) for index in fitting)
            fitting += [index for index in self.wild if index in waiting and index not in chain]
            if not fitting:
                return
            chain += (fitting[0],)

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooTangled


def _outline(ends: Sequence[_Reach]) -> tuple[object, ...]:
    """All that decides what a table meld can take."""
    melds = (reach.meld for reach in ends if reach.end > 0)
    return tuple(m.cards if m.kind == "set" else (m.rank, len(m), m.suit) for m in melds)


def joker_in_the_way(card: Card, table: Sequence[Sequence[Card]], rules: MeldRules) -> str:
    """A sentence, if the card would go on a meld whose joker had been laid elsewhere."""
    for cards in table:
        if not any(map(rules.is_wild, cards)):
            continue
        laid = as_laid(cards, rules)
        fitting = [meld for meld in readings(cards, rules) if meld.ends_with(card, rules)]
        if fitting and set(fitting).isdisjoint(laid):
            wild = "joker" if set(filter(rules.is_wild, cards)) == {JOKER} else "wild card"
            return (
                f"A {wild} stays where it is written, as in {spelled(cards)}. "
                f"If that meld is {spelled(fitting[0])}, write it so."
            )
    return ""
