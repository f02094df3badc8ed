"""The referee's answer, in one shape for every question."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.rules.cards.card import Card, without
from companion.rules.melds.meld import Meld
from companion.rules.table_rules import Rules
from companion.rules.words import listed


class Mark(StrEnum):
    OFFENDING = "offending"
    ADDED = "added"
    MISSING = "missing"  # The hand lacks it.
    CHOSEN = "chosen"  # The card that the answer is about, such as a trick's winner.


@dataclass(frozen=True)
class Shown:
    card: Card
    mark: Mark | None = None
    stands_for: Card | None = None  # A joker's; without a suit in a set.


@dataclass(frozen=True)
class CardRow:
    label: str
    cards: tuple[Shown, ...]


@dataclass(frozen=True)
class Need:
    """The input that would settle a ruling."""

    key: str
    question: str
    choices: tuple[tuple[str, str], ...] = ()  # Where it has a few: each one's label and text.


@dataclass(frozen=True)
class Public:
    """What is left of a ruling when it must give away nothing of a hand."""

    reason: str
    rows: tuple[CardRow, ...] = ()
    headline: str = ""  # Where the ruling's own says too much.


ALL_PUBLIC = Public("The play would show every card that the ruling names.")


@dataclass(frozen=True)
class Ruling:
    yes: bool | None  # Whether the answer goes the asker's way; None if that depends on `needs`.
    headline: str
    reason: str
    topic: str  # The rulebook topic that decides it.
    rows: tuple[CardRow, ...] = ()
    fix: str = ""
    warning: str = ""
    needs: Need | None = None
    public: Public | None = None  # Without it, the other players are told only yes or no.

    def without_the_hand(self) -> "Ruling":
        if self.public is ALL_PUBLIC:
            return self
        public = self.public or Public(
            "The hand stays hidden.", headline="Yes" if self.yes else "No"
        )
        headline = public.headline or self.headline
        return Ruling(self.yes, headline, public.reason, self.topic, public.rows, needs=self.needs)

    def warned(self, sentence: str) -> "Ruling":
        return replace(self, warning=f"{self.warning} {sentence}".strip())


UNEXPLAINED_NO = Ruling(False, "No", "No.", "")  # For a case whose reason nobody will read.


def it_depends(need: Need, reason: str, topic: str, rows: tuple[CardRow, ...] = ()) -> Ruling:
    return Ruling(None, "It depends", reason, topic, rows, needs=need, public=Public(need.question))


def row(
    label: str, cards: Iterable[Card], marked: Iterable[Card] = (), mark: Mark = Mark.OFFENDING
) -> tuple[CardRow, ...]:
    """One row, or none if there are no cards. A card is marked as often as it is in `marked`."""
    to_mark = Counter(marked)
    shown = []
    for at, card in reversed(list(enumerate(cards))):
        stands_for = cards.stands_for(at) if isinstance(cards, Meld) else None
        shown.append(Shown(card, mark if to_mark[card] > 0 else None, stands_for))
        to_mark[card] -= 1
    return (CardRow(label, tuple(reversed(shown))),) if shown else ()


def kind_of(meld: Meld, rules: Rules) -> str:
    return "group" if rules.tiles and meld.kind == "set" else meld.kind


def meld_rows(
    melds: Iterable[Meld], rules: Rules, marked: Iterable[Card] = (), mark: Mark = Mark.ADDED
) -> tuple[CardRow, ...]:
    rows: tuple[CardRow, ...] = ()
    for meld in melds:
        marked = tuple(marked)
        rows += row(kind_of(meld, rules).capitalize(), meld, marked, mark)
        marked = without(marked, meld)
    return rows


def lay_off_rows(before: Sequence[Iterable[Card]], after: Sequence[Meld]) -> tuple[CardRow, ...]:
    """The table melds that grew, with what they took marked."""
    rows: tuple[CardRow, ...] = ()
    for was, meld in zip(before, after, strict=True):
        if added := without(meld, was):
            rows += row("Lay off", meld, added, Mark.ADDED)
    return rows


def the(cards: Iterable[Card]) -> str:
    """The 7♥ and the 8♥; a long list is cut short."""
    names = [f"the {card}" for card in dict.fromkeys(cards)]
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"])


def unless_just_taken(discard: Card) -> str:
    return f"The {discard} may not be your discard if you have just taken it from the discards."
