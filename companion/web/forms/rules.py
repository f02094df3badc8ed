"""The house-rules form, built from the settings that a game declares."""

import re
from collections.abc import Mapping
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, SelectField, StringField
from wtforms.form import BaseForm

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.settings import Choice, Number, PointsByRank, Ranks, Setting, YesNo
from companion.rules.words import quoted
from companion.web.forms import options

SECTIONS = {
    "The game": ("game_end", "dealer", "deal"),
    "Melds": ("ace_high", "jokers", "joker_swap", "duplicate_suits", "lay_off", "opening"),
    "A turn": (
        *("discard_just_taken", "last_discard", "empty_stock", "top_discard"),
        *("call_rummy", "time_limit", "naming_trump", "knock"),
    ),
}
OTHER_SECTION = "Scoring"

_RANK_POINTS = re.compile(r"(\w+)\s*[=:\s]\s*([0-9]{1,9})")


class RulesForm(BaseForm):
    """Shows `rules`, or what was typed over them. `only` keeps to some of the settings."""

    def __init__(
        self,
        rules: Rules,
        typed: "MultiDict[str, str] | None" = None,
        only: tuple[str, ...] | None = None,
    ) -> None:
        self.preset = PRESETS[rules.game]
        self.before = self.preset.as_json(rules)
        self.settings = {k: s for k, s in self.preset.settings.items() if not only or k in only}
        super().__init__([(key, _field(setting)) for key, setting in self.settings.items()])
        self.process(typed, data={key: _shown(self.before[key]) for key in self.settings})

    def changes(self) -> dict[str, object]:
        """The settings that differ from the rules that the form began with."""
        values = {key: _read(s, key, self[key].data) for key, s in self.settings.items()}
        checked = self.preset.as_json(self.preset.rules(values))
        return {key: checked[key] for key in values if checked[key] != self.before[key]}

    def sections(self) -> dict[str, list[Any]]:
        by_topic = {topic: name for name, topics in SECTIONS.items() for topic in topics}
        found: dict[str, list[Any]] = {name: [] for name in (*SECTIONS, OTHER_SECTION)}
        for key, setting in self.settings.items():
            found[by_topic.get(setting.topic, OTHER_SECTION)].append(self[key])
        return {name: fields for name, fields in found.items() if fields}


def _field(setting: Setting) -> Any:
    if isinstance(setting, Choice):
        choices = options({value: option.label for value, option in setting.options.items()})
        return SelectField(setting.label, choices=choices)
    if isinstance(setting, YesNo):
        return BooleanField(setting.label)
    if isinstance(setting, Number):
        hints = {
            "inputmode": "numeric",
            "placeholder": setting.unset.label if setting.unset else "",
        }
        return StringField(setting.label, render_kw=hints)
    if isinstance(setting, Ranks):
        return StringField(setting.label, render_kw={"placeholder": "2"})
    assert isinstance(setting, PointsByRank)
    return StringField(setting.label, render_kw={"placeholder": f"{setting.ranks[1]} 11, JK 20"})


def _shown(value: object) -> object:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{rank} {points}" for rank, points in value.items())
    return value if isinstance(value, bool) else "" if value is None else str(value)


def _read(setting: Setting, key: str, typed: Any) -> object:
    """What was typed as the JSON that the setting checks."""
    if isinstance(setting, Number):
        text = (typed or "").strip()
        return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else text or None
    if isinstance(setting, Ranks):
        return (typed or "").upper().split()
    if not isinstance(setting, PointsByRank):
        return typed
    points = {}
    for part in filter(None, map(str.strip, (typed or "").split(","))):
        if not (found := _RANK_POINTS.fullmatch(part)):
            raise Refusal(f"{quoted(part)} is not a rank and its points, like JK 20.", key)
        points[found[1].upper().replace("JOKER", "JK")] = int(found[2])
    return points
