"""Recognise running totals, and turn them back into the points of each hand.

Points vary about as much from one hand to the next as over a whole file; running totals
wander far and move in small steps. So the numbers are read both ways, and the reading
whose hands vary less is the likelier. The log of the ratio of the two variances, times half
the count of numbers, is the log-likelihood ratio if hands are roughly normal.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .lines import Line, split_at_breaks
from .questions import Doubt, Question, either
from .table import Table
from .totals import Points, distance, find_disagreement, size

FEWEST_HANDS = 3
RISES_TO_A_FALL = 2.5
# The least variance ratio and log-likelihood ratio at which to ask, and at which to be sure.
ASK_RATIO, ASK_EVIDENCE = 1.1, 0.5
SURE_RATIO, SURE_EVIDENCE = 4.0, 14.0


@dataclass(frozen=True)
class Differences:
    lines: list[Line]
    guessed_restarts: list[int]  # Rows where the totals fell back with no sign of a new game.


def as_differences(lines: Sequence[Line]) -> Differences:
    """The lines with each hand's own points, supposing that they hold running totals."""
    hands = [line for line in lines if not line.is_totals]
    runs = split_at_breaks(hands)
    marked = set()
    if len(hands) >= len(runs) * FEWEST_HANDS:
        marked = {run[0].row.number for run in runs}
    big_hand = _big_hand(hands)

    differences = []
    guessed = []
    standing: dict[str, int] = {}
    for line in lines:
        if line.is_totals:
            differences.append(line)
            continue
        before = {name: standing.get(name, 0) for name in line.points}
        if line.row.number in marked:
            restart = size(line.points) < distance(line.points, before)
        elif restart := _falls_back(before, line.points, big_hand):
            guessed.append(line.row.number)
        if restart:
            standing = {}
        points = {name: total - standing.get(name, 0) for name, total in line.points.items()}
        standing |= line.points
        differences.append(replace(line, points=points))
    return Differences(differences, guessed)


def judge_running(
    lines: Sequence[Line], differences: Differences, table: Table
) -> tuple[bool, Question | None]:
    """Whether the lines hold running totals, with a question if that is only a guess."""
    if any(line.is_totals and line.points for line in lines):
        as_points = find_disagreement(lines, table) is None
        as_totals = find_disagreement(differences.lines, table) is None
        if as_points != as_totals:
            return as_totals, None

    hands = [line for line in lines if not line.is_totals]
    if len(hands) < FEWEST_HANDS:
        return False, None
    steps = [line for line in differences.lines if not line.is_totals]
    ratio = (_scatter(hands) + 1) / (_scatter(steps) + 1)
    evidence = math.log(ratio) * sum(len(line.points) for line in hands) / 2
    if ratio >= SURE_RATIO and evidence >= SURE_EVIDENCE and not differences.guessed_restarts:
        return True, None
    if (ratio >= ASK_RATIO and evidence >= ASK_EVIDENCE) or _keeps_climbing(hands):
        return True, _question(hands, differences.guessed_restarts, table)
    return False, None


def _big_hand(hands: Sequence[Line]) -> int:
    """A rise that nine hands in ten stay under."""
    rises = sorted(
        max(total - above.points.get(name, total) for name, total in line.points.items())
        for above, line in pairwise(hands)
    )
    return max(rises[len(rises) * 9 // 10], 0) if rises else 0


def _falls_back(before: Points, totals: Points, big_hand: int) -> bool:
    """The leader loses more than a big hand, and the table most of its points."""
    fall = max(before.values()) - max(totals.values())
    return fall > big_hand and size(totals) < distance(totals, before)


def _scatter(lines: Sequence[Line]) -> float:
    """The squared distances of the scores from each player's own mean."""
    by_player = defaultdict(list)
    for line in lines:
        for name, score in line.points.items():
            by_player[name].append(score)
    scatter = 0.0
    for scores in by_player.values():
        mean = sum(scores) / len(scores)
        scatter += sum((score - mean) ** 2 for score in scores)
    return scatter


def _keeps_climbing(hands: Sequence[Line]) -> bool:
    """Too few hands to weigh, or only the winner scores: totals still seldom fall."""
    latest: dict[str, int] = {}
    rises = falls = 0
    for line in hands:
        for name, score in line.points.items():
            rises += score > latest.get(name, score)
            falls += score < latest.get(name, score)
            latest[name] = score
    return rises >= 2 and (not falls or rises > RISES_TO_A_FALL * max(falls, 2))


def _question(hands: Sequence[Line], restarts: list[int], table: Table) -> Question:
    name = next(iter(hands[0].points))
    scores = [str(line.points[name]) for line in hands if name in line.points]
    again = f", starting again in {table.row_place(restarts[0])}" if restarts else ""
    text = (
        f"{name}'s scores go {', '.join(scores[:4])}. "
        f"Are these running totals{again}, or the points of each hand?"
    )
    return either(
        Doubt.RUNNING_TOTALS, text, yes="Running totals", no="Points of each hand", guess=True
    )
