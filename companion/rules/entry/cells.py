"""What one box of a hand can hold, read from JSON or from typed text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from companion.rules.cards.card import ACE, Card, spelled
from companion.rules.cards.notation import parse_cards
from companion.rules.cards.pack import need_suits
from companion.rules.entry.low_aces import low_aces
from companion.rules.melds.meld import Meld, as_laid
from companion.rules.melds.meld_rules import with_melds
from companion.rules.melds.verdicts import judge_meld
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules
from companion.rules.words import quoted, signed

T = TypeVar("T", covariant=True)

MOST_POINTS = 1_000_000
MOST_MELDS = 40
MELD_BREAK = "/"

_SUM = re.compile(r"[+-]?[0-9]{1,12}([+-][0-9]{1,12}){0,60}")
_FRACTION = re.compile(r"[+-]?[0-9]{0,12}\.[0-9]{1,12}")


@dataclass(frozen=True)
class Count:
    """A total that somebody added up, or cards that the app did."""

    points: int
    cards: tuple[Card, ...] | None = None
    melds: tuple[Meld, ...] | None = None  # Known only when they were given one by one.
    ace_may_be_low: bool = False  # It has been counted high.
    # The melds' cards as they lie, or as they were written where that leaves a joker's place open.
    on_table: tuple[tuple[Card, ...], ...] = ()

    def __str__(self) -> str:
        if self.on_table:
            return f"{' / '.join(map(spelled, self.on_table))} = {self.points}"
        return f"{spelled(self.cards)} = {self.points}" if self.cards else signed(self.points)


class Cell(ABC, Generic[T]):
    keypads: ClassVar[tuple[str, ...]]  # The pad's ways to fill it, the usual one first.
    stand_ins: ClassVar[tuple[object, object] | None] = (0, 1)  # Two unlike values, for dry runs.
    adds_cards: ClassVar[bool] = False  # What it holds is what its own cards add up to.
    on_table: ClassVar[bool] = False  # Its cards were played, so an ace among them can be low.
    words: ClassVar[Mapping[str, str]] = {}  # What it takes besides, each with its key's label.

    @abstractmethod
    def read(self, value: object, rules: Rules) -> T:
        """What a JSON value means, or a Refusal."""

    def points_used(self, read: Any) -> int:
        """The least that the cards behind a value from `read` can add up to."""
        return 0

    def together(self, one: object, other: object) -> object:
        """Two partners' values as their side's; None where they might be one value said twice."""
        return None

    def from_text(self, text: str, rules: Rules) -> object:
        """Typed text as JSON. A number or a sum is a total; all else is left as text."""
        for word, label in self.words.items():
            if text.strip().lower() == label.lower():
                return word
        figures = re.sub(r"\s*([+-])\s*", r"\1", text.strip().replace("−", "-"))
        figures = re.sub(r"^([0-9]+)-$", r"-\1", figures)  # As on a calculator.
        if _SUM.fullmatch(figures):
            return sum(map(int, re.findall(r"[+-]?[0-9]+", figures)))
        return float(figures) if _FRACTION.fullmatch(figures) else text.strip()

    def to_text(self, value: object) -> str:
        """Text that `from_text` reads back with the same meaning."""
        text = " ".join(value) if isinstance(value, list) else str(value)
        if text in self.words:
            return self.words[text]
        if isinstance(value, str | list) and text.strip().isdigit():
            return f"{text},"  # Alone, a card's number would be a total.
        return text or "0"


def whole_number(value: object) -> int:
    if type(value) is not int:
        raise Refusal(f"{quoted(value)} is not a whole number.")
    return value


def within_pack(points: int, rules: Rules) -> int:
    if abs(points) > rules.points_in_play:
        raise Refusal(
            f"{quoted(signed(points))} is more than all the {rules.piece}s in play add up to "
            f"({rules.points_in_play})."
        )
    return points


class Points(Cell[int]):
    """A plain signed number."""

    keypads = ("total",)

    def read(self, value: object, rules: Rules) -> int:
        points = whole_number(value)
        if abs(points) > MOST_POINTS:
            raise Refusal(f"{quoted(points)} is too big: a score is {MOST_POINTS:,} at most.")
        return points

    def together(self, one: object, other: object) -> int:
        return whole_number(one) + whole_number(other)


@dataclass(frozen=True)
class Steps(Cell[int]):
    """How many there are of something: a few, so the pad steps up and down to it."""

    most: int
    keypads = ("steps",)

    def read(self, value: object, rules: Rules) -> int:
        if not 0 <= (number := whole_number(value)) <= self.most:
            raise Refusal(f"{quoted(signed(number))} will not do; give 0 to {self.most}.")
        return number


class Net(Points):
    """A signed number that cards must account for."""

    def read(self, value: object, rules: Rules) -> int:
        return within_pack(whole_number(value), rules)

    def points_used(self, read: int) -> int:
        return abs(read)


@dataclass(frozen=True)
class Cards(Cell[tuple[Card, ...]]):
    most: int | None = None
    needs_suits: bool = False

    keypads: ClassVar[tuple[str, ...]] = ("cards",)
    stand_ins = None

    def read(self, value: object, rules: Rules) -> tuple[Card, ...]:
        if isinstance(value, list) and all(isinstance(word, str) for word in value):
            value = " ".join(value)
        if not isinstance(value, str):
            raise Refusal(f"{quoted(value)} is not a list of {rules.piece}s.")
        return self.checked(parse_cards(value, rules), rules)

    def checked(self, cards: tuple[Card, ...], rules: Rules) -> tuple[Card, ...]:
        if self.most and len(cards) > self.most:
            raise Refusal(f"That is {len(cards)} {rules.piece}s; give {self.most} at most.")
        if self.needs_suits:
            need_suits(cards, rules)
        return cards

    def from_text(self, text: str, rules: Rules) -> object:
        return "" if text.strip() == "0" else text.strip()


class LaidOff(Cards):
    on_table = True


@dataclass(frozen=True)
class OneCard(Cell[Card]):
    needs_suits: bool = False

    keypads = ("card",)
    stand_ins = None

    def read(self, value: object, rules: Rules) -> Card:
        cards = Cards(needs_suits=self.needs_suits).read(value, rules)
        if len(cards) != 1:
            raise Refusal(f"{quoted(value)} is not one {rules.piece}, such as 5S.")
        return cards[0]

    def from_text(self, text: str, rules: Rules) -> object:
        return text.strip()


class Held(Cell[Count]):
    """A count: a total, or cards to add up."""

    keypads: ClassVar[tuple[str, ...]] = ("total", "ranks")
    adds_cards = True

    def read(self, value: object, rules: Rules) -> Count:
        if isinstance(value, str | list):
            cards = Cards().read(value, rules)
            return Count(rules.points(cards), cards)
        points = whole_number(value)
        if points < 0:
            raise Refusal(f"{quoted(signed(points))} is below zero; give what the cards add up to.")
        return Count(within_pack(points, rules))

    def points_used(self, read: Count) -> int:
        return read.points


class Melded(Held):
    """A count of what is on the table, or the melds one by one, which are checked."""

    keypads: ClassVar[tuple[str, ...]] = ("total", "ranks", "melds")
    on_table = True

    def read(self, value: object, rules: Rules) -> Count:
        if isinstance(value, list):
            if len(value) > MOST_MELDS:
                raise Refusal(f"That is more than {MOST_MELDS} melds.")
            melds, on_table = [], []
            for text in value:
                written = self._meld(text, rules)
                usual, *others = as_laid(written, with_melds(rules))
                melds.append(usual)
                on_table.append(written if others else usual.cards)
            cards = tuple(card for meld in melds for card in meld)
            points = sum(meld.points(rules) for meld in melds)
            return Count(points, cards, tuple(melds), on_table=tuple(on_table))
        count = super().read(value, rules)
        if not count.cards:
            return count if count.points else Count(0, (), ())
        if not rules.low_ace_differs:
            return count
        low = low_aces(count.cards, with_melds(rules))
        if low is None:
            points = sum(table_points(card, rules) for card in count.cards)
            return Count(points, count.cards, ace_may_be_low=True)
        less = low * (rules.points_by_rank[ACE] - rules.low_ace_points)
        return Count(count.points - less, count.cards)

    @staticmethod
    def _meld(text: object, rules: Rules) -> tuple[Card, ...]:
        cards = Cards().read(text, rules)
        verdict = judge_meld(cards, rules)
        if verdict.meld is None:
            raise Refusal(f"{spelled(cards)}. {verdict.reason} {verdict.fix}".strip(". ") + ".")
        return cards

    def from_text(self, text: str, rules: Rules) -> object:
        if MELD_BREAK in text:
            return [meld.strip() for meld in text.split(MELD_BREAK) if meld.strip()]
        value = super().from_text(text, rules)
        if isinstance(value, str) and not value.endswith(",") and _all_suited(value, rules):
            return [value]
        return value

    def to_text(self, value: object) -> str:
        if isinstance(value, list) and value:
            melds = f" {MELD_BREAK} ".join(map(Cards().to_text, value))
            return melds if len(value) > 1 else f"{melds} {MELD_BREAK}"
        text = super().to_text(value)
        return f"{text.rstrip(',')}," if isinstance(value, str) and value else text


def _all_suited(text: str, rules: Rules) -> bool:
    """Typed with their suits, cards on the table are a meld; a final comma says they are not."""
    try:
        cards = [card for card in parse_cards(text, rules) if not card.is_joker]
    except Refusal:
        return False
    return bool(cards) and all(card.suit is not None for card in cards)


def table_points(card: Card, rules: Rules) -> int:
    """What a played card counts when nothing but its spelling says where it lies."""
    return (
        rules.points_when_low(card) if card.rank == ACE and card.numbered else rules.points_of(card)
    )


@dataclass(frozen=True)
class Pick(Cell[int | str]):
    """One of a few values, each with a key of its own on the pad."""

    options: Mapping[int | str, str]  # With each one's label.
    allowed: str  # The same in words.
    keypads = ("options",)
    stand_ins = None

    def read(self, value: object, rules: Rules) -> int | str:
        if type(value) not in (int, str) or value not in self.options:
            raise Refusal(f"{quoted(value)} will not do; give {self.allowed}.")
        assert isinstance(value, int | str)
        return value

    def from_text(self, text: str, rules: Rules) -> object:
        by_label = {label.lower(): value for value, label in self.options.items()}
        return by_label.get(text.strip().lower(), super().from_text(text, rules))

    def to_text(self, value: object) -> str:
        return next(label for option, label in self.options.items() if option == value)
