"""Whether the light or the focus is why cards were not read."""

import numpy as np
from PIL import Image, ImageOps

SIZE = 640
DARK = 50  # Even the brightest parts are under this level of 255.
# An edge changes by EDGE levels over WIDE pixels, and a sharp one by this share of that in one.
EDGE, WIDE, SHARP = 20, 12, 0.22
TOO_DARK = "The photo is too dark. Turn on a light or the flash, and take it again."
TOO_BLURRED = "The photo is blurred. Hold the phone still, a little further off, and take it again."


def fault_in(picture: Image.Image) -> str | None:
    small = ImageOps.fit(picture.convert("L"), (SIZE, SIZE), Image.Resampling.BOX)
    levels = np.asarray(small, np.int16)
    if np.percentile(levels, 99.5) < DARK:
        return TOO_DARK

    def steepest(pixels: int) -> float:
        changes = (np.abs(way[pixels:] - way[:-pixels]) for way in (levels, levels.T))
        return min(float(np.percentile(change, 99.8)) for change in changes)

    edge = steepest(WIDE)
    return TOO_BLURRED if edge > EDGE and steepest(1) < SHARP * edge else None
