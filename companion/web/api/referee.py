"""The referee's rulings, for programs. None needs a token."""

from collections.abc import Iterable
from typing import Any

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from companion.rules import PRESETS, Card, Refusal, Rules, arrange, judge_meld
from companion.rules.entry.cells import Cards
from companion.rules.games import find_preset, find_question, is_a_ruling
from companion.rules.rulings.ruling import Shown
from companion.rules.words import listed, quoted
from companion.web.access import public
from companion.web.api.body import json_body, pop_number

bp = Blueprint("api_referee", __name__, url_prefix="/api/referee")

TABLE_KEYS = ("game", "rules", "players", "round")


@bp.post("/meld")
@public
def meld() -> ResponseReturnValue:
    verdict = judge_meld(*_cards_and_rules())
    return {
        "legal": verdict.legal,
        "kind": verdict.kind,
        "reason": verdict.reason,
        "topic": verdict.topic,
        "fix": verdict.fix,
        "cards": _codes(verdict.cards),
        "offending": _codes(verdict.offending),
    }


@bp.post("/arrange")
@public
def best_arrangement() -> ResponseReturnValue:
    best = arrange(*_cards_and_rules())
    return {
        "melds": [_codes(meld) for meld in best.melds],
        "left": _codes(best.left),
        "points": best.points,
    }


@bp.post("/<key>")
@public
def ruling(key: str) -> ResponseReturnValue:
    if not is_a_ruling(key):
        abort(404, f"The referee has no ruling called {quoted(key)}.")
    body = json_body()
    rules = pop_rules(body)
    question = find_question(key, rules)
    inputs = {each.key: each for each in question.inputs}
    for name in body:
        if name not in inputs:
            takes = listed([*TABLE_KEYS, *inputs])
            raise Refusal(f"{quoted(name)} is not expected here; this takes {takes}.")
    for each in inputs.values():
        if body.get(each.key) is None and each.applies(rules) and not each.optional:
            raise Refusal(f"“{each.key}” is missing: {each.label.lower()}.")
    try:
        decided = question.rule(rules, body)
    except Refusal as refusal:
        raise Refusal(f"“{refusal.field}”: {refusal}") from None
    return {
        "yes": decided.yes,
        "depends_on": decided.needs.key if decided.needs else None,
        "headline": decided.headline,
        "reason": decided.reason,
        "topic": decided.topic,
        "fix": decided.fix,
        "warning": decided.warning,
        "rows": [
            {"label": row.label, "cards": [_shown(each) for each in row.cards]}
            for row in decided.rows
        ],
    }


def pop_rules(body: dict[str, Any]) -> Rules:
    """The rules that a body's `game`, `rules`, `players` and `round` describe."""
    if "game" not in body:
        raise Refusal(f"“game” is missing: choose {listed(PRESETS, 'or')}.")
    preset = find_preset(body.pop("game"))
    changes = body.pop("rules", None)
    if not isinstance(changes, dict | None):
        raise Refusal("“rules” must be an object of the settings that differ from the game's.")
    rules = preset.rules(changes or {}).in_round(pop_number(body, "round"))
    if isinstance(body.get("players"), list):  # Names, as a game takes them.
        body["players"] = len(body["players"])
    players = pop_number(body, "players")
    if players is None:
        return rules
    preset.check_table(rules, players)
    return rules.at_table(players)


def _cards_and_rules() -> tuple[tuple[Card, ...], Rules]:
    body = json_body(*TABLE_KEYS, "cards")
    rules = pop_rules(body)
    preset = PRESETS[rules.game]
    if not preset.has_melds:
        raise Refusal(f"{preset.title} has no melds.")
    if "cards" not in body:
        raise Refusal(f"“cards” is missing: give the {rules.piece}s to rule on.")
    return Cards().read(body["cards"], rules), rules


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def _shown(shown: Shown) -> dict[str, str | None]:
    stands_for = shown.stands_for.code if shown.stands_for else None
    return {"card": shown.card.code, "mark": shown.mark, "stands_for": stands_for}
