"""The rule card: what to read aloud before the deal."""

from dataclasses import dataclass, replace
from functools import lru_cache

from companion.rulebook.book_files import SECTIONS, Page, book
from companion.rulebook.wording import wording
from companion.rules import PRESETS, Rules
from companion.rules.table_rules import declared


@dataclass(frozen=True)
class CardLine:
    text: str
    topic: str
    house: bool  # Whether it differs from the preset.
    heading: str


@lru_cache(maxsize=256)
def rule_card(rules: Rules) -> tuple[CardLine, ...]:
    """The card for a table of `rules.players`, with the lines of a heading together."""
    card = book(rules.game)["card"]
    changed = set(PRESETS[rules.game].changes(rules))
    lines = (
        _line(name, entry, heading, rules, changed)
        for heading in SECTIONS
        for name, entry in card.get(heading, {}).items()
        if wording(rules).holds(entry.get("when", True))
    )
    return tuple(replace(line, text=text) for line in lines for text in line.text.splitlines())


def _line(name: str, entry: Page, heading: str, rules: Rules, changed: set[str]) -> CardLine:
    """A line named after a setting takes its sentence and topic, unless it gives its own."""
    setting = declared(type(rules)).get(name)
    if setting is None or "text" in entry:
        text = wording(rules).text(entry["text"])
    else:
        text = setting.says(getattr(rules, name))
    topic = entry.get("topic", setting.topic if setting else name)
    return CardLine(text, topic, not changed.isdisjoint(entry.get("settings", [name])), heading)
