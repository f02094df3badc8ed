"""What a side needs to open: known from its total or its round, or else asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.entry.cells import Points
from companion.rules.games.canasta.plays import Play
from companion.rules.games.canasta.settings import CanastaFamilyRules, CanastaRules
from companion.rules.rulings.inputs import Input
from companion.rules.rulings.ruling import Need
from companion.rules.words import listed, signed

TOTAL = Input("total", "Your side's total", "Before this hand", Points()).if_known(
    lambda rules: not rules.round_count
)


class Possibility(NamedTuple):
    points: int
    label: str  # On the button that chooses it.
    answer: int  # What that button gives the input.


@dataclass(frozen=True)
class Minimum:
    possible: tuple[Possibility, ...]
    key: str
    question: str

    @classmethod
    def of(
        cls,
        rules: CanastaFamilyRules,
        total: int | None = None,
        totals: Mapping[str, int] | None = None,
    ) -> "Minimum":
        """`totals` are those of the game that the referee was opened from, by side."""
        if not isinstance(rules, CanastaRules):
            rounds = range(1, rules.round_count + 1) if rules.round is None else [rules.round]
            each = (Possibility(rules.in_round(n).points_to_open, f"Round {n}", n) for n in rounds)
            return cls(tuple(each), "round", "Which round is it?")
        question = "Which side is yours?" if totals else "What is your side's total?"
        if total is not None:
            totals = {signed(total): total}
        starts = sorted({0, rules.middle_from, rules.high_from})
        totals = totals or {"Below zero": -5} | {f"From {start}": start for start in starts}
        each = (Possibility(rules.opening_for(n), label, n) for label, n in totals.items())
        return cls(tuple(each), TOTAL.key, question)

    @property
    def least(self) -> int:
        return min(each.points for each in self.possible)

    @property
    def most(self) -> int:
        return max(each.points for each in self.possible)

    @property
    def need(self) -> Need:
        choices = tuple((each.label, str(each.answer)) for each in self.possible)
        return Need(self.key, self.question, choices)

    def is_met(self, points: int) -> bool | None:
        """None where that depends on what is not known."""
        return True if points >= self.most else False if points < self.least else None

    def beside(self, points: int) -> str:
        """To follow "These count 60,"."""
        if self.least == self.most:
            return f"and it takes {self.most} to open"
        if (is_met := self.is_met(points)) is not None:
            bound = f"{self.most} at most" if is_met else f"at least {self.least}"
            return f"and it takes {bound} to open"
        above = sorted({each.points for each in self.possible if each.points > points})
        return f"which opens unless you need {listed(above, 'or')}"

    def shortest(self, plays: Sequence[Play]) -> Play:
        """The play that surely opens with the fewest cards, or else the one that counts most."""
        if enough := [play for play in plays if play.points >= self.most]:
            return max(enough, key=lambda play: (play.kept, -sum(s.wild for s in play.steps)))
        return max(plays, key=lambda play: play.points)
