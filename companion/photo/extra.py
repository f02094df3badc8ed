"""What can be known without loading the extra `photo`: whether it is here, and what it takes."""

from importlib.util import find_spec
from pathlib import Path

from companion.rules import Refusal

MOST_BYTES = 20 * 1024 * 1024
# A JPEG is shrunk as it is decoded, and the others only after.
MOST_JPEG_PIXELS, MOST_OTHER_PIXELS = 52_000_000, 20_000_000
MOST_DECKS = 8


class TooLarge(Refusal):
    pass


def is_installed() -> bool:
    has_models = any(Path(__file__).with_name("models").glob("*.onnx"))
    return has_models and all(map(find_spec, ("numpy", "onnxruntime", "PIL")))
