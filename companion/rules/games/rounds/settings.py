"""The settings of the games of rounds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from companion.rules.cards.card import KING, RANK_SYMBOLS, RANK_WORDS, Card
from companion.rules.games.rounds.schedule import Round, Rounds
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.shapes import THREE_OR_MORE, MeldShapes
from companion.rules.refusal import Refusal
from companion.rules.settings import Choice, Number, Option, YesNo, bonus, declare
from companion.rules.words import listed, plural

USUAL_RUN = 4
# For each joker limit, the wild cards that a meld may hold, by its size.
MOST_WILD = {
    "none": (),
    "by_length": (0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4),
    "half": tuple(size // 2 for size in range(2 * KING)),
    "one": (1,),
}


@dataclass(frozen=True, kw_only=True)
class RoundsRules(MeldRules):
    rounds: tuple[Round, ...]

    @property
    def round_count(self) -> int:
        return len(self.rounds)

    def displaced_round(self, before: Self, played: Iterable[int]) -> int | None:
        """One that is only edited keeps its place. One moved or removed shifts the others."""
        for number in sorted(n for n in played if n <= before.round_count):
            if number > self.round_count:
                return number
            was, now = before.rounds[number - 1], self.rounds[number - 1]
            if now != was and (now in before.rounds or was in self.rounds):
                return number
        return None

    @property
    def this_round(self) -> Round:
        """Outside a hand, the first."""
        return self.rounds[(self.round or 1) - 1]

    @property
    def round_in_words(self) -> str:
        wild = self.this_round.wild and f"{self.this_round.wild_cards} wild"
        return ", ".join(filter(None, (self.this_round.contract, wild)))

    @property
    def hand_size(self) -> int:
        return self.this_round.deal

    @property
    def most_held(self) -> int | None:
        """The cards in a hand between turns, where there is a limit."""
        return self.hand_size

    @cached_property
    def wild_ranks(self) -> frozenset[int]:
        return frozenset(map(RANK_SYMBOLS.index, filter(None, (*self.wild, self.this_round.wild))))

    @property
    def wild_faces(self) -> list[Card]:
        """A card of each wild rank, to be drawn."""
        return [Card(rank) for rank in sorted(self.wild_ranks)]

    @property
    def wild_cards(self) -> str:
        """The wild ranks as they are said: twos and jacks."""
        return listed(plural(RANK_WORDS[rank]) for rank in sorted(self.wild_ranks))

    def require_round(self) -> None:
        if self.round is None:
            raise Refusal(f"Say which round it is, from 1 to {self.round_count}.", "round")

    @property
    def wild_changes(self) -> bool:
        """Whether what is wild depends on the round."""
        return len({each.wild for each in self.rounds}) > 1

    @cached_property
    def shapes(self) -> MeldShapes:
        return super().shapes._replace(sets=THREE_OR_MORE)


@dataclass(frozen=True, kw_only=True)
class ThreeThirteenRules(RoundsRules):
    rounds: tuple[Round, ...] = declare((), Rounds("Rounds", contracts=False, topic="rounds"))

    @property
    def copies(self) -> int:
        """Two decks cannot deal thirteen each to eight."""
        return self.decks or (3 if self.players > 7 else 2)


@dataclass(frozen=True, kw_only=True)
class ContractRules(RoundsRules):
    ace_points = 15

    rounds: tuple[Round, ...] = declare((), Rounds("Rounds", topic="rounds"))
    joker_limit: Literal["none", "by_length", "half", "one"] = declare(
        "none",
        Choice(
            "Wild cards in one meld",
            {
                "none": Option("Any number", "A meld may be all wild cards but one."),
                "by_length": Option(
                    "By its length",
                    "A meld of 3 or 4 may hold one wild card; of 5, two; of 7, three; of 10, four.",
                ),
                "half": Option("Up to half", "At most half of a meld may be wild cards."),
                "one": Option("Only one", "A meld may hold only one wild card."),
            },
            topic="jokers",
        ),
    )
    joker_swap: bool = declare(
        True,
        YesNo(
            "A joker in a run may be swapped for the real card",
            "Once down, you may swap the real card for a joker in a run.",
            "A joker stays where it was played.",
            topic="joker_swap",
        ),
    )
    follow_on: bool = declare(
        False,
        YesNo(
            "Two runs of one suit may follow on",
            "Two runs of one suit may follow on from each other.",
            "Two runs of one suit may overlap or leave a gap, but not follow on.",
            topic="follow_on",
        ),
    )
    cut_bonus: int = declare(
        0,
        Number(
            "Off for an exact cut",
            0,
            1000,
            "Whoever cuts exactly the cards for the deal takes {} off.",
            special={0: "An exact cut earns nothing."},
            topic="cut",
        ),
    )
    all_at_once_bonus: int = declare(
        0,
        bonus(
            "Off for going out all at once",
            "Going out all at once takes {} off.",
            topic="going_rummy",
        ),
    )
    no_joker_bonus: int = declare(
        0,
        bonus(
            "Off for going out all at once with no joker",
            "Going out all at once with no joker takes {} off.",
            topic="going_rummy",
        ),
    )

    @property
    def copies(self) -> int:
        return self.decks or (4 if self.players >= 7 else 3 if self.players >= 5 else 2)

    @property
    def hands_grow(self) -> bool:
        return self.this_round.buys != 0

    @property
    def most_held(self) -> int | None:
        return self.this_round.most_held

    @property
    def whole_hand_at_once(self) -> bool:
        return self.this_round.whole_hand

    @property
    def rewards_all_at_once(self) -> bool:
        return bool(self.all_at_once_bonus or self.no_joker_bonus)

    @cached_property
    def shapes(self) -> MeldShapes:
        shortest = min((USUAL_RUN, *self.this_round.runs))
        most_wild = MOST_WILD[self.joker_limit]
        return super().shapes._replace(runs=range(shortest, KING + 1), most_wild=most_wild)
