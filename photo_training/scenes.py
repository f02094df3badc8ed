"""Cards on a table as a phone sees them, with where each index is."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from companion.photo.poses import Pose
from companion.rules.cards.card import JOKER, RANKS, SUITS, Card
from photo_training.art import Art
from photo_training.decks import Deck, Index
from photo_training.surroundings import photographed, table_top

SIZE = 448
INDEX_LENGTHS = (19, 58)  # In pixels. The reader shrinks a photo until its indices are among these.
PACK = (*(Card(rank, suit) for rank in RANKS for suit in SUITS), *[JOKER] * 4, None, None)
Matrix = NDArray[np.float64]


class Laid(NamedTuple):
    """A card, or a back, by the place of its top left corner on the table."""

    card: Card | None
    x: float
    y: float
    angle: float = 0


class Label(NamedTuple):
    pose: Pose
    card: Card
    is_right: bool
    rank_shown: float  # The share that nothing covers.
    suit_shown: float


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    labels: Sequence[Label]

    def zoomed(self, zoom: float = 1) -> tuple[Image.Image, list[Label]]:
        """The reader looks at every photo in sizes that are wrong for it, too."""
        size = round(SIZE * zoom)
        picture = Image.open(io.BytesIO(self.jpeg)).resize((size, size), Image.Resampling.BILINEAR)
        return picture, [each._replace(pose=each.pose.scaled(size / SIZE)) for each in self.labels]


def random_scene(seed: int, art: Art) -> Scene:
    luck = Random(seed)
    deck = Deck(art, luck)
    scale = math.exp(luck.uniform(*map(math.log, INDEX_LENGTHS))) / deck.length
    reach = SIZE / scale / 2
    groups = range(luck.randint(1, 2) + round(1.6 * reach * reach))
    cards = [laid for _ in groups for laid in _group(deck, reach, luck)]
    stretch, lean = math.exp(luck.gauss(0, luck.choice((0.06, 0.2)))), 0.16 / reach
    view = np.array([[scale * stretch, 0, 0], [0, scale / stretch, 0], [0, 0, 1]])
    view[2, :2] = luck.uniform(-lean, lean), luck.uniform(-lean, lean)
    view = _moved(SIZE / 2, SIZE / 2, luck.uniform(0, math.tau)) @ view
    scene, labels = draw(deck, cards, view, table_top(SIZE, art, luck), luck, thumbs=True)
    return Scene(photographed(scene, luck), labels)


def _group(deck: Deck, reach: float, luck: Random) -> Iterator[Laid]:
    """A fan, a row, a column, or cards thrown down."""
    x, y = (luck.uniform(-reach, reach) * 0.85 for _ in range(2))
    angle, kind = luck.uniform(0, math.tau), luck.choice(("fan", "row", "column", "loose", "loose"))
    clear = deck.x + 0.6 * deck.rank_width
    step, turn = luck.uniform(0.9, 2.2) * clear, luck.uniform(0.04, 0.24)
    for _ in range(luck.randint(1, 3) if kind == "loose" else luck.randint(3, 8)):
        yield Laid(luck.choice(PACK), x, y, angle)
        across, down = step * luck.uniform(0.85, 1.25), luck.gauss(0, 0.02)
        if kind == "column":
            across, down = down, (deck.top + deck.length) * luck.uniform(0.95, 1.5)
        elif kind == "loose":
            across, down = luck.uniform(-0.9, 0.9), luck.uniform(-0.9, 0.9)
        x += across * math.cos(angle) - down * math.sin(angle)
        y += across * math.sin(angle) + down * math.cos(angle)
        angle += {"fan": turn, "loose": luck.gauss(0, 0.8)}.get(kind, 0) + luck.gauss(0, 0.03)


def _moved(x: float, y: float, angle: float) -> Matrix:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def _seen(view: Matrix, points: Iterable[tuple[float, float]]) -> Matrix:
    projected = np.array([(x, y, 1) for x, y in points]) @ view.T
    return np.asarray(projected[:, :2] / projected[:, 2:])


def draw(
    deck: Deck,
    cards: Sequence[Laid],
    view: Matrix,
    table: Image.Image,
    luck: Random,
    *,
    thumbs: bool = False,
) -> tuple[Image.Image, list[Label]]:
    """`view` takes the table, in card heights, to the picture's pixels. Later cards lie on top."""
    on_top = Image.new("L", table.size)  # By pixel: the card's number, from 1.
    views = [view @ _moved(laid.x, laid.y, laid.angle) for laid in cards]
    shade = luck.uniform(0.08, 0.6)
    for number, (laid, its_view) in enumerate(zip(cards, views, strict=True), 1):
        if placed := _in_view(deck, laid.card, its_view, table.size, shade):
            face, corner = placed
            shape = face.getchannel("A")
            shadow = shape.filter(ImageFilter.BoxBlur(2)).point(lambda level: shade * level)
            table.paste(0, (corner[0] + 1, corner[1] + 1), shadow)
            table.paste(face, corner, shape)
            on_top.paste(number, corner, shape.convert("1", dither=Image.Dither.NONE))
    for _ in range(luck.choice((0, 0, 0, 1, 2)) if thumbs else 0):
        x, y, tone = luck.uniform(0, SIZE), luck.uniform(0, SIZE), luck.uniform(0.35, 1)
        oval = (x, y, x + luck.uniform(25, 110), y + luck.uniform(25, 110))
        ImageDraw.Draw(table).ellipse(oval, tuple(round(tone * c) for c in (240, 185, 160)))
        ImageDraw.Draw(on_top).ellipse(oval, 0)
    owners = np.asarray(on_top)
    return table, [
        _label(deck, laid.card, index, its_view, owners, number)
        for number, (laid, its_view) in enumerate(zip(cards, views, strict=True), 1)
        if laid.card
        for index in deck.indices
    ]


