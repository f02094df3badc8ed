"""The standings, for programs."""

from typing import Any

from flask import Blueprint, request

from companion.scorebook.history.people import people_of
from companion.scorebook.history.standings import TrackRecord, standings_of
from companion.store.models import Role
from companion.web.access import current_group, needs
from companion.web.forms.history import kind_in, order_in, period_in

bp = Blueprint("api_standings", __name__)


def _figures(line: TrackRecord) -> dict[str, Any]:
    return {
        "games": line.games,
        "wins": line.wins,
        "win_rate": round(line.win_rate, 3),
        "points": [
            {"game": kind, "meaning": meaning, "games": each.games, "total": each.points}
            for (kind, meaning), each in line.totals.items()
        ],
    }


@bp.get("/api/standings")
@needs(Role.WATCH)
def show() -> dict[str, Any]:
    group, period = current_group(), period_in(request.args)
    kind, order = kind_in(request.args), order_in(request.args)
    standings = standings_of(group, people_of(group), period, kind, order)
    return {
        "period": period.key,
        "game": kind,
        "games": standings.games,
        "players": [
            {
                "name": each.player.name,
                "place": place,
                **_figures(each),
                "rating": each.rating,
                "provisional": not each.latest.settled,
                "streak": max(each.latest.streak, 0),
                "longest_streak": each.latest.longest,
                "retired": each.player.retired,
            }
            for each, place in zip(standings.players, standings.places, strict=True)
        ],
        "partnerships": [
            {"names": [player.name for player in pair.players], **_figures(pair)}
            for pair in standings.partnerships
        ],
    }
