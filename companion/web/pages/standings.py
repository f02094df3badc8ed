"""The standings, for any period and any game."""

from collections.abc import Sequence
from datetime import date

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.rules.words import day
from companion.scorebook import groups
from companion.scorebook.history import nights, seasons
from companion.scorebook.history.people import Person, people_of
from companion.scorebook.history.periods import ALL_TIME, DateRange, Period, Span
from companion.scorebook.history.profiles import rating_courses
from companion.scorebook.history.standings import Standings, standings_of
from companion.store.models import Group, Role
from companion.web.access import current_group, group_query, needs
from companion.web.charts import Chart, line_chart
from companion.web.forms.history import kind_in, order_in, period_in

bp = Blueprint("standings", __name__)

MOST_LINES = 6  # As many as there are kinds of dash.


def ratings_chart(
    group: Group, players: Sequence[Person], period: DateRange, kind: str | None
) -> Chart | None:
    courses = rating_courses(group, players, period, kind)
    dates = [night for course in courses.values() for night, _ in course]
    if not dates:
        return None
    lines = {name: [(x.toordinal(), y) for x, y in course] for name, course in courses.items()}
    return line_chart(lines, day(min(dates)), day(max(dates)))


def chart_of(group: Group, standings: Standings) -> Chart | None:
    if standings.period.first == standings.period.last:
        return None
    leading = [each.player for each in standings.players[:MOST_LINES]]
    return ratings_chart(group, leading, standings.period, standings.kind)


@bp.get("/standings")
@needs(Role.WATCH)
def show() -> ResponseReturnValue:
    try:
        period = period_in(request.args)
    except Refusal as refusal:
        return _page(ALL_TIME, str(refusal)), 422
    return _page(period)


def _page(period: Period, problem: str = "") -> str:
    group = current_group()
    people, named = people_of(group), seasons.seasons_of(group)
    season = next((s for s in named if (s.first, s.last) == (period.first, period.last)), None)
    kind, order = kind_in(request.args), order_in(request.args)
    standings = standings_of(group, people, period, kind, order)
    earlier, later = (
        nights.night_before(group, period.first),
        nights.night_after(group, period.last),
    )
    # Another span opens around this period's last night of play.
    latest = nights.night_before(group, later) if later else nights.night_before(group)
    anchor = latest or groups.night_of(group)
    return render_template(
        "standings/show.html",
        period=period,
        problem=problem,
        kept=group_query() | {"game": kind},
        ends={
            "from": period.first if period.first > date.min else "",
            "to": period.last if period.last < date.max else "",
        },
        seasons={each.name: seasons.period_of(each) for each in named},
        title=season and seasons.title_of(group, people, season),
        standings=standings,
        chart=chart_of(group, standings),
        spans=[period if span is period.span else Period.around(anchor, span) for span in Span],
        earlier=period.span and earlier and Period.around(earlier, period.span),
        later=period.span and later and Period.around(later, period.span),
    )
