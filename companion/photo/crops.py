"""Upright cuttings of a picture, one around each index, as the model that names them takes them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion.photo.poses import Pose

WIDTH, HEIGHT = 40, 48
LENGTH = 32  # Of the index within one.


class Cutter:
    def __init__(self, picture: Image.Image) -> None:
        self._halved = [picture]

    def cut(self, poses: Sequence[Pose]) -> NDArray[np.uint8]:
        return np.stack([np.asarray(self._cut(pose)) for pose in poses])

    def _cut(self, pose: Pose) -> Image.Image:
        """From a copy of about the right size, since sampling a larger one would miss strokes."""
        halvings = max(0, math.floor(math.log2(pose.length / LENGTH) + 0.3))
        while len(self._halved) <= halvings:
            self._halved.append(self._halved[-1].reduce(2))
        pose = pose.scaled(0.5**halvings)
        x, y = pose.at(-WIDTH / LENGTH / 2, -HEIGHT / LENGTH / 2)
        cos, sin = (pose.length / LENGTH * f(pose.angle) for f in (math.cos, math.sin))
        return self._halved[halvings].transform(
            (WIDTH, HEIGHT),
            Image.Transform.AFFINE,
            (cos, -sin, x, sin, cos, y),
            Image.Resampling.BILINEAR,
        )
