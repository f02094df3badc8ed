"""A made-up deck, in a style of its own, and the faces of its cards. A card is 1 high."""

import string
from dataclasses import dataclass
from functools import cached_property
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageOps

from companion.rules.cards.card import ACE, JACK, SUITS, Card, Suit
from photo_training import glyphs
from photo_training.art import Art

Colour = tuple[int, int, int]
# The pips of the top half, as columns (-1 to 1) and rows (-1 to 0). The bottom half mirrors them.
_SIDES, _MIDDLE, _INNER = [(-1, -1), (1, -1)], [(-1, 0), (1, 0)], [(-1, -0.33), (1, -0.33)]
PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1)],
    3: [(0, -1), (0, 0)],
    4: [*_SIDES],
    5: [*_SIDES, (0, 0)],
    6: [*_SIDES, *_MIDDLE],
    7: [*_SIDES, *_MIDDLE, (0, -0.5)],
    8: [*_SIDES, *_MIDDLE, (0, -0.5)],
    9: [*_SIDES, *_INNER, (0, 0)],
    10: [*_SIDES, *_INNER, (0, -0.66)],
}
COURT_COLOURS = ((200, 30, 40), (235, 190, 40), (30, 60, 140), (20, 20, 25), (245, 245, 240))


@dataclass(frozen=True)
class Index:
    """A rank and its suit in a corner, by where they begin and end on the card."""

    x: float
    top: float
    bottom: float
    is_right: bool  # To its own reader.


