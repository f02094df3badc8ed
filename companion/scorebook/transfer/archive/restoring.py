"""Writes what a survey found, and keeps what undoing it will need."""

import secrets
from collections.abc import Sequence
from operator import attrgetter

import msgspec
from msgspec import structs
from sqlalchemy import bindparam, delete, func, select, tuple_, update

from companion.scorebook.players import drop_if_unused
from companion.scorebook.transfer.archive.copies import Copy
from companion.scorebook.transfer.archive.format import ImportedGameRecord
from companion.scorebook.transfer.archive.group_settings import group_settings, set_group
from companion.scorebook.transfer.archive.survey import Survey
from companion.scorebook.transfer.archive.unpacking import unpack
from companion.scorebook.transfer.bulk import latest_allowed
from companion.scorebook.transfer.fingerprints import seals_in
from companion.scorebook.transfer.new_games import NewGame, contents_of
from companion.store.batches import batches, insert_all
from companion.store.database import db
from companion.store.import_models import Import, ImportedGame
from companion.store.models import (
    Game,
    Group,
    Hand,
    HouseRuling,
    Json,
    Player,
    Receipt,
    Revision,
    Season,
    Seat,
)

GROUP_COLUMNS = ("name", "time_zone", "last_rules", "named_games", "edited")
# Where a group stood in these tables before a file filled it.
LAST_ROWS: dict[str, type[HouseRuling | Season]] = {
    "last_ruling": HouseRuling,
    "last_season": Season,
}
_FOLLOW = update(Game).where(Game.id == bindparam("game"))
Unpacked = Sequence[tuple[Copy, NewGame]]


def unpack_games(survey: Survey) -> Unpacked:
    """The slow part of a restore. It changes nothing."""
    games = [(copy, unpack(copy)) for copy in (*survey.new, *survey.replacing)]
    keys = set(db.session.scalars(select(Game.key).filter_by(group_id=survey.group.id)))
    latest = None if survey.is_same_group else latest_allowed(survey.group)
    for copy, new in games[: len(survey.new)]:
        if new.columns["key"] in keys:
            new.columns["key"] = copy.code
        keys.add(new.columns["key"])
        new.columns["played_at"] = min(copy.record.played_at, latest or copy.record.played_at)
    return games


def write(survey: Survey, name: str, games: Unpacked) -> list[int]:
    """End the import, as part of the write that is under way. Gives the games added or changed."""
    group = survey.group
    before = _before_filling(group) if survey.fills_group else {}
    replace_games([(copy, new) for copy, new in games if copy.id])
    for copy in survey.marking:
        marked = update(Game).filter_by(id=copy.id)
        db.session.execute(marked.values(edits=copy.record.edits, version=Game.version + 1))
    added = {copy.position: new.id for copy, new in games if not copy.id}
    ids = [copy.id or added[copy.position] for copy in survey.copies]
    _follow(games, ids)
    add_imports(group, games)
    before |= survey.rulings.write(group, ids)
    before["players"] = survey.roster.write()
    was = group_settings(group)
    set_group(group, survey.settings)
    if not survey.fills_group:
        before["settings"] = was, group_settings(group)
    _clear_up_after(survey)

    if survey.has_news or survey.overwritten:
        before["games"] = msgspec.json.encode([p.ours for p in survey.overwritten]).decode()
        new_players = [player.id for player in survey.roster.newcomers.values()]
        record = Import(group_id=group.id, name=name, new_players=new_players, replaced=before)
        db.session.add(record)
        db.session.flush()
        _add_parts(survey, record, games)
    return [new.id for _, new in games]


def _before_filling(group: Group) -> Json:
    before = {column: getattr(group, column) for column in GROUP_COLUMNS}
    for name, table in LAST_ROWS.items():
        last = select(func.max(table.id)).filter_by(group_id=group.id)
        before[name] = db.session.scalar(last) or 0
    return before


def replace_games(games: Unpacked) -> None:
    """Each keeps its address, and its phones are told to look again."""
    for _, new in games:
        columns = new.row | {"version": Game.version + 1, "stamp": secrets.randbits(31)}
        del columns["key"], columns["started_at"]
        db.session.execute(update(Game).filter_by(id=new.id).values(columns))
    spreadsheets = ImportedGame.import_id.in_(select(Import.id).where(Import.log.is_not(None)))
    for ids in batches(new.id for _, new in games):
        db.session.execute(delete(ImportedGame).where(ImportedGame.game_id.in_(ids), spreadsheets))
        for table in (Revision, Hand, Seat):
            db.session.execute(delete(table).where(table.game_id.in_(ids)))
    contents_of([new for _, new in games])()


def _follow(games: Unpacked, ids: Sequence[int]) -> None:
    following = [
        {"game": new.id, "followed_by_id": next_at and ids[next_at - 1]}
        for copy, new in games
        if (next_at := copy.record.followed_by) or copy.id
    ]
    if following:
        db.session.connection().execute(_FOLLOW, following)


def add_imports(group: Group, games: Unpacked) -> None:
    """The spreadsheets that these games came from, so that none is imported twice."""
    rows = select(Import.log, Import.at, Import.id).filter_by(group_id=group.id)
    known = {(log, at): import_id for log, at, import_id in db.session.execute(rows)}
    records = (written for copy, _ in games for written in copy.imports)
    for written in sorted(records, key=attrgetter("at")):
        if (written.log, written.at) not in known:
            columns = structs.asdict(written)
            del columns["games"]
            db.session.add(record := Import(group_id=group.id, **columns))
            db.session.flush()
            known[written.log, written.at] = record.id
    parts = (
        _part(known[written.log, written.at], new.id, written.games[0])
        for copy, new in games
        for written in copy.imports
    )
    insert_all(ImportedGame, parts)


def _part(import_id: int, game_id: int, part: ImportedGameRecord) -> Json:
    columns = structs.asdict(part)
    del columns["game"]
    return columns | {"import_id": import_id, "game_id": game_id, "hands": len(part.rows)}


def _clear_up_after(survey: Survey) -> None:
    """A phone whose hand has given way finds no receipt, and says so. A mistyped name goes."""
    for theirs in survey.replacing:
        ours = survey.ours[theirs.id]
        lost = (version for mark, version in ours.versions.items() if mark not in theirs.versions)
        for versions in batches(lost, 100):
            is_lost = tuple_(Receipt.number, Receipt.revision).in_(versions)
            db.session.execute(delete(Receipt).where(Receipt.game_id == ours.id, is_lost))
        for player_id in set(ours.player_ids) - set(theirs.player_ids):
            if player := db.session.get(Player, player_id):
                drop_if_unused(player)
                db.session.flush()


def _add_parts(survey: Survey, record: Import, games: Unpacked) -> None:
    """Each game that it added or settled, and how that stands."""
    hands = {new.id: survey.hands_brought_by(copy) for copy, new in games}
    hands = {pair.ours.id: 0 for pair in survey.overwritten} | hands
    seals = seals_in(survey.group, with_edits=True)
    part = {"import_id": record.id, "first_number": 1}
    parts = (part | {"game_id": each, "hands": hands[each], "seal": seals[each]} for each in hands)
    insert_all(ImportedGame, parts)
