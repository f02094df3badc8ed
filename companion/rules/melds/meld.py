"""What a meld is: every way that some cards can be read as a set or a run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.rules.cards.card import ACE, JOKER, KING, Card, Suit, in_order, spelled, without
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.shapes import MeldShapes
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules
from companion.rules.words import in_words, listed


@dataclass(frozen=True, slots=True)
class Meld:
    """Cards as they lie on the table. `rank` is a set's rank, or where a run starts."""

    kind: Literal["set", "run"]
    cards: tuple[Card, ...]
    rank: int
    suit: Suit | None = None  # A run's.

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def card_at(self, place: int) -> Card:
        """The card that belongs at this place, which may lie beyond either end."""
        if self.kind == "set":
            return Card(self.rank, numbered=any(card.is_tile for card in self.cards))
        return Card(rank_at(self.rank + place), self.suit)

    def stands_for(self, place: int) -> Card | None:
        """What the card at this place stands for, unless it is itself."""
        card = self.cards[place]
        rank = self.rank if self.kind == "set" else rank_at(self.rank + place)
        is_itself = card.rank == rank and (self.suit is None or card.suit in (self.suit, None))
        return None if is_itself else self.card_at(place)

    @property
    def stood_for(self) -> tuple[Card, ...]:
        """The cards that its wild cards stand for."""
        return tuple(filter(None, map(self.stands_for, range(len(self)))))

    @property
    def has_low_ace(self) -> bool:
        starts_with_ace = self.kind == "run" and self.rank == self.cards[0].rank == ACE
        return starts_with_ace and self.stands_for(0) is None

    def wild_count(self, shapes: MeldShapes) -> int:
        """How many of its cards stand for others. So does a suit repeated where none may be."""
        if self.kind == "run" or shapes.repeat_suits:
            return len(self.stood_for)
        suited = [card for card in self.cards if card.rank == self.rank and card.suit is not None]
        return len(self.stood_for) + len(suited) - len(set(suited))

    def within_wild_limit(self, shapes: MeldShapes) -> bool:
        return not shapes.most_wild or self.wild_count(shapes) <= shapes.wild_limit(len(self))

    def plus(self, card: Card, end: int, rules: MeldRules) -> "Meld | None":
        """The meld with one more card at its top (1) or bottom (-1), if the card goes there."""
        grown = self.stretched(card, end, rules)
        return grown if grown and grown.within_wild_limit(rules.shapes) else None

    def stretched(self, card: Card, end: int, rules: MeldRules) -> "Meld | None":
        """As `plus`, whatever the limit on wild cards: the next card may make room for this one."""
        cards = (*self.cards, card) if end > 0 else (card, *self.cards)
        if self.kind == "set":
            if end < 0 or not (card.rank == self.rank or rules.is_wild(card)):
                return None
            fits = rules.shapes.set_fits(len(cards), (c for c in cards if not rules.is_wild(c)))
            return Meld("set", cards, self.rank) if fits else None
        start = self.rank if end > 0 else self.rank - 1
        wanted = rank_at(start + len(self) if end > 0 else start)
        if not ((card.rank == wanted and card.suit in (self.suit, None)) or rules.is_wild(card)):
            return None
        if not rules.shapes.run_fits(start, len(cards)):
            return None
        return Meld("run", cards, rank_at(start), self.suit)

    def ends_with(self, card: Card, rules: MeldRules) -> list["Meld"]:
        """The meld with this card at each end where it goes, the top first."""
        return [grown for end in (1, -1) if (grown := self.plus(card, end, rules))]

    def points(self, rules: Rules) -> int:
        """What it counts on the table. A wild card keeps its own value."""
        if self.has_low_ace:
            return rules.points_when_low(self.cards[0]) + rules.points(self.cards[1:])
        return rules.points(self.cards)


def rank_at(position: int) -> int:
    """Position 14 is the ace above a king, and 15 the two round the corner."""
    return (position - 1) % KING + 1


def readings(cards: Sequence[Card], rules: MeldRules) -> list[Meld]:
    """Every meld that these cards make, all of them together; the usual reading first.

    The usual reading has its ace high where it can, unless the ace was written as 1, and its wild
    cards themselves, or else as high as they go. Whether the pack holds the cards is
    `find_surplus`'s question.
    """
    cards, shapes = in_order(cards), rules.shapes
    wild = list(filter(rules.is_wild, cards))
    real = [card for card in cards if card not in wild] if wild else cards
    melds = built_on(real, wild, shapes) if real else _all_wild(cards, shapes)
    melds = [meld for meld in melds if meld.within_wild_limit(shapes)]
    if len(melds) < 2:
        return melds
    wants_low = cards[0].rank == ACE and cards[0].numbered

    def oddness(meld: Meld) -> tuple[bool, bool, int]:
        standing = len(meld.stood_for)
        return standing > 0, bool(real) and meld.has_low_ace != wants_low, standing

    return sorted(melds, key=oddness)


