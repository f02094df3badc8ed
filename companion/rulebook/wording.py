"""Fill the books' Jinja templates with one table's rules."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

from companion.rulebook.book_files import book
from companion.rules import PRESETS, Rules, parse_cards
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.scoring.base import Meaning
from companion.rules.table_rules import declared
from companion.rules.words import counted, signed

# The result is plain text, which a page escapes as it would any other.
_JINJA = Environment(undefined=StrictUndefined, autoescape=False)
_JINJA.globals.update(counted=counted, signed=signed)


class Wording:
    """A template sees each setting by its key, its sentence as `says.key`, and `rules` itself."""

    def __init__(self, rules: Rules) -> None:
        settings = declared(type(rules))
        sentences = {key: each.says(getattr(rules, key)) for key, each in settings.items()}
        self._names: dict[str, Any] = {f.name: getattr(rules, f.name) for f in fields(rules)}
        self._names |= {
            "rules": rules,
            "jokers": rules.jokers_in_play,  # The setting may leave it to the decks.
            "preset": PRESETS[rules.game],
            "says": SimpleNamespace(**sentences),
            "special": dict(rules.values) if isinstance(rules, MeldRules) else {},
            "must_discard": isinstance(rules, MeldRules) and rules.discards_to_go_out,
            "piece": rules.piece,
            "lowest_wins": PRESETS[rules.game].scoring.meaning(rules) is Meaning.PENALTIES,
            "phrase": lambda name: self.text(book(rules.game)["phrases"][name]),
            "worth": lambda cards: rules.points(parse_cards(cards, rules)),
        }

    def text(self, template: str) -> str:
        filled = _template(template).render(self._names) if "{" in template else template
        return " ".join(filled.split())

    def holds(self, condition: str | bool) -> bool:
        if isinstance(condition, bool):
            return condition
        return bool(_expression(condition)(self._names))


@lru_cache(maxsize=256)
def wording(rules: Rules) -> Wording:
    return Wording(rules)


@cache
def _template(source: str) -> Template:
    return _JINJA.from_string(source)


@cache
def _expression(source: str) -> Callable[..., object]:
    return _JINJA.compile_expression(source, undefined_to_none=False)
