"""What a ruling asks for: the pad's cells, and a few that only the referee needs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.rules.cards.card import SUITS, Suit
from companion.rules.cards.notation import LONGEST_TEXT
from companion.rules.entry.cells import MELD_BREAK, Cards, Cell, OneCard
from companion.rules.melds.arrangements import LARGEST_HAND
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.refusal import Refusal, about
from companion.rules.rulings.checks import MeldList, all_of
from companion.rules.table_rules import Rules
from companion.rules.words import quoted

LARGEST_TABLE = 212  # Four decks and four jokers.
NONE = "none"  # Typed into a box, it says that there are no such cards.
_SUIT_NAMES = {
    name: suit
    for suit in SUITS
    for name in (suit.word, suit.word[:-1], suit.letter.lower(), suit.symbol)
}


class Groups(Cell[MeldList]):
    """Cards in groups that may or may not be melds."""

    keypads = ("melds",)
    needs_suits = True

    def read(self, value: object, rules: Rules) -> MeldList:
        if isinstance(value, str):
            value = split_melds(value)
        parts = value if isinstance(value, list) else [value]
        groups = tuple(cards for part in parts if (cards := Cards().read(part, rules)))
        Cards(LARGEST_TABLE, self.needs_suits).checked(all_of(groups), rules)
        return groups

    def from_text(self, text: str, rules: Rules) -> object:
        return text


class TableMelds(Groups):
    """Melds that are down for good, whose jokers stay where they are."""


def split_melds(text: str) -> list[str]:
    return re.split(f"[{MELD_BREAK}\r\n]", text)


class YesOrNo(Cell[bool]):
    keypads = ()

    def read(self, value: object, rules: Rules) -> bool:
        if not isinstance(value, bool):
            raise Refusal(f"{quoted(value)} is neither true nor false.")
        return value

    def from_text(self, text: str, rules: Rules) -> object:
        return {"yes": True, "no": False}.get(text.strip().lower(), text)


class HowMany(Cell[int]):
    """A number of cards in a hand."""

    keypads = ("total",)

    def read(self, value: object, rules: Rules) -> int:
        if type(value) is not int or not 1 <= value <= LARGEST_HAND:
            raise Refusal(f"{quoted(value)} is not a number from 1 to {LARGEST_HAND}.")
        return value


class OneSuit(Cell[Suit]):
    keypads = ()

    def read(self, value: object, rules: Rules) -> Suit:
        name = str(value).strip().lower().removesuffix("\ufe0f")  # Phones put it after a symbol.
        if name not in _SUIT_NAMES:
            raise Refusal(f"{quoted(value)} is not a suit: say clubs, diamonds, hearts or spades.")
        return _SUIT_NAMES[name]


SOME_CARDS, A_CARD = Cards(LARGEST_HAND, needs_suits=True), OneCard(needs_suits=True)


Told = Mapping[str, Any]  # The value of each input that was given.


@dataclass(frozen=True)
class Case:
    """One thing that an input which was not given could be."""

    value: object
    when: str = ""  # As a sentence begins: "If you have already melded".
    choice: tuple[str, str] | None = None  # The label and text of a button that says so.


@dataclass(frozen=True)
class Input:
    key: str
    label: str
    hint: str
    cell: Cell[object] = SOME_CARDS
    optional: bool = False
    applies: Callable[[Any], bool] = lambda rules: True  # Whether it can change the answer.
    private: bool = False  # The other players must not see it.
    none: str = ""  # Where "no cards" is an answer, how that is said.
    # What it could be when it is not given, the case that most favours the asker first.
    cases: Callable[[Any, Told], tuple[Case, ...]] = lambda rules, told: ()

    def if_known(self, applies: Callable[[Any], bool] = lambda rules: True) -> "Input":
        return replace(self, optional=True, applies=applies)

    def read(self, value: object, rules: Rules) -> object | None:
        """What a JSON value or typed text means; None for an optional input that is not known."""
        if value is None and self.optional:
            return None
        with about(self.key):
            if isinstance(value, str):
                if len(value) > LONGEST_TEXT:
                    raise Refusal(f"That is too long: {LONGEST_TEXT} letters at most.")
                if self.none and value.strip().lower() == NONE:
                    return ()
                value = self.cell.from_text(value, rules)
            read = () if value in (None, "", []) else self.cell.read(value, rules)
            if read == () and not self.optional:
                raise Refusal(f"Fill in “{self.label}”.")
            return None if read == () and not self.none else read


def yes_or_no(
    key: str,
    question: str,
    hint: str,
    when: Mapping[bool, str],
    proof: Callable[[Any, Told], bool | None],
) -> Input:
    """`when` words both answers, the favourable one first. `proof` is what the cards show."""
    choices = {True: ("Yes", "yes"), False: ("No", "no")}
    both = tuple(Case(answer, words, choices[answer]) for answer, words in when.items())

    def cases(rules: Rules, told: Told) -> tuple[Case, ...]:
        proven = proof(rules, told)
        return both if proven is None else (Case(proven),)

    return Input(key, question, hint, YesOrNo(), optional=True, cases=cases)


def melds_input(key: str, label: str, example: str = "7H 8H 9H / KS KD KC") -> Input:
    return Input(key, label, f"Put / between them: {example}", Groups())


def _has_melded(rules: MeldRules, told: Told) -> bool | None:
    """Only playing makes a hand smaller than it was dealt."""
    holding = len(told["hand"]) if "hand" in told else told.get("holding")
    if holding is not None and holding < rules.hand_size:
        return True
    is_whole = holding is not None and holding > rules.hand_size and not rules.hands_grow
    return False if is_whole or told.get("table") == () else None


def must_meld_first(rules: MeldRules) -> bool:
    return bool(rules.points_to_open) or rules.lay_off == "after_own_meld"


HAND = Input("hand", "Your hand", "Every card, with the one you drew", private=True)
TABLE = replace(
    melds_input("table", "Melds on the table"),
    cell=TableMelds(),
    optional=True,
    none="Nothing is on the table",
)
HAS_MELDED = yes_or_no(
    "melded",
    "Have you already melded?",
    "Or laid off, earlier in this hand",
    {True: "If you have already melded", False: "If you have not melded or laid off before"},
    _has_melded,
).if_known(must_meld_first)
TAKEN = Input("taken", "Discard just taken", "If you took one this turn", A_CARD, private=True)
