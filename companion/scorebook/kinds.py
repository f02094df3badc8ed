"""The kinds of game that a group plays: every preset, and those that it has named.

A named game is a preset under another title, with a `kind` of its own such as "tally~3fa9c1".
Remembered rules, house rulings and standings all go by kind, and so it has its own of each.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Protocol

from companion.rules import PRESETS, Refusal
from companion.rules.scoring.presets import Preset
from companion.rules.table import name_key
from companion.rules.words import listed, quoted
from companion.store.database import db
from companion.store.models import Game, Group

NAMED = "~"  # In a named game's kind, after its preset's key.


class HasNames(Protocol):
    """A group, or an export's record of one."""

    @property
    def named_games(self) -> Mapping[str, Any]: ...


def base_of(kind: str) -> Preset:
    """How it is played, whatever it is called."""
    return PRESETS[kind.partition(NAMED)[0]]


def kind_in_group(group: HasNames | None, kind: str) -> Preset:
    if group is None or kind not in group.named_games:
        return base_of(kind)
    return preset_called(kind, _title(group.named_games, kind))


def kind_of(game: Any) -> Preset:
    """What a game counts as. Any row with its `group_id` and `kind` will do."""
    if game.kind in PRESETS:
        return PRESETS[game.kind]
    return kind_in_group(db.session.get_one(Group, game.group_id), game.kind)


def played_as(game: Game) -> Preset:
    """Whose rules and rulings it goes by. A plain sheet that records gin has none of gin's."""
    kind = kind_of(game)
    return kind if kind.key == game.preset else PRESETS[game.preset]


def named_in(group: HasNames | None, *, removed: bool = False) -> dict[str, Preset]:
    """By kind, in the order of their names."""
    names = group.named_games if group else {}
    found = (kind_in_group(group, kind) for kind in names if names[kind]["removed"] == removed)
    return {each.kind: each for each in sorted(found, key=lambda each: name_key(each.title))}


def on_offer(group: Group | None) -> dict[str, Preset]:
    """By kind, the group's own first."""
    return {**named_in(group), **PRESETS}


def find_kind(group: Group | None, asked: object) -> Preset:
    """By its kind, or a named game by its name. One that was removed still has its past."""
    if isinstance(asked, str):
        if asked in PRESETS or (group and asked in group.named_games):
            return kind_in_group(group, asked)
        if found := called(group, asked):
            return found
    choices = listed((*(quoted(each.title) for each in named_in(group).values()), *PRESETS), "or")
    raise Refusal(f"{quoted(asked)} is not a game here; choose {choices}.", "game")


def called(group: Group | None, name: str) -> Preset | None:
    named = (*named_in(group).values(), *named_in(group, removed=True).values())
    return next((each for each in named if name_key(each.title) == name_key(name)), None)


def _title(names: Mapping[str, Any], kind: str) -> str:
    """Two can come to share a name: when one was removed, or when copies of a group are merged."""
    name: str = names[kind]["name"]
    twins = [other for other in names if name_key(names[other]["name"]) == name_key(name)]
    place = sorted(twins, key=lambda other: (names[other]["removed"], other)).index(kind)
    return f"{name} ({place + 1})" if place else name


@lru_cache(maxsize=256)
def preset_called(kind: str, title: str) -> Preset:
    """A named game asks nothing before the deal: its rules are what the name stands for."""
    base = base_of(kind)
    if kind == base.key:
        return base
    return replace(base, named_kind=kind, title=title, short=title, blurb=base.title, choices=())
