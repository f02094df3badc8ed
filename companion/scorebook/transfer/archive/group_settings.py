"""All that a group sets, as one flat `Settings`, so that it is merged and undone in one way.

A key is the group's own, such as "name", or has an owner: "gin.target", "tally~3fa9c1.removed",
"season:k7Q2.last". Named games and seasons are the owners that one copy can lack.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date

from msgspec import to_builtins
from sqlalchemy import select

from companion.rules import PRESETS
from companion.rules.scoring.presets import Preset
from companion.rules.words import quoted
from companion.scorebook.kinds import base_of
from companion.scorebook.transfer.archive.checks import every_setting
from companion.scorebook.transfer.archive.format import GroupRecord
from companion.scorebook.transfer.archive.settings import Settings
from companion.scorebook.transfer.archive.writing import group_record
from companion.store.database import db
from companion.store.models import Group, Json, Season

SEASON = "season:"  # Before its key.
_OWN = {"name": "The group’s name", "time_zone": "The time zone"}
_LABELS = {"name": "Name", "removed": "Removed", "first": "First night", "last": "Last night"}


def usual_rules() -> Json:
    return _flat({key: preset.as_json(preset.defaults) for key, preset in PRESETS.items()})


def group_settings(group: Group | GroupRecord) -> Settings:
    about = group_record(group) if isinstance(group, Group) else group
    seasons = {SEASON + season.key: season for season in about.seasons}
    values = {key: getattr(about, key) for key in _OWN}
    values |= _flat(about.named_games) | _flat(about.last_rules)
    values |= _flat({k: {n: getattr(each, n) for n in _LABELS} for k, each in seasons.items()})
    edited = about.edited | _flat({owner: each.edited for owner, each in seasons.items()})
    return Settings(to_builtins(values), to_builtins(edited))


def things_in(settings: Settings) -> set[str]:
    """The named games and seasons."""
    return set(map(_owner, settings.values)) - {"", *PRESETS}


def with_things(settings: Settings, source: Settings, things: Collection[str]) -> Settings:
    """With these named games and seasons whole, as `source` has them."""
    taken = ({k: v for k, v in part.items() if _owner(k) in things} for part in source)
    return Settings(*(own | more for own, more in zip(settings, taken, strict=True)))


def without_added(now: Settings, before: Settings, after: Settings, used: set[str]) -> Settings:
    """Undo an import. What it added stays whole if it is in use, or has been changed since."""
    undone = now.undoing(before, after)
    added = things_in(after) - things_in(before)
    return with_things(undone, now, added & (things_in(undone) | used))


def set_group(group: Group, settings: Settings) -> None:
    values, edited = _by_owner(settings.values), _by_owner(settings.edited)
    for key, value in values.pop("").items():
        setattr(group, key, value)
    seasons = {owner: values.pop(owner) for owner in list(values) if owner.startswith(SEASON)}
    _set_seasons(group, seasons, edited)
    group.named_games = {
        kind: {key: each.pop(key) for key in ("name", "removed")}
        for kind, each in values.items()
        if kind not in PRESETS
    }
    group.last_rules = {kind: every_setting(base_of(kind), each) for kind, each in values.items()}
    group.edited = {key: at for key, at in settings.edited.items() if not key.startswith(SEASON)}


def _set_seasons(group: Group, seasons: Mapping[str, Json], edited: Mapping[str, Json]) -> None:
    stored = db.session.scalars(select(Season).filter_by(group_id=group.id))
    rows = {SEASON + season.key: season for season in stored}
    for owner in rows.keys() - seasons.keys():
        db.session.delete(rows[owner])
    for owner, values in seasons.items():
        season = rows.get(owner) or Season(group_id=group.id, key=owner.removeprefix(SEASON))
        # Each copy may have moved one end, past the other.
        season.first, season.last = sorted(date.fromisoformat(values[k]) for k in ("first", "last"))
        season.name, season.removed = values["name"], values["removed"]
        season.edited = edited.get(owner, {})
        db.session.add(season)
    db.session.flush()


def new_things(one: Settings, other: Settings) -> Iterator[str]:
    """The named games and seasons that only `other` offers, in words."""
    for owner in sorted(things_in(other) - things_in(one)):
        if not other.values[f"{owner}.removed"]:
            yield _title(owner, other)


def group_differences(one: Settings, other: Settings) -> Iterator[tuple[str, str, str]]:
    """Each setting of `other` that differs, with its two values. Not those of its new things."""
    new = things_in(other) - things_in(one)
    for key, value in other.values.items():
        owner, _, name = key.rpartition(".")
        if owner in new or value == one.values.get(key):
            continue
        if key in _OWN:
            yield _OWN[key], one.values[key], value
        elif name in _LABELS:
            label = f"{_title(owner, one)}, “{_LABELS[name]}”"
            yield label, _plainly(one.values[key]), _plainly(value)
        else:
            game = base_of(owner)
            was = one.values.get(key, game.as_json(game.defaults)[name])
            if was != value:
                label = f"{_title(owner, one)}, “{game.settings[name].label}”"
                yield label, in_words(game, name, was), in_words(game, name, value)


def in_words(preset: Preset, key: str, value: object) -> str:
    """A setting's value, from the JSON in which it is stored."""
    setting = preset.settings[key]
    return setting.brief(setting.check(value))


def _plainly(value: object) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


def _title(owner: str, settings: Settings) -> str:
    if owner in PRESETS:
        return PRESETS[owner].title
    name = quoted(settings.values[f"{owner}.name"])
    return f"The season {name}" if owner.startswith(SEASON) else f"The game {name}"


def _owner(key: str) -> str:
    return key.rpartition(".")[0]


def _flat(owners: Mapping[str, Mapping[str, object]]) -> Json:
    return {f"{owner}.{k}": value for owner, each in owners.items() for k, value in each.items()}


def _by_owner(flat: Json) -> dict[str, Json]:
    owners: dict[str, Json] = defaultdict(dict)
    for key, value in flat.items():
        owner, _, name = key.rpartition(".")
        owners[owner][name] = value
    return owners
