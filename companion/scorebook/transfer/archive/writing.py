"""Writes a whole group as JSON, a record to a line, holding few of them in memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

import msgspec
from msgspec import Raw
from sqlalchemy import Text, cast, select

from companion.scorebook.players import everyone
from companion.scorebook.transfer.archive.format import (
    FORMAT,
    VERSION,
    GameRecord,
    GroupRecord,
    HandRecord,
    ImportedGameRecord,
    ImportRecord,
    PlayerRecord,
    RulingRecord,
    SeasonRecord,
    SeatRecord,
    Strict,
    VersionRecord,
)
from companion.scorebook.transfer.bulk import hold_still, streamed
from companion.store.database import db
from companion.store.import_models import Import, ImportedGame
from companion.store.models import Game, Group, Hand, HouseRuling, Revision, Season, Seat

Numbers = Mapping[int | None, int]  # A row's place in the file, by its id.


def write_archive(group: Group, file: IO[bytes]) -> None:
    hold_still(group)
    roster = everyone(group)
    players: Numbers = {player.id: at for at, player in enumerate(roster, 1)}
    game_ids = db.session.scalars(select(Game.id).filter_by(group_id=group.id).order_by(Game.id))
    games: Numbers = {game_id: at for at, game_id in enumerate(game_ids, 1)}
    sections: dict[str, Iterable[Strict]] = {
        "players": (
            PlayerRecord(each.name, each.retired, players.get(each.merged_into_id), each.edited)
            for each in roster
        ),
        "games": _games(group, players, games),
        "hands": _hands(group, games),
        "house_rulings": _rulings(group, games),
        "imports": _imports(group, games),
    }
    encode = msgspec.json.Encoder().encode
    head = {"format": FORMAT, "version": VERSION, "group": group_record(group)}
    file.write(encode(head).removesuffix(b"}"))
    for name, records in sections.items():
        file.write(b",\n" + encode(name) + b":[")
        for at, record in enumerate(records):
            file.write((b",\n" if at else b"\n") + encode(record))
        file.write(b"\n]")
    file.write(b"}\n")


def group_record(group: Group) -> GroupRecord:
    rows = select(Season.__table__).filter_by(group_id=group.id).order_by(Season.id)
    seasons = [_copied(row, SeasonRecord) for row in db.session.execute(rows)]
    own = group.name, group.time_zone, group.last_rules, group.edited
    return GroupRecord(*own, group.named_games, seasons)


def _copied(row: Any, record: type[Strict], **others: object) -> Any:
    """A record whose fields are the row's columns of the same name, except for `others`."""
    columns = row._mapping
    return record(**{f: columns[f] for f in record.__struct_fields__ if f not in others}, **others)


def _games(group: Group, players: Numbers, games: Numbers) -> Iterator[GameRecord]:
    seats = defaultdict(list)
    seated = select(Seat.game_id, Seat.player_id, Seat.start, Seat.total).join(Game)
    seated = seated.filter_by(group_id=group.id).order_by(Seat.game_id, Seat.number)
    for game_id, player_id, start, total in streamed(seated):
        seats[game_id].append(SeatRecord(players[player_id], start, total))
    for game in streamed(select(Game).filter_by(group_id=group.id).order_by(Game.id)):
        yield _copied(
            game,
            GameRecord,
            seats=seats[game.id],
            hands=game.next_number - 1,
            followed_by=games.get(game.followed_by_id),
        )


def _versions(group: Group, table: type[Hand | Revision], *more: Any) -> Any:
    """Entries and awards are copied as text: reading them would take most of the time."""
    state = (table.revision, table.action, table.by, table.at, table.struck, table.rule_set)
    texts = (cast(table.entry, Text), cast(table.award, Text))
    versions = select(table.game_id, table.number, *texts, *more, *state)
    in_group = table.game_id.in_(select(Game.id).filter_by(group_id=group.id))
    return versions.where(in_group).order_by(table.game_id, table.number)


def _hands(group: Group, games: Numbers) -> Iterator[HandRecord]:
    earlier: defaultdict[tuple[int, int], list[VersionRecord]] = defaultdict(list)
    revisions = _versions(group, Revision).order_by(Revision.revision)
    for game_id, number, entry, award, *state in streamed(revisions):
        earlier[game_id, number].append(_record(VersionRecord, state, entry, award))
    hands = _versions(group, Hand, cast(Hand.seating, Text), Hand.dealer, Hand.key)
    for game_id, number, entry, award, seating, dealer, key, *state in streamed(hands):
        versions = tuple(earlier.get((game_id, number), ()))
        own = (games[game_id], number, Raw(seating), dealer, key, versions)
        yield _record(HandRecord, state, entry, award, *own)


def _record(record: Any, state: list[Any], entry: str, award: str, *own: object) -> Any:
    return record(*state, Raw(entry), Raw(award), *own)


def _rulings(group: Group, games: Numbers) -> Iterator[RulingRecord]:
    rulings = select(HouseRuling).filter_by(group_id=group.id).order_by(HouseRuling.id)
    for ruling in streamed(rulings):
        yield _copied(ruling, RulingRecord, game=games.get(ruling.game_id))


def _imports(group: Group, games: Numbers) -> Iterator[ImportRecord]:
    """Those of spreadsheets. That a JSON file was read is no part of what it held."""
    part: Any = ImportedGameRecord  # Its rows, too, are copied as text.
    imports = select(Import).where(Import.group_id == group.id, Import.log.is_not(None))
    for record in list(streamed(imports.order_by(Import.id))):
        parts = select(
            *(ImportedGame.game_id, ImportedGame.first_number, ImportedGame.seal),
            *(cast(ImportedGame.rows, Text), ImportedGame.seats),
        )
        parts = parts.where(ImportedGame.import_id == record.id).order_by(ImportedGame.game_id)
        imported = [
            part(games[game_id], first_number, seal, Raw(rows), seats)
            for game_id, first_number, seal, rows, seats in streamed(parts)
        ]
        yield _copied(record, ImportRecord, games=imported)
