"""What the namer learns from: crops of indices, a little off, and of their lookalikes."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from companion.photo.crops import Cutter
from companion.photo.outputs import MOVE, NOT_AN_INDEX, RANK, RIGHT, SUIT, found_poses
from companion.photo.poses import Pose
from photo_training.fitting import Batch
from photo_training.scenes import SIZE, Label, Scene

BATCH, SCENES_MIXED = 128, 300
ZOOMS = (1, 3 / 7)  # Each leaves a scene's side a multiple of 16.
UNKNOWN = -100  # PyTorch leaves it out of the loss.
Wanted = tuple[float, ...]  # The rank, the suit, whether on the right, and the move.


def finders_guesses(finder: Callable[[Tensor], Tensor], scene: Scene) -> list[Pose]:
    guesses = []
    for zoom in ZOOMS:
        with torch.no_grad():
            grid = finder(torch.from_numpy(np.array(scene.zoomed(zoom)[0]))[None])[0].numpy()
        guesses += [pose.scaled(1 / zoom) for _, pose in found_poses(grid, 0.12, 60)]
    return guesses


def batches(
    scenes: Sequence[Scene], guesses: Sequence[Sequence[Pose]], luck: Random
) -> Iterator[Batch]:
    """`guesses` are the finder's, by scene. Its mistakes are what the namer must refuse."""
    while True:
        chosen = luck.sample(range(len(scenes)), min(SCENES_MIXED, len(scenes)))
        lessons = [each for at in chosen for each in _lessons(scenes[at], guesses[at], luck)]
        luck.shuffle(lessons)
        for start in range(0, len(lessons) - BATCH, BATCH):
            crops, wanted = zip(*lessons[start : start + BATCH], strict=True)
            yield torch.from_numpy(np.stack(crops)), torch.tensor(wanted)


def _lessons(
    scene: Scene, guesses: Sequence[Pose], luck: Random
) -> list[tuple[NDArray[np.uint8], Wanted]]:
    labels = [label for label in scene.labels if label.rank_shown > 0.15]
    if not labels:
        return []
    wrong = [pose for pose in guesses if not _label_at(pose, labels, 1.5)]
    poses = [_shaken(each.pose, luck) for each in luck.sample(labels, min(len(labels), 16))]
    poses += [_shaken(pose, luck) for pose in luck.sample(wrong, min(len(wrong), 7))]
    beside = luck.choice(labels).pose
    larger = luck.uniform(0.65, 1.2)  # The pips below a corner can look like one large index.
    poses.append(beside.moved(luck.uniform(0, 0.6), 0.6 * math.expm1(larger), larger, 0))
    poses.append(beside.moved(luck.gauss(0, 0.5), luck.gauss(0, 0.6), 0, luck.uniform(0, math.tau)))
    anywhere = luck.uniform(0, SIZE), luck.uniform(0, SIZE), luck.uniform(15, 110)
    poses.append(Pose(*anywhere, luck.uniform(0, math.tau)))
    known = {pose: wanted for pose in poses if (wanted := _wanted(pose, labels))}
    if not known:
        return []
    crops = Cutter(scene.zoomed()[0]).cut(list(known))
    return list(zip(crops, known.values(), strict=True))


def _shaken(pose: Pose, luck: Random) -> Pose:
    much = luck.choice((0.4, 1))
    return pose.moved(*(much * luck.gauss(0, spread) for spread in (0.06, 0.08, 0.13, 0.16)))


def _label_at(pose: Pose, labels: Sequence[Label], slack: float) -> Label | None:
    for label in labels:
        if math.dist(pose[:2], label.pose[:2]) < pose.length:
            move = zip(pose.move_to(label.pose), (0.17, 0.25, 0.4, 0.5), strict=True)
            if all(abs(off) < slack * most for off, most in move):
                return label
    return None


def _wanted(pose: Pose, labels: Sequence[Label]) -> Wanted | None:
    """None where it is neither clearly an index nor clearly not."""
    label = _label_at(pose, labels, 1)
    if label and label.rank_shown > 0.6:
        suit = label.card.suit if label.suit_shown > 0.4 else None
        known = label.card.rank, UNKNOWN if suit is None else int(suit), label.is_right
        return (*known, *pose.move_to(label.pose))
    if (near := _label_at(pose, labels, 1.5)) and near.rank_shown > 0.35:
        return None
    return NOT_AN_INDEX, UNKNOWN, 0, 0, 0, 0, 0


def loss(given: Tensor, wanted: Tensor) -> Tensor:
    rank, suit, is_right = wanted[:, 0].long(), wanted[:, 1].long(), wanted[:, 2]
    is_index = rank != NOT_AN_INDEX
    return (
        functional.cross_entropy(given[:, RANK], rank, label_smoothing=0.01)
        + functional.cross_entropy(given[:, SUIT], suit, label_smoothing=0.01)
        + 0.3
        * functional.binary_cross_entropy_with_logits(given[is_index, RIGHT], is_right[is_index])
        + 4 * functional.smooth_l1_loss(given[is_index, MOVE], wanted[is_index, 3:], beta=0.05)
    )
