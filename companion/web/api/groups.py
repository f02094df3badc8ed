"""Creating a group."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.scorebook.groups import create_group
from companion.web.access import public
from companion.web.api.body import json_body

bp = Blueprint("api_groups", __name__, url_prefix="/api")


@bp.post("/groups")
@public
def create() -> ResponseReturnValue:
    group = create_group(json_body("name").get("name", ""))
    return {"tokens": {link.role: link.token for link in group.links}}, 201
