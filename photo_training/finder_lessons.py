"""What the finder learns from: tiles of scenes, with each cell's way to an index."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from companion.photo.outputs import CELL, USUAL_LENGTH
from companion.photo.poses import Pose
from photo_training.fitting import Batch
from photo_training.scenes import Label, Scene

TILE, BATCH = 160, 16
NEAR = 0.2  # Lengths from an index's middle.
TOO_SMALL, SMALLEST, LARGEST = 10, 16, 75  # Lengths, in pixels.


def batches(scenes: Sequence[Scene], luck: Random) -> Iterator[Batch]:
    while True:
        chosen = luck.sample(scenes, BATCH // 2)
        tiles = [tile for scene in chosen for tile in _tiles(scene, luck)]
        yield tuple(torch.from_numpy(np.stack(part)) for part in zip(*tiles, strict=True))


def _tiles(scene: Scene, luck: Random) -> Iterator[tuple[NDArray[np.generic], ...]]:
    zoomed, labels = scene.zoomed(luck.choice((*[1] * 8, luck.uniform(0.36, 0.7), 1.8)))
    picture, size = np.asarray(zoomed), zoomed.width
    labels = [each for each in labels if each.rank_shown > 0.2 and each.pose.length > TOO_SMALL]
    for _ in range(2):
        x, y = luck.uniform(0, size), luck.uniform(0, size)
        if labels and luck.random() < 0.75:
            x, y = (at + luck.uniform(-60, 60) for at in luck.choice(labels).pose[:2])
        left, top = (min(max(round(at - TILE / 2), 0), size - TILE) for at in (x, y))
        tile, turns = picture[top : top + TILE, left : left + TILE], luck.randrange(4)
        within = [label._replace(pose=_in_tile(label.pose, left, top, turns)) for label in labels]
        yield np.rot90(tile, turns), *_wanted(within)


def _in_tile(pose: Pose, left: int, top: int, turns: int) -> Pose:
    x, y = pose.x - left, pose.y - top
    for _ in range(turns):
        x, y = y, TILE - x
    return Pose(x, y, pose.length, pose.angle - turns * math.pi / 2)


def _wanted(labels: Sequence[Label]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """The grid, and the cells that count: not those almost near, or near a doubtful index."""
    down, across = np.mgrid[: TILE // CELL, : TILE // CELL] + 0.5
    grid = np.zeros((6, *down.shape), np.float32)
    counts, nearest = np.ones(down.shape, bool), np.full(down.shape, np.inf)
    for pose, _, _, rank_shown, _ in labels:
        if not (-20 < pose.x < TILE + 20 and -20 < pose.y < TILE + 20):
            continue
        right, below = pose.x / CELL - across, pose.y / CELL - down
        away, near = np.hypot(right, below), max(0.75, NEAR * pose.length / CELL)
        counts &= away > 1.5 * near
        if rank_shown > 0.6 and SMALLEST < pose.length < LARGEST:
            its = (away < near) & (away < nearest)
            nearest[its] = away[its]
            size = math.log(pose.length / USUAL_LENGTH)
            grid[:, its] = np.c_[[1, 0, 0, size, math.cos(pose.angle), math.sin(pose.angle)]]
            grid[1, its], grid[2, its] = right[its], below[its]
    return grid, counts | (grid[0] > 0)


def loss(given: Tensor, wanted: Tensor, counts: Tensor) -> Tensor:
    near = wanted[:, 0]
    wrong = (given[:, 0].sigmoid() - near).abs()
    missed = functional.binary_cross_entropy_with_logits(given[:, 0], near, reduction="none")
    finding = (missed * wrong * counts).sum()  # Focal: the many easy cells count for little.
    off = functional.smooth_l1_loss(given[:, 1:], wanted[:, 1:], reduction="none", beta=0.1)
    placing = (off * torch.tensor([0.6, 0.6, 1.5, 1, 1]).view(5, 1, 1)).sum(1)
    return (finding + (placing * near).sum()) / (near.sum() + 1)
