"""Giving a game a stake, changing it, and taking it away."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook import sheets, stakes
from companion.scorebook.history.payments import pays_own_total
from companion.store.models import Game, Role
from companion.web.access import current_game, needs
from companion.web.errors import status_of
from companion.web.forms import blame
from companion.web.forms.stakes import StakeForm
from companion.web.pages.sheet import to_sheet

bp = Blueprint("stakes", __name__, url_prefix="/games/<int:game_id>/stake")
bp.add_app_template_filter(stakes.stake_in_words)


def _page(game: Game, form: StakeForm) -> str:
    sheet, own_total = sheets.sheet_of(game), pays_own_total(game)
    return render_template(
        "stakes/show.html", game=game, sheet=sheet, form=form, own_total=own_total
    )


@bp.get("")
@needs(Role.PLAYER)
def show(game_id: int) -> str:
    game = current_game(game_id)
    return _page(game, StakeForm(data=game.stake))


@bp.post("")
@needs(Role.PLAYER)
def change(game_id: int) -> ResponseReturnValue:
    game, form = current_game(game_id), StakeForm(request.form)
    try:
        stakes.set_stake(game, form.stake())
    except Refusal as refusal:
        blame(form, refusal, "amount")
        return _page(game, form), status_of(refusal)
    stake = game.stake and stakes.stake_in_words(game.stake)
    flash(f"The stake is {stake}." if stake else "This game has no stake.")
    return to_sheet(game)
