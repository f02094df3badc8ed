"""A group's named games. Each one's `game`, or its name, goes wherever a preset's key does."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.rules.scoring.presets import Preset
from companion.scorebook import named_games
from companion.scorebook.games import last_rules, rules_asked_for
from companion.scorebook.kinds import find_kind, named_in
from companion.store.models import Group, Role
from companion.web.access import current_game, current_group, needs
from companion.web.api.body import json_body, pop_number

bp = Blueprint("api_named_games", __name__, url_prefix="/api/named-games")


def _json(group: Group, named: Preset) -> dict[str, object]:
    return {
        "game": named.kind,
        "name": named.title,
        "based_on": named.key,
        "rules": named.as_json(last_rules(group, named)),
        "removed": named.kind not in named_in(group),
    }


@bp.get("")
@needs(Role.WATCH)
def index() -> ResponseReturnValue:
    group = current_group()
    return {"games": [_json(group, each) for each in named_in(group).values()]}


@bp.post("")
@needs(Role.PLAYER)
def save() -> ResponseReturnValue:
    """From a `game` and its `rules`, or from the game whose id is `from`."""
    group, body = current_group(), json_body("name", "game", "rules", "from")
    offered, game_id = named_in(group), pop_number(body, "from")
    if game_id is None:
        source = find_kind(group, body.get("game"))
        rules = rules_asked_for(group, source, body.get("rules"))
        named = named_games.save(group, body.get("name"), source, rules)
    elif body.keys() & {"game", "rules"}:
        raise Refusal("Give either “from”, or “game” and “rules”.")
    else:
        named = named_games.name_game(current_game(game_id), body.get("name"))
    return _json(group, named), 200 if named.kind in offered else 201


@bp.patch("/<kind>")
@needs(Role.PLAYER)
def rename(kind: str) -> ResponseReturnValue:
    group = current_group()
    named_games.rename(group, kind, json_body("name").get("name"))
    return _json(group, named_games.load_named(group, kind))


@bp.delete("/<kind>")
@needs(Role.PLAYER)
def remove(kind: str) -> ResponseReturnValue:
    group = current_group()
    named_games.set_removed(group, kind, True)
    return _json(group, named_games.load_named(group, kind))
