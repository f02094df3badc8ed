"""Entering a hand. The pad's script and a plain form post the same inputs here."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.rules.running.draft import Draft
from companion.rules.running.state import Status
from companion.rules.words import signed
from companion.scorebook.endings import ending
from companion.scorebook.errors import Doubtful
from companion.scorebook.hands import load_hand
from companion.scorebook.pads import drafts
from companion.scorebook.pads.following import last_change, mark_of
from companion.scorebook.pads.previews import preview
from companion.scorebook.pads.receipts import fates_of
from companion.scorebook.pads.saves import Clash, Decision, Moved, Save, Saved
from companion.scorebook.pads.saving import save_hand
from companion.scorebook.sheets import sheet_of
from companion.scorebook.states import state_for, state_of
from companion.store.models import Game, Hand, Role
from companion.web import own_table
from companion.web.access import current_game, needs
from companion.web.errors import status_of, wants_json
from companion.web.forms.hand import HandForm, knowledge_of, posted_save
from companion.web.pages.sheet import to_sheet
from companion.web.templating import new_key

bp = Blueprint("pad", __name__, url_prefix="/games/<int:game_id>")


def _page(game: Game, form: HandForm) -> str:
    return render_template("pad/show.html", sheet=sheet_of(game), game=game, form=form)


def _refused(draft: Draft, refusal: Refusal) -> Response:
    doubt = isinstance(refusal, Doubtful)
    return jsonify(error=str(refusal), box=draft.blamed_by(refusal), doubt=doubt)


@bp.get("/hands/new")
@needs(Role.PLAYER)
def show(game_id: int) -> ResponseReturnValue:
    game = current_game(game_id)
    if game.status is not Status.PLAYING:
        return to_sheet(game)
    draft = Draft(state_of(game), game.draft | request.args.to_dict())
    return _page(game, HandForm(draft, {"key": new_key(), **knowledge_of(game)}))


@bp.post("/hands")
@needs(Role.PLAYER)
def save(game_id: int) -> ResponseReturnValue:
    return answer_save(current_game(game_id), None, _page)


def answer_save(
    game: Game, fixing: Hand | None, page: Callable[[Game, HandForm], str]
) -> ResponseReturnValue:
    """`page` shows a refusal to a browser without the script."""
    save = posted_save(fixing.number if fixing else None)

    def form() -> HandForm:
        return HandForm.posted(state_for(game, fixing) if fixing else state_of(game))

    try:
        answer = save_hand(game, save)
    except Refusal as refusal:
        refused = form()
        refused.refuse(refusal)
        shown = _refused(refused.draft, refusal) if wants_json() else page(game, refused)
        return shown, status_of(refusal)
    if isinstance(answer, Saved):
        if not fixing:
            own_table.move_to(game)
        return _saved(game, save, answer)
    if isinstance(answer, Moved):
        to, texts = answer.game, answer.draft.texts
        if wants_json():
            return jsonify(key=save.key, moved=mark_of(to), values=texts)
        query: dict[str, Any] = {"game_id": to.id, **texts}
        return redirect(url_for("pad.show", **query), 303)
    context = {"sheet": sheet_of(game), "game": game, "form": form(), "save": save}
    context["seen_until"] = last_change(game).isoformat()
    context["clash" if isinstance(answer, Clash) else "adrift"] = answer
    if wants_json():
        question = render_template("pad/_question.html", **context)
        return jsonify(error="The table must say what this hand is.", question=question), 409
    return render_template("pad/question.html", **context), 409


def _saved(game: Game, save: Save, saved: Saved) -> ResponseReturnValue:
    number, told = saved.hand and saved.hand.number, ""
    if saved.was_there:
        told = f"Hand {number} had just been saved with the same scores. It counts once."
    elif save.fixes and save.choice is not Decision.THEIRS:
        told = f"Hand {number} is fixed. To undo that, tap one of its scores."
    if wants_json():
        return jsonify(key=save.key, number=number, told=told)
    if told:
        flash(told)
    return to_sheet(game)


@bp.post("/preview")
@bp.post("/hands/<int:number>/preview")
@needs(Role.PLAYER)
def dry_run(game_id: int, number: int | None = None) -> ResponseReturnValue:
    game = current_game(game_id)
    hand = None if number is None else load_hand(game, number)
    draft = Draft(state_for(game, hand) if hand else state_of(game), request.form)
    try:
        seen = preview(game, draft, hand)
    except Refusal as refusal:
        return _refused(draft, refusal)
    award = seen.award
    draws = seen.spreads and draft.way.draws
    return jsonify(
        totals={side: signed(total) for side, total in seen.totals.items()},
        working=seen.working,
        doubt=" ".join(award.doubts) if award else "",
        ending=ending(game, seen.winners),
        drawing=render_template("pad/_drawing.html", seen=seen, draft=draft) if draws else "",
    )


@bp.post("/draft")
@needs(Role.PLAYER)
def share(game_id: int) -> ResponseReturnValue:
    """Put the boxes that one phone has filled on every pad."""
    game = current_game(game_id)
    try:
        drafts.share(game, request.form.get("number", 0, type=int), request.form.to_dict())
    except Refusal as refusal:
        if wants_json():
            return _refused(Draft(state_of(game), request.form), refusal), status_of(refusal)
        flash(str(refusal), "error")
    return jsonify(version=game.version) if wants_json() else to_sheet(game)


@bp.post("/receipts")
@needs(Role.PLAYER)
def receipts(game_id: int) -> ResponseReturnValue:
    """What has become of the hands that a phone entered lately, in this game or the group's others.

    Each input is a hand's key, with its game's id as the value.
    """
    sent = [(id_, key) for key in request.form if (id_ := request.form.get(key, type=int))]
    return jsonify(fates=fates_of(current_game(game_id), sent))
