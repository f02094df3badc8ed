"""Entering a hand. The pad's script and a plain form post the same inputs here."""

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.rules.words import signed
from companion.scorebook import corrections, drafts, hands
from companion.scorebook.errors import Conflict, Doubtful, NumberTaken
from companion.scorebook.hands import Deal
from companion.scorebook.sheets import row_of, sheet_of
from companion.store.models import Game, Hand, Role, Status
from companion.web.access import current_game, needs, signature
from companion.web.errors import status_of, wants_json
from companion.web.forms import blame
from companion.web.forms.hand import HandForm
from companion.web.pages.sheet import to_sheet
from companion.web.preview import preview
from companion.web.templating import new_key

bp = Blueprint("pad", __name__, url_prefix="/games/<int:game_id>")

LONGEST_BOX = 400
MOST_COMPARED = 50


def show_refusal(form: HandForm, refusal: Refusal) -> None:
    """A doubt is asked once: the same form sent again is confirmed."""
    blame(form, refusal, form.name_blamed_by(refusal))
    form["confirmed"].data = "y" if isinstance(refusal, Doubtful) else ""


def _page(form: HandForm) -> str:
    game = form.deal.game
    return render_template("pad/show.html", sheet=sheet_of(game), game=game, form=form)


@bp.get("/hands/new")
@needs(Role.PLAYER)
def show(game_id: int) -> ResponseReturnValue:
    game = current_game(game_id)
    if game.status is not Status.PLAYING:
        return to_sheet(game)
    fresh = {"key": new_key(), "number": str(game.next_number)}
    return _page(HandForm(Deal.of(game), game.draft | request.args.to_dict() | fresh))


@bp.post("/hands")
@needs(Role.PLAYER)
def save(game_id: int) -> ResponseReturnValue:
    game = current_game(game_id)
    form = HandForm(Deal.of(game), request.form)
    try:
        if twin := _twin(game, form):
            return _both_versions(game, form, twin)
        number = _save(game, form)
    except Refusal as refusal:
        return _not_saved(game, form, refusal)
    return jsonify(key=form["key"].data, number=number) if wants_json() else to_sheet(game)


def _twin(game: Game, form: HandForm) -> Hand | None:
    """A phone whose queue has moved past other phones' hands may hold one of those too.

    It sends `since`, the number at which it first fell out of step.
    """
    since = request.form.get("since", type=int)
    if since is None or form["choice"].data:
        return None
    numbers = range(max(since, 1, game.next_number - MOST_COMPARED), game.next_number)
    saved = [hands.load_hand(game, number) for number in numbers]
    if any(hand.key == form["key"].data for hand in saved):
        return None
    return next((hand for hand in saved if _agrees(form, hand)), None)


def _save(game: Game, form: HandForm) -> int:
    """Record the hand, or do as was chosen when two phones saved it. Gives its number."""
    number, choice, by = form["number"].data, form["choice"].data, signature()
    ask = not form["confirmed"].data
    if choice == "theirs" and number:
        return min(number, game.next_number - 1)
    if choice == "mine" and number:
        theirs = hands.load_hand(game, number)
        if not _agrees(form, theirs):
            revision = form["revision"].data
            corrections.fix_hand(game, number, form.hand(), by=by, revision=revision)
        return theirs.number
    try:
        wanted = None if choice == "both" else number
        key = form["key"].data or None
        hand, _ = hands.add_hand(game, form.hand(), by=by, key=key, number=wanted, ask_if_odd=ask)
    except NumberTaken:
        hand = hands.load_hand(game, number)
        if not _agrees(form, hand):  # If two phones saved the same thing, both are content.
            raise
    return hand.number


def _agrees(form: HandForm, theirs: Hand) -> bool:
    return not theirs.struck and form.deal.entry(form.hand()) == theirs.entry


def _not_saved(game: Game, form: HandForm, refusal: Refusal) -> ResponseReturnValue:
    number, status = form["number"].data, status_of(refusal)
    if isinstance(refusal, Conflict) and number and 0 < number < game.next_number:
        try:
            return _both_versions(game, form, hands.load_hand(game, number))
        except Refusal as own_fault:
            refusal, status = own_fault, 422
    if wants_json():
        blamed, doubt = form.name_blamed_by(refusal), isinstance(refusal, Doubtful)
        return jsonify(error=str(refusal), box=blamed, doubt=doubt), status
    show_refusal(form, refusal)
    return _page(form), status


def _both_versions(game: Game, form: HandForm, theirs: Hand) -> ResponseReturnValue:
    context = {
        "sheet": sheet_of(game),
        "game": game,
        "form": form,
        "hand": theirs,
        "theirs": row_of(theirs),
        "is_same": _agrees(form, theirs),
        "mine": form.deal.award(form.deal.entry(form.hand())),
    }
    if wants_json():
        error = f"Hand {theirs.number} was also saved from another phone."
        return jsonify(error=error, choose=render_template("pad/_choose.html", **context)), 409
    return render_template("pad/choose.html", **context), 409


@bp.post("/preview")
@bp.post("/hands/<int:number>/preview")
@needs(Role.PLAYER)
def dry_run(game_id: int, number: int | None = None) -> ResponseReturnValue:
    game = current_game(game_id)
    hand = None if number is None else hands.load_hand(game, number)
    form = HandForm(Deal.of(game, hand), request.form)
    try:
        seen = preview(form, hand)
    except Refusal as refusal:
        return jsonify(totals={}, error=str(refusal), box=form.name_blamed_by(refusal))
    award = seen.award
    draws = award and form.way.draws
    return jsonify(
        totals={side: signed(total) for side, total in seen.totals.items()},
        working=award.working if award else {},
        doubt=" ".join(award.doubts) if award else "",
        ending=f"This ends the game: {sheet_of(game).result(seen.winners)}."
        if seen.winners
        else "",
        drawing=render_template("pad/_drawing.html", award=award, form=form) if draws else "",
    )


@bp.post("/draft")
@needs(Role.PLAYER)
def share(game_id: int) -> ResponseReturnValue:
    """Put the boxes that one phone has filled on every pad."""
    game = current_game(game_id)
    names = HandForm(Deal.of(game), {}).shared_names
    boxes = {name: request.form[name].strip() for name in names if name in request.form}
    if any(len(text) > LONGEST_BOX or not text.isprintable() for text in boxes.values()):
        raise Refusal(f"A box holds one line of {LONGEST_BOX} letters at most.")
    merged = HandForm(Deal.of(game), game.draft | boxes)
    # Whoever sits out has no count, even one that was already sent.
    boxes |= {box.name: "" for box in merged.boxes if merged.text(f"sat-{box.seat}")}
    fault = _fault_in(game, game.draft | boxes)
    # A fault that was already there, or that only a change of opener makes, waits for Save.
    setting = {name: text for name, text in boxes.items() if name in ("opener", "way")}
    if fault and fault != _fault_in(game, game.draft | setting):
        return jsonify(error=fault[0], box=fault[1]), 422
    drafts.write_draft(game, request.form.get("number", 0, type=int), boxes)
    return jsonify(version=game.version)


def _fault_in(game: Game, draft: dict[str, str]) -> tuple[str, str | None] | None:
    """What is impossible in one player's box, and which box that is."""
    form = HandForm(Deal.of(game), draft)
    try:
        preview(form)
    except Refusal as refusal:
        if refusal.seat is not None:
            return str(refusal), form.name_blamed_by(refusal)
    return None
