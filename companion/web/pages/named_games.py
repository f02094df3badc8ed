"""A group's named games, and naming one that has been dealt."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.rules.scoring.presets import Preset
from companion.scorebook import named_games
from companion.scorebook.errors import NotFound
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.kinds import base_of, find_kind, kind_of, named_in, on_offer
from companion.store.models import Game, Role
from companion.web.access import current_game, current_group, needs
from companion.web.errors import status_of

bp = Blueprint("named_games", __name__)


@bp.app_template_filter()
def example_name(preset: Preset) -> str:
    name = "Hearts" if preset.key == PLAIN_SHEET else f"Grandma’s {base_of(preset.kind).short}"
    return f"Such as {name}"


@bp.get("/named-games")
@needs(Role.PLAYER)
def index(refusal: Refusal | None = None) -> str:
    group = current_group()
    return render_template(
        "named_games/index.html",
        offered=named_in(group),
        removed=named_in(group, removed=True),
        refusal=refusal,
    )


@bp.post("/named-games/<kind>")
@needs(Role.PLAYER)
def rename(kind: str) -> ResponseReturnValue:
    try:
        named_games.rename(current_group(), kind, request.form.get("name", ""))
    except NotFound:
        raise
    except Refusal as refusal:
        return index(refusal), status_of(refusal)
    flash("Renamed, in its past games too.")
    return redirect(url_for(".index"), 303)


@bp.post("/named-games/<kind>/<any(remove, restore):word>")
@needs(Role.PLAYER)
def offer(kind: str, word: str) -> ResponseReturnValue:
    named_games.set_removed(current_group(), kind, word == "remove")
    return redirect(url_for(".index"), 303)


def _game_page(game: Game, refusal: Refusal | None = None) -> str:
    kind = kind_of(game)
    alike = (each for each in on_offer(current_group()).values() if each.key == kind.key)
    others = [each for each in alike if each.kind != kind.kind]
    return render_template(
        "named_games/game.html", game=game, kind=kind, others=others, refusal=refusal
    )


@bp.get("/games/<int:game_id>/name")
@needs(Role.PLAYER)
def ask_name(game_id: int) -> str:
    return _game_page(current_game(game_id))


@bp.post("/games/<int:game_id>/name")
@needs(Role.PLAYER)
def name_game(game_id: int) -> ResponseReturnValue:
    game = current_game(game_id)
    try:
        if "kind" in request.form:
            named_games.count_as(game, find_kind(current_group(), request.form["kind"]))
        else:
            named_games.name_game(game, request.form.get("name", ""))
    except Refusal as refusal:
        return _game_page(game, refusal), status_of(refusal)
    flash(f"This game counts as {kind_of(game).title}.")
    return redirect(url_for("sheet.show", game_id=game.id), 303)
