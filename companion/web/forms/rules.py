"""The house-rules form, built from the settings that a game declares."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from companion.rules import PRESETS, Rules
from companion.rules.games.rounds.schedule import Rounds
from companion.rules.settings import Choice, Number, PointsByRank, Ranks, Setting, Teams, YesNo
from companion.web.forms import setting_fields
from companion.web.forms.rounds_editor import RoundsEditor
from companion.web.forms.setting_fields import Editor

SECTIONS = {
    "Rounds": ("rounds",),
    "The game": ("game_end", "dealer", "deal"),
    "Melds": (
        "ace_high",
        "jokers",
        "joker_swap",
        "duplicate_suits",
        "lay_off",
        "opening",
        "follow_on",
    ),
    "A turn": (
        *("discard_just_taken", "last_discard", "empty_stock", "top_discard"),
        *("call_rummy", "time_limit", "naming_trump", "knock"),
    ),
}
OTHER_SECTION = "Scoring"

# A new kind of setting adds a line here: an `Editor`, or a function that gives a plain field.
FIELDS: dict[type[Setting], Any] = {
    Choice: setting_fields.choice_field,
    YesNo: setting_fields.yes_no_field,
    Number: setting_fields.number_field,
    Teams: setting_fields.teams_field,
    Ranks: setting_fields.RanksEditor,
    PointsByRank: setting_fields.PointsEditor,
    Rounds: RoundsEditor,
}


def _field_for(setting: Setting, rules: Rules) -> Any:
    kind = next(kind for kind in type(setting).__mro__ if kind in FIELDS)
    return FIELDS[kind](setting, rules)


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
        super().__init__([(key, _field_for(each, rules)) for key, each in self.settings.items()])
        self.process(typed, data=self.before)
        self._typed = MultiDict(typed)

    def changes(self) -> dict[str, object]:
        """The settings that differ from the rules that the form began with."""
        values = {key: _finished(self[key]) for key in self.settings}
        checked = self.preset.as_json(self.preset.rules(values))
        return {key: checked[key] for key in values if checked[key] != self.before[key]}

    def sent(self) -> list[tuple[str, str]]:
        """Its inputs as they came, to be carried over to a next step."""
        return [pair for pair in self._typed.items(multi=True) if pair[0].partition("-")[0] in self]

    def sections(self) -> dict[str, list[Any]]:
        by_topic = {topic: name for name, topics in SECTIONS.items() for topic in topics}
        found: dict[str, list[Any]] = {name: [] for name in (*SECTIONS, OTHER_SECTION)}
        for key, setting in self.settings.items():
            found[by_topic.get(setting.topic, OTHER_SECTION)].append(self[key])
        return {name: fields for name, fields in found.items() if fields}


def _finished(field: Any) -> object:
    return field.finished() if isinstance(field, Editor) else field.data
