"""The history."""

from flask import Blueprint, render_template

from companion.web.access import public

bp = Blueprint("history", __name__)


@bp.get("/history")
@public
def index() -> str:
    return render_template("base.html")
