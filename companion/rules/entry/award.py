"""What a hand gives each side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.rules.cards.card import Card


@dataclass(frozen=True)
class Spread:
    """Some of a player's cards, to be drawn in groups."""

    seat: int
    label: str
    groups: Sequence[Sequence[Card]]
    marked: Sequence[Card] = ()


@dataclass(frozen=True)
class Alternative:
    """Another way that a player may lay out the same cards, with the values that say so."""

    seat: int
    label: str
    values: Mapping[str, object]  # By field.


class Situation(NamedTuple):
    """What a hand takes from the sheet above it. It keeps this, however that is later corrected."""

    round: int | None = None
    eliminated: tuple[int, ...] = ()  # Sides that are out of the game.
    reentry: int | None = None  # The total at which they could come back, if they may.


@dataclass(frozen=True)
class Award:
    """What a hand gives each side. A side that sat out is absent. No names appear in it."""

    points: Mapping[int, int]
    working: Mapping[int, str] = field(default_factory=dict)
    marks: Mapping[int, str] = field(default_factory=dict)  # A word for the sheet: out, gin.
    carries: Mapping[int, int] = field(default_factory=dict)  # For later hands: spades' bags.
    winner: int | None = None
    loser: int | None = None
    redeal: bool = False  # The same dealer deals again.
    situation: Situation = Situation()
    # These are for the pad, and are not stored.
    doubts: Sequence[str] = ()  # Possible but odd; the page asks before saving.
    spreads: Sequence[Spread] = ()
    alternatives: Sequence[Alternative] = ()


def only_best(points: Mapping[int, int]) -> int | None:
    """The side with the most points, unless that is shared."""
    best = [side for side in points if points[side] == max(points.values())]
    return best[0] if len(best) == 1 else None
