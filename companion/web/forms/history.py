"""Forms and choices of the history pages."""

from collections.abc import Mapping
from datetime import date

from wtforms import DateField, FieldList, Form, FormField, RadioField, SelectField, StringField

from companion.rules import PRESETS, Refusal
from companion.rules.words import listed, quoted
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.history.standings import Order
from companion.scorebook.kinds import find_kind
from companion.web.access import current_group
from companion.web.forms import options, whole_number_in

MOST_ON_PAPER = PRESETS[PLAIN_SHEET].players[-1]


def kind_in(query: Mapping[str, str]) -> str | None:
    """The kind of game that an address asks for; None is all of them."""
    return find_kind(current_group(), query["game"]).kind if query.get("game") else None


def order_in(query: Mapping[str, str]) -> Order | None:
    asked = query.get("by")
    if asked and asked not in tuple(Order):
        raise Refusal(f"Standings go by {listed(Order, 'or')}, not {quoted(asked)}.")
    return Order(asked) if asked else None


class NightForm(Form):
    night = DateField("Played on")

    def chosen_night(self) -> date:
        if self.night.data is None:
            raise Refusal("Give the date, like 2026-03-14.", "night")
        return self.night.data


class TotalForm(Form):
    player = StringField("Name", render_kw={"list": "roster", "autocomplete": "off"})
    total = StringField("Final total", render_kw={"autocomplete": "off"})

    @property
    def is_filled(self) -> bool:
        return any((field.data or "").strip() for field in self)


class PaperForm(NightForm):
    game = SelectField("Game")
    wins = RadioField(
        "Who won",
        choices=options({"usual": "As we play it", "high": "Highest", "low": "Lowest"}),
        default="usual",
    )
    rows = FieldList(FormField(TotalForm), min_entries=MOST_ON_PAPER, max_entries=MOST_ON_PAPER)

    @property
    def lowest_wins(self) -> bool | None:
        return {"high": False, "low": True}.get(self.wins.data)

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
    into = SelectField("Is the same person as", coerce=int)
