"""Kinds of setting. One declaration gives the form, the validation and the rule card."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeVar

from companion.rules.cards.card import ACE, RANK_SYMBOLS, RANK_WORDS, RANKS, SUITS, Card
from companion.rules.refusal import Refusal
from companion.rules.words import listed, plural, quoted, signed

T = TypeVar("T")
RankPoints = tuple[tuple[str, int], ...]
SINGLE_CARDS = {card.code: card for card in (Card(rank, suit) for rank in RANKS for suit in SUITS)}


@dataclass(frozen=True)
class Setting(ABC):
    label: str
    _: KW_ONLY
    topic: str  # The rulebook topic whose answer it decides.

    @abstractmethod
    def check(self, value: object) -> object:
        """The value as the rules hold it, or a Refusal."""

    @abstractmethod
    def says(self, value: Any) -> str:
        """Its sentence on the rule card; empty when there is nothing to say."""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values that it takes, in words."""

    def brief(self, value: Any) -> str:
        """The value in a few words, to follow the label."""
        return self.says(value).removesuffix(".") or "as usual"

    def as_json(self, value: Any) -> object:
        return value

    def refusal(self, value: object) -> Refusal:
        return Refusal(f"{self.label}: {quoted(value)} will not do; it takes {self.allowed}.")


class Option(NamedTuple):
    label: str
    sentence: str


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, Option]

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise self.refusal(value)
        return value

    def says(self, value: str) -> str:
        return self.options[value].sentence

    def brief(self, value: str) -> str:
        return uncapitalized(self.options[value].label)

    @property
    def allowed(self) -> str:
        return listed(self.options, "or")


@dataclass(frozen=True)
class YesNo(Setting):
    yes: str
    no: str

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self.refusal(value)
        return value

    def says(self, value: bool) -> str:
        return self.yes if value else self.no

    def brief(self, value: bool) -> str:
        return "yes" if value else "no"

    @property
    def allowed(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Number(Setting):
    least: int
    most: int
    sentence: str  # With {} where the number goes.
    unset: Option | None = None  # What it means when left empty, if it may be.
    special: Mapping[int, str] = field(default_factory=dict)  # Where 0 or 1 would read badly.

    def check(self, value: object) -> int | None:
        if value is None and self.unset:
            return None
        if type(value) is not int or not self.least <= value <= self.most:
            raise self.refusal(value)
        return value

    def says(self, value: int | None) -> str:
        if value is None:
            return self.unset.sentence if self.unset else ""
        return self.special.get(value, self.sentence).format(signed(value))

    def brief(self, value: int | None) -> str:
        if value is None:
            return uncapitalized(self.unset.label) if self.unset else "none"
        return signed(value)

    @property
    def allowed(self) -> str:
        numbers = f"a whole number from {self.least:,} to {self.most:,}"
        return f"{numbers}, or none" if self.unset else numbers


@dataclass(frozen=True)
class Teams(Number):
    counts: ClassVar = {0: "Each alone", 2: "Two teams", 3: "Three teams", 4: "Four teams"}

    def brief(self, value: int | None) -> str:
        if value in self.counts:
            return uncapitalized(self.counts[value])
        return super().brief(value)


@dataclass(frozen=True)
class PointsByRank(Setting):
    """Points for ranks and single cards, such as {"A": 11, "JK": 20, "QS": 40}."""

    ranks: tuple[str, ...] = RANK_SYMBOLS  # How each rank is written, the joker first.
    takes_cards: bool = True
    most: int = 1000

    def check(self, value: object) -> RankPoints:
        if not isinstance(value, Mapping):
            raise self.refusal(value)
        known = (*self.ranks, *(SINGLE_CARDS if self.takes_cards else ()))
        for rank, points in value.items():
            if rank not in known:
                raise self.refusal(rank)
            if type(points) is not int or not 0 <= points <= self.most:
                raise self.refusal(points)
        return tuple((rank, value[rank]) for rank in known if rank in value)

    def says(self, value: RankPoints) -> str:
        def named(rank: str) -> str:
            if rank in SINGLE_CARDS:
                return f"the {SINGLE_CARDS[rank]}"
            return "a joker" if rank == "JK" else f"each {rank}"

        worth = [f"{named(rank)} counts {points}" for rank, points in value]
        return f"At this table {listed(worth)}." if worth else ""

    def brief(self, value: RankPoints) -> str:
        names = {"JK": "joker", **SINGLE_CARDS}
        return ", ".join(f"{names.get(rank, rank)} {points}" for rank, points in value) or "none"

    def as_json(self, value: RankPoints) -> dict[str, int]:
        return dict(value)

    @property
    def allowed(self) -> str:
        cards = " or cards (such as QS)" if self.takes_cards else ""
        return f"ranks ({' '.join(self.ranks)}){cards} with 0 to {self.most:,} points each"


@dataclass(frozen=True)
class Ranks(Setting):
    """Some of the ranks, such as ["2", "J"]."""

    sentence: str  # With {} where the ranks go.
    most: int = 4

    def check(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise self.refusal(value)
        for rank in value:
            if rank not in RANK_SYMBOLS[ACE:]:
                raise self.refusal(rank)
        if len(set(value)) > self.most:
            raise self.refusal(" ".join(value))
        return tuple(rank for rank in RANK_SYMBOLS if rank in value)

    def says(self, value: tuple[str, ...]) -> str:
        return self.sentence.format(self.brief(value)).capitalize() if value else ""

    def brief(self, value: tuple[str, ...]) -> str:
        return listed(plural(RANK_WORDS[RANK_SYMBOLS.index(rank)]) for rank in value) or "none"

    def as_json(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    @property
    def allowed(self) -> str:
        return f"a list of up to {self.most} ranks ({' '.join(RANK_SYMBOLS[ACE:])})"


def uncapitalized(label: str) -> str:
    """For the middle of a sentence. A card's letter, as in J 11, stays."""
    return label[0].lower() + label[1:] if label[1:2].islower() else label


def declare(default: T, setting: Setting) -> T:
    """A field of a rules class that a table may change."""
    return field(default=default, metadata={"setting": setting})


def bonus(label: str, sentence: str, *, topic: str) -> Number:
    return Number(label, 0, 1000, sentence, topic=topic)
