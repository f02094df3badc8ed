"""The marks by which two copies of a group can tell who changed what: see `transfer.archive`.

A change to a game leaves a random mark in its `edits`. Hands and corrections need none, as each is
kept with its time. A setting of a player, a season or the group has the time of its last change.
"""

import secrets
from datetime import datetime, timedelta

from companion.scorebook.states import rules_of
from companion.store.models import Game, Group, Json, Player, Season, now

PARTS = (
    *("kind", "night", "rules", "hand_rules", "rematch_rules"),
    *("seating", "dealer", "stopped", "played_on", "deleted", "note", "stake"),
)


def new_mark(part: str) -> str:
    return f"{part}:{secrets.token_hex(6)}"


def part_marked_by(mark: str) -> str:
    return mark.partition(":")[0]


def is_seat(part: str) -> bool:
    """Such as "seat2": who sits there."""
    return part.removeprefix("seat").isdecimal()


def parts_of(game: Game) -> Json:
    parts = {part: getattr(game, part) for part in (*PARTS, "next_number")}
    parts["rules"] = rules_of(game).at_table(0)  # Storing a newer release's settings changes none.
    for number, seat in enumerate(game.seats):
        parts[f"seat{number}"], parts[f"start{number}"] = seat.player, seat.start
    return parts


def mark_changes(game: Game, before: Json) -> None:
    after = parts_of(game)
    changed = [part for part, value in after.items() if before.get(part) != value]
    if "next_number" in changed:  # The hand itself accounts for the rest.
        changed = [part for part in changed if part == "night" or is_seat(part)]
    if changed:
        game.edits = [*game.edits, *map(new_mark, changed)]


def edit(row: Group | Player | Season, **settings: object) -> None:
    for setting, value in settings.items():
        if getattr(row, setting) != value:
            setattr(row, setting, value)
            row.edited = edited_now(row.edited, setting)


def edited_now(edited: Json, setting: str) -> Json:
    """Later than the change that it replaces, whatever the clock says."""
    moment = now()
    if setting in edited:
        moment = max(moment, datetime.fromisoformat(edited[setting]) + timedelta(microseconds=1))
    return edited | {setting: moment.isoformat()}
