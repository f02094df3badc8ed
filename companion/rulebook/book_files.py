"""The books as they are written: one TOML file a game, named after its preset.

A book `extends` others and says only what differs. Tables merge key by key, anything else is
replaced. Its `corpus` adds files of wordings to those it inherits, and `search` names the game
whose trained index it uses. `same_as` drops a topic, and says which other answers its wordings.
"""

import tomllib
from functools import cache, reduce
from importlib.resources import files
from typing import Any

Page = dict[str, Any]

# In the order of play. They head both the rule card and the rulebook.
SECTIONS = (
    *("Deal", "Melds", "Bidding", "A turn", "Tricks"),
    *("Going out", "Scoring", "The end", "After a slip", "Disputes"),
)


@cache
def layers(name: str) -> tuple[Page, ...]:
    """The files that make up a book, the most general first."""
    path = files("companion.rulebook").joinpath(f"books/{name}.toml")
    own = tomllib.loads(path.read_text(encoding="utf-8"))
    return (*(layer for parent in own.get("extends", ()) for layer in layers(parent)), own)


@cache
def book(game: str) -> Page:
    """A game's book with all that it inherits."""
    whole = reduce(_merged, layers(game))
    dropped = whole.get("same_as", ())
    return whole | {"topics": {k: page for k, page in whole["topics"].items() if k not in dropped}}


def _merged(under: Page, over: Page) -> Page:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if both_tables else value
    return merged
