"""Clear, easy photos, drawn here."""

import io
import math
from random import Random

import numpy as np
from PIL import Image

from companion.rules import parse_cards, preset
from photo_training.art import Art
from photo_training.decks import Deck
from photo_training.scenes import Laid, draw

SIZE, CARD_HEIGHT, FELT = (1000, 750), 210, (30, 95, 60)


def row(text, x, y, step=0.24, turn=0.0, angle=0.0):
    """From a place on the table, in cards' heights. With a `turn` it is a fan."""
    laid = []
    for card in parse_cards(text, preset("straight")):
        laid.append(Laid(card, x, y, angle))
        x, y, angle = x + step * math.cos(angle), y + step * math.sin(angle), angle + turn
    return laid


def scene(cards, four_corners=False):
    """The picture, and the label of each index."""
    luck = Random(1)
    deck = Deck(Art(), luck)
    vars(deck).update(
        is_jumbo=False, four_corners=four_corners, width=0.71, x=0.075, top=0.04, frame=0.14
    )
    vars(deck).update(
        rank_height=0.11, rank_width=0.07, suit_height=0.08, gap=0.02, length=0.21, pip_height=0.17
    )
    view = np.diag([CARD_HEIGHT, CARD_HEIGHT, 1.0])
    return draw(deck, cards, view, Image.new("RGB", SIZE, FELT), luck)


def picture_of(cards, **options):
    return scene(cards, **options)[0]


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **{"quality": 92, **options})
    return file.getvalue()


HAND = row("KS 9H 4C 3D", 1.2, 1.1, turn=0.12, angle=-0.2)
MELDS = [*row("5H 6H 7H", 0.4, 0.4), *row("KS KD KC", 2.7, 0.5), *row("8C 9C 10C", 1.2, 2.2)]
