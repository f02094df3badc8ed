"""What a finished game counts for. Every figure in the history is worked out from these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, select

from companion.rules.running.state import Status
from companion.rules.scoring.base import Meaning
from companion.scorebook.kinds import base_of
from companion.store.database import db
from companion.store.models import Game, KeptResult, Player, Seat

PLAIN_SHEET = "tally"

Position = tuple[date, datetime, int]
COUNTS = (~Game.deleted, Game.status == Status.FINISHED)
IN_ORDER = (KeptResult.night, KeptResult.played_at, KeptResult.game_id)


class Result(NamedTuple):
    """One player's part in one game. A tuple, because a rebuild makes tens of thousands."""

    night: date
    played_at: datetime
    game_id: int
    player_id: int  # After any merge.
    group_id: int
    kind: str
    meaning: str
    length: int  # The game's hands.
    side: int
    partner_id: int | None  # In a team of three or more, the lowest id of all its players.
    place: int
    points: int  # Without a latecomer's starting total.
    hands: int
    hands_won: int
    feats: int
    best: int | None
    comeback: int | None  # How far a winner once trailed.
    margin: int | None  # How far a winner finished ahead.
    # The player's RatingAndStreak after this game: over all games, and in this kind.
    overall: Sequence[Any] = ()
    in_kind: Sequence[Any] = ()

    @property
    def position(self) -> Position:
        return self.night, self.played_at, self.game_id

    @property
    def won(self) -> bool:
        return self.place == 1

    def with_ratings(self, overall: Sequence[Any] = (), in_kind: Sequence[Any] = ()) -> "Result":
        return Result._make((*self[:-2], overall, in_kind))


_KEPT = select(*(getattr(KeptResult, name) for name in Result._fields))
_MERGED = select(Player.id, Player.merged_into_id).filter_by(group_id=bindparam("group_id"))
_SEATS = (
    select(
        *(Game.id, Game.night, Game.played_at, Game.preset, Game.kind),
        *(Game.meaning, Game.hand_count, Seat.number, Seat.side, Seat.place, Seat.total),
        *(Seat.start, Seat.played, Seat.won, Seat.feats, Seat.best, Seat.behind),
        Seat.player_id,
    )
    .join_from(Game, Seat)
    .where(*COUNTS)
    .order_by(Game.id, Seat.number)
)


def kept_results(*conditions: ColumnElement[bool]) -> list[Result]:
    rows = db.session.connection().execute(_KEPT.where(*conditions))
    return sorted(map(Result._make, rows))


def fresh_results(group_id: int, games: ColumnElement[bool]) -> list[Result]:
    """The results of these games as they now stand, in the order of play."""
    return results_from(group_id, stored_seats(games), merges_in(group_id))


def merges_in(group_id: int) -> dict[int, int]:
    players = db.session.connection().execute(_MERGED, {"group_id": group_id})
    return {player_id: into for player_id, into in players if into}


def stored_seats(games: ColumnElement[bool]) -> Iterator[list[Any]]:
    """Of each game that counts."""
    rows = db.session.connection().execute(_SEATS.where(games)).all()
    return (list(seats) for _, seats in groupby(rows, attrgetter("id")))


def results_from(
    group_id: int, games: Iterable[Sequence[Any]], merges: Mapping[int, int]
) -> list[Result]:
    return sorted(result for seats in games for result in _results_of(group_id, seats, merges))


def by_game(results: Iterable[Result]) -> Iterator[list[Result]]:
    return (list(game) for _, game in groupby(results, attrgetter("game_id")))


def by_side(game: Iterable[Result]) -> list[list[Result]]:
    sides: dict[int, list[Result]] = {}
    for result in game:
        sides.setdefault(result.side, []).append(result)
    return list(sides.values())


def is_totals_only(preset: str, hand_count: int) -> bool:
    """A plain sheet with one line, such as a paper game, says nothing about hands."""
    return preset == PLAIN_SHEET and hand_count == 1


def sides_of(game: Any, seats: Sequence[Any]) -> list[int]:
    """By seat. Where a plain sheet gave partners a column each, their equal totals tell them."""
    stored = [seat.side for seat in seats]
    if game.preset != PLAIN_SHEET or len(set(stored)) < len(seats):
        return stored
    teams = base_of(game.kind).defaults.at_table(len(seats)).team_count
    return (teams and teams_by_total([seat.total for seat in seats], teams)) or stored


def teams_by_total(totals: Sequence[int], teams: int) -> list[int] | None:
    """Each player's team, if the totals allow it. Teams that are level sat alternately."""
    size, odd = divmod(len(totals), teams)
    if odd or any(totals.count(total) % size for total in totals):
        return None
    numbers: dict[tuple[int, int], int] = {}
    turns = (totals[:at].count(t) % (totals.count(t) // size) for at, t in enumerate(totals))
    return [numbers.setdefault(team, len(numbers)) for team in zip(totals, turns, strict=True)]


def contenders(seats: Sequence[Any]) -> dict[int, list[Any]]:
    """By side, the best first. A latecomer who neither played a hand nor won took no part."""
    sides = sides_of(seats[0], seats)
    found: dict[int, list[Any]] = {}
    for seat in sorted(seats, key=attrgetter("place")):
        if seat.played or seat.place == 1:
            found.setdefault(sides[seat.number], []).append(seat)
    return found


def _results_of(group_id: int, seats: Sequence[Any], merges: Mapping[int, int]) -> list[Result]:
    game, sides = seats[0], contenders(seats)
    if len(sides) < 2:
        return []  # With nobody to beat, nothing was won.
    first, second, *_ = sides.values()
    margin = Meaning(game.meaning).sign * (first[0].total - second[0].total)
    has_hands = not is_totals_only(game.preset, game.hand_count)
    facts = (group_id, game.kind, game.meaning, game.hand_count if has_hands else 0)
    results = {}
    for side, partners in sides.items():
        team = {merges.get(seat.player_id, seat.player_id): seat for seat in partners}
        # On a plain sheet each partner has a column of their own, but a team has one score.
        score = team[min(team)]
        won = score.place == 1
        for player_id in team:
            results[player_id] = Result(
                *(game.night, game.played_at, game.id, player_id),
                *facts,
                side=side,
                partner_id=min(team if len(team) > 2 else team.keys() - {player_id}, default=None),
                place=score.place,
                points=score.total - score.start,
                hands=score.played if has_hands else 0,
                hands_won=score.won if has_hands else 0,
                feats=score.feats,
                best=score.best if has_hands and score.best and score.best > 0 else None,
                comeback=score.behind if won and score.behind else None,
                # Some rules give the game to the lower total, and then there is no margin.
                margin=margin if won and margin >= 0 else None,
            )
    return list(results.values())
