"""Changing a game's rules after it began."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from sqlalchemy import select

from companion.rules import Refusal, Rules
from companion.rules.entry.award import Award
from companion.rules.games import PRESETS
from companion.rules.running.state import GameState
from companion.rules.table_rules import ENDING
from companion.scorebook.corrections import revise
from companion.scorebook.games import last_rules, remember_rules
from companion.scorebook.hand_rows import award_from, award_json, situation_from
from companion.scorebook.kinds import played_as
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.replays import refold
from companion.scorebook.states import change, keep_rule_set, rules_of, settings_of, state_of
from companion.store.database import db
from companion.store.models import Game, Hand, Scope


@dataclass(frozen=True)
class Rescoring:
    """A game with every hand scored by other rules."""

    state: GameState
    hands: Sequence[tuple[Hand, GameState, Award]]  # Each with the state that it was dealt in.
    starts: Mapping[int, int]  # By seat, those that replace totals of another kind.


def has_scores(game: Game) -> bool:
    return bool(game.hand_count) or any(seat.start for seat in game.seats)


def _changed(game: Game, changes: Mapping[str, object]) -> Rules:
    preset = PRESETS[game.preset]
    rules = preset.rules({**game.rules, **changes})
    preset.check_table(rules, len(game.seating))
    return rules


def change_rules(game: Game, changes: Mapping[str, object], scope: Scope = Scope.ALWAYS) -> None:
    """Change settings from the next hand on. Earlier hands keep their scores."""
    with changing_group(game.group), changing(game):
        rules = _changed(game, changes)
        turns_round = PRESETS[game.preset].scoring.meaning(rules) != game.meaning
        if turns_round and (has_scores(game) or scope is Scope.HAND):
            raise Refusal(
                f"The totals so far are {game.meaning}, which cannot be added to the new kind of "
                "score. Apply this from the start, or begin a new game."
            )
        if number := rules.displaced_round(rules_of(game), game.rounds):
            raise Refusal(
                f"Round {number} has been played, so it must keep its place. Strike its hand out "
                "first or, if the hands were played in the new order, apply this from the start.",
                "rounds",
            )
        if scope is not Scope.HAND:
            _remember(game, changes, scope)
            change(game, lambda state: state.under(rules))
        elif any(key in ENDING for key in changes):
            raise Refusal("How the game ends cannot be agreed for one hand only.")
        else:
            state_of(game).agree(changes)  # Refuses what cannot change for one hand.
            game.hand_rules = {**game.hand_rules, **changes}


def _remember(game: Game, changes: Mapping[str, object], scope: Scope) -> None:
    """What a rematch and the group's next game go by."""
    preset, group = played_as(game), game.group
    if scope is Scope.GAME:
        before = settings_of(game)
        game.rematch_rules = {key: before[key] for key in changes} | game.rematch_rules
    else:
        game.rematch_rules = {k: v for k, v in game.rematch_rules.items() if k not in changes}
        settings = {**preset.as_json(last_rules(group, preset)), **changes}
        remember_rules(group, preset, preset.rules(settings))
    game.hand_rules = {k: v for k, v in game.hand_rules.items() if k not in changes}


def preview_rescoring(
    game: Game, changes: Mapping[str, object], starts: Mapping[int, int] | None = None
) -> Rescoring:
    """How the game would stand, had it been played this way from the start.

    A hand that becomes illegal is refused, unless it is struck out. Where the points change their
    meaning, starting totals are converted, or else taken from `starts`.
    """
    # Whether the dealer is out is for the new totals to say.
    state = replace(state_of(game).under(_changed(game, changes)), dealer_seat=game.dealer)
    running, scored = state.cleared(), []
    for hand in db.session.scalars(select(Hand).filter_by(game_id=game.id).order_by(Hand.number)):
        dealt = running.as_dealt(hand.seating, hand.dealer, None, situation_from(hand.award))
        try:
            award = dealt.award(hand.entry)
        except Refusal as refusal:
            if hand.struck:
                continue
            raise Refusal(
                f"Hand {hand.number} would not stand under these rules. {refusal}"
            ) from None
        scored.append((hand, dealt, award))
        running = running if hand.struck else dealt.record(award)
    state, new_starts = state.with_hands_of(running), {}
    if state.scoring.meaning(state.rules) != game.meaning:
        standing = [(hand, award) for hand, _, award in scored if not hand.struck]
        for seat, converted in _converted_starts(state, standing).items():
            new_starts[seat] = (starts or {}).get(seat, converted)
            state = state.with_start(seat, new_starts[seat])
    return Rescoring(state, scored, new_starts)


def _converted_starts(state: GameState, hands: Sequence[tuple[Hand, Award]]) -> dict[int, int]:
    """Each latecomer's, as the table's average would have stood when they were dealt in."""
    if hands and all(award.points == award_from(hand.award).points for hand, award in hands):
        return {seat: start for seat, start in enumerate(state.starts) if start}  # Same numbers.
    totals: dict[int, int] = {}
    starts = dict.fromkeys(range(len(state.starts)), 0)
    rounds = [(hand.seating, award.points) for hand, award in hands]
    for seating, points in [*rounds, (list(state.table.order), {})]:
        average = round(fmean([totals[seat] for seat in seating if seat in totals] or [0]))
        for seat in seating:
            if seat not in totals:
                totals[seat] = starts[seat] = average
            totals[seat] += points.get(seat, 0)
    return {seat: start for seat, start in starts.items() if start or state.starts[seat]}


def rescore(
    game: Game,
    changes: Mapping[str, object],
    starts: Mapping[int, int] | None = None,
    *,
    by: str = "",
) -> None:
    """Change settings from the start, scoring every hand again."""
    with changing_group(game.group), changing(game):
        rescoring = preview_rescoring(game, changes, starts)
        _remember(game, changes, Scope.ALWAYS)
        for hand, dealt, award in rescoring.hands:
            if award_json(award) != hand.award:
                revise(hand, "rescored", by)
            hand.award = award_json(award)
            game.rule_sets, hand.rule_set = keep_rule_set(game.rule_sets, dealt)
        refold(game, rescoring.state)
