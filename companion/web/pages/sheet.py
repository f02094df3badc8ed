"""The score sheet, and what can be done with a game as a whole."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.running.draft import Draft
from companion.scorebook import games, rematches, sheets
from companion.scorebook.pads.following import mark_of
from companion.scorebook.sheets import Sheet
from companion.store.models import Game, Role
from companion.web import own_table
from companion.web.access import can, current_game, current_group, needs
from companion.web.charts import Chart, line_chart
from companion.web.forms.hand import HandForm, knowledge_of

bp = Blueprint("sheet", __name__, url_prefix="/games/<int:game_id>")
bp.add_app_template_global(own_table.whereabouts)
bp.add_app_template_global(mark_of)

BOARD_NAME_LETTERS = 11


def to_sheet(game: Game) -> ResponseReturnValue:
    return redirect(url_for("sheet.show", game_id=game.id), 303)


def race_chart(sheet: Sheet) -> Chart | None:
    if sheet.game.hand_count < 2:
        return None
    target = None if sheet.preset.scoring.column_labels else sheet.rules.target
    return line_chart(sheets.race(sheet), "Start", f"Hand {sheet.game.next_number - 1}", target)


@bp.get("")
@needs(Role.WATCH)
def show(game_id: int) -> str:
    game = current_game(game_id)
    sheet = sheets.sheet_of(game)
    before = request.args.get("before", type=int)
    return render_template(
        "sheet/show.html",
        sheet=sheet,
        game=game,
        rows=sheets.page_of_rows(game, before),
        before=before,
        form=HandForm(Draft(sheet.state, game.draft), knowledge_of(game)),
        plays=can(Role.PLAYER),
        race=race_chart(sheet) if sheet.over else None,
    )


@bp.get("/board")
@needs(Role.WATCH)
def board(game_id: int) -> str:
    """The totals alone, for a tablet or a television."""
    game = current_game(game_id)
    sheet = sheets.sheet_of(game)
    name_of = partial(sheet.table.short_side_name, room=BOARD_NAME_LETTERS)
    sides = [replace(side, short_name=name_of(side.number)) for side in sheet.sides]
    rows = [row for row in sheets.page_of_rows(game) if not row.struck]
    return render_template(
        "sheet/board.html",
        sheet=replace(sheet, sides=sides),
        game=game,
        rows=rows,
        race=race_chart(sheet),
        plays=False,
        has_other_tables=len(own_table.evening().tables) > 1,
    )


@bp.get("/timer")
@needs(Role.WATCH)
def timer(game_id: int) -> ResponseReturnValue:
    game = current_game(game_id)
    sheet = sheets.sheet_of(game)
    seconds = sheet.preset.scoring.seconds_a_turn(sheet.rules)
    if seconds is None:
        flash("Turns are not timed in this game.")
        return to_sheet(game)
    return render_template("sheet/timer.html", sheet=sheet, game=game, seconds=seconds)


@bp.post("/<any(finish, abandon, 'play-on'):word>")
@needs(Role.PLAYER)
def say(game_id: int, word: str) -> ResponseReturnValue:
    game = current_game(game_id)
    games.TABLES_WORD[word](game)
    return to_sheet(game)


@bp.post("/again")
@needs(Role.PLAYER)
def play_again(game_id: int) -> ResponseReturnValue:
    step_up = "step_up" in request.form
    rematch = rematches.play_again(current_game(game_id), step_up=step_up)
    own_table.move_to(rematch)
    if step_up:
        return redirect(url_for("rulebook.card", table=rematch.id), 303)
    return to_sheet(rematch)


@bp.post("/delete")
@needs(Role.HOST)
def delete(game_id: int) -> ResponseReturnValue:
    games.set_deleted(current_game(game_id), True)
    return redirect(url_for("group.deleted"), 303)


@bp.post("/undelete")
@needs(Role.HOST)
def undelete(game_id: int) -> ResponseReturnValue:
    game = games.load_game(current_group(), game_id, deleted_too=True)
    games.set_deleted(game, False)
    return to_sheet(game)
