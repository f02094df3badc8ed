"""The settings of Canasta and of Hand and Foot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.rules.cards.card import Card, Suit
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.shapes import NO_RUNS, THREE_OR_MORE, MeldShapes
from companion.rules.settings import Number, Option, YesNo, bonus, declare
from companion.rules.table_rules import TEAMS

THREE = 3
RED_THREES = (Card(THREE, Suit.HEARTS), Card(THREE, Suit.DIAMONDS))


class Books(NamedTuple):
    """How many canastas there are of each kind. Hand and Foot calls them books."""

    natural: int = 0
    mixed: int = 0
    wild: int = 0


def _opening(when: str) -> Number:
    return Number(f"To open {when}", 0, 500, f"It takes {{}} to open {when}.", topic="opening")


def _to_go_out(kind: str) -> Number:
    return Number(
        f"{kind.capitalize()} books to go out",
        0,
        5,
        f"Going out takes {{}} {kind} books.",
        special={0: "", 1: f"Going out takes a {kind} book."},
        topic="last_discard",
    )


@dataclass(frozen=True, kw_only=True)
class CanastaFamilyRules(MeldRules):
    """What both games have. The defaults are Canasta's."""

    book_word = "canasta"
    kind_words = ("natural", "mixed", "wild")  # As in `Books`.

    teams: int | None = declare(None, TEAMS)
    book_size: int = declare(
        7, Number("Cards in a canasta", 6, 10, "A canasta takes {} cards.", topic="canasta")
    )
    fewest_natural: int = declare(
        2,
        Number(
            "Natural cards in a meld, at least",
            1,
            3,
            "A meld needs {} natural cards or more.",
            special={1: "A meld needs one natural card or more."},
            topic="set",
        ),
    )
    most_wild: int = declare(
        3,
        Number(
            "Wild cards in a meld, at most",
            1,
            5,
            "A meld holds {} wild cards at most.",
            special={1: "A meld holds one wild card at most."},
            topic="jokers",
        ),
    )
    closed_books: bool = declare(
        False,
        YesNo(
            "A finished canasta takes no more cards",
            "A finished meld takes no more cards, and a side may start that rank again.",
            "A side has one meld of each rank, which may go on growing.",
            topic="lay_off",
        ),
    )
    meld_black_threes: bool = declare(
        True,
        YesNo(
            "Black threes may be melded when going out",
            "Black threes are melded only when going out.",
            "Black threes are never melded.",
            topic="black_threes",
        ),
    )
    draw: int | None = declare(
        None,
        Number(
            "Cards drawn from the stock",
            1,
            3,
            "You draw {} cards from the stock.",
            Option("As usual", ""),
            {1: "You draw one card from the stock."},
            topic="draw",
        ),
    )
    pile_needs_pair: bool = declare(
        False,
        YesNo(
            "Taking the pile always needs a natural pair",
            "Taking the pile always needs a natural pair that matches its top card.",
            "A frozen pile needs a natural pair that matches its top card.",
            topic="frozen_pile",
        ),
    )
    pile_cards: int | None = declare(
        None,
        Number(
            "Cards taken with the pile",
            2,
            20,
            "Whoever takes the pile gets its top {} cards.",
            Option("All of them", "Whoever takes the pile gets all of it."),
            topic="take_pile",
        ),
    )
    natural_bonus: int = declare(
        500,
        bonus("A canasta with no wild card", "With no wild card it scores {}.", topic="canasta"),
    )
    mixed_bonus: int = declare(
        300, bonus("A canasta with wild cards", "With wild cards it scores {}.", topic="canasta")
    )
    wild_bonus: int | None = declare(
        None,
        Number(
            "A canasta of wild cards alone",
            0,
            5000,
            "Wild cards may be melded alone, and a full set of them scores {}.",
            Option("Not allowed", "Wild cards may not be melded alone."),
            topic="wild_books",
        ),
    )
    out_bonus: int = declare(100, bonus("Going out", "Going out scores {}.", topic="scoring"))
    concealed_bonus: int = declare(
        200,
        bonus("Going out concealed", "Going out concealed scores {} instead.", topic="going_rummy"),
    )
    red_three_bonus: int = declare(
        100, bonus("A red three on the table", "A red three scores {}.", topic="red_threes")
    )
    all_red_threes_bonus: int = declare(
        400,
        Number(
            "Extra for all the red threes",
            0,
            1000,
            "Having all the red threes adds {}.",
            special={0: "There is no bonus for having all the red threes."},
            topic="red_threes",
        ),
    )
    red_three_held: int = declare(
        100, bonus("A red three still held", "A red three still held costs {}.", topic="red_threes")
    )

    @property
    def usual_teams(self) -> int:
        return 2 if self.players in (4, 6) else 0

    @property
    def cards_drawn(self) -> int:
        return self.draw or 2

    @property
    def red_threes_in_play(self) -> int:
        return len(RED_THREES) * self.copies

    @property
    def book_bonuses(self) -> tuple[int, ...]:
        """As in `Books`."""
        return self.natural_bonus, self.mixed_bonus, self.wild_bonus or 0

    @property
    def books_to_go_out(self) -> Books:
        """Those that must be of one kind."""
        return Books()

    @property
    def any_books_to_go_out(self) -> int:
        return 0

    @property
    def counts_in_fives(self) -> bool:
        return all(points % 5 == 0 for points in self.points_of_pack)

    def opening_for(self, total: int) -> int:
        """What the first melds of a side on this total must count."""
        return self.points_to_open

    def is_wild(self, card: Card) -> bool:
        return super().is_wild(card) and card not in RED_THREES

    @cached_property
    def shapes(self) -> MeldShapes:
        most = [max(0, size - self.fewest_natural) for size in range(self.book_size + 3)]
        wild = tuple(min(each, self.most_wild) for each in most)
        return MeldShapes(self.ace, True, THREE_OR_MORE, NO_RUNS, wild, wild_is_itself=False)

    @property
    def usual_points(self) -> tuple[int, ...]:
        return 50, 20, 20, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 10

    @cached_property
    def points_by_card(self) -> Mapping[Card, int]:
        return {**dict.fromkeys(RED_THREES, self.red_three_held), **super().points_by_card}


