"""The marks of a made-up deck, as masks: its ranks, from fonts or pen strokes, and its suits."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from companion.rules.cards.card import Suit

Point = tuple[float, float]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
SIZE = 96

# Ways to draw each rank in a unit square. A stroke is a line (l), a curve (c), a loop (o), or a
# serif (s), which only some decks have.
_SIX = "c .88,.06 .6,0 0,0 0,.72; o 0,.38 1,.38 1,1 0,1"
_BOWL = "o 0,0 1,0 1,1 0,1"
STROKES = {
    "A": ("l 0,1 .5,0 1,1; l .18,.68 .82,.68; s -.14,1 .2,1; s .8,1 1.14,1",),
    "2": (
        "c 0,.28 0,0 1,0 1,.42 0,.72 0,1; l 0,1 1,1; s 1,1 1,.82",
        "c 0,.25 0,0 1,0 1,.4 0,1; l 0,1 1,1; s 1,1 1,.82",
    ),
    "3": (
        "l 0,0 1,0 .4,.38; c .4,.38 1,.38 1,1 0,1 0,.78; s 0,0 0,.16",
        "c 0,.2 0,0 .95,0 .95,.46 .4,.46; c .4,.46 1,.46 1,1 0,1 0,.78",
    ),
    "4": ("l .74,1 .74,0 0,.68 1.05,.68; s .46,1 1,1",),
    "5": ("l .95,0 .08,0 .05,.45; c .05,.45 .3,.34 1,.34 1,1 0,1 0,.78",),
    "6": (_SIX, "c .72,0 0,.2 0,.72; o 0,.38 1,.38 1,1 0,1"),
    "7": ("l 0,0 1,0; c 1,0 .45,.45 .35,1; s 0,0 0,.18", "l 0,0 1,0 .3,1; s 0,0 0,.18"),
    "8": ("o .06,0 .94,0 .94,.45 .06,.45; o 0,.45 1,.45 1,1 0,1",),
    "9": (
        "c .12,.94 .4,1 1,1 1,.28; o 0,0 1,0 1,.62 0,.62",
        "c .28,1 1,.8 1,.28; o 0,0 1,0 1,.62 0,.62",
    ),
    "10": (
        "l 0,0 0,1; o .45,0 1.3,0 1.3,1 .45,1",
        "l -.2,.14 0,0 0,1; o .5,0 1.3,0 1.3,1 .5,1; s -.2,1 .2,1",
    ),
    "J": ("c .78,0 .78,1 0,1 0,.68; s .4,0 1.1,0",),
    "Q": (
        f"{_BOWL}; l .5,.68 1.1,1.06",
        f"{_BOWL}; c -.2,.66 .55,.6 .6,1.08 1.2,1.08",
        f"{_BOWL}; c .1,.8 .4,.62 .75,.8 .8,1.12 1.15,1.1",
        f"{_BOWL}; c .5,.95 .55,1.16 1.1,1.14",
    ),
    "K": (
        "l .1,0 .1,1; l .92,0 .1,.62; l .38,.42 .95,1; s -.12,0 .32,0; s -.12,1 .32,1; "
        "s .66,0 1.1,0; s .68,1 1.14,1",
    ),
}


@cache
def font(path: Path | None) -> Font:
    """Without a path, Pillow's own."""
    return ImageFont.truetype(path, SIZE) if path else ImageFont.load_default(SIZE)


def lettered(text: str, typeface: Font, weight: int = 0) -> Image.Image:
    left, top, right, bottom = map(int, typeface.getbbox(text, stroke_width=weight))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, typeface, stroke_width=weight)
    return _trimmed(mask)


def penned(rank: str, weight: float, roundness: float, serifs: bool, luck: Random) -> Image.Image:
    mask = Image.new("L", (2 * SIZE, 2 * SIZE))
    pen, width = ImageDraw.Draw(mask), round(weight * SIZE)
    for stroke in luck.choice(STROKES[rank]).split("; "):
        kind, *pairs = stroke.split()
        if kind == "s" and not serifs:
            continue
        units = (map(float, pair.split(",")) for pair in pairs)
        points = [(SIZE * (0.5 + 0.6 * x), SIZE * (0.4 + y)) for x, y in units]
        if kind in "co":
            points = _rounded(points, roundness, closed=kind == "o")
        pen.line(points, 255, width, "curve")
    return _trimmed(mask)


def _rounded(points: Sequence[Point], cut: float, *, closed: bool) -> list[Point]:
    """Chaikin's corner cutting. A small first cut leaves a squarish curve."""
    points = list(points)
    for share in (cut, 0.25, 0.25):
        edges = zip(points, points[1:] + points[:closed], strict=False)
        cuts = [_between(a, b, t) for a, b in edges for t in (share, 1 - share)]
        points = cuts if closed else [points[0], *cuts, points[-1]]
    return points + points[: 2 * closed]


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def pip(suit: Suit, luck: Random) -> Image.Image:
    mask = Image.new("L", (2 * SIZE, 2 * SIZE))
    pen, between = ImageDraw.Draw(mask), luck.uniform

    def mirrored(half: Sequence[Point]) -> None:
        whole = [*half, *((-x, y) for x, y in reversed(half))]
        pen.polygon([(SIZE * (1 + x), SIZE * (1 + y)) for x, y in whole], 255)

    def curve(*points: Point) -> list[Point]:
        return _rounded(points, 0.27, closed=False)

    if suit is Suit.DIAMONDS:
        waist = between(0.19, 0.26)
        mirrored(
            curve((0, -0.5), (waist, -waist), (0.5, 0)) + curve((0.5, 0), (waist, waist), (0, 0.5))
        )
    elif suit is Suit.CLUBS:
        radius, spread = between(0.2, 0.25), between(0.24, 0.29)
        for x, y in ((0, -0.28), (-spread, 0.1), (spread, 0.1)):
            pen.circle((SIZE * (1 + x), SIZE * (1 + y)), SIZE * radius, 255)
        pen.circle((SIZE, SIZE), SIZE * between(0.07, 0.14), 255)
    else:
        lobe = ((0, between(-0.33, -0.2)), (0.08, -0.5), (0.5, -0.5), (0.5, between(-0.1, 0.03)))
        heart = curve(*lobe, (between(0.12, 0.26), 0.25), (0, 0.5))
        mirrored(heart if suit is Suit.HEARTS else [(x, -0.82 * y - 0.09) for x, y in heart])
    if suit in (Suit.CLUBS, Suit.SPADES):
        foot = between(0.46, 0.56)
        mirrored(curve((0.02, 0), (0.03, foot - 0.1), (between(0.09, 0.22), foot)))
    return _trimmed(mask)


def star(points: int) -> Image.Image:
    mask = Image.new("L", (SIZE, SIZE))
    turns = ((at * math.pi / points, 0.2 if at % 2 else 0.5) for at in range(2 * points))
    outline = [(SIZE * (0.5 + r * math.sin(a)), SIZE * (0.5 - r * math.cos(a))) for a, r in turns]
    ImageDraw.Draw(mask).polygon(outline, 255)
    return mask


def _trimmed(mask: Image.Image) -> Image.Image:
    return mask.crop(mask.getbbox())
