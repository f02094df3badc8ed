"""The settings of a group or a player in two copies. The later change holds, as in one place."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import to_builtins

from companion.rules import PRESETS
from companion.rules.scoring.presets import Preset
from companion.scorebook.transfer.archive.checks import every_setting
from companion.scorebook.transfer.archive.format import GroupRecord
from companion.store.models import Group, Json

_LABELS = {"name": "The group’s name", "time_zone": "The time zone"}


class Settings(NamedTuple):
    values: Json
    edited: Json  # When each was last changed, as text. Release 0.1.0 did not say.

    def updated_by(self, theirs: "Settings", untouched: Json) -> "Settings":
        """Where neither says when, a value of ours that is still `untouched` gives way."""
        values, edited = dict(self.values), dict(self.edited)
        for key, value in theirs.values.items():
            ours_at, theirs_at = self.edited.get(key, ""), theirs.edited.get(key, "")
            if theirs_at > ours_at:
                values[key], edited[key] = value, theirs_at
            elif not ours_at and key in untouched and value != untouched[key]:
                is_untouched = values.get(key, untouched[key]) == untouched[key]
                values[key] = value if is_untouched else values[key]
        return Settings(values, edited)

    def undoing(self, before: "Settings", after: "Settings") -> "Settings":
        """Back to `before`, wherever nothing has been changed since `after`."""
        undone = Settings(dict(self.values), dict(self.edited))
        for key in after.values:
            if self._at(key) == after._at(key):
                for now, was in zip(undone, before, strict=True):
                    now.pop(key, None)
                    now |= {key: was[key]} if key in was else {}
        return undone

    def _at(self, key: str) -> tuple[object, object]:
        return self.values.get(key), self.edited.get(key)


def usual_rules() -> Json:
    return _flat({key: preset.as_json(preset.defaults) for key, preset in PRESETS.items()})


def group_settings(group: Group | GroupRecord) -> Settings:
    own = {key: getattr(group, key) for key in _LABELS}
    return Settings(own | _flat(group.last_rules), to_builtins(group.edited))


def set_group(group: Group, settings: Settings) -> None:
    rules: dict[str, Json] = {}
    for key, value in settings.values.items():
        if key in _LABELS:
            setattr(group, key, value)
        else:
            preset, _, setting = key.partition(".")
            rules.setdefault(preset, {})[setting] = value
    group.last_rules = {key: every_setting(PRESETS[key], each) for key, each in rules.items()}
    group.edited = settings.edited


def group_differences(one: Settings, other: Settings) -> Iterator[tuple[str, str, str]]:
    """Each setting of `other` that differs, with its two values."""
    values = usual_rules() | one.values
    for key, value in other.values.items():
        if value != values[key]:
            preset, _, setting = key.partition(".")
            if key in _LABELS:
                yield _LABELS[key], values[key], value
            else:
                game = PRESETS[preset]
                label = f"{game.title}, “{game.settings[setting].label}”"
                yield label, in_words(game, setting, values[key]), in_words(game, setting, value)


def in_words(preset: Preset, key: str, value: object) -> str:
    """A setting's value, from the JSON in which it is stored."""
    setting = preset.settings[key]
    return setting.brief(setting.check(value))


def _flat(rules: dict[str, Json]) -> Json:
    return {f"{key}.{name}": value for key, each in rules.items() for name, value in each.items()}
