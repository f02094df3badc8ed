"""Several tables at once: choosing one, and the scoreboard of them all."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.scorebook import games, sheets
from companion.store.models import Role
from companion.web import own_table
from companion.web.access import current_game, current_group, needs
from companion.web.pages.sheet import to_sheet
from companion.web.pulses import UNCHANGED, is_shown, pulse_for

bp = Blueprint("tables", __name__)


def _page(template: str) -> ResponseReturnValue:
    tables = own_table.evening().tables
    pulse = pulse_for([(table.id, table.version, table.stamp) for table in tables])
    if is_shown(pulse):
        return UNCHANGED
    loaded = (games.load_game(current_group(), table.id, deleted_too=True) for table in tables)
    own = own_table.own_table()
    return render_template(
        template, sheets=[sheets.sheet_of(game) for game in loaded], own=own, pulse=pulse
    )


@bp.get("/tables")
@needs(Role.WATCH)
def choose() -> ResponseReturnValue:
    return _page("tables/choose.html")


@bp.get("/tables/board")
@needs(Role.WATCH)
def board() -> ResponseReturnValue:
    return _page("tables/board.html")


@bp.post("/games/<int:game_id>/sit")
@needs(Role.WATCH)
def sit(game_id: int) -> ResponseReturnValue:
    """It changes only this phone's cookie."""
    game = current_game(game_id)
    own_table.move_to(game, by_choice=True)
    return to_sheet(game)
