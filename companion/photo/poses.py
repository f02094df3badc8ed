"""Where an index lies in a picture. An index is the rank and suit in a card's corner."""

import math
from typing import NamedTuple


class Pose(NamedTuple):
    x: float  # Of its middle.
    y: float
    length: float  # From the top of the rank to the foot of the suit.
    angle: float  # Clockwise from upright, in radians.

    def at(self, right: float, down: float) -> tuple[float, float]:
        """The point so many lengths from its middle, as its reader would say."""
        cos, sin = self.length * math.cos(self.angle), self.length * math.sin(self.angle)
        return self.x + right * cos - down * sin, self.y + right * sin + down * cos

    def moved(self, right: float, down: float, growth: float, turn: float) -> "Pose":
        return Pose(*self.at(right, down), self.length * math.exp(growth), self.angle + turn)

    def move_to(self, other: "Pose") -> tuple[float, float, float, float]:
        """What `moved` takes to give the other."""
        x, y = (other.x - self.x) / self.length, (other.y - self.y) / self.length
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        turn = math.remainder(other.angle - self.angle, math.tau)
        return x * cos + y * sin, y * cos - x * sin, math.log(other.length / self.length), turn

    def scaled(self, by: float) -> "Pose":
        return Pose(self.x * by, self.y * by, self.length * by, self.angle)
