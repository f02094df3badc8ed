"""Scoring a round: whoever goes out scores 0, and the others count their cards."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from companion.rules.entry.award import Award
from companion.rules.entry.cells import Held, Pick
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import OUT, Each, Field, One, Way, Who
from companion.rules.games.rounds.settings import ContractRules, RoundsRules
from companion.rules.refusal import Refusal
from companion.rules.scoring.base import Formula, Meaning, Scoring, caught_with
from companion.rules.words import signed

R = TypeVar("R", bound=RoundsRules)

LEFT = Each("left", "Cards left", Held(), asks="others")
CUT = Who("cut", "Did anyone cut exactly?", chosen="{} cut exactly", always=True)
ALL_AT_ONCE = One(
    "all_at_once",
    "Out all at once?",
    Pick(
        {"with_joker": "All at once, with a joker", "without_joker": "All at once, no joker"},
        "“with_joker” or “without_joker”",
    ),
    required=False,
)


class CountedRound(Scoring[R]):
    def __init__(self, left: str = LEFT.label) -> None:
        self.left = replace(LEFT, label=left)

    def meaning(self, rules: R) -> Meaning:
        return Meaning.PENALTIES

    def extras(self, rules: R) -> tuple[Field, ...]:
        """What else a hand may say, which seldom happens."""
        return ()

    def ways(self, rules: R) -> tuple[Way, ...]:
        return (Way("left", self.left.label, (*self.extras(rules), self.left)),)

    def score(self, hand: EnteredHand[R]) -> Award:
        out = hand.who(OUT)
        left = hand.leftovers(self.left, out)
        if most := hand.rules.most_held:
            got = "dealt and bought" if hand.rules.hands_grow else "dealt"
            hand.check_sizes(self.left, left, most, got)
        points = dict.fromkeys(hand.playing, 0) | {seat: c.points for seat, c in left.items()}
        working = {seat: str(count) for seat, count in left.items()}
        marks = {} if out is None else {out: "out"}
        loser = max(left, key=points.__getitem__)
        return Award(points, working, marks, winner=out, loser=loser)

    def formula(self, rules: R, flags: Collection[str]) -> Formula | None:
        values_change = rules.wild_changes and rules.wild_value is not None
        return None if values_change else Formula(own={LEFT.key: 1})

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        return {"out": lucky, "left": caught_with(names, lucky, 9, luck)}


class Contract(CountedRound[ContractRules]):
    feats = frozenset({"at once"})
    feat_label = "Out all at once"

    def extras(self, rules: ContractRules) -> tuple[Field, ...]:
        offered = ((CUT, rules.cut_bonus), (ALL_AT_ONCE, rules.rewards_all_at_once))
        return tuple(field for field, is_rewarded in offered if is_rewarded)

    def score(self, hand: EnteredHand[ContractRules]) -> Award:
        rules, award = hand.rules, super().score(hand)
        if hand.has(ALL_AT_ONCE):
            if (out := award.winner) is None:
                raise Refusal("Nobody went out, so nobody went out all at once.", ALL_AT_ONCE.key)
            off, why = rules.all_at_once_bonus, "going out all at once"
            if hand.one(ALL_AT_ONCE) == "without_joker":
                off, why = max(off, rules.no_joker_bonus), f"{why} with no joker"
            award = replace(_taking_off(award, out, off, why), marks={out: "at once"})
        if (cutter := hand.who(CUT, required=False)) is not None:
            award = _taking_off(award, cutter, rules.cut_bonus, "the cut")
            award = replace(award, marks={cutter: "cut", **award.marks})
        return award

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        left = caught_with(names, lucky, 8, luck)
        return {"out": lucky, "left": {name: 5 * fives for name, fives in left.items()}}


def _taking_off(award: Award, seat: int, off: int, why: str) -> Award:
    points, working = award.points[seat] - off, f"{off} off for {why}"
    if before := award.working.get(seat):
        working = f"{before}, and {working}: {signed(points)}"
    return replace(
        award, points={**award.points, seat: points}, working={**award.working, seat: working}
    )
