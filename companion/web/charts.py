"""The geometry of a line chart. The template stretches it as SVG, and sets its words as text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

SIZE = 500  # Of the plot, across and down.

Point = tuple[int, int]


@dataclass(frozen=True)
class Series:
    name: str
    style: int  # From its place among the lines, so it stays the same as the game goes on.
    points: Sequence[Point]
    last: int  # Its final value.


@dataclass(frozen=True)
class Chart:
    series: Sequence[Series]  # In the order that the lines end, from the top.
    ticks: Sequence[tuple[int, int]]  # Each value and its y, from the top.
    target_y: int | None
    first_label: str
    last_label: str
    size: int = SIZE


def line_chart(
    courses: Mapping[str, Sequence[Point]],
    first_label: str,
    last_label: str,
    target: int | None = None,
) -> Chart | None:
    every = [point for course in courses.values() for point in course]
    if not every:
        return None
    xs, ys = [x for x, _ in every], [y for _, y in every] + ([target] if target else [])
    step = _round_step((max(ys) - min(ys)) / 4)
    low = math.floor(min(ys) / step) * step
    high = max(math.ceil(max(ys) / step) * step, low + step)
    first, span = min(xs), (max(xs) - min(xs)) or 1

    def y_of(value: int) -> int:
        return round(SIZE * (high - value) / (high - low))

    def drawn(course: Sequence[Point]) -> list[Point]:
        return [(round(SIZE * (x - first) / span), y_of(y)) for x, y in course]

    series = [
        Series(name, style, drawn(course), course[-1][1])
        for style, (name, course) in enumerate(courses.items())
        if course
    ]
    series.sort(key=lambda each: -each.last)
    ticks = [(value, y_of(value)) for value in range(high, low - 1, -step)]
    return Chart(series, ticks, y_of(target) if target else None, first_label, last_label)


def _round_step(rough: float) -> int:
    power = int(10 ** math.floor(math.log10(max(rough, 1))))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
