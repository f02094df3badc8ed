"""The group: its invitation, its roster, and which player this phone is."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook import games, groups, players
from companion.scorebook.sheets import sheet_of
from companion.store.models import Player, Role
from companion.web import access, own_table
from companion.web.access import current_group, needs
from companion.web.addresses import join_address, qr_code
from companion.web.forms import blame
from companion.web.forms.people import GroupForm, RenameForm

bp = Blueprint("group", __name__, url_prefix="/group")


def _page(form: GroupForm) -> str:
    group = current_group()
    return render_template(
        "group/show.html",
        group=group,
        form=form,
        roster=players.roster(group),
    )


@bp.get("")
@needs(Role.WATCH)
def show() -> str:
    return _page(GroupForm(obj=current_group()))


@bp.post("")
@needs(Role.HOST)
def edit() -> ResponseReturnValue:
    form = GroupForm(request.form)
    try:
        groups.edit_group(current_group(), form.name.data, (form.time_zone.data or "").strip())
    except Refusal as refusal:
        blame(form, refusal)
        return _page(form), 422
    flash("Saved.")
    return redirect(url_for("group.show"), 303)


@bp.get("/invite")
@needs(Role.WATCH)
def invite() -> str:
    """A phone can pass on its own role or a lower one, never a higher."""
    roles = [role for role in (Role.PLAYER, Role.WATCH, Role.HOST) if access.can(role)]
    role = next((role for role in roles if role == request.args.get("role")), roles[0])
    if role is Role.HOST:
        access.hold_spare_token()
    address = join_address(groups.link_for(current_group(), role))
    return render_template(
        "group/invite.html", roles=roles, role=role, address=address, qr=qr_code(address)
    )


@bp.post("/links/<any(host, player, watch):role>")
@needs(Role.HOST)
def replace_link(role: str) -> ResponseReturnValue:
    link = groups.replace_link(current_group(), Role(role), access.spare_token())
    access.admit(link)  # The host's own phone stays in when the host link changes.
    new = {
        Role.WATCH: "The watch link is new. Phones that joined by the old one must scan this.",
        Role.PLAYER: "The player and watch links are new. Their phones must scan again.",
        Role.HOST: "All three links are new. Every other phone must scan again.",
    }
    flash(new[link.role])
    return redirect(url_for("group.invite", role=role), 303)


@bp.post("/me")
@needs(Role.PLAYER)
def claim() -> ResponseReturnValue:
    player_id = request.form.get("player", type=int)
    access.claim_player(players.load_player(current_group(), player_id) if player_id else None)
    own_table.go_with_player()
    return redirect(url_for("home.index"), 303)


def _back_from_renaming() -> str:
    """To the game that it was asked from, if any."""
    game_id = request.args.get("table", type=int)
    return url_for("sheet.show", game_id=game_id) if game_id else url_for("group.show")


def _rename_page(player: Player, form: RenameForm) -> str:
    return render_template(
        "group/rename.html", player=player, form=form, way_back=_back_from_renaming()
    )


@bp.get("/players/<int:player_id>")
@needs(Role.PLAYER)
def show_rename(player_id: int) -> str:
    player = players.load_player(current_group(), player_id)
    return _rename_page(player, RenameForm(obj=player))


@bp.post("/players/<int:player_id>")
@needs(Role.PLAYER)
def rename(player_id: int) -> ResponseReturnValue:
    player, form = players.load_player(current_group(), player_id), RenameForm(request.form)
    try:
        players.rename(current_group(), player, form.name.data or "")
    except Refusal as refusal:
        blame(form, refusal)
        return _rename_page(player, form), 422
    return redirect(_back_from_renaming(), 303)


@bp.get("/deleted")
@needs(Role.HOST)
def deleted() -> str:
    gone = [sheet_of(game) for game in games.deleted_games(current_group())]
    return render_template("group/deleted.html", sheets=gone)
