"""The rules of a game that melds: its pack, its turn, and what its cards count."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from companion.rules.cards.card import RANK_SYMBOLS, RANKS, Card
from companion.rules.melds.shapes import MeldShapes
from companion.rules.refusal import Refusal
from companion.rules.settings import (
    SINGLE_CARDS,
    Choice,
    Number,
    Option,
    PointsByRank,
    RankPoints,
    Ranks,
    YesNo,
    declare,
)
from companion.rules.table_rules import Rules, declared

JOKERS_A_DECK = 2


@dataclass(frozen=True, kw_only=True)
class MeldRules(Rules):
    ace: Literal["low", "high", "high_or_low", "around"] = declare(
        "low",
        Choice(
            "Aces in runs",
            {
                "low": Option("Low only", "Aces are low: A-2-3 is a run, Q-K-A is not."),
                "high": Option("High only", "Aces are high: Q-K-A is a run, A-2-3 is not."),
                "high_or_low": Option(
                    "High or low", "Aces are high or low: A-2-3 or Q-K-A, but not K-A-2."
                ),
                "around": Option("Round the corner", "Runs may turn the corner, as in K-A-2."),
            },
            topic="ace_high",
        ),
    )
    decks: int | None = declare(
        None,
        Number(
            "Decks",
            1,
            4,
            "We use {} decks.",
            Option("By players", ""),
            {1: "We use one deck."},
            topic="deal",
        ),
    )
    deal: int | None = declare(
        None,
        Number(
            "Cards dealt each",
            3,
            25,
            "Everyone is dealt {} cards.",
            Option("By players", ""),
            topic="deal",
        ),
    )
    jokers: int | None = declare(
        0,
        Number(
            "Jokers",
            0,
            16,
            "{} jokers are wild.",
            Option("Two a deck", "Two jokers a deck are wild."),
            {0: "There are no jokers.", 1: "One joker is wild."},
            topic="jokers",
        ),
    )
    wild: tuple[str, ...] = declare((), Ranks("Wild cards", "{} are wild.", topic="jokers"))
    wild_value: int | None = declare(
        None,
        Number(
            "A wild card counts",
            0,
            1000,
            "A card of a wild rank counts {}.",
            Option("Its own value", ""),
            topic="card_values",
        ),
    )
    duplicate_suits: bool = declare(
        True,
        YesNo(
            "With two decks, a set may repeat a suit",
            "With two decks, a set may repeat a suit.",
            "A set may not repeat a suit.",
            topic="duplicate_suits",
        ),
    )
    lay_off: Literal["any", "after_own_meld", "none"] = declare(
        "any",
        Choice(
            "Laying off",
            {
                "any": Option("On any turn", "You may add cards to any meld on the table."),
                "after_own_meld": Option(
                    "After your own meld", "You may lay off only once you have a meld of your own."
                ),
                "none": Option("Never", "Nothing may be added to a meld once it is down."),
            },
            topic="lay_off",
        ),
    )
    lay_off_cap: int | None = declare(
        None,
        Number(
            "With few cards left, lay off at most",
            0,
            13,
            "A player who is nearly out may lay off only {} a turn.",
            Option("No limit", ""),
            {0: "A player who is nearly out may not lay off."},
            topic="lay_off",
        ),
    )
    lay_off_cap_at: int = declare(
        3,
        Number(
            "“Few cards left” means at most",
            1,
            25,
            "Nearly out means holding {} or fewer.",
            topic="lay_off",
        ),
    )
    throw_back: bool = declare(
        False,
        YesNo(
            "The discard just taken may be thrown back",
            "You may throw back the discard that you just took.",
            "You may not throw back the discard that you just took.",
            topic="discard_just_taken",
        ),
    )
    last_discard: bool = declare(
        False,
        YesNo(
            "You must discard to go out",
            "To go out, you must discard your last card.",
            "You may go out with or without a discard.",
            topic="last_discard",
        ),
    )
    floating: bool = declare(
        False,
        YesNo(
            "With no card to discard, you float",
            "If you play your last card with no discard, you float: draw until you can discard.",
            "",
            topic="last_discard",
        ),
    )
    empty_stock: Literal["shuffle", "turn_over", "end_hand"] = declare(
        "shuffle",
        Choice(
            "When the stock runs out",
            {
                "shuffle": Option(
                    "Shuffle the discards",
                    "If the stock runs out, shuffle all but the top discard into a new one.",
                ),
                "turn_over": Option(
                    "Turn the pile over",
                    "If the stock runs out, turn the discards over without shuffling.",
                ),
                "end_hand": Option("The hand ends", "If the stock runs out, the hand ends."),
            },
            topic="empty_stock",
        ),
    )
    card_values: Literal["pip", "fives", "rank"] = declare(
        "pip",
        Choice(
            "How cards count",
            {
                "pip": Option("Face value", "Number cards count their number; J, Q and K 10."),
                "fives": Option("In fives", "2 to 9 count 5; 10, J, Q and K count 10."),
                "rank": Option("J 11, Q 12, K 13", "Cards count their rank: J 11, Q 12, K 13."),
            },
            topic="card_values",
        ),
    )
    values: RankPoints = declare((), PointsByRank("Special card values", topic="card_values"))

    @cached_property
    def wild_ranks(self) -> frozenset[int]:
        return frozenset(map(RANK_SYMBOLS.index, self.wild))

    @cached_property
    def shapes(self) -> MeldShapes:
        return MeldShapes(self.ace, self.duplicate_suits and self.copies > 1)

    @property
    def points_to_open(self) -> int:
        """What a player's first melds of a hand must count."""
        return 0

    @property
    def openings_possible(self) -> tuple[int, ...]:
        """The same, where it depends on more than the rules know, such as a side's total."""
        return (self.points_to_open,)

    @property
    def whole_hand_at_once(self) -> bool:
        """Whether the only way out is to meld every card in one turn, with no discard."""
        return False

    @property
    def discards_to_go_out(self) -> bool:
        return (self.last_discard or self.floating) and not self.whole_hand_at_once

    @property
    def must_keep_a_discard(self) -> bool:
        """Where players float, the last card may be played: it only fails to end the hand."""
        return self.discards_to_go_out and not self.floating

    @property
    def hands_grow(self) -> bool:
        """Whether a player can come to hold more cards than were dealt."""
        return False

    @property
    def may_throw_back(self) -> bool:
        """Whether a card taken from the discards may be this turn's discard."""
        return self.throw_back

    @property
    def counts_in_fives(self) -> bool:
        return self.card_values == "fives"

    @property
    def copies(self) -> int:
        return self.decks or (2 if self.players >= 5 else 1)

    @property
    def jokers_in_play(self) -> int:
        return JOKERS_A_DECK * self.copies if self.jokers is None else self.jokers

    @property
    def hand_size(self) -> int:
        return self.deal or (10 if self.players == 2 else 7 if self.players <= 4 else 6)

    @property
    def usual_points(self) -> tuple[int, ...]:
        """By rank, the joker first, before any special values."""
        if self.counts_in_fives:
            points = [5 if rank < 10 else 10 for rank in RANKS]
        else:
            points = [rank if self.card_values == "rank" else min(rank, 10) for rank in RANKS]
        return self.joker_points, self.ace_points, *points[1:]

    @cached_property
    def points_by_rank(self) -> tuple[int, ...]:
        points = list(self.usual_points)
        setting = declared(type(self))["values"]
        assert isinstance(setting, PointsByRank)
        for rank, value in self.values:
            if rank in setting.ranks:
                points[setting.ranks.index(rank)] = value
        if self.wild_value is not None:
            for wild in self.wild_ranks:
                points[wild] = self.wild_value
        return tuple(points)

    @cached_property
    def points_by_card(self) -> Mapping[Card, int]:
        cards = {SINGLE_CARDS[code]: value for code, value in self.values if code in SINGLE_CARDS}
        if self.wild_value is None:
            return cards
        return {card: value for card, value in cards.items() if not self.is_wild(card)}


def with_melds(rules: Rules) -> MeldRules:
    if not isinstance(rules, MeldRules):
        raise Refusal("This game has no melds.")
    return rules
