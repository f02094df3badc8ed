"""Working a sheet again from its stored awards, after a correction."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sqlalchemy import select, update

from companion.rules import GameState
from companion.rules.entry.award import Award
from companion.rules.table_rules import Rules
from companion.scorebook.hand_rows import award_from, line_json
from companion.scorebook.states import save, state_of, stored_rules
from companion.store.database import db
from companion.store.models import Game, Hand, Json


@dataclass(frozen=True)
class Replay:
    state: GameState
    lines: Mapping[int, Json]  # Those that have changed, by hand number.
    last_number: int  # Of the last hand that counts; 0 if none does.


def replay(game: Game, state: GameState, instead: Mapping[int, Award] | None = None) -> Replay:
    """Record the stored awards from `state`'s starts, or others `instead` by hand number."""

    @cache
    def rules_of(rule_set: int, players: int) -> Rules:
        return stored_rules(game.preset, game.rule_sets[rule_set], players)

    hands = select(Hand.number, Hand.seating, Hand.dealer, Hand.rule_set, Hand.award, Hand.line)
    hands = hands.filter_by(game_id=game.id, struck=False).order_by(Hand.number)
    running, lines, number = state.cleared(), {}, 0
    for number, seating, dealer, rule_set, award, old_line in db.session.execute(hands):
        scored = (instead or {}).get(number) or award_from(award)
        rules = rules_of(rule_set, len(seating))
        running = running.as_dealt(seating, dealer, rules, scored.situation).record(scored)
        if (line := line_json(running)) != old_line:
            lines[number] = line
    return Replay(state.with_hands_of(running), lines, number)


def refold(game: Game, state: GameState | None = None) -> Replay:
    """Work the whole sheet again, and store it."""
    replayed = replay(game, state or state_of(game))
    if replayed.lines:
        rows = [{"game_id": game.id, "number": n, "line": v} for n, v in replayed.lines.items()]
        db.session.execute(update(Hand), rows)
    save(game, replayed.state)
    return replayed
