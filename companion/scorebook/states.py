"""A game's rows as a GameState, and back. Pages read what was stored, and never replay."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import lru_cache

from sqlalchemy import select

from companion.rules import PRESETS, GameState
from companion.rules.running.state import Outcome
from companion.rules.running.totals import Place
from companion.rules.scoring.base import Bonus, Score
from companion.rules.table import Table
from companion.rules.table_rules import Rules
from companion.scorebook.hand_rows import award_from, line_from, situation_from
from companion.store.database import db
from companion.store.models import Game, Hand, Json, Player, Seat


def stored_rules(preset: str, settings: Json, players: int | None = None) -> Rules:
    return _rules(preset, json.dumps(settings), players)


@lru_cache(maxsize=256)
def _rules(preset: str, settings: str, players: int | None) -> Rules:
    """Checking every setting again would be a large part of most requests."""
    rules = PRESETS[preset].rules(json.loads(settings))
    return rules.at_table(players or rules.players)


def rules_of(game: Game) -> Rules:
    """Without what is agreed for the open hand alone."""
    return stored_rules(game.preset, game.rules, len(game.seating))


def settings_of(game: Game) -> Json:
    """With those that its game has gained since it was stored."""
    return PRESETS[game.preset].as_json(rules_of(game))


def state_of(game: Game) -> GameState:
    """Enough to show the game and to play a hand. Any other change goes through `change`."""
    rules = rules_of(game)
    sides = [seat for seat in game.seats if seat.number == seat.side]
    names = tuple(seat.player.kept.name for seat in game.seats)
    dealt_as = tuple(seat.player.name for seat in game.seats)
    places = (Place(s.total, s.place, tuple(Bonus(**b) for b in s.bonuses)) for s in sides)
    state = GameState(
        rules=rules,
        table=Table(names, tuple(game.seating), rules.team_count, dealt_as),
        starts=tuple(seat.start for seat in sides),
        scores=tuple(map(_score_of, sides)),
        dealer_seat=game.dealer,
        hands=game.hand_count,
        rounds=frozenset(game.rounds),
        stopped=game.stopped,
        played_on=game.played_on,
        decided=Outcome(game.status, tuple(places)),
    )
    return state.agree(game.hand_rules) if game.hand_rules else state


def _score_of(seat: Seat) -> Score:
    total = seat.total - sum(bonus["points"] for bonus in seat.bonuses)
    figures = (seat.played, seat.won, seat.feats, seat.best, seat.behind, tuple(seat.carried))
    return Score(total, *figures)


def state_for(game: Game, hand: Hand) -> GameState:
    """Seated as a hand on the sheet was, and under the rules that it was played by."""
    rules = stored_rules(game.preset, game.rule_sets[hand.rule_set], len(hand.seating))
    state, situation = state_of(game), situation_from(hand.award)
    if situation.reentry is not None:  # The offer stands, but its total follows any correction.
        totals = _totals_above(hand, state.starts)
        total = state.scoring.reentry((Score(totals[side]) for side in hand.seating), rules)
        situation = situation._replace(reentry=total or situation.reentry)
    return state.as_dealt(hand.seating, hand.dealer, rules, situation)


def _totals_above(hand: Hand, starts: Iterable[int]) -> dict[int, int]:
    totals = dict(enumerate(starts))
    lines = select(Hand.line).filter_by(game_id=hand.game_id, struck=False)
    for line in db.session.scalars(lines.where(Hand.number < hand.number).order_by(Hand.number)):
        totals |= {side: posted.total for side, posted in line_from(line).items()}
    return totals


def game_columns(state: GameState) -> Json:
    return {
        "preset": state.rules.game,
        "meaning": state.scoring.meaning(state.rules),
        "rules": state.preset.as_json(state.rules),
        "seating": list(state.table.order),
        "dealer": state.dealer_seat,
        "hand_count": state.hands,
        "rounds": sorted(state.rounds),
        "status": state.outcome.status,
        "stopped": state.stopped,
        "played_on": state.played_on,
    }


def seat_columns(state: GameState, seat: int) -> Json:
    side = state.table.side(seat)
    score, place = state.scores[side], state.outcome.places[side]
    return vars(score) | {
        "number": seat,
        "side": side,
        "start": state.starts[side],
        "total": place.total,
        "place": place.place,
        "bonuses": [asdict(bonus) for bonus in place.bonuses],
        "carried": list(score.carried),
    }


def save(game: Game, state: GameState, newcomers: Iterable[Player] = ()) -> None:
    """`newcomers` take the seats that the state has and the game does not yet."""
    game.seats.extend(Seat(player=player) for player in newcomers)
    rows = [(seat, seat_columns(state, number)) for number, seat in enumerate(game.seats)]
    for row, columns in [(game, game_columns(state)), *rows]:
        for name, value in columns.items():
            if getattr(row, name) != value:
                setattr(row, name, value)


def change(
    game: Game, step: Callable[[GameState], GameState], newcomers: Iterable[Player] = ()
) -> None:
    save(game, step(with_last_hand(game)), newcomers)


def with_last_hand(game: Game) -> GameState:
    """For judging the game afresh: who went out last can decide it."""
    awards = select(Hand.award).filter_by(game_id=game.id, struck=False)
    last = db.session.scalar(awards.order_by(Hand.number.desc()).limit(1))
    return replace(state_of(game), last=award_from(last) if last else None)


def keep_rule_set(rule_sets: list[Json], state: GameState) -> tuple[list[Json], int]:
    """A game's rule sets with the open hand's among them, and the index by which it points."""
    settings = state.preset.as_json(state.hand_rules)
    kept = rule_sets if settings in rule_sets else [*rule_sets, settings]
    return kept, kept.index(settings)
