"""The rules that a table plays by: what every game has, whether or not it melds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import ClassVar, Literal, Self

from companion.rules.cards.card import ACE, COLOURS, JOKER, RANKS, SUITS, Card, Suit
from companion.rules.refusal import Refusal
from companion.rules.settings import (
    Choice,
    Number,
    Option,
    Setting,
    Teams,
    declare,
)

# The settings that say when a game is over, in the games that have them.
ENDING = ("target", "target_ends", "hands", "lose_at")
TEAMS = Teams(
    "Teams",
    0,
    4,
    "We play in {} teams. Seats alternate, and partners share a score.",
    Option("As usual", ""),
    {0: "Everyone plays for themselves."},
    topic="scoring",
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A way of scoring adds its own settings in a subclass; a variant is only other values."""

    game: str  # The preset that these rules began as.
    players: int = 2  # Decks and the deal follow from it.

    round: int | None = None  # That of one hand, in a game of rounds. From 1.

    deal: int | None = None  # Cards each.
    teams: int | None = None  # A game that offers them declares it as TEAMS.

    tiles: ClassVar[bool] = False
    ranks: ClassVar[Sequence[int]] = RANKS  # Those in the pack.
    ace_points: ClassVar[int] = 1
    joker_points: ClassVar[int] = 15

    target: int | None = declare(
        None,
        Number(
            "Play to",
            1,
            1_000_000,
            "We play to {}.",
            Option("No target", "There is no target score."),
            topic="game_end",
        ),
    )
    target_ends: Literal["reach", "exceed"] = declare(
        "reach",
        Choice(
            "Landing exactly on the target",
            {
                "reach": Option("Ends the game", "Landing exactly on the target ends the game."),
                "exceed": Option("Plays on", "The target must be passed, not just reached."),
            },
            topic="game_end",
        ),
    )
    hands: int | None = declare(
        None,
        Number(
            "Hands in a game",
            1,
            1000,
            "The game ends after {} hands at most.",
            Option("No limit", ""),
            {1: "One hand is the whole game."},
            topic="game_end",
        ),
    )
    next_dealer: Literal["left", "winner", "loser"] = declare(
        "left",
        Choice(
            "Who deals next",
            {
                "left": Option("To the left", "The deal passes to the left."),
                "winner": Option("The winner", "Whoever wins a hand deals the next."),
                "loser": Option("The loser", "Whoever does worst in a hand deals the next."),
            },
            topic="dealer",
        ),
    )

    def at_table(self, players: int) -> Self:
        return self if players == self.players else replace(self, players=players)

    def in_round(self, number: int | None) -> Self:
        if number is not None and not 1 <= number <= self.round_count:
            has = self.round_count or "no rounds"
            raise Refusal(f"There is no round {number}: this game has {has}.", "round")
        return self if number == self.round else replace(self, round=number)

    def displaced_round(self, before: Self, played: Iterable[int]) -> int | None:
        """The first round played under `before` whose number now means another round, or none."""
        return None

    @property
    def round_count(self) -> int:
        """0 unless each hand is a round of its own, and the game ends when all are played."""
        return 0

    @property
    def round_in_words(self) -> str:
        """What sets this round apart, in lower case: two sets of 3; jacks wild."""
        return ""

    @property
    def usual_teams(self) -> int:
        return 0

    @property
    def team_count(self) -> int:
        """0 where everyone has a score of their own."""
        teams = self.usual_teams if self.teams is None else self.teams
        return 0 if teams == self.players else teams

    @property
    def piece(self) -> str:
        return "tile" if self.tiles else "card"

    @property
    def suits(self) -> tuple[Suit, ...]:
        return COLOURS if self.tiles else SUITS

    @property
    def copies(self) -> int:
        """How many of each card are in play."""
        return 1

    @property
    def jokers_in_play(self) -> int:
        return 0

    @property
    def wild_ranks(self) -> frozenset[int]:
        """Besides the jokers."""
        return frozenset()

    @property
    def hand_size(self) -> int | None:
        """None where the game is not known."""
        return self.deal

    @property
    def deal_in_words(self) -> str:
        """To follow "deals"; empty where the game is not known."""
        return f"{self.hand_size} each" if self.hand_size else ""

    @property
    def points_by_rank(self) -> tuple[int, ...]:
        """What each rank counts, the joker first."""
        return (self.joker_points, self.ace_points, *(min(rank, 10) for rank in RANKS[1:]))

    @property
    def points_by_card(self) -> Mapping[Card, int]:
        """The single cards that do not count as the rest of their rank."""
        return {}

    @property
    def counts_in_fives(self) -> bool:
        return False

    @property
    def cards_in_play(self) -> int:
        return 4 * len(self.ranks) * self.copies + self.jokers_in_play

    @property
    def low_ace_points(self) -> int:
        """What an ace counts when it is melded below a 2."""
        return self.points_by_rank[ACE]

    @property
    def low_ace_differs(self) -> bool:
        return self.low_ace_points != self.points_by_rank[ACE]

    @cached_property
    def points_by_index(self) -> tuple[int, ...]:
        """What each card counts, by its `index`."""
        points = [*self.points_by_rank[ACE:] * len(self.suits), self.points_of(JOKER)]
        for card, value in self.points_by_card.items():
            points[card.index] = value
        return tuple(points)

    @cached_property
    def points_of_pack(self) -> tuple[int, ...]:
        """What each card in play counts, the dearest first."""
        *deck, joker = self.points_by_index
        return tuple(sorted(deck * self.copies + [joker] * self.jokers_in_play, reverse=True))

    @property
    def points_in_play(self) -> int:
        return sum(self.points_of_pack)

    def most_points(self, cards: int) -> int:
        """What the dearest hand of so many cards counts."""
        return sum(self.points_of_pack[:cards])

    def points_of(self, card: Card) -> int:
        return self.points_by_card.get(card, self.points_by_rank[card.rank])

    def points(self, cards: Iterable[Card]) -> int:
        """What these cards count in a hand."""
        if self.points_by_card:
            return sum(map(self.points_of, cards))
        by_rank = self.points_by_rank
        return sum([by_rank[card.rank] for card in cards])

    def points_when_low(self, ace: Card) -> int:
        """What it counts below a 2. One that is wild, or has a value of its own, keeps that."""
        if self.is_wild(ace) or ace in self.points_by_card:
            return self.points_of(ace)
        return self.low_ace_points

    def differs_when_low(self, card: Card) -> bool:
        return card.rank == ACE and self.points_when_low(card) != self.points_of(card)

    def is_wild(self, card: Card) -> bool:
        """Whether it may stand for any card."""
        return card.is_joker or card.rank in self.wild_ranks

    def at_target(self, total: int) -> bool:
        if self.target is None:
            return False
        return total > self.target if self.target_ends == "exceed" else total >= self.target


def declared(rules: type[Rules]) -> Mapping[str, Setting]:
    """Every setting of a rules class, by key."""
    return {f.name: f.metadata["setting"] for f in fields(rules) if f.metadata}
