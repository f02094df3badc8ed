"""What a deck may borrow: fonts, and the court cards of a real deck. Scenes need neither."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

FONT_FAMILIES = ("DejaVuS", "Liberation", "NotoSans-", "NotoSerif-", "RobotoSlab", "CharisSIL")
COURT_FRAME = (0.16, 0.11, 0.84, 0.89)  # Of Adrian Kennard's cards.


@dataclass(frozen=True)
class Art:
    fonts: Sequence[Path | None] = (None,)
    courts: Mapping[str, Image.Image] = field(default_factory=dict)  # By card, such as KH.


def load_art(fonts: Path, deck: Path) -> Art:
    """From a folder of fonts, and one of Adrian Kennard's cards as SVG."""
    from resvg_py import svg_to_bytes

    files = sorted(path for path in fonts.rglob("*.[ot]tf") if path.name.startswith(FONT_FAMILIES))
    upright = [f for f in files if not any(w in f.name for w in ("Ital", "Obli", "Thin", "Light"))]
    courts = {}
    for path in sorted(deck.glob("[JQK][CDHS].svg")):
        # Its symbols have a height alone, which only a browser takes for a square.
        svg = path.read_text().replace('height="3.5in"', "").replace('width="2.5in"', "")
        face = Image.open(io.BytesIO(bytes(svg_to_bytes(svg_string=svg, width=300, height=420))))
        frame = [
            round(share * size) for share, size in zip(COURT_FRAME, face.size * 2, strict=True)
        ]
        courts[path.stem] = face.convert("RGB").crop((frame[0], frame[1], frame[2], frame[3]))
    return Art(upright, courts)
