"""The switch for large type, which each phone keeps for itself."""

from flask import Blueprint, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.store.models import Role
from companion.web.access import needs

bp = Blueprint("large_type", __name__)


@bp.post("/large-type")
@needs(Role.WATCH)
def switch() -> ResponseReturnValue:
    session["large_type"] = request.form.get("large") == "y"
    if game_id := request.form.get("game", type=int):
        return redirect(url_for("sheet.show", game_id=abs(game_id)), 303)
    return redirect(url_for("group.show"), 303)
