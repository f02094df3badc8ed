"""A guided first game, one step a screen."""

from dataclasses import dataclass
from functools import lru_cache

from companion.rulebook.book_files import Page, book
from companion.rulebook.contents import topic
from companion.rulebook.examples import Example, examples_of
from companion.rulebook.wording import wording
from companion.rules import Rules


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    text: str
    topic: str  # Where to read more.
    also: tuple[str, ...]  # Other topics whose rules it states.
    examples: tuple[Example, ...]


@lru_cache(maxsize=64)
def first_game(rules: Rules) -> tuple[Step, ...]:
    """The steps in order; none for a game that has no rules of play."""
    pages = book(rules.game).get("guide", {})
    applying = (key for key, page in pages.items() if wording(rules).holds(page.get("when", True)))
    return tuple(_step(key, pages[key], rules) for key in applying)


def _step(key: str, page: Page, rules: Rules) -> Step:
    """A step takes whatever it leaves out from its topic."""
    source = topic(page.get("topic", key), rules)
    return Step(
        key=key,
        title=page.get("title", source.title),
        text=wording(rules).text(page["text"]) if "text" in page else source.answer,
        topic=source.key,
        also=tuple(page.get("also", ())),
        examples=examples_of(page, rules) if "examples" in page else source.examples,
    )
