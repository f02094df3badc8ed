"""A hand's award and its line on the sheet, as they are stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.entry.award import Award, Situation
from companion.rules.running.state import GameState
from companion.store.models import Json

_BY_SIDE = ("points", "working", "marks", "carries")

_WHOLE = ("winner", "loser", "redeal")


def award_json(award: Award) -> Json:
    stored: Json = {}
    for part in _BY_SIDE:
        if values := getattr(award, part):
            stored[part] = {str(side): value for side, value in values.items()}
    for part in _WHOLE:
        if (value := getattr(award, part)) is not None and value is not False:
            stored[part] = value
    for part, value in award.situation._asdict().items():
        if value not in (None, ()):
            stored[part] = list(value) if isinstance(value, tuple) else value
    return stored


def award_from(stored: Json) -> Award:
    parts: Json = {
        part: {int(side): each for side, each in value.items()} if part in _BY_SIDE else value
        for part, value in stored.items()
        if part not in Situation._fields
    }
    return Award(**parts, situation=situation_from(stored))


def situation_from(stored: Json) -> Situation:
    return Situation(
        stored.get("round"), tuple(stored.get("eliminated", ())), stored.get("reentry")
    )


@dataclass(frozen=True)
class Posted:
    """One side's part of a stored line."""

    points: int
    total: int  # After this hand.
    columns: Sequence[int] = ()
    remark: str = ""


def line_json(after: GameState) -> Json:
    """By side, the fields of a `Posted` in order; the last two only where they say something."""
    return {
        str(side): [posting.points, after.scores[side].total]
        + ([list(posting.columns), posting.remark] if posting.columns or posting.remark else [])
        for side, posting in after.postings.items()
    }


def line_from(stored: Json) -> dict[int, Posted]:
    return {int(side): Posted(*values) for side, values in stored.items()}


def gain(posted: Posted) -> int:
    """What a hand added to a total. On a sheet with columns, it may score in several."""
    return sum(posted.columns) if posted.columns else posted.points
