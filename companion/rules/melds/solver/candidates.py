"""The melds that a hand could make. A joker marks each place for a wild card, whichever it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement

from companion.rules.cards.card import ACE, COLOURS, JOKER, KING, RANKS, SUITS, Card, Suit
from companion.rules.melds.meld import Meld
from companion.rules.melds.shapes import MeldShapes
from companion.rules.melds.solver.catalogue import MOST_OF_AN_ITEM, WILD, Catalogue, Play
from companion.rules.melds.solver.translation import items_of

# Each suit from its ace up, twice over, so that any run is a slice.
_LADDERS = {suit: tuple(Card(rank, suit) for rank in RANKS) * 2 for suit in Suit}


@dataclass(frozen=True)
class Candidates:
    hand: bytes  # How many of each item. A card of a wild rank is there to be itself.
    suits: tuple[Suit, ...]
    shapes: MeldShapes
    wild_ranks: frozenset[int] = frozenset()

    def sets(self, size: int, most_wild: int = MOST_OF_AN_ITEM) -> Iterator[Meld]:
        choose = combinations_with_replacement if self.shapes.repeat_suits else combinations
        most_wild = min(most_wild, self.hand[WILD], self.shapes.wild_limit(size))
        for rank in RANKS if size in self.shapes.sets else ():
            cards = (_LADDERS[suit][rank - 1] for suit in self.suits)
            held = [card for card in cards if self.hand[card.index]]
            count = sum(self.hand[card.index] for card in held)
            for real in range(min(size, count), size - most_wild - 1, -1):
                for chosen in choose(held, real):
                    if self._holds(chosen, size - real):
                        yield Meld("set", chosen + (JOKER,) * (size - real), rank)

    def runs(
        self, length: int, *, real_ends: bool = False, starts: Iterable[int] = RANKS[::-1]
    ) -> Iterator[Meld]:
        """With wild cards in every choice of places; high ones first."""
        hand, most_wild = self.hand, min(self.hand[WILD], self.shapes.wild_limit(length))
        starts = [start for start in starts if self.shapes.run_fits(start, length)]
        for start in starts if length in self.shapes.runs else ():
            for suit in self.suits:
                whole = _LADDERS[suit][start - 1 : start - 1 + length]
                if real_ends and not (hand[whole[0].index] and hand[whole[-1].index]):
                    continue
                fullest = [card if hand[card.index] else JOKER for card in whole]
                held = [at for at, card in enumerate(fullest) if card is not JOKER]
                to_spare = most_wild - (length - len(held))
                for count in range(to_spare + 1):
                    for places in combinations(held[1:-1] if real_ends else held, count):
                        cards = fullest.copy()
                        for at in places:
                            cards[at] = JOKER
                        if not self.wild_ranks or self._holds(cards, 0):
                            yield Meld("run", tuple(cards), start, suit)

    def _holds(self, cards: Sequence[Card], jokers: int) -> bool:
        takes = items_of(cards, self.wild_ranks) + (WILD,) * jokers
        return all(takes.count(item) <= self.hand[item] for item in takes)

    def pieces(self) -> list[Play]:
        """Short melds with no more wild cards than they need: any other meld is made of these."""
        shapes = self.shapes
        plays: dict[frozenset[int], Play] = {}
        for length in self._short(shapes.runs):
            for run in self.runs(length, real_ends=length > shapes.runs[0]):
                takes = items_of(run.cards, self.wild_ranks)
                real = frozenset(takes) - {WILD}
                if real not in plays:
                    plays[real] = self._piece(run, takes)
                elif len(plays[real].takes) == len(takes) and WILD in takes:
                    plays[real] = plays[real]._replace(gaps=plays[real].gaps + self._gaps(run))
        sets = []
        for size in self._short(shapes.sets):
            # One card with wild cards makes a run as soon as a set, and a run has more room.
            most_wild = 0 if size > shapes.sets[0] else size - 1 - (size in shapes.runs)
            for meld in self.sets(size, most_wild):
                sets.append(self._piece(meld, items_of(meld.cards, self.wild_ranks)))
        return [*plays.values(), *sets]

    def about_the_ace(self) -> Iterator[Meld]:
        """What the `pieces` leave out that could have an ace at another end, or in no run."""
        shortest = self.shapes.runs.start
        yield from (meld for meld in self.sets(self.shapes.sets.start) if meld.rank == ACE)
        yield from self.runs(shortest, starts=(ACE, *range(KING + 2 - shortest, KING + 1)))
        for length in range(shortest + 1, 2 * shortest):  # Round the corner, with a card below it.
            yield from (run for run in self.runs(length, starts=[KING]) if run.cards[-1] != JOKER)
        yield from self.runs(2 * shortest, starts=[KING + 1 - shortest], real_ends=True)

    def _short(self, sizes: range) -> range:
        """A longer meld is two shorter ones, unless that would put too many wild cards in one."""
        if self.shapes.most_wild and self.hand[WILD]:
            return sizes[: sum(self.hand)]
        return sizes[: sizes.start]

    def _piece(self, meld: Meld, takes: tuple[int, ...]) -> Play:
        gaps = self._gaps(meld) if WILD in takes else ()
        return Play(takes, meld, room=room_in(meld, self.shapes), gaps=gaps, joins=True)

    def _gaps(self, meld: Meld) -> tuple[int, ...]:
        """The cards that could take the place of a wild card, where it could then take theirs."""
        if self.shapes.most_wild or self.wild_ranks:
            return ()
        if meld.kind == "run":
            whole = _LADDERS[meld.suit or Suit.CLUBS][meld.rank - 1 :]
            cards = [whole[at] for at, card in enumerate(meld.cards) if card is JOKER]
        else:
            cards = [_LADDERS[suit][meld.rank - 1] for suit in self.suits]
            cards = cards if self.shapes.repeat_suits else [c for c in cards if c not in meld.cards]
        return tuple(card.index for card in cards if self.hand[card.index])


def room_in(meld: Meld, shapes: MeldShapes) -> int:
    """How many more wild cards it can take."""
    size = len(meld.cards)
    room = (shapes.sets if meld.kind == "set" else shapes.runs)[-1] - size
    if not shapes.most_wild:
        return room
    wild = meld.wild_count(shapes)
    too_many = (more for more in range(room) if wild + more >= shapes.wild_limit(size + more + 1))
    return next(too_many, room)


@lru_cache(maxsize=16)
def pieces_of(candidates: Candidates) -> tuple[Play, ...]:
    """One ruling may try the same hand against many readings of the table."""
    if candidates.hand[WILD]:
        return tuple(candidates.pieces())
    catalogue = pack_catalogue(candidates.suits == COLOURS, candidates.shapes, False)
    return tuple(catalogue.plays_for(bytearray(candidates.hand)))


@cache
def pack_catalogue(tiles: bool, shapes: MeldShapes, jokers: bool) -> Catalogue:
    """The pieces of every meld in a pack that has no wild ranks."""
    pack = bytes([MOST_OF_AN_ITEM] * WILD + [KING if jokers else 0])
    return Catalogue(Candidates(pack, COLOURS if tiles else SUITS, shapes).pieces())
