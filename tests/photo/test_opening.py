import io
import struct
import zlib
from random import Random

import pytest
from PIL import Image, ImageOps

from companion.photo.extra import TooLarge
from companion.photo.opening import open_photo, upright
from companion.rules import Refusal
from tests.photo.scenes import saved

ORIENTATION = 0x0112


def opened(content):
    return upright(open_photo(content))


def png_that_claims(width, height):
    content = saved(Image.new("L", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("JPEG", "RGB", (200, 30, 30), (200, 30, 30)),
        ("JPEG", "L", 90, (90, 90, 90)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "LA", (90, 255), (90, 90, 90)),
        ("PNG", "P", (200, 30, 30), (200, 30, 30)),
        ("PNG", "1", 1, (255, 255, 255)),
        ("PNG", "I;16", 90 * 257, (90, 90, 90)),
        ("WEBP", "RGBA", (200, 30, 30, 255), (200, 30, 30)),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(kind, mode, colour, seen):
    picture, size = opened(saved(Image.new(mode, (40, 30), colour), kind))
    assert (picture.mode, size) == ("RGB", (40, 30))
    assert picture.getpixel((5, 5)) == pytest.approx(seen, abs=3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_phone_held_upright_gives_an_upright_picture(kind):
    sideways, exif = Image.new("RGB", (40, 30)), Image.Exif()
    sideways.paste("white", (0, 0, 16, 30))
    exif[ORIENTATION] = 6
    picture, size = opened(saved(sideways, kind, exif=exif))
    assert picture.size == size == (30, 40)
    assert picture.getpixel((15, 4))[0] > 200 > picture.getpixel((15, 35))[0]


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_is_undone_as_pillow_does_it(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    content = saved(Image.effect_mandelbrot((8, 6), (-2, -0.3, 1, 1), 9), "PNG", exif=exif)
    wanted = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
    picture, size = opened(content)
    assert (picture.tobytes(), size) == (wanted.tobytes(), wanted.size)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_file_with_wrong_bytes_is_opened_or_refused(kind):
    exif, luck, refused = Image.Exif(), Random(1), 0
    exif.update({ORIENTATION: 6, 0x010F: "Maker", 0x011A: 72.0})
    whole = saved(Image.new("RGB", (8, 6)), kind, exif=exif)
    for _ in range(300):
        content = bytearray(whole)
        content[luck.randrange(len(whole))] = luck.randrange(256)
        try:
            assert opened(bytes(content))[0].mode == "RGB"
        except Refusal:
            refused += 1
    assert 0 < refused < 300


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_shrunk_and_its_own_size_is_remembered(kind):
    picture, size = opened(saved(Image.new("L", (4032, 300)), kind))
    assert (picture.size, size) == ((2016, 150), (4032, 300))


@pytest.mark.parametrize("side", [4500, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(TooLarge, match="megapixels"):
        open_photo(png_that_claims(side, side))


def test_what_cannot_be_read_is_refused_with_what_to_do():
    noise, gif = Image.effect_noise((200, 200), 60), io.BytesIO()
    noise.save(gif, "GIF")
    for content, said in [
        (b"", "Send a JPEG"),
        (b"Ann,Bo\n5,9", "Send a JPEG"),
        (gif.getvalue(), "Send a JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC.*Save it as a JPEG"),
        (saved(noise)[:3000], "cut short"),
        (saved(noise, "PNG")[:3000], "cut short"),
    ]:
        with pytest.raises(Refusal, match=said):
            opened(content)
