"""Forms and choices of the history pages."""

from collections.abc import Mapping
from datetime import date

from wtforms import (
    DateField,
    FieldList,
    Form,
    FormField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from companion.rules import PRESETS, Refusal
from companion.rules.words import listed, quoted
from companion.scorebook.history.past_games import LONGEST_NOTE
from companion.scorebook.history.periods import Period, date_in
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.history.standings import Order
from companion.scorebook.kinds import find_kind
from companion.web.access import current_group
from companion.web.forms import options, whole_number_in

MOST_ON_PAPER = PRESETS[PLAIN_SHEET].players[-1]
TEAM_CHOICES = {"": "As usual", "0": "No teams", "2": "2 teams", "3": "3 teams", "4": "4 teams"}


def kind_in(query: Mapping[str, str]) -> str | None:
    """The kind of game that an address asks for; None is all of them."""
    return find_kind(current_group(), query["game"]).kind if query.get("game") else None


def order_in(query: Mapping[str, str]) -> Order | None:
    asked = query.get("by")
    if asked and asked not in tuple(Order):
        raise Refusal(f"Standings go by {listed(Order, 'or')}, not {quoted(asked)}.")
    return Order(asked) if asked else None


def period_in(query: Mapping[str, str]) -> Period:
    """By its key, or from and to any dates."""
    period = Period.parse(query.get("period", ""))
    ends = [date_in(query[end], end) if query.get(end) else None for end in ("from", "to")]
    if any(ends) and not period.is_all_time:
        raise Refusal("Give either “period”, or “from” and “to”.")
    return Period.between(*ends) if any(ends) else period


def _chosen_date(field: DateField) -> date:
    if field.data is None:
        raise Refusal("Give the date, like 2026-03-14.", field.name)
    return field.data


class NoteForm(Form):
    note = TextAreaField("Note", render_kw={"maxlength": LONGEST_NOTE, "rows": 2})


class SeasonForm(Form):
    name = StringField("Name", render_kw={"autocomplete": "off"})
    first = DateField("First night")
    last = DateField("Last night")

    def details(self) -> tuple[str, date, date]:
        return self.name.data or "", _chosen_date(self.first), _chosen_date(self.last)


class NightForm(Form):
    night = DateField("Played on")

    def chosen_night(self) -> date:
        return _chosen_date(self.night)


class TotalForm(Form):
    player = StringField("Name", render_kw={"list": "roster", "autocomplete": "off"})
    total = StringField("Final total", render_kw={"autocomplete": "off"})

    @property
    def is_filled(self) -> bool:
        return any((field.data or "").strip() for field in self)


class PaperForm(NightForm, NoteForm):
    game = SelectField("Game")
    wins = RadioField(
        "Who won",
        choices=options({"usual": "As we play it", "high": "Highest", "low": "Lowest"}),
        default="usual",
    )
    teams = SelectField("Teams", choices=options(TEAM_CHOICES))
    rows = FieldList(FormField(TotalForm), min_entries=MOST_ON_PAPER, max_entries=MOST_ON_PAPER)

    @property
    def lowest_wins(self) -> bool | None:
        return {"high": False, "low": True}.get(self.wins.data)

    @property
    def team_count(self) -> int | None:
        return int(self.teams.data) if self.teams.data and self.teams.data in TEAM_CHOICES else None

    def _filled(self) -> list[TotalForm]:
        return [row.form for row in self.rows if row.form.is_filled]

    def totals(self) -> list[tuple[str, int]]:
        totals = []
        for at, row in enumerate(self._filled()):
            name = (row.player.data or "").strip()
            if not (row.total.data or "").strip():
                raise Refusal(f"Give a total for {quoted(name)}, or clear the name.", "total", at)
            try:
                totals.append((name, whole_number_in(row.total, PRESETS[PLAIN_SHEET].defaults)))
            except Refusal as refusal:
                raise Refusal(str(refusal), "total", at) from None
        return totals

    def blame_row(self, refusal: Refusal) -> bool:
        """Put a refusal beside the row that it is about, if it is about one."""
        if refusal.seat is None:
            return False
        row = self._filled()[refusal.seat]
        (row.total if refusal.field == "total" else row.player).errors = [str(refusal)]
        return True


class MergeForm(Form):
    into = SelectField("Is the same person as", render_kw={"required": True})
