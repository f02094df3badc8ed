"""The books as they are written: one TOML file a game, named after its preset.

A book `extends` others and says only what differs. Tables merge key by key, anything else is
replaced, and `omit` drops inherited topics.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Page = dict[str, Any]

# In the order of play. They head both the rule card and the rulebook.
SECTIONS = (
    *("Deal", "Melds", "Bidding", "A turn", "Tricks"),
    *("Going out", "Scoring", "The end", "Disputes"),
)


@cache
def read(name: str) -> Page:
    """One data file of this package, as it stands."""
    path = files("companion.rulebook").joinpath(f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def book(name: str) -> Page:
    """A book with all that it inherits."""
    own = dict(read(f"books/{name}"))
    whole: Page = {}
    for parent in own.pop("extends", ()):
        whole = _merged(whole, book(parent))
    omitted = own.pop("omit", ())
    whole = _merged(whole, own)
    topics = {key: page for key, page in whole.get("topics", {}).items() if key not in omitted}
    return whole | {"topics": topics}


def _merged(under: Page, over: Page) -> Page:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if both_tables else value
    return merged
