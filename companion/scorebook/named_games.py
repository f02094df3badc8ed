"""Saving a game's rules under a name, renaming it and removing it. See also `kinds`."""

import hashlib
from itertools import count

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.scoring.presets import Preset
from companion.rules.table import name_key
from companion.rules.words import quoted
from companion.scorebook.edits import edited_now
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.games import last_rules, remember_rules
from companion.scorebook.house_rulings import pass_on
from companion.scorebook.kinds import NAMED, base_of, called, kind_in_group, kind_of, named_in
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.rematches import settings_to_go_on
from companion.scorebook.states import rules_of
from companion.scorebook.text import clean_name
from companion.store.database import db
from companion.store.models import Game, Group

MOST_NAMED = 30


def load_named(group: Group, kind: str) -> Preset:
    if kind not in group.named_games:
        raise NotFound("This group has no such named game.")
    return kind_in_group(group, kind)


def save(group: Group, name: object, source: Preset, rules: Rules) -> Preset:
    """Name these rules. `source` is the game they were set for.

    Twice is the same as once. Only a game's own name may be given new rules.
    """
    _require_playable(source, rules)
    with changing_group(group):
        named = _on_offer_as(group, clean_name(name))
        if named is None:
            return _add(group, clean_name(name), source, rules)
        is_repeat = named.key == source.key and last_rules(group, named) == rules
        if named.kind != source.kind and not is_repeat:
            raise _taken(named)
        remember_rules(group, named, rules)
    return named


def name_game(game: Game, name: object) -> Preset:
    """Count a game under a name. A new name takes the rules as they stand in it."""
    group = game.group
    with changing_group(group), changing(game):
        source, named = kind_of(game), _on_offer_as(group, clean_name(name))
        if named is None:
            if source.key == game.preset:
                rules, game.rematch_rules = rules_of(game), {}
            else:
                rules = source.rules(settings_to_go_on(game, source))
            named = _add(group, clean_name(name), source, rules)
        elif named.key != source.key:
            raise _taken(named)
        game.kind = named.kind
    return named


def count_as(game: Game, kind: Preset) -> None:
    """Move a game to another name for the way that it was played, or back to the usual one."""
    with changing(game):
        if kind.key != kind_of(game).key:
            raise Refusal(f"{kind.title} is played another way, so this cannot count as it.")
        game.kind = kind.kind


def rename(group: Group, kind: str, name: object) -> None:
    with changing_group(group):
        load_named(group, kind)
        other = _on_offer_as(group, clean_name(name))
        if other and other.kind != kind:
            raise _taken(other)
        _edit(group, kind, name=clean_name(name))


def set_removed(group: Group, kind: str, removed: bool) -> None:
    """It is only no longer offered. Its games, rules, rulings and standings stay."""
    with changing_group(group):
        load_named(group, kind)
        if not removed and kind not in named_in(group):
            _require_room(group)
        _edit(group, kind, removed=removed)


def _on_offer_as(group: Group, name: str) -> Preset | None:
    """A preset's names are refused, since an import or a program could mean either."""
    for preset in PRESETS.values():
        if name_key(name) in map(name_key, (preset.key, preset.title, preset.short)):
            own = quoted(f"Our {preset.short}")
            raise Conflict(f"The app has a game called {quoted(name)}. Try {own}.", "name")
    found = called(group, name)
    return found if found and found.kind in named_in(group) else None


def _taken(named: Preset) -> Conflict:
    return Conflict(f"You already have a game called {quoted(named.title)}.", "name")


def _require_playable(preset: Preset, rules: Rules) -> None:
    """By some number of players."""
    refusals = []
    for players in preset.players:
        try:
            return preset.check_table(rules, players)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _require_room(group: Group) -> None:
    if len(named_in(group)) >= MOST_NAMED:
        raise Refusal(f"A group can have {MOST_NAMED} named games. Remove one first.", "name")


def _add(group: Group, name: str, source: Preset, rules: Rules) -> Preset:
    """A name that was removed comes back with its standings."""
    _require_room(group)
    earlier = (
        kind
        for kind, each in group.named_games.items()
        if base_of(kind).key == source.key and name_key(each["name"]) == name_key(name)
    )
    kind = next(earlier, None) or _new_kind(group, name, source)
    _edit(group, kind, name=name, removed=False)
    named = kind_in_group(group, kind)
    remember_rules(group, named, rules)
    pass_on(group, source, named)
    db.session.flush()
    return named


def _new_kind(group: Group, name: str, source: Preset) -> str:
    """It follows from the name, so two copies of a group that each save "Hearts" agree."""
    digests = (hashlib.sha256(f"{n} {name_key(name)}".encode()).hexdigest() for n in count())
    kinds = (f"{source.key}{NAMED}{digest[:6]}" for digest in digests)
    return next(kind for kind in kinds if kind not in group.named_games)


def _edit(group: Group, kind: str, **settings: object) -> None:
    before = group.named_games.get(kind, {})
    group.named_games = group.named_games | {kind: before | settings}
    for setting, value in settings.items():
        if before.get(setting) != value:
            group.edited = edited_now(group.edited, f"{kind}.{setting}")
