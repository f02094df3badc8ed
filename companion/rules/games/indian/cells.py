"""What a loser's box holds, and the card that was cut."""

from collections.abc import Mapping
from typing import ClassVar

from companion.rules.cards.card import ACE, RANK_SYMBOLS, Card
from companion.rules.entry.cells import Cards, Cell, Held, OneCard, Pick
from companion.rules.games.indian.settings import HAND_SIZE
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules

DROP, MIDDLE_DROP, WRONG_SHOW = "drop", "middle_drop", "wrong_show"


class Loss(Cell[str | int | tuple[Card, ...]]):
    """A total, a word for a fixed price, or the whole hand. What cards count depends on the cut."""

    keypads: ClassVar[tuple[str, ...]] = ("total", "cards")
    words: ClassVar[Mapping[str, str]] = {
        DROP: "Drop",
        MIDDLE_DROP: "Middle drop",
        WRONG_SHOW: "Wrong show",
    }

    def read(self, value: object, rules: Rules) -> str | int | tuple[Card, ...]:
        if isinstance(value, str) and value in self.words:
            return value
        if not isinstance(value, str | list):
            return Held().read(value, rules).points
        cards = Cards(needs_suits=True).read(value, rules)
        if len(cards) != HAND_SIZE:
            raise Refusal(f"Give all {HAND_SIZE} cards, melds too; that is {len(cards)}.")
        return cards


class CutCard(OneCard):
    """The card itself, or only its rank."""

    def read(self, value: object, rules: Rules) -> Card:
        return super().read(str(value) if type(value) is int else value, rules)


class CutRank(Pick):
    """A cut card on the pad, where a key for each rank is quicker."""

    def __init__(self) -> None:
        ranks: dict[int | str, str] = {rank: rank for rank in RANK_SYMBOLS[ACE:]}
        super().__init__(ranks | {"JK": "Joker"}, "a rank such as 7 or Q, or JK")

    def read(self, value: object, rules: Rules) -> str:
        return RANK_SYMBOLS[CutCard().read(value, rules).rank]

    def to_text(self, value: object) -> str:
        text = Cards().to_text(value).rstrip(",")
        return self.options.get(text, text)
