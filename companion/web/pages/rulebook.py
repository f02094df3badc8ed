"""The Rules tab: the rule card, setting up, topics, a guided first game and questions."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion import rulebook
from companion.rules import Card, Refusal, Suit
from companion.scorebook.kinds import on_offer
from companion.web.access import current_link, public
from companion.web.own_table import own_game_in_progress
from companion.web.table_in_view import TableInView, table_in_view
from companion.web.table_rulebook import TableRulebook, urls_for

bp = Blueprint("rulebook", __name__, url_prefix="/rules")

TURNED_UP = Card(12, Suit.DIAMONDS)  # In the diagram. Every pack has a queen.


class WhichGame(Exception):
    """The page needs a game's rules, and none is in view."""


def _table_rulebook() -> TableRulebook:
    table = table_in_view()
    if table is None:
        raise WhichGame
    return TableRulebook(table)


@bp.context_processor
def _constants() -> dict[str, object]:
    return {"longest_question": rulebook.LONGEST_QUESTION, "turned_up": TURNED_UP}


@bp.errorhandler(WhichGame)
def _ask_which_game(_: WhichGame) -> ResponseReturnValue:
    """Each choice leads back to the page that was asked for."""
    wanted, link = request.view_args or {}, current_link()
    choices = [
        (preset, url_for(str(request.endpoint), **wanted, game=key, q=request.args.get("q")))
        for key, preset in on_offer(link.group if link else None).items()
        if "key" not in wanted
        or any(each.key == wanted["key"] for each in rulebook.topics(preset.defaults))
    ]
    if not choices:
        return render_template("error.html", sentence="No game has that topic.", status=404), 404
    return render_template("rulebook/which_game.html", choices=choices)


@bp.get("")
@public
def index() -> str:
    book = _table_rulebook()
    # A game stays in view, with its rulings, while its deal is shown for another size of table.
    seated = book.rules.at_table(request.args.get("players", book.rules.players, type=int))
    book.preset.check_table(seated, seated.players)
    presets = on_offer(book.table.group)
    return book.render(
        "rulebook/index.html",
        presets=presets,
        other_games=urls_for("rulebook.index", "game", presets),
        playing_id=own_game_in_progress(),
        lines=rulebook.rule_card(book.rules),
        setup=rulebook.setup(seated),
        deal=rulebook.topic("deal", seated),
        steps=rulebook.first_game(book.rules),
    )


@bp.get("/card")
@public
def card() -> str:
    book = _table_rulebook()
    return book.render("rulebook/card.html", lines=rulebook.rule_card(book.rules))


@bp.get("/guide", defaults={"number": 1})
@bp.get("/guide/<int:number>")
@public
def guide(number: int) -> str:
    book = _table_rulebook()
    steps = rulebook.first_game(book.rules)
    if not 1 <= number <= len(steps):
        abort(404, f"The guide to {book.preset.title} has no such step.")
    return book.render(
        "rulebook/guide.html", steps=steps, number=number, setup=rulebook.setup(book.rules)
    )


@bp.get("/ask")
@public
def ask() -> ResponseReturnValue:
    return _answered("rulebook/ask.html")


@bp.get("/answers")
@public
def answers() -> ResponseReturnValue:
    """Only the answers, for a page that shows them as the question is typed."""
    return _answered("rulebook/_answers.html")


def _answered(page: str) -> ResponseReturnValue:
    book, question = _table_rulebook(), request.args.get("q", "").strip()
    try:
        found = rulebook.look_up(question, book.rules)
    except Refusal as refusal:
        return book.render(page, question=question, refusal=refusal), 422
    is_ours = found.rules.game == book.rules.game
    source = book if is_ours else TableRulebook(TableInView(found.rules, None))
    beside, notes = source.rulings_for(question, found)
    return book.render(
        page, question=question, found=found, source=source, notes=notes, beside=beside
    )


@bp.get("/<key>")
@public
def topic(key: str) -> str:
    book = _table_rulebook()
    if key not in book.topics:
        abort(404, f"{book.preset.title} has no such topic.")
    return book.render(
        "rulebook/topic.html", topic=book.topics[key], setup=rulebook.setup(book.rules)
    )
