"""What a night comes to."""

from typing import Any

from flask import Blueprint

from companion.scorebook.history.payments import reckoning_of_night
from companion.scorebook.history.people import people_of
from companion.scorebook.history.periods import date_in
from companion.store.models import Role
from companion.web.access import current_group, needs
from companion.web.api.games import payments_json

bp = Blueprint("api_nights", __name__)


@bp.get("/api/nights/<night>")
@needs(Role.WATCH)
def show(night: str) -> dict[str, Any]:
    group = current_group()
    return {"payments": payments_json(reckoning_of_night(group, people_of(group), date_in(night)))}
