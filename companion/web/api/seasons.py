"""Seasons and their champions, for programs."""

from datetime import date
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook.history import seasons
from companion.scorebook.history.people import people_of
from companion.scorebook.history.periods import date_in
from companion.store.models import Role, Season
from companion.web.access import current_group, needs
from companion.web.api.body import json_body

bp = Blueprint("api_seasons", __name__, url_prefix="/api/seasons")

DETAILS = ("name", "from", "to")


def _title_json(title: seasons.Title) -> dict[str, Any]:
    season, names = title.season, [holder.name for holder in title.holders]
    return {
        "id": season.id,
        "name": season.name,
        "from": season.first.isoformat(),
        "to": season.last.isoformat(),
        "over": title.is_over,
        "leaders": names,
        "champions": names if title.is_over else [],
    }


def _season_json(season: Season) -> dict[str, Any]:
    group = current_group()
    return _title_json(seasons.title_of(group, people_of(group), season))


def _details(body: dict[str, Any]) -> tuple[object, date, date]:
    if not body.keys() >= set(DETAILS):
        raise Refusal("A season needs “name”, “from” and “to”.")
    return body["name"], date_in(body["from"]), date_in(body["to"])


@bp.get("")
@needs(Role.WATCH)
def index() -> dict[str, Any]:
    group = current_group()
    return {"seasons": list(map(_title_json, seasons.titles_of(group, people_of(group))))}


@bp.post("")
@needs(Role.PLAYER)
def add() -> ResponseReturnValue:
    body = json_body(*DETAILS, "key")
    season, is_new = seasons.add_season(current_group(), *_details(body), key=body.get("key"))
    return _season_json(season), 201 if is_new else 200


@bp.put("/<int:season_id>")
@needs(Role.PLAYER)
def change(season_id: int) -> dict[str, Any]:
    season = seasons.load_season(current_group(), season_id)
    seasons.change_season(current_group(), season, *_details(json_body(*DETAILS)))
    return _season_json(season)


@bp.delete("/<int:season_id>")
@needs(Role.PLAYER)
def remove(season_id: int) -> dict[str, Any]:
    seasons.remove_season(current_group(), seasons.load_season(current_group(), season_id))
    return index()
