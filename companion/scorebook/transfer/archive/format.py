"""The JSON that holds a whole group, with the bounds that every value must keep.

Players and games are numbered from 1 by their place in their list. What follows from the hands
is worked out again on reading; only each total is written too, as a check. Times are UTC.
"""

import json
import re
from datetime import date, datetime
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Meta, Raw, Struct

from companion.rules import Refusal
from companion.rules.entry.cells import MOST_POINTS
from companion.rules.running.state import MOST_SEATS
from companion.rules.scoring.base import Meaning
from companion.rules.words import quoted
from companion.scorebook.hands import MOST_HANDS
from companion.scorebook.kinds import NAMED
from companion.scorebook.players import MOST_PLAYERS
from companion.store.models import Scope

FORMAT, VERSION = "rummy-companion", 1
NOT_OURS = (
    "This JSON is not a group exported from Rummy Companion. If it is from another app, save the "
    "scores there as CSV or a spreadsheet, or copy and paste them, with a column for each player. "
    "To move a group, choose History → Export → Download the group."
)

Text = Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00]*\Z")]
NamedKind = Annotated[str, Meta(pattern=rf"^\w+{NAMED}[0-9a-f]{{6}}\Z")]
Position = Annotated[int, Meta(ge=1, le=10_000_000)]
HandNumber = Annotated[int, Meta(ge=1, le=MOST_HANDS + 1)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Seating = Annotated[list[SeatNumber], Meta(min_length=1, max_length=MOST_SEATS)]
Points = Annotated[int, Meta(ge=-50 * MOST_POINTS, le=50 * MOST_POINTS)]
Moment = Annotated[datetime, Meta(tz=False)]
Settings = dict[str, Any]  # Checked by the game's own rules.
Edited = dict[Text, Moment]  # When each setting last changed.

_Plain = None | bool | int | float | str
_Value = _Plain | list[_Plain | list[_Plain]]
Entry = dict[str, _Value | dict[str, _Value]]

_STARTS_AS_JSON = re.compile(r'\ufeff?\s*(\{\s*["}]|\[\s*[\[{\]])')


class Strict(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class NamedGameRecord(TypedDict):
    name: Text
    removed: bool


class SeasonRecord(Strict):
    key: Text
    name: Text
    first: date
    last: date
    removed: bool = False
    edited: Edited = {}


class GroupRecord(Strict):
    name: Text
    time_zone: Text
    last_rules: dict[str, Settings]
    edited: Edited = {}
    named_games: dict[NamedKind, NamedGameRecord] = {}
    seasons: list[SeasonRecord] = []


class PlayerRecord(Strict):
    name: Text
    retired: bool = False
    merged_into: Position | None = None
    edited: Edited = {}


class SeatRecord(Strict):
    player: Position
    start: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
    total: int


class GameRecord(Strict):
    key: Text
    preset: Text
    kind: Text
    meaning: Meaning
    night: date
    started_at: Moment
    played_at: Moment
    rules: Settings
    hand_rules: Settings
    rematch_rules: Settings
    rule_sets: list[Settings]
    seats: Annotated[list[SeatRecord], Meta(min_length=1, max_length=MOST_SEATS)]
    seating: Seating
    dealer: SeatNumber
    hands: Annotated[int, Meta(ge=0, le=MOST_HANDS)]  # Counting those struck out.
    draft: dict[str, str]
    stopped: Literal["finished", "abandoned"] | None
    played_on: bool
    deleted: bool
    followed_by: Position | None
    edits: list[Text] = []  # See scorebook.edits.
    note: Text = ""
    stake: dict[str, Text] = {}


class AwardRecord(Strict):
    points: Annotated[dict[SeatNumber, Points], Meta(min_length=1)]
    working: dict[SeatNumber, str] = {}
    marks: dict[SeatNumber, str] = {}
    carries: dict[SeatNumber, Annotated[int, Meta(ge=0, le=1000)]] = {}
    winner: SeatNumber | None = None
    loser: SeatNumber | None = None
    redeal: bool = False
    round: Annotated[int, Meta(ge=1, le=1000)] | None = None
    eliminated: tuple[SeatNumber, ...] = ()
    reentry: Points | None = None


class VersionRecord(Strict):
    """A hand as it stands, or stood before a correction."""

    revision: Position
    action: Text
    by: Text
    at: Moment
    struck: bool
    rule_set: Annotated[int, Meta(ge=0)]
    entry: Raw  # An Entry. Both stay as text until their turn, to spare memory.
    award: Raw  # An AwardRecord.


class HandRecord(VersionRecord):
    game: Position
    number: HandNumber
    seating: Seating
    dealer: SeatNumber
    key: Text | None = None
    earlier: tuple[VersionRecord, ...] = ()


class RulingRecord(Strict):
    preset: Text  # Or a named game's kind.
    game: Position | None
    hand_number: HandNumber | None
    scope: Scope
    topic: Text
    changes: Settings
    replaced: Settings
    note: Text
    night: date
    withdrawn: bool


class ImportedGameRecord(Strict):
    game: Position
    first_number: HandNumber
    seal: Text
    rows: Annotated[list[tuple[date | None, dict[str, Points]]], Meta(min_length=1)]
    seats: dict[str, SeatNumber]


class ImportRecord(Strict):
    name: Text
    at: Moment
    log: Text
    games: list[ImportedGameRecord]
    answers: dict[Text, Text] = {}


class Archive(Strict):
    format: str
    version: int
    group: GroupRecord
    players: Annotated[list[PlayerRecord], Meta(max_length=MOST_PLAYERS)]
    games: list[GameRecord]
    hands: list[HandRecord]  # In order of game and number.
    house_rulings: list[RulingRecord]
    imports: list[ImportRecord]


class _Label(Struct):
    format: Any = None
    version: Any = None


def is_json(upload: bytes) -> bool:
    start = upload[:400].decode(json.detect_encoding(upload), errors="ignore")
    return bool(_STARTS_AS_JSON.match(start)) or f'"{FORMAT}",' in start


def read_archive(upload: bytes) -> Archive:
    try:
        encoding = json.detect_encoding(upload)
        text = upload if encoding == "utf-8" else upload.decode(encoding)
        label = msgspec.json.decode(text, type=_Label)
        if label.format == FORMAT and label.version == VERSION:
            return msgspec.json.decode(text, type=Archive)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in upload.replace(b"\0", b""):
            raise damaged("The JSON", error) from None
        raise Refusal(NOT_OURS) from None
    if label.format != FORMAT or label.version is None:
        raise Refusal(NOT_OURS)
    raise Refusal(
        f"This export is in format version {quoted(label.version)}, and this installation reads "
        f"version {VERSION}. If it is newer, update Rummy Companion and import it again."
    )


def damaged(where: str, fault: object) -> Refusal:
    why = "".join(c if c.isprintable() else "?" for c in str(fault)[:300]).rstrip(".")
    return Refusal(f"{where} is damaged or was edited: {why}. Export the group again.")
