"""The registry of games."""

from typing import Any

from companion.rules.games import (
    canasta,
    euchre,
    five_hundred,
    gin,
    indian,
    rounds,
    rummikub,
    spades,
    straight,
    tally,
)
from companion.rules.refusal import Refusal
from companion.rules.rulings.question import Question
from companion.rules.scoring.base import Scoring
from companion.rules.scoring.presets import Preset
from companion.rules.table_rules import Rules
from companion.rules.words import listed, quoted

PRESETS: dict[str, Preset] = {
    game.key: game
    for module in (
        straight,
        five_hundred,
        gin,
        indian,
        rummikub,
        canasta,
        rounds,
        spades,
        euchre,
        tally,
    )
    for game in module.PRESETS
}


def find_preset(game: object) -> Preset:
    if not isinstance(game, str) or game not in PRESETS:
        raise Refusal(f"{quoted(game)} is not a game here; choose {listed(PRESETS, 'or')}.", "game")
    return PRESETS[game]


def preset(game: str, /, **changes: object) -> Rules:
    """The rules of a game, with any house rules: `preset("straight", jokers=2)`."""
    return find_preset(game).rules(changes)


def scoring_of(rules: Rules) -> Scoring[Any]:
    return PRESETS[rules.game].scoring


def questions_for(rules: Rules) -> tuple[Question, ...]:
    """What the referee can be asked under these rules, the most asked first."""
    return tuple(each for each in PRESETS[rules.game].rulings if each.applies(rules))


def find_question(key: str, rules: Rules) -> Question:
    offered = {question.key: question for question in questions_for(rules)}
    if key not in offered:
        others = f"choose {listed(offered, 'or')}" if offered else "it has none"
        raise Refusal(f"{quoted(key)} is not a ruling in this game; {others}.", "ruling")
    return offered[key]


def is_a_ruling(key: str) -> bool:
    """In any game."""
    return any(each.key == key for game in PRESETS.values() for each in game.rulings)
