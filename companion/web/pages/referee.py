"""The referee: one page for every ruling, and the choice of whose rules it goes by."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.games import find_question, is_a_ruling, questions_for
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.rulings.inputs import NONE
from companion.rules.rulings.question import Question
from companion.rules.running.state import Status
from companion.scorebook.kinds import on_offer, played_as
from companion.scorebook.states import state_of
from companion.web.access import current_link, public
from companion.web.forms import blame
from companion.web.forms.referee_rules import RefereeRulesForm
from companion.web.forms.ruling import RulingForm
from companion.web.keypad import pack_for_keypad
from companion.web.own_table import own_game
from companion.web.table_in_view import TableInView, table_in_view, table_named
from companion.web.table_rulebook import TableRulebook

bp = Blueprint("referee", __name__, url_prefix="/referee")


@bp.get("")
@public
def index() -> ResponseReturnValue:
    table = _table()
    if table is None or not (questions := questions_for(table.rules)):
        return choose_game()
    return _page(questions[0], table)


@bp.get("/<key>")
@public
def ruling(key: str) -> ResponseReturnValue:
    if not is_a_ruling(key):
        abort(404)
    table = _table()
    if table is None:
        return choose_game()
    question = next((each for each in questions_for(table.rules) if each.key == key), None)
    return _page(question, table) if question else redirect(_address(table, {}))


@bp.get("/<key>/verdict")
@public
def verdict(key: str) -> str:
    """The verdict alone, for the page's script."""
    table = _table() or abort(404)
    form = _form(find_question(key, table.rules), table)
    return render_template("referee/_verdict.html", **_verdict(form, table, "done" in request.args))


@bp.get("/games")
@public
def choose_game() -> str:
    link, table = current_link(), table_in_view()
    latest = own_game()
    offered = on_offer(link.group if link else None)
    presets = {key: preset for key, preset in offered.items() if questions_for(preset.defaults)}
    playing = latest and latest.status is Status.PLAYING and latest.preset in presets
    return render_template(
        "referee/games.html",
        presets=presets,
        playing=latest if playing else None,
        playing_as=played_as(latest) if latest else None,
        table=table,
        table_query=table.query if table else {},
    )


@bp.get("/rules")
@public
def choose_rules() -> ResponseReturnValue:
    usual = table_named()
    if usual is None or usual.game:
        return choose_game()
    table = table_in_view() or usual
    form = RefereeRulesForm(table.rules, request.args if "seats" in request.args else None)
    asked = _question_in_hand(table.rules)
    if "seats" in request.args:
        try:
            chosen = form.applied_to(usual)
            chosen = chosen.in_round(min(table.round or 0, chosen.rules.round_count))
            return redirect(_address(chosen, asked))
        except Refusal as refusal:
            blame(form, refusal)
    page = render_template(
        "referee/rules.html",
        form=form,
        preset=table.preset,
        asked=asked,
        way_back=_address(table, asked),
        table_query=table.query,
    )
    return page, 422 if form.errors else 200


def _table() -> TableInView | None:
    """Away from a game, a game of rounds is in its first unless the address says otherwise."""
    table = table_in_view()
    if table and table.rules.round_count and not table.rules.round:
        return replace(table, rules=table.rules.in_round(1))
    return table


def _rounds(table: TableInView) -> dict[str, str]:
    """Each round's label, by its value in the form. A game's own has none, so as to follow it."""
    own = state_of(table.game).hand_rules.round if table.game else None
    return {
        "" if number == own else str(number): _round_label(table.rules.in_round(number))
        for number in range(1, table.rules.round_count + 1)
    }


def _round_label(rules: Rules) -> str:
    return f"{rules.round}: {rules.round_in_words}" if rules.round_in_words else str(rules.round)


def _question_in_hand(rules: Rules) -> dict[str, str]:
    """The question and cards that someone left in order to change the rules."""
    if key := request.args.get("asked"):
        return RulingForm(find_question(key, rules), rules, request.args).query
    return {}


def _address(table: TableInView, asked: Mapping[str, str]) -> str:
    query: dict[str, Any] = {**table.query, **asked}
    key = query.pop("asked", None)
    return url_for("referee.ruling" if key else "referee.index", key=key, **query)


def _form(question: Question, table: TableInView) -> RulingForm:
    return RulingForm(question.in_game(table.totals), table.rules, request.args)


def _page(question: Question, table: TableInView) -> ResponseReturnValue:
    form = _form(question, table)
    context = _verdict(form, table, done=True)
    page = render_template(
        "referee/ruling.html", pack=_keys(table.rules), rounds=_rounds(table), **context
    )
    return page, 422 if form.errors else 200


def _verdict(form: RulingForm, table: TableInView, done: bool) -> dict[str, object]:
    so_far = form.so_far(done)
    ruling, asking = so_far.ruling, so_far.asking and form.lines[so_far.asking.key]
    if so_far.is_refused:
        blame(form, Refusal(so_far.sentence), asking.field.name if asking else None)
    # The asker may open a box that the answer does not need.
    opened = form.lines.get(request.args.get("add", ""))
    is_shown = "show" in request.args and ruling is not None and ruling.yes is not None
    refused = (
        [each.card for row in ruling.rows for each in row.cards]
        if ruling and not ruling.yes
        else []
    )
    if ruling and is_shown and form.has_a_hand:
        so_far = replace(so_far, ruling=ruling.without_the_hand())

    def with_answers(**more: Any) -> str:
        return _address(table, form.query | more)

    return {
        "form": form,
        "so_far": so_far,
        "asking": asking or opened,
        "is_done": done,
        "hides_hand": is_shown and form.has_a_hand,
        "with_answers": with_answers,
        "none_word": NONE,
        "rule": TableRulebook(table).deciding_rule(ruling.topic, refused) if ruling else None,
        "questions": questions_for(table.rules),
        "preset": table.preset,
        "table": table,
        "table_query": table.query,
    }


def _keys(rules: Rules) -> dict[str, object]:
    """Wherever there are melds there is a joker key, so that the referee can say there are none."""
    pack = pack_for_keypad(rules)
    if isinstance(rules, MeldRules) and rules.shapes.repeat_suits and not rules.shapes.runs:
        pack["suits"] = []  # They cannot matter, so a card is one tap.
    if rules.low_ace_differs:
        pack["lowAce"] = rules.low_ace_points
    return pack | {"joker": rules.joker_points} if PRESETS[rules.game].has_melds else pack
