"""Which cards lie together, and in what order someone would read them out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median

from companion.photo.joining import USUAL_DIAGONAL, SeenCard
from companion.photo.poses import Pose

MARGINS = 0.7  # From the left index to the right one is a card's width less this, in lengths.
OVERLAPPING, SIDE_BY_SIDE = 0.85, 1.3  # Between two cards' middles, in widths.
FEWEST_IN_A_MELD = 3


@dataclass(frozen=True, eq=False)
class _Placed:
    seen: SeenCard
    middle: tuple[float, float]
    width: float
    corners: tuple[Pose, Pose]  # Its two left-hand indices, whether or not they show.


def in_groups(cards: Sequence[SeenCard]) -> list[list[SeenCard]]:
    """The groups row by row, and each from one end to the other."""
    across, down = _diagonal(cards)
    groups = []
    for near in _linked([_placed(card, across, down) for card in cards], SIDE_BY_SIDE):
        piles = _linked(near, OVERLAPPING)
        groups += piles if min(map(len, piles)) >= FEWEST_IN_A_MELD else [near]
    return [[card.seen for card in _end_to_end(group)] for group in _by_rows(groups)]


def _diagonal(cards: Sequence[SeenCard]) -> tuple[float, float]:
    """From a left-hand index to the one opposite, in lengths."""
    ways = [
        one.pose.move_to(other.pose)
        for card in cards
        for one, other in combinations(card.indices, 2)
        if one.is_right == other.is_right
    ]
    if not ways:
        return USUAL_DIAGONAL
    return median(abs(way[0]) for way in ways), median(abs(way[1]) for way in ways)


def _placed(card: SeenCard, across: float, down: float) -> _Placed:
    lefts = [each.pose.moved(-across * each.is_right, 0, 0, 0) for each in card.indices]
    xs, ys = zip(*(left.at(across / 2, down / 2) for left in lefts), strict=True)
    corners = lefts[0], lefts[0].moved(across, down, 0, math.pi)
    return _Placed(card, (fmean(xs), fmean(ys)), (across + MARGINS) * lefts[0].length, corners)


def _linked(cards: Sequence[_Placed], reach: float) -> list[list[_Placed]]:
    def are_near(one: _Placed, other: _Placed) -> bool:
        return math.dist(one.middle, other.middle) < reach * (one.width + other.width) / 2

    groups: list[list[_Placed]] = []
    for card in cards:
        near = [group for group in groups if any(are_near(card, other) for other in group)]
        groups = [group for group in groups if group not in near]
        groups.append([*(other for group in near for other in group), card])
    return groups


def _by_rows(groups: Sequence[list[_Placed]]) -> Iterator[list[_Placed]]:
    def top(group: list[_Placed]) -> float:
        return min(card.middle[1] for card in group)

    rest = sorted(groups, key=top)
    while rest:
        row = [group for group in rest if top(group) - top(rest[0]) <= 0.7 * rest[0][0].width]
        rest = rest[len(row) :]
        yield from sorted(row, key=lambda group: min(card.middle[0] for card in group))


def _end_to_end(group: Sequence[_Placed]) -> list[_Placed]:
    """A fan curves, so each card is placed by the step from its neighbour, as if unrolled."""
    first = min(group, key=lambda card: len(card.seen.indices))  # It shows which end is fanned.
    corners, places = {first: first.corners[0]}, {first: (0.0, 0.0)}
    while len(places) < len(group):
        steps = (
            (placed, card, _facing(corners[placed], card))
            for placed in places
            for card in group
            if card not in places
        )
        placed, card, corner = min(steps, key=lambda s: math.dist(corners[s[0]][:2], s[2][:2]))
        right, down, _, _ = corners[placed].move_to(corner)
        corners[card], places[card] = corner, (places[placed][0] + right, places[placed][1] + down)
    wide, tall = (max(axis) - min(axis) for axis in zip(*places.values(), strict=True))
    line = sorted(group, key=lambda card: places[card][0 if wide >= tall else 1])
    start, end = corners[line[0]], corners[line[-1]]
    return line if max(end.x - start.x, end.y - start.y, key=abs) >= 0 else line[::-1]


def _facing(pose: Pose, card: _Placed) -> Pose:
    """The card's corner that is the same way up."""
    return max(card.corners, key=lambda corner: math.cos(corner.angle - pose.angle))
