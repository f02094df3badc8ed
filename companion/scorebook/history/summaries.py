"""Games in a line or two, for lists."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import bindparam, select

from companion.rules.running.state import Status
from companion.rules.words import listed, signed
from companion.scorebook.history.people import People
from companion.scorebook.history.results import is_totals_only, sides_of
from companion.scorebook.kinds import kind_of
from companion.store.database import db
from companion.store.models import Game, Group, Seat

MOST_STILL_GOING = 4

_SEATS = (
    select(
        *(Game.id, Game.preset, Game.kind, Game.night, Game.status, Game.hand_count),
        *(Game.group_id, Game.seating, Game.note),
        *(Seat.number, Seat.side, Seat.player_id, Seat.total, Seat.place),
    )
    .join_from(Game, Seat)
    .where(Game.id.in_(bindparam("games", expanding=True)))
    .order_by(Game.id, Seat.number)
)
_STILL_GOING = (
    select(Game.id)
    .where(Game.group_id == bindparam("group_id"), Game.status == Status.PLAYING)
    .where(~Game.deleted, Game.hand_count > 0)
    .order_by(Game.id.desc())
    .limit(MOST_STILL_GOING)
)


@dataclass(frozen=True)
class Finisher:
    side: int
    name: str
    total: int
    place: int
    has_left: bool

    def __str__(self) -> str:
        return f"{self.name} {signed(self.total)}{' (left)' if self.has_left else ''}"


@dataclass(frozen=True)
class GameSummary:
    id: int
    title: str
    night: date
    status: Status
    hands: int | None  # None where only the final totals are known.
    sides: Sequence[Finisher]  # The best first.
    note: str

    @property
    def outcome(self) -> str:
        """Ann won; Ann and Bo shared the win."""
        if self.status is not Status.FINISHED:
            return "Still going" if self.status is Status.PLAYING else "Abandoned"
        if len(self.sides) == 1:
            return f"{self.sides[0].name} played alone"
        winners = [side.name for side in self.sides if side.place == 1]
        return f"{listed(winners)} {'won' if len(winners) == 1 else 'shared the win'}"

    @property
    def totals(self) -> str:
        return ", ".join(map(str, self.sides))

    def name_of(self, side: int) -> str:
        return next(each.name for each in self.sides if each.side == side)


def summaries_of(game_ids: Collection[int], people: People) -> dict[int, GameSummary]:
    """In the order given. The ids must have been found through the group."""
    if not game_ids:
        return {}
    rows = db.session.connection().execute(_SEATS, {"games": list(game_ids)})
    found = {id_: _summary(list(seats), people) for id_, seats in groupby(rows, attrgetter("id"))}
    return {game_id: found[game_id] for game_id in game_ids}


def _summary(seats: Sequence[Any], people: People) -> GameSummary:
    by_side: dict[int, list[Any]] = {}
    for side, seat in zip(sides_of(seats[0], seats), seats, strict=True):
        by_side.setdefault(side, []).append(seat)
    game, finishers = seats[0], []
    for side, partners in by_side.items():
        players = (people[seat.player_id] for seat in partners)
        name = " & ".join(people[each.merged_into_id or each.id].name for each in players)
        seat = partners[0]
        finishers.append(
            Finisher(side, name, seat.total, seat.place, seat.number not in game.seating)
        )
    finishers.sort(key=attrgetter("place"))
    hands = None if is_totals_only(game.preset, game.hand_count) else game.hand_count
    return GameSummary(
        game.id, kind_of(game).title, game.night, game.status, hands, finishers, game.note
    )


def still_going(group: Group, people: People) -> list[GameSummary]:
    """The latest games that have hands but no end yet, and so are in no standings."""
    game_ids = db.session.connection().scalars(_STILL_GOING, {"group_id": group.id}).all()
    return list(summaries_of(game_ids, people).values())
