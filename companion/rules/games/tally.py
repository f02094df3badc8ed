"""The plain score sheet, for any other game and for imported history."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from companion.rules.entry.award import Award, only_best
from companion.rules.entry.cells import Points
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import Each, Way
from companion.rules.scoring.base import Formula, Meaning, Scoring
from companion.rules.scoring.presets import IN_TEAMS, Offer, Preset, TableChoice
from companion.rules.settings import Choice, Option, declare
from companion.rules.table_rules import TEAMS, Rules
from companion.rules.words import signed

POINTS = Each("points", "Score", Points(), by_side=True)


@dataclass(frozen=True, kw_only=True)
class TallyRules(Rules):
    wins: Literal["high", "low"] = declare(
        "high",
        Choice(
            "Who wins",
            {
                "high": Option("Highest", "The highest total wins."),
                "low": Option("Lowest", "The lowest total wins."),
            },
            topic="scoring",
        ),
    )
    teams: int | None = declare(None, TEAMS)


class Tally(Scoring[TallyRules]):
    opener = None
    fewest_in_hand = 1

    def meaning(self, rules: TallyRules) -> Meaning:
        return Meaning.POINTS if rules.wins == "high" else Meaning.PENALTIES

    def ways(self, rules: TallyRules) -> tuple[Way, ...]:
        return (Way("points", "Scores", (POINTS,)),)

    def score(self, hand: EnteredHand[TallyRules]) -> Award:
        return plain_award(hand.each(POINTS, hand.sides), self.meaning(hand.rules))

    def formula(self, rules: TallyRules, flags: Collection[str]) -> Formula:
        return Formula(own={POINTS.key: 1})

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        return {"points": {name: luck.randint(5, 40) + 10 * (name == lucky) for name in names}}


def plain_award(points: dict[int, int], meaning: Meaning) -> Award:
    """The award of a hand of which only the scores are known."""
    merit = {side: meaning.sign * each for side, each in points.items()}
    return Award(
        points,
        {side: signed(each) for side, each in points.items()},
        winner=only_best(merit),
        loser=min(merit, key=merit.__getitem__),
    )


PRESETS = (
    Preset(
        title="Any game",
        short="Any game",
        blurb="Plain numbers",
        family="Other games",
        scoring=Tally(),
        defaults=TallyRules(game="tally"),
        players=range(1, 13),
        choices=(
            TableChoice(
                "Who wins",
                (Offer("Highest total", {"wins": "high"}), Offer("Lowest total", {"wins": "low"})),
            ),
            IN_TEAMS,
        ),
    ),
)
