"""The geometry of a line chart. The template draws it as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 340, 190
LEFT, RIGHT, TOP, BOTTOM = 38, 260, 12, 168  # The plot; names go to its right.
LABEL_GAP = 13
LONGEST_LABEL, PARTNER_LABEL = 8, 3

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    name: str
    label: str
    points: Sequence[Point]
    label_y: float
    last: float  # Its final value.


@dataclass(frozen=True)
class Chart:
    series: Sequence[Series]
    ticks: Sequence[tuple[int, float]]  # Each value, and its y.
    target_y: float | None
    first_label: str
    last_label: str
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def line_chart(
    courses: Mapping[str, Sequence[Point]],
    first_label: str,
    last_label: str,
    target: int | None = None,
) -> Chart | None:
    """Each line is named at its end, so the chart needs no colour and no legend."""
    every = [point for course in courses.values() for point in course]
    if not every:
        return None
    xs, ys = [x for x, _ in every], [y for _, y in every] + ([target] if target else [])
    step = _round_step((max(ys) - min(ys)) / 4)
    low = math.floor(min(ys) / step) * step
    high = max(math.ceil(max(ys) / step) * step, low + step)
    first, span = min(xs), (max(xs) - min(xs)) or 1

    def y_of(value: float) -> float:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP), 1)

    drawn = {
        name: [(round(LEFT + (x - first) / span * (RIGHT - LEFT), 1), y_of(y)) for x, y in course]
        for name, course in courses.items()
        if course
    }
    label_ys = _spread({name: points[-1][1] for name, points in drawn.items()})
    series = [
        Series(name, _shorten(name), points, label_ys[name], courses[name][-1][1])
        for name, points in drawn.items()
    ]
    ticks = [(value, y_of(value)) for value in range(low, high + 1, step)]
    return Chart(series, ticks, y_of(target) if target else None, first_label, last_label)


def _round_step(rough: float) -> int:
    power = int(10 ** math.floor(math.log10(max(rough, 1))))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= rough)


def _shorten(name: str) -> str:
    if len(name) <= LONGEST_LABEL:
        return name
    first, pair, second = name.partition(" & ")
    if pair:  # Both partners stay recognisable.
        return f"{first[:PARTNER_LABEL]}{pair}{second[:PARTNER_LABEL]}"
    return name[: LONGEST_LABEL - 1].rstrip() + "…"


def _spread(wanted: Mapping[str, float]) -> dict[str, float]:
    """Push labels apart, down from the top and then back up from the bottom."""
    placed, y = {}, -math.inf
    for name in sorted(wanted, key=wanted.__getitem__):
        placed[name] = y = max(wanted[name], y + LABEL_GAP)
    y = BOTTOM + LABEL_GAP
    for name in reversed(placed):
        placed[name] = y = min(placed[name], y - LABEL_GAP)
    return placed
