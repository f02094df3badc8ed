"""What the two models' numbers mean. Training and reading both go by this."""

import math

import numpy as np
from numpy.typing import NDArray

from companion.photo.poses import Pose

# The finder gives, for each cell of a grid: whether an index is near, the way to it in cells, the
# logarithm of its length over USUAL_LENGTH, and the cosine and sine of its angle.
CELL = 8
USUAL_LENGTH = 32
# The namer gives, for a crop: its rank (the joker first, and last no index at all), its suit,
# whether it is in a right-hand corner, and the Pose.moved that would centre it.
NOT_AN_INDEX = 14
RANK, SUIT, RIGHT, MOVE = slice(0, 15), slice(15, 19), 19, slice(20, 24)

SAME_INDEX = 0.25  # Lengths apart. Those of a tight fan are about twice this.


def found_poses(grid: NDArray[np.float32], least: float, most: int) -> list[tuple[float, Pose]]:
    """The likeliest indices in the finder's grid, each with its chance."""
    rows, columns = np.nonzero(grid[0] > math.log(least / (1 - least)))
    odds, right, down, size, cos, sin = grid[:, rows, columns]
    chances = 1 / (1 + np.exp(-odds))
    x, y = CELL * (columns + 0.5 + right), CELL * (rows + 0.5 + down)
    cells = np.stack([x, y, USUAL_LENGTH * np.exp(size), cos, sin], axis=1)
    found: list[tuple[float, Pose]] = []
    while len(found) < most and chances.any():
        best = chances.argmax()
        near = np.hypot(x - x[best], y - y[best]) < SAME_INDEX * cells[best, 2]
        across, down, length, cosine, sine = np.average(cells[near], 0, chances[near] ** 2).tolist()
        found.append((float(chances[best]), Pose(across, down, length, math.atan2(sine, cosine))))
        chances[near] = 0
    return found
