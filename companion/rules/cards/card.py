"""Cards and tiles. A tile is a card whose suit is a colour."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
JOKER_INDEX, NO_INDEX = 52, 999
RANKS = range(ACE, KING + 1)
RANK_SYMBOLS = ("JK", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    *("joker", "ace", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "jack", "queen", "king"),
)


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3
    BLACK = 4
    RED = 5
    BLUE = 6
    ORANGE = 7

    @property
    def is_colour(self) -> bool:
        return self >= Suit.BLACK

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def letter(self) -> str:
        """As it is typed."""
        return "CDHSkrbo"[self]

    @property
    def symbol(self) -> str:
        """Colours have shapes too, so that tiles can be told apart without colour."""
        return "♣♦♥♠■●▲◆"[self]


SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
COLOURS = (Suit.BLACK, Suit.RED, Suit.BLUE, Suit.ORANGE)


@dataclass(frozen=True, slots=True)
class Card:
    """Rank 0 is a joker. The suit is None for a joker, or where it was left unsaid."""

    rank: int
    suit: Suit | None = None
    # Written as a number: an ace played low, or a tile without its colour. It is the same card.
    numbered: bool = field(default=False, compare=False)
    # The card that a wild card was said to be, as in JK=8H. It is the same wild card.
    named: "Card | None" = field(default=None, compare=False)
    # Its place in a sorted pack, from 0. The joker comes last, and a card without a suit has none.
    index: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        index = JOKER_INDEX if self.is_joker else NO_INDEX
        if self.rank and self.suit is not None:
            index = self.suit % 4 * KING + self.rank - 1
        object.__setattr__(self, "index", index)

    @property
    def is_joker(self) -> bool:
        return self.rank == 0

    @property
    def is_tile(self) -> bool:
        return self.suit is not None and self.suit.is_colour

    @property
    def face(self) -> str:
        """The rank as it is printed on the card."""
        return str(self.rank) if self.is_tile or self.numbered else RANK_SYMBOLS[self.rank]

    @property
    def code(self) -> str:
        """As it is typed: 7H, r7, JK."""
        if self.suit is None:
            return self.face
        return self.suit.letter + self.face if self.is_tile else self.face + self.suit.letter

    def __str__(self) -> str:
        """As it is said: 7♥, red 7, joker."""
        if self.suit is None:
            return "joker" if self.is_joker else self.face
        return f"{self.suit.word} {self.face}" if self.is_tile else self.face + self.suit.symbol

    def __repr__(self) -> str:
        return f"<Card {self.code}>"


JOKER = Card(0)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By rank, then suit, with jokers last."""
    return tuple(sorted(cards, key=lambda c: (c.is_joker, c.rank, c.suit or 0, c.numbered)))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> tuple[Card, ...]:
    """The cards that remain when one copy goes for each card taken."""
    return tuple((Counter(cards) - Counter(taken)).elements())


def spelled(cards: Iterable[Card]) -> str:
    """Cards for a sentence."""
    cards = tuple(cards)
    return (", " if any(card.is_tile for card in cards) else " ").join(map(str, cards))