def _in_view(
    deck: Deck, card: Card | None, view: Matrix, size: tuple[int, int], shade: float
) -> tuple[Image.Image, tuple[int, int]] | None:
    """The card as it is seen, and where it goes; None if it is out of the picture."""
    corners = _seen(view, ((0, 0), (deck.width, 0), (deck.width, 1), (0, 1)))
    left, top = np.maximum(corners.min(0) - 4, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(0) + 4, size).astype(int).tolist()
    height = round(1.3 * math.dist(corners[0], corners[3]))
    if right - left < 8 or bottom - top < 8 or not 30 < height < 1500:
        return None
    face = deck.face(card, height)
    shape, outline = Image.new("L", face.size), (1, 1, face.width - 2, height - 2)
    ImageDraw.Draw(shape).rounded_rectangle(outline, 0.04 * height, 255)
    edge = tuple(round(level * (1 - 0.7 * shade)) for level in deck.paper)
    ImageDraw.Draw(face).rounded_rectangle(outline, 0.04 * height, outline=edge)
    face.putalpha(shape)
    back = np.diag([height, height, 1]) @ np.linalg.inv(view) @ _moved(left, top, 0)
    seen = face.transform(
        (right - left, bottom - top),
        Image.Transform.PERSPECTIVE,
        (back / back[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
    )
    return seen, (left, top)


def _label(
    deck: Deck, card: Card, index: Index, view: Matrix, owners: NDArray[np.uint8], number: int
) -> Label:
    def shown(*shares: float) -> float:
        down = (index.top + share * (index.bottom - index.top) for share in shares)
        spots = _seen(
            view, ((index.x + s * deck.rank_width, y) for y in down for s in (-0.4, 0, 0.4))
        )
        inside = spots[((spots >= 0) & (spots < owners.shape[::-1])).all(1)].astype(int)
        return float((owners[inside[:, 1], inside[:, 0]] == number).sum() / len(spots))

    top, bottom = _seen(view, ((index.x, index.top), (index.x, index.bottom)))
    x, y = (top + bottom) / 2
    angle = math.atan2(top[0] - bottom[0], bottom[1] - top[1])
    pose = Pose(float(x), float(y), math.dist(top, bottom), angle)
    return Label(pose, card, index.is_right, shown(0.05, 0.25, 0.45), shown(0.7, 0.9))
