"""The rulebook."""

from flask import Blueprint, render_template

from companion.web.access import public

bp = Blueprint("rulebook", __name__)


@bp.get("/rules")
@public
def index() -> str:
    return render_template("base.html")


@bp.get("/rules/card")
@public
def card() -> str:
    return render_template("base.html")