def built_on(real: Sequence[Card], wild: Sequence[Card], shapes: MeldShapes) -> list[Meld]:
    """The melds in which the `real` cards, in order, are themselves, however many are wild."""
    size, melds = len(real) + len(wild), []
    if real[0].rank == real[-1].rank and shapes.set_fits(size, real):
        melds.append(Meld("set", (*real, *wild), real[0].rank))
    if size in shapes.runs:
        melds += runs_of(real, size, shapes, wild)
    return melds


def _all_wild(cards: Sequence[Card], shapes: MeldShapes) -> list[Meld]:
    """One of the cards has to be itself."""
    melds: dict[object, Meld] = {}
    for card in dict.fromkeys(cards) if shapes.wild_is_itself else ():
        for meld in () if card.is_joker else built_on([card], without(cards, [card]), shapes):
            melds.setdefault((meld.kind, meld.rank, meld.suit), meld)
    return sorted(melds.values(), key=lambda meld: meld.kind == "run")


def as_laid(cards: Sequence[Card], rules: MeldRules) -> list[Meld]:
    """The readings that keep every wild card where it was written; the usual one first.

    A run may be written upwards or downwards. Several readings remain where the writing does not
    settle it: the cards are out of order, or there is one real card, as in 7H JK JK.
    """
    melds = readings(cards, rules)
    if melds and (names := [card.named for card in cards if card.named]):
        melds = [meld for meld in melds if all(_has_place_for(name, meld) for name in names)]
        if not melds:
            wild = cards_in_words([card for card in cards if card.named], "a")
            raise Refusal(f"In {spelled(cards)}, {wild} cannot stand for {spelled(names)}.")
    if not (melds and (len(melds) > 1 or rules.wild_ranks)):
        return melds
    if not rules.tiles and any(card.rank == ACE and card.numbered for card in cards):
        melds = [meld for meld in melds if meld.has_low_ace] or melds
    usual = melds[0]
    if usual.kind == "set" and len(usual) - len(usual.stood_for) > 1:
        return [usual]  # 2H 2S 2D is a set even with twos wild.
    written = (_as_written(meld, tuple(cards), rules) for meld in melds)
    return list(filter(None, written)) or melds


def _as_written(meld: Meld, cards: tuple[Card, ...], rules: MeldRules) -> Meld | None:
    """The same meld with its cards in this order or its reverse, if they can lie so."""
    if meld.kind == "set":
        return meld
    for row in (cards, cards[::-1]):
        run = Meld("run", row, meld.rank, meld.suit)
        standing = [card for place, card in enumerate(row) if run.stands_for(place)]
        is_meld = len(standing) < len(row) and run.within_wild_limit(rules.shapes)
        if is_meld and all(map(rules.is_wild, standing)):
            return run
    return None


def _has_place_for(name: Card, meld: Meld) -> bool:
    in_suit = meld.suit is None or name.suit in (meld.suit, None)
    return in_suit and any(card.rank == name.rank for card in meld.stood_for)


def runs_of(
    real: Sequence[Card], length: int, shapes: MeldShapes, wild: Sequence[Card] = ()
) -> list[Meld]:
    """The runs of this length that hold these cards, with the `wild`, or jokers, elsewhere."""
    by_rank = {card.rank: card for card in real}
    suits = {card.suit for card in real} - {None}
    if len(by_rank) < len(real) or len(suits) > 1:
        return []
    suit = suits.pop() if suits else None
    at_home = {}  # A wild card goes where it was said to be, or else where it is itself.
    for card in sorted(wild, key=lambda card: card.named is not None):
        home = card.named or card
        if home.suit in (suit, None) and home.rank not in (*by_rank, JOKER.rank):
            at_home[home.rank] = card
    runs = []
    for start in range(KING, 0, -1):
        if shapes.run_fits(start, length) and all((r - start) % KING < length for r in by_rank):
            ranks = list(map(rank_at, range(start, start + length)))
            placed = [card for rank, card in at_home.items() if rank in ranks]
            spare = iter(without(wild, placed) if placed else wild)
            cards = tuple(by_rank.get(r) or at_home.get(r) or next(spare, JOKER) for r in ranks)
            runs.append(Meld("run", cards, start, suit))
    return runs


def cards_in_words(cards: Sequence[Card], article: str = "the") -> str:
    """The joker; the jokers; two 2♠s and the joker."""
    names = []
    for card, times in Counter(cards).items():
        if times == 1:
            names.append(f"{article if card.is_joker else 'the'} {card}")
        else:
            names.append("the jokers" if card.is_joker else f"{in_words(times)} {card}s")
    return listed(names)
