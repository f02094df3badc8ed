"""The preview of a spreadsheet: what was understood of it, and a form to put that right."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import RadioField, SelectField, StringField
from wtforms.form import BaseForm

from companion.rules import Refusal
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.players import roster
from companion.scorebook.transfer.spreadsheets import kinds
from companion.scorebook.transfer.spreadsheets.answers import checked, is_field, read_as_before
from companion.scorebook.transfer.spreadsheets.plan import Plan, make_plan
from companion.scorebook.transfer.spreadsheets.winners import WINS
from companion.scorefiles import (
    Column,
    ColumnRole,
    FileQuestion,
    Reading,
    ScoreFileError,
    open_file,
)
from companion.store.models import Group
from companion.web.forms import blame, options

MOST_SHOWN = 60  # Of columns and names.
UNSAID = "Work it out from the file"
ROLES = {
    ColumnRole.PLAYER: "A player’s scores",
    ColumnRole.NAMES: "Players’ names",
    ColumnRole.POINTS: "Points, beside names",
    ColumnRole.DATE: "The date",
    ColumnRole.GAME: "Game number",
    ColumnRole.KIND: "What was played",
    ColumnRole.HAND: "Hand number",
    ColumnRole.WINNER: "Who won",
    ColumnRole.TOTAL: "Totals, left out",
    ColumnRole.IGNORED: "Left out",
}
SPLITS = {
    "": UNSAID,
    "games": "Wherever the file shows one",
    "rows": "At every row",
    "nights": "At each date only",
    "none": "Never: it is one long game",
}
# Each can be said even where it is not asked.
SWITCHES = {
    "running_totals": (
        "Each score in the file is",
        {"false": "One hand’s points", "true": "A running total"},
    ),
    "totals_restart": ("With each game, totals", {"true": "Start again", "false": "Carry on"}),
    "newest_first": ("A night begins", {"false": "At its top", "true": "At its bottom"}),
    "last_row_totals": ("The last row is", {"false": "A hand", "true": "Totals"}),
    "subtotals": ("A row that adds up those above is", {"false": "A hand", "true": "Totals"}),
    "day_first": ("Dates begin with", {"true": "The day", "false": "The month"}),
    "dashes": ("A dash means", {"sat_out": "Sat out", "zero": "A score of 0"}),
}


class PreviewForm(BaseForm):
    """It holds whatever could be read: with no `plan`, its errors say what is in the way."""

    def __init__(self, group: Group, content: bytes, sent: Mapping[str, str]) -> None:
        self.group, self.sheets, self.sent = group, open_file(content), _for_this_worksheet(sent)
        self.reading: Reading | None = None
        self.plan: Plan | None = None
        self.columns: Sequence[Column] = ()
        self.answers = {name: text for name, text in self.sent.items() if text and is_field(name)}
        self.roster = [player.name for player in roster(group)]
        fault = self._read()
        self.questions = self._questions()
        super().__init__(list(dict(self._declare()).items()))
        self.process(MultiDict(self.answers))
        if fault:
            blame(self, fault)

    def _read(self) -> Refusal | None:
        try:
            self.reading = read_as_before(self.group, self.sheets, checked(self.answers))
            if "worksheet" in self.reading.interview.asked and "worksheet" not in self.answers:
                self.answers["worksheet"] = self.reading.worksheet  # Its own list shows which.
                return self._read()
            self.columns, self.answers = self.reading.columns, {**self.reading.interview.answers}
            self.plan = make_plan(self.group, self.reading)
        except ScoreFileError as error:
            self.columns = error.columns
            return Refusal(str(error))
        except Refusal as refusal:
            return refusal
        return None

    def _questions(self) -> dict[str, FileQuestion]:
        if self.reading is None:
            return {}
        interview = self.reading.interview
        shown = {*self.answers, *(each.field for each in interview.unanswered)} - {"worksheet"}
        questions = {name: each for name, each in interview.asked.items() if name in shown}
        if self.plan and self.plan.changed:
            questions["changed"] = self.plan.changed
        return questions

    def _declare(self) -> Iterator[tuple[str, Any]]:
        """A question comes last, to take the place of a field with its name."""
        yield from self._declare_games()
        for name, (label, choices) in SWITCHES.items():
            yield name, SelectField(label, choices=options({"": UNSAID, **choices}))
        if len(self.sheets) > 1:
            shown = self.reading.worksheet if self.reading else None
            sheets = {name: name for name in sorted(self.sheets, key=lambda name: name != shown)}
            yield "worksheet", SelectField("Worksheet", choices=options(sheets))
        for column in self.columns[:MOST_SHOWN]:
            yield column.field, _column_field(column, is_chosen=column.field in self.answers)
        sums = self.reading.sums if self.reading else ()
        for at, written in enumerate(list(self.plan.people if self.plan else sums)[:MOST_SHOWN]):
            yield f"name-{written}", self._name_field(written, f"who-{at}")
        for name, question in self.questions.items():
            yield name, RadioField(question.text, choices=options(question.choices))

    def _name_field(self, written: str, own_id: str) -> Any:
        """Left empty, it is whoever the plan found."""
        person, hint = self.plan.people[written] if self.plan else None, ""
        if person and person.is_new:
            hint = f"Is this {person.perhaps}?" if person.perhaps else "A new player"
        box = {
            "list": "roster",
            "placeholder": person.name if person else written,
            "autocomplete": "off",
        }
        return StringField(written, description=hint, id=own_id, render_kw=box)

    def _declare_games(self) -> Iterator[tuple[str, Any]]:
        titles = {kind: preset.title for kind, preset in kinds.importable(self.group).items()}
        found = {game.kind.key for game in self.plan.games} if self.plan else set()
        usual = ", ".join(title for key, title in titles.items() if key in found) or "As before"
        games = options({"": "Choose…" if self.asks_game else usual, **titles})
        hint = "The scores join that game’s standings."
        yield "game", SelectField("Which game was this?", choices=games, description=hint)
        yield "wins", SelectField("Who wins", choices=options({"": UNSAID, **WINS}))
        yield "split", SelectField("A new game starts", choices=options(SPLITS))
        numeric = {"inputmode": "numeric", "placeholder": "No target", "autocomplete": "off"}
        hint = "Put 0 for no target." if "target" in self.answers else ""
        yield (
            "target",
            StringField("A game ends when a total reaches", description=hint, render_kw=numeric),
        )
        if self.reading and not any(hand.date for hand in self.reading.hands):
            hint = "The file has no dates. Left empty, it is tonight."
            if self.plan and self.plan.known:
                hint = "Left empty, new rows carry on the last game."
            yield "date", StringField("Played on", description=hint, render_kw={"type": "date"})

    @property
    def asks_game(self) -> bool:
        """Unless the file says which game it was, or an earlier import of it did."""
        if self.plan is None or "game" in self.answers:
            return True
        is_plain = all(game.kind.key == PLAIN_SHEET for game in self.plan.games)
        is_named = any(hand.kind for hand in self.plan.reading.hands)
        return is_plain and not is_named and not self.plan.known

    def unasked(self, *prefixes: str) -> list[Any]:
        return [f for f in self if f.name.startswith(prefixes) and f.name not in self.questions]

    @property
    def seen(self) -> str:
        """It differs whenever the preview shows other scores, nights, games or winners."""
        games = self.plan.games if self.plan else ()
        shown = [(game.night, game.rows, game.kind.wins, [*game.starts.values()]) for game in games]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]

    def is_ready(self) -> bool:
        """Whether every question is answered, and the user has seen what the answers give."""
        needed = [*self.questions, "game"] if self.asks_game else self.questions
        unanswered = [name for name in needed if name not in self.answers]
        for name in unanswered:
            self[name].errors = ["Choose one of these first."]
        return bool(self.plan) and not unanswered and self.sent.get("seen") == self.seen


def _for_this_worksheet(sent: Mapping[str, str]) -> dict[str, str]:
    """What was said of one worksheet does not hold for another."""
    if sent.get("worksheet", "") != sent.get("shown", sent.get("worksheet", "")):
        return {"worksheet": sent.get("worksheet", "")}
    return dict(sent.items())


def _column_field(column: Column, *, is_chosen: bool) -> Any:
    others = {role: words for role, words in ROLES.items() if is_chosen or role is not column.role}
    choices = options({"": UNSAID if is_chosen else ROLES[column.role], **others})
    label = column.heading or column.place[0].upper() + column.place[1:]
    return SelectField(label, choices=choices, description=", ".join(column.samples))