class Deck:
    def __init__(self, art: Art, luck: Random) -> None:
        self.art, self.luck, between = art, luck, luck.uniform
        self.width = between(0.63, 0.73)
        self.is_jumbo = luck.random() < 0.12
        self.four_corners = not self.is_jumbo and luck.random() < 0.35
        self.rank_height = between(0.15, 0.23) if self.is_jumbo else between(0.068, 0.135)
        self.rank_width = self.rank_height * between(0.48, 0.88)
        self.suit_height = self.rank_height * between(0.5, 0.95)
        self.suit_aspect = between(0.72, 1.02)
        self.gap = self.rank_height * between(0.06, 0.3)
        self.length = self.rank_height + self.gap + self.suit_height
        self.x, self.top = 0.58 * self.rank_width + between(0.012, 0.04), between(0.025, 0.06)
        self.pip_height = between(0.09, 0.12) if self.is_jumbo else between(0.14, 0.2)
        self.frame = min(0.3 * self.width, self.x + 0.6 * self.rank_width + between(0, 0.025))
        self.paper = (luck.randint(238, 255), luck.randint(236, 252), luck.randint(222, 252))
        faded = luck.choice((0, 0, 0, 35))
        red = (luck.randint(150, 240), faded + luck.randint(5, 55), faded + luck.randint(10, 60))
        black = (luck.randint(8, 45), luck.randint(8, 45), luck.randint(10, 55))
        self.inks = dict(zip(SUITS, (black, red, red, black), strict=True))
        if luck.random() < 0.03:
            self.inks |= {Suit.CLUBS: (20, 125, 55), Suit.DIAMONDS: (25, 70, 190)}
        self.font = glyphs.font(luck.choice(art.fonts))
        self.is_penned = luck.random() < 0.55
        self.pen = between(0.065, 0.19), between(0.12, 0.28), luck.random() < 0.75
        self.boldness = luck.choice((0, 0, 1, 2))

    @cached_property
    def pips(self) -> dict[Suit, Image.Image]:
        return {suit: glyphs.pip(suit, self.luck) for suit in SUITS}

    @property
    def indices(self) -> list[Index]:
        bottom, far = self.top + self.length, self.width - self.x
        top_left = Index(self.x, self.top, bottom, is_right=False)
        upper = [top_left, Index(far, self.top, bottom, is_right=True)][: 1 + self.four_corners]
        return upper + [Index(self.width - i.x, 1 - i.top, 1 - i.bottom, i.is_right) for i in upper]

    def face(self, card: Card | None, height: int) -> Image.Image:
        """With no card, a back."""
        face = Image.new("RGB", (round(self.width * height), height), self.paper)
        if card is None:
            self._paste(face, self._pattern(0.04, height))
            return face
        if card.is_joker or card.rank >= JACK:
            self._draw_picture(face, card)
        ink = self.inks[self.luck.choice(SUITS) if card.suit is None else card.suit]
        marks = Image.new("L", face.size)
        for index in self.indices[: 1 + self.four_corners]:
            self._draw_index(marks, card, index.x)
        self._draw_pips(marks, card, upper=True)
        marks = ImageChops.lighter(marks, marks.rotate(180))
        self._draw_pips(marks, card, upper=False)
        if card.rank <= ACE:
            self._draw_small_print(marks)
        face.paste(ink, mask=marks)
        return face

    def _draw_index(self, marks: Image.Image, card: Card, x: float) -> None:
        if card.suit is None:
            self._draw_joker(marks, x)
            return
        luck = Random(f"{self.length}{card.rank}")  # The same in every corner.
        if self.is_penned:
            rank = glyphs.penned(card.face, *self.pen, luck)
        else:
            rank = glyphs.lettered(card.face, self.font, self.boldness)
        wide = {"10": luck.uniform(1.05, 1.45), "J": luck.uniform(0.65, 1)}.get(card.face, 1)
        wide *= luck.uniform(1, 1.25) if card.face in "AKQ" else 1
        middle = self.top + self.rank_height / 2
        _stamp(marks, rank, x, middle, min(wide * self.rank_width, 1.9 * self.x), self.rank_height)
        middle = self.top + self.length - self.suit_height / 2
        size = self.suit_height
        _stamp(marks, self.pips[card.suit], x, middle, size * self.suit_aspect, size)

    def _draw_joker(self, marks: Image.Image, x: float) -> None:
        luck = Random(self.length)
        style, top = luck.choice(("stacked",) * 4 + ("starred", "turned", "star")), self.top
        height, width = luck.uniform(0.24, 0.4) * self.length, self.rank_width
        if style in ("starred", "star"):
            _stamp(marks, glyphs.star(5), x, top + 0.6 * width, 1.2 * width, 1.2 * width)
            top += 1.4 * width
        if style == "turned":
            word = glyphs.lettered("JOKER", self.font, 1).rotate(
                luck.choice((90, 270)), expand=True
            )
            _stamp(marks, word, x, top + 2 * height, 0.8 * width, 4 * height)
        elif style != "star":
            width *= luck.uniform(0.6, 0.95)
            for at, letter in enumerate("JOKER"):
                mask = glyphs.lettered(letter, self.font, self.boldness)
                _stamp(marks, mask, x, top + (at + 0.42) * height, width, 0.84 * height)

    def _draw_small_print(self, marks: Image.Image) -> None:
        """An ace or a joker often carries its maker's name, which is no index."""
        for line in range(self.luck.randint(0, 3)):
            words = "".join(self.luck.choices(string.ascii_uppercase + "   ", k=12))
            mask = glyphs.lettered(f"I{words}", self.font)
            _stamp(marks, mask, self.width / 2, 0.72 + 0.055 * line, 0.5 * self.width, 0.03)

    def _draw_pips(self, marks: Image.Image, card: Card, *, upper: bool) -> None:
        """The upper ones, which are then mirrored, or else those that are not."""
        if card.suit is None:
            return
        size, pip = self.pip_height, self.pips[card.suit]
        inset = self.frame + size * self.suit_aspect / 2 + 0.01
        across, down = max(0.06, self.width / 2 - inset), 0.2 if self.is_jumbo else 0.3
        if card.rank == ACE:
            places, size = [(0.0, 0.0)], size * self.luck.choice((1, 1, 1.5, 2.4))
        else:
            places = PIPS.get(card.rank, [(-1.0, -1.0)])
        for column, row in places:
            if upper == (row < 0 and (card.rank, column) != (7, 0)):
                x, y = self.width / 2 + column * across, 0.5 + row * down
                _stamp(marks, pip, x, y, size * self.suit_aspect, size)

    def _draw_picture(self, face: Image.Image, card: Card) -> None:
        luck, courts = self.luck, self.art.courts
        picture = self._pattern(self.frame, face.height)
        if courts and luck.random() < 0.7:
            court = courts.get(card.code) or luck.choice(list(courts.values()))
            court = court.resize(picture.size, Image.Resampling.BILINEAR)
            picture = ImageChops.multiply(court, Image.new("RGB", court.size, self.paper))
            picture = ImageEnhance.Color(picture).enhance(luck.uniform(0.5, 1.3))
        # A patch of paper behind the pip, and its twin.
        patch = (0, 0, 0.36 * picture.width, 0.26 * picture.height)
        for _ in range(2):
            ImageDraw.Draw(picture).rectangle(patch, self.paper)
            picture = picture.rotate(180)
        if luck.random() < 0.8:
            picture = ImageOps.expand(picture, 1, luck.choice(COURT_COLOURS[2:4]))
        self._paste(face, picture)

    def _pattern(self, margin: float, height: int) -> Image.Image:
        luck = self.luck
        size = round((self.width - 2 * margin) * height), round((1 - 1.7 * margin) * height)
        picture = Image.new("RGB", size, luck.choice(COURT_COLOURS))
        pen = ImageDraw.Draw(picture)
        for _ in range(45):
            x, y, reach = luck.uniform(0, size[0]), luck.uniform(0, size[1]), 0.14 * height
            shape = [(x + luck.gauss(0, reach), y + luck.gauss(0, reach)) for _ in range(3)]
            pen.polygon(shape, luck.choice(COURT_COLOURS), luck.choice(COURT_COLOURS))
        return picture

    @staticmethod
    def _paste(face: Image.Image, picture: Image.Image) -> None:
        face.paste(
            picture, ((face.width - picture.width) // 2, (face.height - picture.height) // 2)
        )


def _stamp(
    marks: Image.Image, mask: Image.Image, x: float, y: float, width: float, height: float
) -> None:
    scale = marks.height
    size = max(1, round(width * scale)), max(1, round(height * scale))
    corner = round(x * scale - size[0] / 2), round(y * scale - size[1] / 2)
    marks.paste(255, corner, mask.resize(size, Image.Resampling.BILINEAR))
