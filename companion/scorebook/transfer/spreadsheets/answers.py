"""What may be said of a spreadsheet, and reading it with what was said of it before."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from companion.rules import PRESETS, Refusal
from companion.rules.entry.cells import MOST_POINTS
from companion.rules.words import listed, quoted
from companion.scorebook.games import last_rules
from companion.scorebook.kinds import called, kind_in_group
from companion.scorebook.transfer import FIRST_YEAR, LAST_YEAR
from companion.scorebook.transfer.spreadsheets.kinds import MEANINGS
from companion.scorebook.transfer.spreadsheets.previous_imports import previous_imports, today
from companion.scorebook.transfer.spreadsheets.repeats import Rows, as_scored, carries_on
from companion.scorefiles import ColumnRole, Reading, ScoreFileError, Split, Worksheets, read_scores
from companion.scorefiles.limits import MAX_COLUMNS
from companion.store.models import Group

TRUTHS = {"true": "true", "false": "false", "yes": "true", "no": "false", "1": "true", "0": "false"}
YES_OR_NO = (
    *("day_first", "year_first", "running_totals", "totals_restart", "newest_first"),
    *("last_row_totals", "subtotals", "trust_hands", "count_hidden", "count_struck"),
    *("notes_end_games", "notes_date_games", "falls_end_games", "games_span_nights"),
)
# What each field takes: one of some words, a number in a range, or any text.
FIELDS: dict[str, tuple[str, ...] | range | None] = {
    **dict.fromkeys(YES_OR_NO, tuple(TRUTHS)),
    **dict.fromkeys(("worksheet", "game", "date", "name-")),
    "year": range(FIRST_YEAR, LAST_YEAR + 1),
    "target": range(MOST_POINTS + 1),  # 0 is none.
    "wins": tuple(MEANINGS),
    "split": tuple(Split),
    "dates_run": ("forwards", "backwards", "loosely"),
    "dashes": ("sat_out", "zero"),
    "changed": ("keep", "add"),
    "column-": tuple(ColumnRole),
    "heading-": tuple(ColumnRole),
    "label-": ("ignored", "totals", "hand", "bonus", "final"),
}
# These hold for one copy of a file only, or are known from its games.
FORGOTTEN = ("last_row_totals", "date", "changed", "wins", "worksheet", "name-", "column-")


def is_field(name: str) -> bool:
    return "".join(name.partition("-")[:2]) in FIELDS


def checked(fields: Mapping[str, str]) -> dict[str, str]:
    """The answers, each spelled one way. An empty field says nothing."""
    return dict(_answer(name, text) for name, text in fields.items() if text.strip())


def _answer(name: str, text: str) -> tuple[str, str]:
    stem, dash, rest = name.partition("-")
    word = text.strip().lower()
    if not is_field(name):
        known = listed(f"{field}…" if field.endswith("-") else field for field in FIELDS)
        raise Refusal(f"{quoted(name)} is not expected here; beside “file” this takes {known}.")
    takes = FIELDS[stem + dash]
    if stem == "column":
        rest = _number(rest, name, range(1, MAX_COLUMNS + 1))
    if name == "date":
        word = _night(word)
    elif takes is None:
        return name, text if name == "worksheet" else text.strip()
    elif isinstance(takes, range):
        word = _number(word, name, takes)
    elif word not in takes:
        raise Refusal(f"{quoted(name)} takes {listed(takes, 'or')}, not {quoted(word)}.", name)
    return stem + dash + rest.casefold(), TRUTHS[word] if name in YES_OR_NO else word


def _number(text: str, name: str, takes: range) -> str:
    if not (text.isdecimal() and len(text) < 10 and int(text) in takes):
        bounds = f"from {takes[0]} to {takes[-1]}"
        raise Refusal(f"{quoted(name)} takes a whole number {bounds}, not {quoted(text)}.", name)
    return str(int(text))


def _night(text: str) -> str:
    with suppress(ValueError):
        night = date.fromisoformat(text)
        if FIRST_YEAR <= night.year <= LAST_YEAR:
            return night.isoformat()
    raise Refusal(f"{quoted(text)} is not a date like 2025-03-14.", "date")


def to_remember(reading: Reading) -> dict[str, str]:
    answers = reading.interview.answers
    kept = {name: answer for name, answer in answers.items() if not name.startswith(FORGOTTEN)}
    return kept | {c.lasting_field: answers[c.field] for c in reading.columns if c.field in answers}


def read_as_before(group: Group, sheets: Worksheets, given: Mapping[str, str]) -> Reading:
    """With the answers given for an earlier import, if they show this to be the same log."""
    logs = [] if given.get("changed") == "add" else previous_imports(group).logs[::-1]
    for before in dict.fromkeys(frozenset(log.answers.items()) for log in logs if log.answers):
        if {name for name, _ in before} <= given.keys():
            continue
        with suppress(ScoreFileError, Refusal):
            reading = _read(group, sheets, checked(dict(before)) | dict(given))
            rows = Rows(as_scored(reading))
            if any(carries_on(rows, log) for log in logs if log.answers == dict(before)):
                return reading
    return _read(group, sheets, given)


def _read(group: Group, sheets: Worksheets, answers: Mapping[str, str]) -> Reading:
    return read_scores(sheets, answers, _target(group, answers.get("game", "")), today(group))


def _target(group: Group, game: str) -> int | None:
    """That of the game which the scores are said to be."""
    if game in PRESETS:
        return PRESETS[game].defaults.target
    named = kind_in_group(group, game) if game in group.named_games else called(group, game)
    return last_rules(group, named).target if named else None
