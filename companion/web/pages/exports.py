"""Taking scores out: for a spreadsheet, for another installation, or on paper."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from flask import Blueprint, Response, render_template, request, send_file

from companion.scorebook import groups, printing, sheets
from companion.scorebook.transfer.archive.writing import write_archive
from companion.scorebook.transfer.spreadsheets.csv_export import write_csv
from companion.store.models import Role
from companion.web.access import current_game, current_group, needs
from companion.web.own_table import own_game

bp = Blueprint("exports", __name__)


def _download(write: Callable[[IO[bytes]], None], title: str, day: date, suffix: str) -> Response:
    """Written to disk first: it takes little memory, and a slow phone holds no query open."""
    file = TemporaryFile()  # noqa: SIM115 (The response closes it.)
    write(file)
    size = file.tell()
    file.seek(0)
    words = re.findall(r"[^\W_]+", title.lower()) or ["scores"]
    response = send_file(
        file,
        mimetype="text/csv" if suffix == "csv" else "application/json",
        as_attachment=True,
        download_name=f"{'-'.join(words)}-{day}.{suffix}",
        conditional=False,
    )
    response.content_length = size
    response.headers["Cache-Control"] = "private, no-store"
    return response


def group_as_json() -> Response:
    group = current_group()
    return _download(partial(write_archive, group), group.name, groups.night_of(group), "json")


def _as_csv(game_id: int | None, title: str, day: date) -> Response:
    separator = ";" if "semicolons" in request.args else ","
    write = partial(write_csv, current_group(), game_id=game_id, separator=separator)
    return _download(write, title, day, "csv")


@bp.get("/export")
@needs(Role.PLAYER)
def show() -> str:
    latest = own_game()
    return render_template("exports/show.html", latest=latest and sheets.sheet_of(latest))


@bp.get("/export/group.json")
@needs(Role.PLAYER)
def whole_group() -> Response:
    return group_as_json()


@bp.get("/export/scores.csv")
@needs(Role.PLAYER)
def all_scores() -> Response:
    group = current_group()
    return _as_csv(None, group.name, groups.night_of(group))


@bp.get("/games/<int:game_id>/scores.csv")
@needs(Role.PLAYER)
def game_scores(game_id: int) -> Response:
    game = current_game(game_id)
    return _as_csv(game.id, sheets.sheet_of(game).title, game.night)


@bp.get("/games/<int:game_id>/print")
@needs(Role.WATCH)
def printable(game_id: int) -> str:
    game = current_game(game_id)
    part = printing.part_of(game, request.args.get("from", 1, type=int))
    return render_template("exports/print.html", game=game, sheet=sheets.sheet_of(game), part=part)
