"""The seasons and their champions, and naming, changing and removing one."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook.history import seasons
from companion.scorebook.history.people import people_of
from companion.store.models import Role, Season
from companion.web.access import current_group, needs
from companion.web.errors import status_of
from companion.web.forms import blame
from companion.web.forms.history import SeasonForm

bp = Blueprint("seasons", __name__, url_prefix="/seasons")


def _to_seasons() -> ResponseReturnValue:
    return redirect(url_for("seasons.index"), 303)


def _index_page(form: SeasonForm) -> str:
    titles = seasons.titles_of(current_group(), people_of(current_group()))
    return render_template("seasons/index.html", titles=titles, form=form)


@bp.get("")
@needs(Role.WATCH)
def index() -> str:
    return _index_page(SeasonForm(data=seasons.next_season(current_group())))


@bp.post("")
@needs(Role.PLAYER)
def add() -> ResponseReturnValue:
    form = SeasonForm(request.form)
    try:
        seasons.add_season(current_group(), *form.details(), key=request.form.get("key"))
    except Refusal as refusal:
        blame(form, refusal)
        return _index_page(form), status_of(refusal)
    return _to_seasons()


def _change_page(season: Season, form: SeasonForm) -> str:
    return render_template("seasons/change.html", season=season, form=form)


@bp.get("/<int:season_id>")
@needs(Role.PLAYER)
def show_change(season_id: int) -> str:
    season = seasons.load_season(current_group(), season_id)
    return _change_page(season, SeasonForm(obj=season))


@bp.post("/<int:season_id>")
@needs(Role.PLAYER)
def change(season_id: int) -> ResponseReturnValue:
    season, form = seasons.load_season(current_group(), season_id), SeasonForm(request.form)
    try:
        seasons.change_season(current_group(), season, *form.details())
    except Refusal as refusal:
        blame(form, refusal)
        return _change_page(season, form), status_of(refusal)
    return _to_seasons()


@bp.post("/<int:season_id>/remove")
@needs(Role.PLAYER)
def remove(season_id: int) -> ResponseReturnValue:
    season = seasons.load_season(current_group(), season_id)
    seasons.remove_season(current_group(), season)
    flash(f"{season.name} ({seasons.period_of(season).title}) is removed. Its games are kept.")
    return _to_seasons()
