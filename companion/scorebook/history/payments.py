"""Who pays whom for a game or a night. Nothing is stored, so corrections carry through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, select

from companion.rules.scoring.base import Meaning
from companion.scorebook.history.netting import Payment, fewest_payments
from companion.scorebook.history.people import People, people_of
from companion.scorebook.history.results import COUNTS, contenders, stored_seats
from companion.scorebook.kinds import base_of
from companion.store.database import db
from companion.store.models import Game, Group, Json

_HAS_STAKE = cast(Game.stake, Text) != "{}"  # PostgreSQL cannot compare JSON.


@dataclass(frozen=True)
class Reckoning:
    games: int  # Those finished that had a stake.
    payments: Sequence[Payment]

    @property
    def lines(self) -> list[str]:
        return list(map(str, self.payments)) or ["Everyone is square"]


def pays_own_total(game: Any) -> bool:
    """A minus total at Rummikub is already what was lost, on its own sheet or on a plain one."""
    return base_of(game.kind).key == "rummikub"


def reckoning_of_game(game: Game) -> Reckoning:
    if not game.stake:
        return Reckoning(0, [])
    return _reckoning(Game.id == game.id, people_of(game.group))


def reckoning_of_night(group: Group, people: People, night: date) -> Reckoning:
    return _reckoning((Game.group_id == group.id) & (Game.night == night), people)


def _reckoning(games: ColumnElement[bool], people: People) -> Reckoning:
    games &= _HAS_STAKE
    found = db.session.connection().execute(select(Game.id, Game.stake).where(games, *COUNTS))
    stakes = {game.id: game.stake for game in found}
    if not stakes:
        return Reckoning(0, [])
    names = {id_: people[each.merged_into_id or id_].name for id_, each in people.items()}
    balances = [
        _winnings(seats, stakes[seats[0].id], names)
        for seats in stored_seats(games)
        if seats[0].id in stakes  # Another phone may have finished a game since the first query.
    ]
    return Reckoning(len(balances), fewest_payments(balances))


def _winnings(seats: Sequence[Any], stake: Json, names: Mapping[int, str]) -> dict[str, int]:
    """In cents. A debt is rounded once and then only shared out, so no cent is lost or made."""
    sides = list(contenders(seats).values())
    winners = [seat for side in sides for seat in side if seat.place == 1]
    cents: dict[int, int] = {}
    for side in sides:
        if side[0].place > 1:
            times = _points_lost(side[0], winners[0]) if stake["per"] == "point" else 1
            debt = (100 * times * Decimal(stake["amount"])).to_integral_value(ROUND_HALF_UP)
            cents |= {number: -share for number, share in _shares(int(debt), side).items()}
    cents |= _shares(-sum(cents.values()), winners)
    return {names[seats[number].player_id]: won for number, won in cents.items()}


def _points_lost(loser: Any, winner: Any) -> int:
    """None by a loser with the better total, such as one who left early."""
    if pays_own_total(loser):
        return max(0, -int(loser.total))
    return max(0, Meaning(loser.meaning).sign * int(winner.total - loser.total))


def _shares(cents: int, seats: Sequence[Any]) -> dict[int, int]:
    """By seat. The odd cents go to the first seats."""
    numbers = sorted(seat.number for seat in seats)
    each, odd = divmod(cents, len(numbers))
    return {number: each + (at < odd) for at, number in enumerate(numbers)}
