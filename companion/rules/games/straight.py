"""Straight and beginner rummy: the losers pay for the cards that they hold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

from companion.rules.entry.award import Award
from companion.rules.entry.cells import Held
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import OUT, SAT_OUT, Each, Field, Flag, Way
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.refusal import Refusal
from companion.rules.rulings.going_out import GO_OUT, can_go_out, go_out_inputs
from companion.rules.rulings.inputs import HAS_MELDED, must_meld_first
from companion.rules.rulings.laying_off import LAY_OFF
from companion.rules.rulings.melding import IS_MELD, LAY_DOWN, SAFE_PLAY, TOGETHER
from companion.rules.rulings.ruling import Ruling
from companion.rules.scoring.base import Formula, Meaning, Scoring, caught_with
from companion.rules.scoring.presets import (
    LAY_OFF_CAP,
    MELD_SETTINGS,
    Offer,
    Preset,
    TableChoice,
    targets,
)
from companion.rules.settings import Choice, Option, bonus, declare

LEFT = Each("left", "Cards left", Held(), asks="others")
RUMMY = Flag("rummy", "Went rummy")


@dataclass(frozen=True, kw_only=True)
class StraightRules(MeldRules):
    scoring: Literal["penalty", "collect", "none"] = declare(
        "penalty",
        Choice(
            "Who scores the cards left",
            {
                "penalty": Option(
                    "Their holder", "Cards left in your hand count against you; lowest total wins."
                ),
                "collect": Option(
                    "The winner", "Whoever goes out banks everyone's cards; highest total wins."
                ),
                "none": Option("Nobody", "We count no points, only the hands that each has won."),
            },
            topic="scoring",
        ),
    )
    going_rummy: Literal["double", "flat", "none"] = declare(
        "double",
        Choice(
            "Going rummy",
            {
                "double": Option("Doubles", "Going out all in one turn doubles every payment."),
                "flat": Option("Flat bonus", "Going out all in one turn earns a flat bonus."),
                "none": Option("No reward", "Going out all in one turn earns nothing extra."),
            },
            topic="going_rummy",
        ),
    )
    flat_bonus: int = declare(
        10, bonus("Flat bonus for going rummy", "The flat bonus is {}.", topic="going_rummy")
    )


class Straight(Scoring[StraightRules]):
    feats = frozenset({"rummy"})
    feat_label = "Gone rummy"

    def meaning(self, rules: StraightRules) -> Meaning:
        meanings = {"penalty": Meaning.PENALTIES, "collect": Meaning.POINTS, "none": Meaning.HANDS}
        return meanings[rules.scoring]

    def ways(self, rules: StraightRules) -> tuple[Way, ...]:
        if rules.scoring == "none":
            return (Way("won", "Who won", ()),)
        reward = {"double": " ×2", "flat": f" ({rules.flat_bonus})", "none": ""}[rules.going_rummy]
        fields = Flag(RUMMY.key, RUMMY.label + reward), LEFT
        return (Way("left", "Cards left", fields, asks_if_nobody=rules.scoring == "penalty"),)

    def fields(self, rules: StraightRules) -> tuple[Field, ...]:
        return OUT, RUMMY, LEFT, SAT_OUT

    def score(self, hand: EnteredHand[StraightRules]) -> Award:
        rules, out, rummy = hand.rules, hand.who(OUT), hand.flag(RUMMY)
        if rummy and out is None:
            raise Refusal("Nobody went out, so nobody went rummy.", RUMMY.key)
        points = dict.fromkeys(hand.playing, 0)
        marks = {} if out is None else {out: "rummy" if rummy else "out"}

        if rules.scoring == "none" or (rules.scoring == "collect" and out is None):
            hand.counts(LEFT)  # Not needed, but never stored unchecked.
            if out is None:
                return Award(points)
            loser = next(seat for seat in hand.playing if seat != out)
            return Award(points | {out: 1}, {out: "won the hand"}, marks, winner=out, loser=loser)

        left = hand.leftovers(LEFT, out)
        hand.check_sizes(LEFT, left, rules.at_table(len(hand.playing)).hand_size)
        times, flat = _reward(rules, rummy)
        working = {seat: str(count) for seat, count in left.items()}
        if rules.scoring == "collect" and out is not None:
            points[out] = times * sum(count.points for count in left.values()) + flat
            payments = " + ".join(str(count.points) for count in left.values())
            extra = ", doubled" if times == 2 else f", and {flat} for rummy" if flat else ""
            working = {seat: f"paid {paid}" for seat, paid in working.items()}
            working[out] = (
                f"{payments}{extra}: {points[out]}" if len(left) > 1 or extra else payments
            )
        else:
            for seat, count in left.items():
                points[seat] = times * count.points
                working[seat] += f", doubled: {points[seat]}" if times == 2 else ""
            if flat and out is not None:
                points[out], working[out] = -flat, f"{flat} off for going rummy"
        loser = max(left, key=lambda seat: left[seat].points)
        return Award(points, working, marks, winner=out, loser=loser)

    def formula(self, rules: StraightRules, flags: Collection[str]) -> Formula:
        if rules.scoring == "none":
            return Formula(bonus=1)
        rummy = RUMMY.key in flags
        times, flat = _reward(rules, rummy)
        mark = "rummy" if rummy else "out"
        if rules.scoring == "collect":
            return Formula(opener={LEFT.key: times}, bonus=flat, mark=mark)
        return Formula(own={LEFT.key: times}, bonus=-flat, mark=mark)

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        left = caught_with(names, lucky, 15, luck)
        return {"out": lucky, "left": left, "rummy": luck.random() < 0.07}


def _reward(rules: StraightRules, rummy: bool) -> tuple[int, int]:
    """What every payment is multiplied by, and the flat bonus."""
    times = 2 if rummy and rules.going_rummy == "double" else 1
    return times, rules.flat_bonus if rummy and rules.going_rummy == "flat" else 0


def _rewards_rummy(rules: StraightRules) -> bool:
    return "none" not in (rules.scoring, rules.going_rummy)


def can_go_rummy(rules: StraightRules, melded: bool = False, **cards: Any) -> Ruling:
    ruling = can_go_out(rules, melded=melded, **cards)
    if not ruling.yes or melded or not _rewards_rummy(rules):
        return ruling
    flat = f"you earn the bonus of {rules.flat_bonus}"
    reward = "every payment doubles" if rules.going_rummy == "double" else flat
    reason = f"Your whole hand goes in one turn, so {reward}."
    return replace(ruling, headline="You go rummy", reason=reason, topic="going_rummy")


_MELDED = HAS_MELDED.if_known(lambda rules: _rewards_rummy(rules) or must_meld_first(rules))
_GO_OUT = replace(GO_OUT, decide=can_go_rummy, inputs=go_out_inputs(_MELDED))
RULINGS = (IS_MELD, LAY_OFF, _GO_OUT, SAFE_PLAY, LAY_DOWN, TOGETHER)
PRESETS = (
    Preset(
        title="First game",
        short="First game",
        blurb="Sets and runs, no points",
        scoring=Straight(),
        defaults=StraightRules(game="beginner", scoring="none", lay_off="none", last_discard=True),
        players=range(2, 7),
        rulings=RULINGS,
        meld_settings=MELD_SETTINGS,
        featured=True,
        leads_to="straight",
    ),
    Preset(
        title="Straight rummy",
        short="Rummy",
        blurb="Count the cards left",
        scoring=Straight(),
        defaults=StraightRules(game="straight", target=100),
        players=range(2, 7),
        rulings=RULINGS,
        meld_settings=MELD_SETTINGS + LAY_OFF_CAP,
        choices=(
            targets(100, 500, None),
            TableChoice(
                "Cards left count",
                (
                    Offer("Against you", {"scoring": "penalty"}),
                    Offer("For the winner", {"scoring": "collect"}),
                ),
            ),
        ),
        featured=True,
    ),
)
