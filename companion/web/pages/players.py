"""A page for each player, and merging and retiring them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook.history import people, seasons
from companion.scorebook.history.periods import ALL_TIME
from companion.scorebook.history.profiles import profile_of
from companion.scorebook.history.standings import standings_of
from companion.scorebook.players import load_player
from companion.store.models import Player, Role
from companion.web.access import current_group, needs
from companion.web.errors import status_of
from companion.web.forms import blame, options
from companion.web.forms.history import MergeForm, kind_in
from companion.web.pages.standings import ratings_chart

bp = Blueprint("players", __name__, url_prefix="/players")


def _to_player(player_id: int) -> ResponseReturnValue:
    return redirect(url_for("players.show", player_id=player_id), 303)


@bp.get("")
@needs(Role.WATCH)
def index() -> str:
    group = current_group()
    everyone = people.people_of(group)
    standings = {each.player.id: each for each in standings_of(group, everyone, ALL_TIME).players}
    return render_template("players/index.html", people=everyone, standings=standings)


@bp.get("/<int:player_id>")
@needs(Role.WATCH)
def show(player_id: int) -> ResponseReturnValue:
    group, kind = current_group(), kind_in(request.args)
    player, everyone = load_player(group, player_id), people.people_of(group)
    if player.merged_into_id:
        return _to_player(player.merged_into_id)
    profile = profile_of(group, everyone, player, kind)
    return render_template(
        "players/show.html",
        player=player,
        kind=kind,
        profile=profile,
        chart=profile and ratings_chart(group, [everyone[player.id]], ALL_TIME, kind),
        titles=[
            title
            for title in seasons.titles_of(group, everyone)
            if title.is_over and everyone[player.id] in title.holders
        ],
        merged=[each for each in everyone.values() if each.merged_into_id == player.id],
    )


def _merge_page(player: Player, form: MergeForm) -> str:
    everyone = people.people_of(current_group()).values()
    others = (each for each in everyone if each.id != player.id and not each.merged_into_id)
    form.into.choices = options({"": "Choose a player"} | {each.id: each.name for each in others})
    return render_template("players/merge.html", player=player, form=form)


@bp.get("/<int:player_id>/merge")
@needs(Role.HOST)
def show_merge(player_id: int) -> str:
    return _merge_page(load_player(current_group(), player_id), MergeForm())


@bp.post("/<int:player_id>/merge")
@needs(Role.HOST)
def merge(player_id: int) -> ResponseReturnValue:
    group, form = current_group(), MergeForm(request.form)
    player = load_player(group, player_id)
    try:
        if not (into_id := request.form.get("into", type=int)):
            raise Refusal(f"Choose who {player.name} is the same person as.")
        into = load_player(group, into_id)
        people.merge(group, player, into)
    except Refusal as refusal:
        blame(form, refusal, "into")
        return _merge_page(player, form), status_of(refusal)
    flash(f"{player.name}’s games now count for {into.name}. You can undo that below.")
    return _to_player(into.id)


@bp.post("/<int:player_id>/separate")
@needs(Role.HOST)
def separate(player_id: int) -> ResponseReturnValue:
    player = load_player(current_group(), player_id)
    people.separate(current_group(), player)
    flash(f"{player.name} is a separate player again.")
    return _to_player(player.id)


@bp.post("/<int:player_id>/<any(retire, 'bring-back'):word>")
@needs(Role.PLAYER)
def retire(player_id: int, word: str) -> ResponseReturnValue:
    player = load_player(current_group(), player_id)
    people.set_retired(current_group(), player, word == "retire")
    flash(f"{player.name} is {'retired' if player.retired else 'back on the roster'}.")
    return _to_player(player.id)
