"""From a file's bytes to an upright picture in RGB, of a size that is quick to read."""

import math
import re
import struct
from io import BytesIO

from PIL import ExifTags, Image

from companion.photo.extra import MOST_JPEG_PIXELS, MOST_OTHER_PIXELS, TooLarge
from companion.rules import Refusal

ENOUGH = 1600  # Pixels along the longer side. A picture is shrunk by whole factors, down to this.
_HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
# What Pillow raises for a bad file.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
# By EXIF orientation. Pillow's own function also rewrites the other tags, and fails on odd ones.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TOO_MANY_PIXELS = (
    f"That picture is too large. Send a JPEG of up to {MOST_JPEG_PIXELS // 10**6} megapixels, "
    f"or a PNG or WebP of up to {MOST_OTHER_PIXELS // 10**6}."
)


def open_photo(content: bytes) -> Image.Image:
    """Only its header is read, so a refusal is quick."""
    if _HEIC.match(content):
        raise Refusal(
            "That is a HEIC picture, which cannot be read here. Save it as a JPEG, "
            "or set the camera to take JPEG (on an iPhone, “Most Compatible”)."
        )
    try:
        photo = Image.open(BytesIO(content), formats=("JPEG", "PNG", "WEBP"))
    except Image.DecompressionBombError:
        raise TooLarge(_TOO_MANY_PIXELS) from None
    except _DAMAGE:
        raise Refusal("That is not a picture that can be read. Send a JPEG, PNG or WebP.") from None
    most = MOST_OTHER_PIXELS if photo.format in ("PNG", "WEBP") else MOST_JPEG_PIXELS
    if photo.width * photo.height > most:
        raise TooLarge(_TOO_MANY_PIXELS)
    return photo


def upright(photo: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The picture to read, and the size that it would have had unshrunk."""
    width, height = photo.size
    share = ENOUGH / max(width, height)
    photo.draft("RGB", (math.ceil(width * share), math.ceil(height * share)))
    try:
        turn = _TURNS.get(photo.getexif().get(ExifTags.Base.Orientation, 1))
        picture = _in_rgb(photo).reduce(max(1, max(photo.size) // ENOUGH))
    except _DAMAGE:
        raise Refusal("That picture is damaged or cut short. Take it again.") from None
    turned = picture if turn is None else picture.transpose(turn)
    return turned, (width, height) if turned.size == picture.size else (height, width)


def _in_rgb(photo: Image.Image) -> Image.Image:
    if photo.mode == "I;16":  # Converting would clip it, not scale it.
        return photo.point(lambda level: level / 257).convert("RGB")
    if not photo.has_transparency_data:
        return photo.convert("RGB")
    paper = Image.new("RGBA", photo.size, "white")
    return Image.alpha_composite(paper, photo.convert("RGBA")).convert("RGB")
