"""Small forms about players and the group."""

from wtforms import Form, SelectField, StringField

from companion.rules.table import Table
from companion.web.forms import options


class JoinForm(Form):
    name = StringField("Name", render_kw={"list": "roster", "autocomplete": "off"})
    left_of = SelectField("Seat", coerce=int)
    start = StringField("Starts on", description="The average total is suggested.")

    def offer_seats(self, table: Table) -> None:
        self.left_of.choices = options(
            {seat: f"Left of {table.names[seat]}" for seat in table.order}
        )


class RenameForm(Form):
    name = StringField("Name", render_kw={"autocomplete": "off"})


class GroupForm(Form):
    name = StringField("Group name")
    time_zone = StringField("Time zone", description="A game night runs until 05:00 there.")