@dataclass(frozen=True, kw_only=True)
class CanastaRules(CanastaFamilyRules):
    canastas_to_go_out: int | None = declare(
        None,
        Number(
            "Canastas needed to go out",
            1,
            5,
            "Going out takes {} canastas.",
            Option("1, or 2 when two play", ""),
            {1: "Going out takes a canasta."},
            topic="last_discard",
        ),
    )
    open_below_zero: int = declare(15, _opening("below zero"))
    open_low: int = declare(50, _opening("on a low total"))
    open_middle: int = declare(90, _opening("on a middle total"))
    open_high: int = declare(120, _opening("on a high total"))
    middle_from: int = declare(
        1500,
        Number("A middle total starts at", 1, 50_000, "A middle total is {} up.", topic="opening"),
    )
    high_from: int = declare(
        3000, Number("A high total starts at", 1, 50_000, "A high total is {} up.", topic="opening")
    )

    @property
    def copies(self) -> int:
        return self.decks or 2

    @property
    def hand_size(self) -> int:
        return self.deal or {2: 15, 3: 13}.get(self.players, 11)

    @property
    def cards_drawn(self) -> int:
        return self.draw or (2 if self.players == 2 else 1)

    @property
    def any_books_to_go_out(self) -> int:
        return self.canastas_to_go_out or (2 if self.players == 2 else 1)

    @property
    def openings_possible(self) -> tuple[int, ...]:
        return self.open_below_zero, self.open_low, self.open_middle, self.open_high

    def opening_for(self, total: int) -> int:
        if total < 0:
            return self.open_below_zero
        if total >= self.high_from:
            return self.open_high
        return self.open_middle if total >= self.middle_from else self.open_low


@dataclass(frozen=True, kw_only=True)
class HandAndFootRules(CanastaFamilyRules):
    book_word = "book"
    kind_words = ("clean", "dirty", "wild")

    decks: int | None = declare(
        None,
        Number(
            "Decks",
            2,
            8,
            "We use {} decks.",
            Option("One more than the players", ""),
            topic="deal",
        ),
    )
    open_round_1: int = declare(50, _opening("in round 1"))
    open_round_2: int = declare(90, _opening("in round 2"))
    open_round_3: int = declare(120, _opening("in round 3"))
    open_round_4: int = declare(150, _opening("in round 4"))
    natural_to_go_out: int = declare(0, _to_go_out("clean"))
    mixed_to_go_out: int = declare(0, _to_go_out("dirty"))
    wild_to_go_out: int = declare(0, _to_go_out("wild"))

    @property
    def openings(self) -> tuple[int, ...]:
        """By round."""
        return self.open_round_1, self.open_round_2, self.open_round_3, self.open_round_4

    @property
    def round_count(self) -> int:
        return len(self.openings)

    @property
    def points_to_open(self) -> int:
        return self.openings[(self.round or 1) - 1]

    @property
    def openings_possible(self) -> tuple[int, ...]:
        return (self.points_to_open,) if self.round else self.openings

    @property
    def round_in_words(self) -> str:
        return f"{self.points_to_open} to open"

    @property
    def copies(self) -> int:
        return self.decks or self.players + 1

    @property
    def packet_size(self) -> int:
        """Of the hand, and of the foot."""
        return self.deal or 11

    @property
    def hand_size(self) -> int:
        """All that a player is dealt."""
        return 2 * self.packet_size

    @property
    def deal_in_words(self) -> str:
        return f"{self.packet_size} + {self.packet_size} each"

    @property
    def books_to_go_out(self) -> Books:
        wild = 0 if self.wild_bonus is None else self.wild_to_go_out
        return Books(self.natural_to_go_out, self.mixed_to_go_out, wild)
