"""What a loser's box holds, and the card that was cut."""

from collections.abc import Mapping
from typing import ClassVar

from companion.rules.cards.card import ACE, RANK_SYMBOLS, Card
from companion.rules.entry.cells import Cards, Cell, Held, OneCard, Pick
from companion.rules.games.indian.settings import HAND_SIZE
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules
from companion.rules.words import quoted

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


class CutCard(Pick):
    """Given as a rank or as the card itself, and read as the rank that is wild."""

    def __init__(self) -> None:
        ranks: dict[int | str, str] = {rank: rank for rank in RANK_SYMBOLS[ACE:]}
        super().__init__(ranks | {"JK": "Joker"}, "a rank such as 7 or Q, or JK")

    def read(self, value: object, rules: Rules) -> int:
        try:
            card = OneCard().read(str(value) if type(value) is int else value, rules)
        except Refusal:
            raise Refusal(f"{quoted(value)} will not do; give {self.allowed}.") from None
        return ACE if card.is_joker else card.rank

    def to_text(self, value: object) -> str:
        return self.options.get(text := Cards().to_text(value).rstrip(","), text)
