"""Rummikub: the losers' racks go to the winner, so every row adds to zero."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from companion.rules.entry.award import Award
from companion.rules.entry.cells import Count, Held
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import Each, Way, Who
from companion.rules.games.rummikub.settings import RummikubRules
from companion.rules.refusal import Refusal
from companion.rules.scoring.base import Formula, Note, Score, Scoring, caught_with
from companion.rules.words import counted, listed

OUT = Who("out", "Who went out?", nobody="Blocked")
RACK = Each("left", "Rack", Held(), asks="others")
TAKEN_BY = Who("taken_by", "If the lowest racks tie, who takes it?", chosen="{} takes a tie")


class Rummikub(Scoring[RummikubRules]):
    opener = OUT

    def ways(self, rules: RummikubRules) -> tuple[Way, ...]:
        return (Way("racks", "Racks", (RACK, TAKEN_BY)),)

    def score(self, hand: EnteredHand[RummikubRules]) -> Award:
        out = hand.who(OUT)
        racks = hand.leftovers(RACK, out)
        winner = _lowest_rack(hand, racks) if out is None else out
        lowest = racks[winner].points if out is None else 0
        lost = {seat: rack.points - lowest for seat, rack in racks.items() if seat != winner}
        points = {seat: -lost.get(seat, -sum(lost.values())) for seat in hand.playing}
        less = f", less the winner's {lowest}" if lowest else ""
        working = {seat: f"rack {racks[seat]}{less}" for seat in lost}
        working[winner] = " + ".join(map(str, lost.values()))
        working[winner] += f" = {points[winner]}" if len(lost) > 1 else ""
        marks = {winner: "lowest" if out is None else "out"}
        return Award(points, working, marks, winner=winner, loser=max(lost, key=lost.__getitem__))

    def formula(self, rules: RummikubRules, flags: Collection[str]) -> Formula:
        return Formula(own={RACK.key: -1}, opener={RACK.key: 1}, if_nobody=False)

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        return {"out": lucky, "left": caught_with(names, lucky, 22, luck)}

    def rank(self, score: Score, rules: RummikubRules) -> tuple[int, ...]:
        return (score.won, score.total) if rules.overall == "wins" else (score.total,)

    def note(self, score: Score, rules: RummikubRules) -> Note | None:
        return Note(counted(score.won, "win")) if rules.overall == "wins" else None

    def seconds_a_turn(self, rules: RummikubRules) -> int | None:
        return rules.turn_seconds

    def goal(self, rules: RummikubRules) -> str:
        return "most wins" if rules.overall == "wins" else super().goal(rules)


def _lowest_rack(hand: EnteredHand[RummikubRules], racks: Mapping[int, Count]) -> int:
    lowest = min(rack.points for rack in racks.values())
    level = [seat for seat, rack in racks.items() if rack.points == lowest]
    taken_by = level[0] if len(level) == 1 else hand.who(TAKEN_BY, required=False)
    if taken_by is None or taken_by not in level:
        names = listed(map(hand.name, level))
        raise Refusal(f"{names} tie for the lowest rack. Say which takes it.", TAKEN_BY.key)
    return taken_by
