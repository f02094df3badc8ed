"""The History tab, its nights and records, and games that are dated or added afterwards."""

from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook import games, groups, players, sheets
from companion.scorebook.errors import NotFound
from companion.scorebook.history import nights, past_games, records, seasons, summaries
from companion.scorebook.history.news import news
from companion.scorebook.history.payments import reckoning_of_game
from companion.scorebook.history.people import People, people_of
from companion.scorebook.history.periods import ALL_TIME, Period, Span
from companion.scorebook.history.standings import Standings, standings_of
from companion.scorebook.history.totals import Category
from companion.scorebook.kinds import kind_in_group, on_offer
from companion.store.models import Game, Role
from companion.web import access
from companion.web.access import current_game, current_group, needs, public
from companion.web.errors import status_of
from companion.web.forms import blame, options
from companion.web.forms.history import NightForm, NoteForm, PaperForm, kind_in
from companion.web.pages.sheet import race_chart, to_sheet
from companion.web.pages.standings import chart_of

bp = Blueprint("history", __name__)
bp.add_app_template_global(news, "record_news")
bp.add_app_template_global(reckoning_of_game)

NIGHTS_A_PAGE, NIGHTS_IN_FRONT = 12, 4


@bp.app_template_filter()
def game_title(kind: str) -> str:
    return kind_in_group(current_group(), kind).title


@bp.app_template_global()
def category_title(category: Category, among: list[Category]) -> str:
    """The game's name, and what its points are where it has been scored in two ways."""
    title = game_title(category.kind)
    twice = any(other.kind == category.kind and other != category for other in among)
    return f"{title} ({category.meaning})" if twice else title


@bp.app_template_filter()
def longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _to_night(night: date) -> ResponseReturnValue:
    return redirect(url_for("history.night", night=night.isoformat()), 303)


def _night_in(text: str) -> date:
    period = Period.parse(text)
    if period.span is not Span.NIGHT:
        raise NotFound("A night's address ends in its date, like 2026-03-14.")
    return period.first


def _streak(standings: Standings, people: People) -> records.Record | None:
    streaks = {each.player.id: each.latest for each in standings.players}
    return records.longest_streak(streaks, people)


@bp.get("/history")
@public
def index() -> str:
    if access.current_link() is None and not groups.first_real_group():
        return render_template("history/welcome.html")
    group = current_group()
    people = people_of(group)
    standings, latest = standings_of(group, people, ALL_TIME), nights.last_night(group)
    if latest is None:
        return render_template("history/welcome.html", group=group)
    favourite = list(standings.table)[:1]
    return render_template(
        "history/index.html",
        group=group,
        standings=standings,
        chart=chart_of(group, standings),
        recap=nights.recap_of(group, people, latest),
        tonight=groups.night_of(group),
        first_night=nights.night_after(group),
        earlier=nights.nights_before(group, people, latest, NIGHTS_IN_FRONT),
        still_going=[game for game in summaries.still_going(group, people) if game.night != latest],
        title=seasons.latest_title(group, people),
        streak=_streak(standings, people),
        book=records.records_in(group.id, people, favourite),
    )


@bp.get("/history/nights")
@needs(Role.WATCH)
def past_nights() -> str:
    group, before = current_group(), request.args.get("before")
    start = _night_in(before) if before else date.max
    found = nights.nights_before(group, people_of(group), start, NIGHTS_A_PAGE)
    first, last = nights.night_after(group), nights.night_before(group)
    return render_template("history/nights.html", nights=found, first=first, last=last)


@bp.get("/history/nights/<night>")
@needs(Role.WATCH)
def night(night: str) -> str:
    group, day = current_group(), _night_in(night)
    return render_template(
        "history/night.html",
        recap=nights.recap_of(group, people_of(group), day, request.args.get("before", type=int)),
        tonight=groups.night_of(group),
        earlier=nights.night_before(group, day),
        later=nights.night_after(group, day),
    )


@bp.get("/history/records")
@needs(Role.WATCH)
def record_book() -> str:
    group = current_group()
    people = people_of(group)
    standings = standings_of(group, people, ALL_TIME, kind_in(request.args))
    return render_template(
        "history/records.html",
        standings=standings,
        streak=_streak(standings, people),
        book=records.records_in(group.id, people, standings.table),
    )


def _game_page(game: Game, dating: NightForm | None = None, noting: NoteForm | None = None) -> str:
    sheet = sheets.sheet_of(game)
    return render_template(
        "history/game.html",
        game=game,
        sheet=sheet,
        race=race_chart(sheet),
        dating=dating or NightForm(obj=game),
        noting=noting or NoteForm(obj=game),
    )


@bp.get("/games/<int:game_id>/history")
@needs(Role.WATCH)
def game(game_id: int) -> str:
    return _game_page(current_game(game_id))


@bp.post("/games/<int:game_id>/history")
@needs(Role.PLAYER)
def set_night(game_id: int) -> ResponseReturnValue:
    found, form = current_game(game_id), NightForm(request.form)
    try:
        past_games.set_night(found, form.chosen_night())
    except Refusal as refusal:
        blame(form, refusal)
        return _game_page(found, dating=form), status_of(refusal)
    flash("The game now belongs to this night.")
    return _to_night(found.night)


@bp.post("/games/<int:game_id>/note")
@needs(Role.PLAYER)
def set_note(game_id: int) -> ResponseReturnValue:
    found, form = current_game(game_id), NoteForm(request.form)
    try:
        past_games.set_note(found, form.note.data)
    except Refusal as refusal:
        blame(form, refusal)
        return _game_page(found, noting=form), status_of(refusal)
    flash("The note is saved." if found.note else "The game has no note.")
    return to_sheet(found)


def _paper_page(form: PaperForm) -> str:
    form.game.choices = options({kind: p.title for kind, p in on_offer(current_group()).items()})
    return render_template("history/paper.html", form=form, roster=players.roster(current_group()))


@bp.get("/history/paper")
@needs(Role.PLAYER)
def paper() -> str:
    group = current_group()
    latest = games.latest_game(group)
    return _paper_page(PaperForm(night=groups.night_of(group), game=latest and latest.kind))


@bp.post("/history/paper")
@needs(Role.PLAYER)
def add_paper_game() -> ResponseReturnValue:
    form = PaperForm(request.form)
    try:
        added = past_games.add_paper_game(
            current_group(),
            form.game.data,
            form.chosen_night(),
            form.totals(),
            lowest_wins=form.lowest_wins,
            teams=form.team_count,
            note=form.note.data,
            key=request.form.get("key"),
            by=access.signature(),
        )
    except Refusal as refusal:
        if not form.blame_row(refusal):
            blame(form, refusal)
        return _paper_page(form), status_of(refusal)
    flash("The game is added.")
    return _to_night(added.night)
