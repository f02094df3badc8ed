"""All that is not cards: the table under them, the light on them, and the camera."""

import io
import string
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from photo_training import glyphs
from photo_training.art import Art
from photo_training.decks import Colour

Pixels = NDArray[np.float32]


def any_colour(luck: Random) -> Colour:
    level, vivid = luck.choice((luck.uniform(15, 245),) * 4 + (245,)), luck.choice((6, 25, 60))
    red, green, blue = (round(min(255, max(0, luck.gauss(level, vivid)))) for _ in range(3))
    return red, green, blue


def _noise(size: int, across: float, down: float, luck: Random) -> Pixels:
    """Smooth, about -1 to 1, with features of so many pixels."""
    shape = round(size / down) + 2, round(size / across) + 2
    coarse = np.random.default_rng(luck.getrandbits(32)).standard_normal(shape, np.float32)
    return np.asarray(Image.fromarray(coarse).resize((size, size), Image.Resampling.BILINEAR))


def table_top(size: int, art: Art, luck: Random) -> Image.Image:
    """Wood, cloth, carpet or paint, often with things on it that look a little like an index."""
    whole = round(1.42 * size / 2)  # Drawn at half size, and turned.
    grain = luck.choice((1, 1, 8, 40))
    blotches = _noise(whole, luck.uniform(2, 30) * grain, luck.uniform(1, 30), luck)
    mix = np.clip(0.5 + blotches * luck.choice((0.05, 0.15, 0.4, 5)), 0, 1)
    top = Image.new("RGB", (whole, whole), any_colour(luck))
    top.paste(any_colour(luck), mask=Image.fromarray(np.uint8(255 * mix)))
    pen = ImageDraw.Draw(top)
    if luck.random() < 0.3:
        colour, step, slant = any_colour(luck), luck.randint(4, 40), luck.choice((0, 0, 0.6))
        for at in range(-whole, whole, step):
            pen.line((at, 0, at + slant * whole, whole), colour, luck.choice((1, 1, 2)))
            pen.line((0, at, whole * (step % 2), at), colour, 1)
    top = top.resize((2 * whole, 2 * whole), Image.Resampling.BILINEAR)
    for _ in range(luck.choice((0, 0, 1, 2, 4))):
        _add_clutter(top, art, luck)
    margin = whole - size // 2
    top = top.rotate(luck.uniform(0, 360)).crop((margin, margin, margin + size, margin + size))
    thread = luck.uniform(1, 4) * luck.choice((1, 1, 2.5))
    weave = _noise(size, thread, thread * luck.uniform(0.6, 1.6), luck)
    weave = weave * luck.choice((0.02, 0.1, 0.2, 0.35))
    return _picture(np.asarray(top, np.float32) * (1 + weave)[..., None])


def _add_clutter(top: Image.Image, art: Art, luck: Random) -> None:
    """A sheet, a box or a keyboard, with print on it."""
    left, upper = (luck.randrange(top.width) - 80 for _ in range(2))
    right, lower = left + luck.randint(60, 300), upper + luck.randint(60, 300)
    paper, ink = any_colour(luck), any_colour(luck)
    if luck.random() < 0.6:
        white, black, red = (245, 243, 238), (20, 20, 25), (190, 30, 35)
        paper, ink = luck.choice(((white, black), (white, red), (black, white)))
    ImageDraw.Draw(top).rounded_rectangle((left, upper, right, lower), luck.randint(0, 14), paper)
    height, typeface = luck.randint(9, 34), glyphs.font(luck.choice(art.fonts))
    for y in range(upper + 5, lower - height, round(height * luck.uniform(1.3, 3)))[:4]:
        letters = luck.choices(string.ascii_letters + string.digits * 3, k=luck.randint(1, 6))
        mask = glyphs.lettered(luck.choice(("", "  ")).join(letters), typeface)
        size = max(1, mask.width * height // mask.height), height
        top.paste(ink, (left + 6, y), mask.resize(size, Image.Resampling.BILINEAR))


def photographed(scene: Image.Image, luck: Random) -> bytes:
    """As a JPEG, with uneven light, shadows, glare, blur and noise."""
    size, between = scene.width, luck.uniform
    light = between(0.35, 1.25) * (1 + between(0, 0.2) * _noise(size, 300, 300, luck))
    if luck.random() < 0.4:
        shadow = np.clip(_noise(size, 160, 160, luck) * between(2, 25), 0, 1)
        light = light * (1 - between(0.15, 0.65) * shadow)
    warmth, tint = luck.gauss(0.02, 0.08), luck.gauss(0, 0.035)
    cast = np.array([1 + warmth, 1 + tint, 1 - warmth], np.float32)
    pixels: NDArray[np.floating] = np.asarray(scene, np.float32)
    if luck.random() < 0.3:
        glare = np.clip(_noise(size, 110, 110, luck) - 0.4, 0, 1)[..., None] * between(0.2, 0.75)
        pixels = pixels + glare * (270 - pixels)
    pixels = pixels * light[..., None] * cast + between(0, 14)
    pixels += _noise(size, 1.3, 1.3, luck)[..., None] * between(0, 6)
    photo = _picture(pixels)
    if luck.random() < 0.35:
        photo = photo.filter(ImageFilter.BoxBlur((between(0, 1.4), between(0, 1.4))))
    if luck.random() < 0.25:
        photo = photo.filter(ImageFilter.UnsharpMask(between(1, 2), luck.randint(40, 140), 0))
    file = io.BytesIO()
    photo.save(file, "JPEG", quality=luck.randint(45, 95))
    return file.getvalue()


def _picture(pixels: NDArray[np.floating]) -> Image.Image:
    return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))
