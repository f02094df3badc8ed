"""Finds the indices in a picture and names them, with the two models."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image

from companion.photo.crops import Cutter
from companion.photo.outputs import (
    CELL,
    MOVE,
    NOT_AN_INDEX,
    RANK,
    RIGHT,
    SAME_INDEX,
    SUIT,
    found_poses,
)
from companion.photo.poses import Pose

MODELS = Path(__file__).with_name("models")
# The finder knows indices of 19 to 58 pixels, so it looks with each of these long sides.
SIZES = (1152, 560, 272)
LEAST_FOUND, MOST_FOUND = 0.2, 160
LEAST_NAMED = 0.5  # The chance that it is an index at all.
CLEAR, UNLIKE = 0.85, 2.1  # What is so many times the size of the clear ones is something else.

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Index:
    pose: Pose
    found: float  # The finder's own chance that it is one.
    ranks: Numbers  # The chance of each, the joker first. What is left is that of no index.
    suits: Numbers
    is_right: bool  # In a right-hand corner, which only a four-corner deck has.

    @property
    def chance(self) -> float:
        return float(self.ranks.max())


@cache
def _model(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for the tables.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(MODELS / f"{name}.onnx", options)


def _run(name: str, pictures: NDArray[np.uint8]) -> Numbers:
    return np.asarray(_model(name).run(None, {"pictures": pictures})[0])


def find_indices(picture: Image.Image) -> list[Index]:
    """The surest first."""
    guesses = sorted(_guesses(picture), reverse=True)
    guesses = [guesses[at] for at in _apart([pose for _, pose in guesses], turned_too=True)]
    cutter = Cutter(picture)
    centred = [(i.found, i.pose) for i in _named(cutter, guesses[:MOST_FOUND], least=0.05)]
    indices = sorted(_named(cutter, centred, LEAST_NAMED), key=lambda index: -index.chance)
    if clear := [index.pose.length for index in indices if index.chance > CLEAR]:
        usual = median(clear)
        indices = [i for i in indices if 1 / UNLIKE < i.pose.length / usual < UNLIKE]
    return [indices[at] for at in _apart([index.pose for index in indices], turned_too=False)]


def _guesses(picture: Image.Image) -> Iterator[tuple[float, Pose]]:
    shrunk = picture
    for longest in SIZES:
        scale = longest / max(picture.size)
        width, height = (max(1, round(side * scale)) for side in picture.size)
        shrunk = shrunk.resize((width, height), Image.Resampling.BILINEAR)
        padding = (0, -height % (2 * CELL)), (0, -width % (2 * CELL)), (0, 0)
        grid = _run("finder", np.pad(np.asarray(shrunk), padding, "edge")[None])[0]
        for chance, pose in found_poses(grid, LEAST_FOUND, MOST_FOUND):
            yield chance, pose.scaled(1 / scale)


def _named(cutter: Cutter, guesses: Sequence[tuple[float, Pose]], least: float) -> list[Index]:
    if not guesses:
        return []
    named = _run("namer", cutter.cut([pose for _, pose in guesses]))
    ranks, suits = _chances(named[:, RANK])[:, :NOT_AN_INDEX], _chances(named[:, SUIT])
    return [
        Index(
            pose.moved(*named[at, MOVE].tolist()), found, ranks[at], suits[at], named[at, RIGHT] > 0
        )
        for at, (found, pose) in enumerate(guesses)
        if ranks[at].sum() >= least
    ]


def _chances(odds: Numbers) -> Numbers:
    raised = np.exp(odds - odds.max(1, keepdims=True))
    return np.asarray(raised / raised.sum(1, keepdims=True))


def _apart(poses: Sequence[Pose], *, turned_too: bool) -> list[int]:
    """Which to keep: those that lie on no earlier one or, with `turned_too`, lie another way."""

    def is_on(pose: Pose, other: Pose) -> bool:
        if math.dist(pose[:2], other[:2]) > max(pose.length, other.length):
            return False
        right, down, growth, turn = map(abs, other.move_to(pose))
        if turned_too:
            return max(right, down, growth, turn / 2) < SAME_INDEX
        return right < SAME_INDEX and down < 0.7

    kept: list[int] = []
    for at, pose in enumerate(poses):
        if not any(is_on(pose, poses[earlier]) for earlier in kept):
            kept.append(at)
    return kept
