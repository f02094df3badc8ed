"""Turns a plan into games on the plain score sheet."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from companion.rules import Rules, preset
from companion.rules.fields import SAT_OUT
from companion.rules.games import scoring_of
from companion.rules.games.tally import POINTS, plain_award
from companion.rules.scoring import Score
from companion.rules.table import name_key
from companion.scorebook import stored
from companion.scorebook.games import lay_table
from companion.scorebook.locks import changing
from companion.scorebook.players import enrol
from companion.scorebook.totals import Running, settle
from companion.scorebook.transfer.bulk import HandRow, as_text, insert_by_game, latest_allowed
from companion.scorebook.transfer.kinds import PLAIN
from companion.scorebook.transfer.marks import changes_by_game, seal_of
from companion.scorebook.transfer.names import everyone
from companion.scorebook.transfer.plan import Plan, PlannedGame
from companion.store.database import db
from companion.store.import_models import Import, ImportedGame
from companion.store.models import Game, Group, Hand, Player, Seat, Status, now

EVENING = time(20)


@dataclass(frozen=True)
class Tally:
    """A planned game with every hand scored, ready to be written."""

    planned: PlannedGame
    rules: Rules
    seating: list[int]
    hands: list[HandRow]
    running: Running
    dealer: int


def score(planned: PlannedGame, target: int | None) -> Tally:
    """The slow part of an import. It changes nothing."""
    game, seats = planned.extends, {name: seat for seat, name in enumerate(planned.players)}
    if game:
        rules, first, dealer = stored.rules_of(game), game.next_number, game.dealer
        seating, scores = list(game.seating), list(stored.scores_of(game))
        rule_sets = game.rule_sets
        rule_set = rule_sets.index(game.rules) if game.rules in rule_sets else len(rule_sets)
    else:
        rules = preset(PLAIN, wins=planned.kind.wins, target=target)
        first, dealer, rule_set, seating, scores = 1, 0, 0, [], []
    seating += range(len(scores), len(seats))
    scores += [Score()] * (len(seats) - len(scores))

    running = Running(scores, game.hand_count if game else 0)
    meaning, seating_text, at = scoring_of(rules).meaning(rules), as_text(seating), now()
    hands = []
    for number, by_name in enumerate(planned.hands, first):
        points = dict(sorted((seats[name], each) for name, each in by_name.items()))
        entry: dict[str, object] = {POINTS.key: points}
        if len(points) < len(seats):
            entry[SAT_OUT.key] = [seat for seat in seats.values() if seat not in points]
        award = plain_award(points, meaning)
        running, line = running.after(award, rules)
        texts = as_text(entry), as_text(stored.award_json(award)), as_text(line)
        hands.append(HandRow(number, at, *texts, seating_text, dealer, rule_set))
        dealer = seating[(seating.index(dealer) + 1) % len(seating)]
    return Tally(planned, rules, seating, hands, running, dealer)


def write(group: Group, name: str, plan: Plan, tallies: Sequence[Tally]) -> list[int]:
    """Add the games to the write that is under way, and say which they are."""
    had = {player.id for player in everyone(group)}
    names = dict.fromkeys(name for tally in tallies for name in tally.planned.players)
    players = dict(zip(names, enrol(group, list(names)), strict=True))
    latest = latest_allowed(group)
    games = [_lay(group, tally, players, latest) for tally in tallies]
    record = Import(
        group_id=group.id,
        name=name,
        log=plan.log or secrets.token_hex(8),
        new_players=[player.id for player in players.values() if player.id not in had],
    )
    db.session.add(record)
    db.session.flush()

    written = list(zip(games, tallies, strict=True))
    insert_by_game(Hand, ((game.id, tally.hands) for game, tally in written))
    changes = changes_by_game(group)
    db.session.add_all(
        ImportedGame(
            import_id=record.id,
            game_id=game.id,
            first_number=tally.hands[0].number,
            hands=len(tally.hands),
            seal=seal_of(game, changes[game.id]),
            rows=[[row.night, dict(row.points)] for row in tally.planned.rows],
            seats=_seats_by_written_name(plan, tally.planned),
        )
        for game, tally in written
    )
    return [game.id for game in games]


def _lay(group: Group, tally: Tally, players: Mapping[str, Player], latest: datetime) -> Game:
    planned = tally.planned
    seated = [players[name] for name in planned.players]
    if game := planned.extends:
        with changing(game):
            for number in range(len(game.seats), len(seated)):
                game.seats.append(Seat(number=number, player=seated[number], side=number, start=0))
    else:
        game = lay_table(group, tally.rules, seated, planned.night)
        game.kind, game.stopped, game.draft = planned.kind.key, Status.FINISHED, {}
        game.started_at = _evening_of(group, planned.night)
        game.played_at = min(game.started_at, latest)
    stored.keep_rule_set(game, game.rules)
    game.seating, game.dealer = tally.seating, tally.dealer
    game.next_number = tally.hands[-1].number + 1
    settle(game, tally.running)
    return game


def _evening_of(group: Group, night: date) -> datetime:
    local = datetime.combine(night, EVENING, ZoneInfo(group.time_zone))
    return local.astimezone(UTC).replace(tzinfo=None)


def _seats_by_written_name(plan: Plan, planned: PlannedGame) -> dict[str, int]:
    return {
        name_key(written): planned.players.index(person.name)
        for written, person in plan.people.items()
        if person.name in planned.players
    }
