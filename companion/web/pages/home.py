"""The way in."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.scorebook import groups
from companion.store.models import Role
from companion.web import access, own_table
from companion.web.access import public

bp = Blueprint("home", __name__)


@bp.get("/")
@public
def index() -> ResponseReturnValue:
    link = access.current_link()
    if link is None and groups.first_real_group():
        # A phone that lost its cookie must not think the scores are gone and start afresh.
        return render_template("home/rejoin.html")
    if link and (table := own_table.own_table()):
        own_table.stay_at(table)
        return redirect(url_for("sheet.show", game_id=table.id))
    if link and own_table.evening().going:
        return redirect(url_for("tables.choose"))
    if link and link.role is Role.WATCH:
        moved = access.to_address_with_group()
        return moved or render_template("home/waiting.html", group=link.group)
    return redirect(url_for("new_game.show"))


@bp.get("/join/<token>")
@public
def join(token: str) -> ResponseReturnValue:
    """Redirects at once, so that the token leaves the address bar."""
    link = groups.find_link(token)
    if link is None:
        abort(401, "That link is mistyped, or the host has replaced it.")
    access.admit(link)
    return redirect(url_for("home.index"))


@bp.post("/join")
@public
def join_by_paste() -> ResponseReturnValue:
    """For a phone that cannot scan, or an installed app, which keeps cookies of its own."""
    return join(request.form.get("link", "").strip().rstrip("/").rpartition("/")[2])
