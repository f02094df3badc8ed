"""Recording, adopting and withdrawing house rulings."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion import rulebook
from companion.rulebook import Topic
from companion.rules import Refusal
from companion.scorebook import house_rulings
from companion.scorebook.errors import NotFound
from companion.scorebook.house_rulings import LONGEST_NOTE, Proposal, Sitting
from companion.scorebook.kinds import played_as
from companion.store.models import Role
from companion.web.access import current_group, needs
from companion.web.endings import asking_if_it_ends
from companion.web.errors import status_of
from companion.web.forms.house_ruling import HouseRulingForm
from companion.web.own_table import own_game
from companion.web.table_in_view import TableInView, table_in_view
from companion.web.table_rulebook import TableRulebook

bp = Blueprint("house_rulings", __name__, url_prefix="/house-rulings")

ANY_TOPIC = "house_rules"  # Where "Just a note" goes.


def _table() -> TableInView:
    table = table_in_view()
    if table is None:
        raise Refusal("A ruling belongs to a game. Choose one under Rules first.")
    return table


def _sitting(table: TableInView) -> Sitting:
    """A ruling on a kind of game also covers this phone's own game of that kind."""
    game = table.game or own_game()
    if game and played_as(game).kind != table.preset.kind:
        game = None
    return house_rulings.sitting_for(current_group(), table.rules, game, table.preset)


def _book(sitting: Sitting) -> TableRulebook:
    table = TableInView(sitting.rules, sitting.group, sitting.game, kind=sitting.preset.kind)
    return TableRulebook(table)


@bp.get("/new")
@needs(Role.PLAYER)
def new() -> ResponseReturnValue:
    table = table_in_view()
    if table is None:
        return redirect(url_for("rulebook.card"))
    sitting = _sitting(table)
    book = _book(sitting)
    topic = book.topics.get(request.args.get("topic", ""))
    if topic is None:
        return book.render("house_rulings/which_topic.html")
    return book.render("house_rulings/new.html", form=HouseRulingForm(sitting, topic))


@bp.post("/new")
@needs(Role.PLAYER)
def record() -> ResponseReturnValue:
    sitting = _sitting(_table())
    topic = rulebook.topic(request.args.get("topic", ""), sitting.rules)
    form = HouseRulingForm(sitting, topic, request.form)
    try:
        proposal = replace(form.proposal(), topic=request.form.get("about", topic.key))
        if likely := _likely_topics(sitting, proposal):
            return _book(sitting).render("house_rulings/about.html", form=form, likely=likely)
        with asking_if_it_ends(sitting.game):
            house_rulings.record(sitting, proposal)
    except Refusal as refusal:
        form.refuse(refusal)
        return _book(sitting).render("house_rulings/new.html", form=form), status_of(refusal)
    flash("Agreed. It is on the rule card.")
    return redirect(_book(sitting).url("rulebook.topic", key=proposal.topic), 303)


def _likely_topics(sitting: Sitting, proposal: Proposal) -> list[Topic]:
    """What a note on no topic seems to be about, until the table has said."""
    if proposal.topic != ANY_TOPIC or "about" in request.form:
        return []
    answers = rulebook.ask(proposal.note[:LONGEST_NOTE], sitting.rules)
    return [answer.topic for answer in answers if answer.topic.key != ANY_TOPIC]


@bp.post("/adopt")
@needs(Role.PLAYER)
def adopt() -> ResponseReturnValue:
    sitting = _sitting(_table())
    topic = rulebook.topic(request.form.get("topic", ""), sitting.rules)
    try:
        house_rulings.adopt(sitting, topic.key)
    except Refusal as refusal:
        flash(str(refusal), "error")
    else:
        flash("Adopted. It is on the rule card.")
    return redirect(_book(sitting).url("rulebook.topic", key=topic.key), 303)


@bp.post("/<int:ruling_id>/withdraw")
@needs(Role.PLAYER)
def withdraw(ruling_id: int) -> ResponseReturnValue:
    table = _table()
    sitting = _sitting(table)
    try:
        with asking_if_it_ends(sitting.game):
            house_rulings.withdraw(sitting, ruling_id)
    except NotFound:
        raise
    except Refusal as refusal:
        flash(str(refusal), "error")
    else:
        flash("Withdrawn. Hands already played keep their scores.")
    book, topic = TableRulebook(table), request.form.get("back_to", "")
    if topic in book.topics:
        return redirect(book.url("rulebook.topic", key=topic), 303)
    return redirect(book.url("rulebook.card"), 303)
