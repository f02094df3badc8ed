"""The preview of a spreadsheet: what was understood of it, and a form to put that right."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import RadioField, SelectField, StringField
from wtforms.form import BaseForm

from companion.rules import Refusal
from companion.scorebook.players import roster
from companion.scorebook.transfer import kinds
from companion.scorebook.transfer.names import Person
from companion.scorebook.transfer.plan import IfChanged, Plan, Split, make_plan
from companion.scorefiles import (
    Answers,
    Column,
    Doubt,
    Question,
    Reading,
    Role,
    ScoreFileError,
    read_scores,
)
from companion.store.models import Group
from companion.web.forms import blame
from companion.web.forms.import_options import (
    COLUMN,
    NAME,
    as_answer,
    field_for,
    options_from,
)

MOST_SHOWN = 60  # Of columns, names and questions.
ROLES = {
    Role.PLAYER: "A player’s scores",
    Role.NAMES: "Players’ names",
    Role.POINTS: "Points, beside names",
    Role.DATE: "The date",
    Role.GAME: "Game number",
    Role.KIND: "What was played",
    Role.HAND: "Hand number",
    Role.TOTAL: "Totals, left out",
    Role.IGNORED: "Left out",
}
SPLITS = {
    Split.GAMES: "At each date or game number",
    Split.NIGHTS: "At each date only",
    Split.NONE: "Never: it is one long game",
}
IF_CHANGED = {
    IfChanged.KEEP: "Keep what was imported, and add only new hands",
    IfChanged.ADD: "They are different scores: add them all",
}


class PreviewForm(BaseForm):
    """It holds whatever could be read: with no `plan`, its errors say what is in the way."""

    def __init__(self, group: Group, content: bytes, sent: Mapping[str, str]) -> None:
        self.group, self.sent = group, _for_this_worksheet(sent)
        self.reading: Reading | None = None
        self.plan: Plan | None = None
        self.columns: Sequence[Column] = ()
        self.worksheets: Sequence[str] = ()
        self.questions: dict[str, Question] = {}
        faults = list(self._read(content))
        super().__init__(list(self._declare()))
        running: dict[str, str] = {}
        if self.reading and Doubt.RUNNING_TOTALS not in self.questions:
            running[Doubt.RUNNING_TOTALS] = as_answer(self.reading.running_totals)
        self.process(MultiDict(running | self.sent))
        for fault in faults:
            blame(self, fault)

    def _read(self, content: bytes) -> Iterator[Refusal]:
        """Yields what is wrong. Questions stay on the form once answered, to be changed."""
        untouched = Answers(worksheet=self.sent.get("worksheet") or None)
        with suppress(ScoreFileError):
            self._take(read_scores(content, untouched))
        try:
            options = options_from(self.sent)
            if self.reading is None or options.answers != untouched:
                self._take(read_scores(content, options.answers))
            assert self.reading
            self.plan = make_plan(self.group, self.reading, options)
        except ScoreFileError as error:
            self.reading = None
            self.columns = error.columns[:MOST_SHOWN] or self.columns
            self.worksheets = error.worksheets or self.worksheets
            yield Refusal(str(error))
        except Refusal as refusal:
            yield refusal

    def _take(self, reading: Reading) -> None:
        self.reading, self.worksheets = reading, reading.worksheets
        self.columns = reading.columns[:MOST_SHOWN]
        for question in reading.questions[:MOST_SHOWN]:
            if question.doubt is not Doubt.WORKSHEET:
                self.questions.setdefault(field_for(question), question)

    def _declare(self) -> Iterator[tuple[str, Any]]:
        for name, question in self.questions.items():
            choices = [(as_answer(choice.value), choice.label) for choice in question.choices]
            yield name, RadioField(question.text, choices=choices)
        if self.plan and self.plan.disagreement:
            yield "changed", RadioField(self.plan.disagreement, choices=list(IF_CHANGED.items()))
        if Doubt.RUNNING_TOTALS not in self.questions:
            numbers = [("false", "Each hand’s points"), ("true", "Running totals")]
            yield Doubt.RUNNING_TOTALS.value, RadioField("The numbers are", choices=numbers)
        if len(self.worksheets) > 1:
            yield "worksheet", SelectField("Worksheet", choices=self._worksheet_choices())
        for column in self.columns:
            if (name := f"{COLUMN}{column.index + 1}") not in self.questions:
                yield name, _column_field(column, is_chosen=bool(self.sent.get(name)))
        names = [player.name for player in roster(self.group)]
        for written in self.reading.players[:MOST_SHOWN] if self.reading else ():
            yield NAME + written, self._name_field(written, names)
        yield from self._declare_games()

    def _worksheet_choices(self) -> list[tuple[str, str]]:
        shown = self.reading.worksheet if self.reading else None
        return [(name, name) for name in sorted(self.worksheets, key=lambda name: name != shown)]

    def _name_field(self, written: str, names: Sequence[str]) -> Any:
        person: Person | None = self.plan.people[written] if self.plan else None
        found = person and not person.is_new and not self.sent.get(NAME + written)
        usual = person.name if person and found else written
        first = usual if found or written in names else f"{written} (new player)"
        choices = [("", first), *((name, name) for name in names if name != usual)]
        if usual != written and written not in names:
            choices.append((written, f"{written} (new player)"))
        others = self.reading.players[:MOST_SHOWN] if self.reading else ()
        choices += [(o, f"The same as {o}") for o in others if o != written and o not in names]
        hint = f"Is this {person.perhaps}?" if person and person.perhaps else ""
        return SelectField(
            written, choices=choices, description=hint, id=f"who-{others.index(written)}"
        )

    def _declare_games(self) -> Iterator[tuple[str, Any]]:
        presets = [(p.key, p.title) for p in kinds.importable() if p.key != kinds.PLAIN]
        choices = [*presets, (kinds.PLAIN, "Another game")]
        found = {game.kind.key for game in self.plan.games} if self.plan else set()
        titles = ", ".join(title for key, title in choices if key in found)
        choices.insert(0, ("", "Choose…" if self.asks_game else titles or "As before"))
        hint = "The scores join that game’s standings."
        yield "game", SelectField("Which game was this?", choices=choices, description=hint)
        wins = [
            ("", "As usual in that game"),
            ("high", "The highest total"),
            ("low", "The lowest total"),
        ]
        yield "wins", SelectField("Who wins", choices=wins)
        yield "split", SelectField("A new game starts", choices=list(SPLITS.items()))
        numeric = {"inputmode": "numeric", "placeholder": "No target", "autocomplete": "off"}
        yield "target", StringField("And after a total reaches", render_kw=numeric)
        if self.reading and not any(hand.date for hand in self.reading.hands):
            hint = "The file has no dates. Left empty, it is tonight."
            yield "date", StringField("Played on", description=hint, render_kw={"type": "date"})

    @property
    def asks_game(self) -> bool:
        """Unless the file says which game it was, or an earlier import of it did."""
        if self.plan is None or self.sent.get("game"):
            return True
        is_plain = all(game.kind.key == kinds.PLAIN for game in self.plan.games)
        is_named = any(hand.kind for hand in self.plan.reading.hands)
        return is_plain and not is_named and not self.plan.known

    @property
    def asked(self) -> list[Any]:
        return [self[name] for name in (*self.questions, "changed") if name in self]

    def starting_with(self, prefix: str) -> list[Any]:
        return [f for f in self if f.name.startswith(prefix) and f.name not in self.questions]

    @property
    def seen(self) -> str:
        """It differs whenever the preview shows other scores, nights or games."""
        plan = self.plan
        games = [(game.night, game.rows) for game in plan.games] if plan else None
        return hashlib.sha256(repr(games).encode()).hexdigest()[:16]

    def is_ready(self) -> bool:
        """Whether every question is answered, and the user has seen what the answers give."""
        needed = [*self.asked, self["game"]] if self.asks_game else self.asked
        unanswered = [field for field in needed if not field.data]
        for field in unanswered:
            field.errors = ["Choose one of these first."]
        return bool(self.plan) and not unanswered and self.sent.get("seen") == self.seen


def _for_this_worksheet(sent: Mapping[str, str]) -> dict[str, str]:
    """What was said of one worksheet does not hold for another."""
    if sent.get("worksheet", "") != sent.get("shown", sent.get("worksheet", "")):
        return {"worksheet": sent.get("worksheet", "")}
    return dict(sent.items())


def _column_field(column: Column, *, is_chosen: bool) -> Any:
    others = [
        (role, words) for role, words in ROLES.items() if is_chosen or role is not column.role
    ]
    choices = [("", "As it looks" if is_chosen else ROLES[column.role]), *others]
    label = column.heading or column.place[0].upper() + column.place[1:]
    return SelectField(label, choices=choices, description=", ".join(column.samples))
