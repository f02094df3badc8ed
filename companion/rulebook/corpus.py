"""The wordings that the search learns from: one text file for each book that has any.

A line in brackets names the topic of the lines below it. Where it names several, a game takes the
first that it has, so `[deep_draw draw]` is `deep_draw` in 500 and `draw` elsewhere.
"""

from collections.abc import Iterator
from importlib.resources import files

from companion.rulebook.book_files import book, layers
from companion.rulebook.contents import topics
from companion.rulebook.search import NOTHING
from companion.rules import preset


def wordings(game: str) -> list[tuple[str, str]]:
    """Each way of asking, with its topic. A topic's own title and question are among them."""
    found = [(text, t.key) for t in topics(preset(game)) for text in (t.title, t.question) if text]
    known = {key: key for key in (NOTHING, *book(game)["topics"])} | book(game).get("same_as", {})
    for layer in layers(game):
        for name in layer.get("corpus", ()):
            for text, keys in _lines(name):
                key = next((known[key] for key in keys if key in known), None)
                if key is None:
                    raise ValueError(
                        f"wordings/{name}.txt names {keys}, which {game} does not have."
                    )
                found.append((text, key))
    return found


def _lines(name: str) -> Iterator[tuple[str, list[str]]]:
    path = files("companion.rulebook").joinpath(f"wordings/{name}.txt")
    keys: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            keys = line.strip("[]").split()
        elif line and not line.startswith("#"):
            yield line, keys
