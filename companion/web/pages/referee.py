"""The referee."""

from flask import Blueprint, render_template

from companion.web.access import public

bp = Blueprint("referee", __name__)


@bp.get("/referee")
@public
def index() -> str:
    return render_template("base.html")
