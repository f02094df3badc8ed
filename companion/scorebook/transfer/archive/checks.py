"""Checks that an archive's parts fit together. `unpacking` goes on to the inside of each game."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from zoneinfo import available_timezones

from companion.rules import Refusal
from companion.rules.games import find_preset
from companion.rules.scoring.presets import Preset
from companion.rules.table import name_key
from companion.rules.words import quoted
from companion.scorebook.history.past_games import checked_note
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.kinds import NAMED, kind_in_group
from companion.scorebook.stakes import checked_stake
from companion.scorebook.states import stored_rules
from companion.scorebook.text import clean_key, clean_name
from companion.scorebook.transfer import FIRST_YEAR, LAST_YEAR
from companion.scorebook.transfer.archive.format import (
    Archive,
    GroupRecord,
    ImportRecord,
    RulingRecord,
    Settings,
    damaged,
    read_archive,
)
from companion.scorebook.transfer.fingerprints import game_code


def open_archive(upload: bytes) -> Archive:
    """The file, with all but its games' own insides checked."""
    archive = read_archive(upload)
    with checking("The group"):
        about = archive.group
        about.name = clean_name(about.name)
        is_zone = about.time_zone in available_timezones()
        require(is_zone, f"{quoted(about.time_zone)} is not a time zone")
        require_dates(*about.edited.values())
        for kind, named in about.named_games.items():
            find_preset(kind.partition(NAMED)[0])
            named["name"] = clean_name(named["name"])
        about.last_rules = {
            k: every_setting(_kind(about, k), v) for k, v in about.last_rules.items()
        }
    with checking("The list of seasons"):
        _check_seasons(about)
    with checking("The list of players"):
        _check_players(archive)
    with checking("The list of games"):
        games = archive.games
        codes = {game_code(game.key, game.started_at) for game in games}
        require(len(codes) == len(games), "a game is in it twice")
        require(all(hand.game <= len(games) for hand in archive.hands), "a hand has no game")
        for at, game in enumerate(games, 1):
            seated = {seat.player for seat in game.seats}
            require(max(seated) <= len(archive.players), f"a seat in game {at} has no player")
            require(len(seated) == len(game.seats), f"game {at} seats one player twice")
            game.rules = every_setting(find_preset(game.preset), game.rules)
            _kind(about, game.kind)
            game.stake = checked_stake(game.stake)
            game.note = checked_note(game.note)
            follows = game.followed_by is None or at != game.followed_by <= len(games)
            require(follows, f"game {at} is followed by itself, or by one that is missing")
    for at, ruling in enumerate(archive.house_rulings, 1):
        with checking(f"House ruling {at}"):
            _check_ruling(ruling, archive)
    for at, record in enumerate(archive.imports, 1):
        with checking(f"Import {at}"):
            _check_import(record, archive)
    return archive


def _kind(about: GroupRecord, kind: str) -> Preset:
    return kind_in_group(about, kind) if kind in about.named_games else find_preset(kind)


def _check_seasons(about: GroupRecord) -> None:
    for season in about.seasons:
        season.name, season.key = clean_name(season.name), clean_key(season.key) or ""
        require(season.first <= season.last, f"{season.name} ends before it begins")
        require_dates(*season.edited.values())
    keys = {season.key for season in about.seasons}
    require(len(keys) == len(about.seasons), "a season is in it twice")


def _check_players(archive: Archive) -> None:
    players = archive.players
    for player in players:
        player.name = clean_name(player.name)
        require_dates(*player.edited.values())
        if into := player.merged_into:
            stands = into <= len(players) and players[into - 1].merged_into is None
            require(stands, f"{player.name} is merged into nobody")
    require(len({name_key(each.name) for each in players}) == len(players), "a name is in it twice")


def _check_ruling(ruling: RulingRecord, archive: Archive) -> None:
    preset = _kind(archive.group, ruling.preset)
    for settings in (ruling.changes, ruling.replaced):
        preset.rules(settings)
    require_dates(ruling.night)
    if ruling.game:
        fits = ruling.game <= len(archive.games)
        require(fits and archive.games[ruling.game - 1].preset == preset.key, "its game is missing")


def _check_import(record: ImportRecord, archive: Archive) -> None:
    require_dates(record.at)
    require(len({part.game for part in record.games}) == len(record.games), "it has a game twice")
    for part in record.games:
        require(part.game <= len(archive.games), "a game is missing")
        game = archive.games[part.game - 1]
        require(game.preset == PLAIN_SHEET, "a game is not a plain score sheet")
        require(part.first_number + len(part.rows) - 1 <= game.hands, "a hand is missing")
        require(all(seat < len(game.seats) for seat in part.seats.values()), "a seat is missing")


@contextmanager
def checking(where: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as fault:
        raise damaged(where, fault) from None


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def require_dates(*days: date) -> None:
    for day in days:
        if not FIRST_YEAR - 1 <= day.year <= LAST_YEAR + 1:  # In UTC, a night can be a year out.
            raise Refusal(f"{day} is not between {FIRST_YEAR} and {LAST_YEAR}")


def every_setting(preset: Preset, settings: Settings) -> Settings:
    return preset.as_json(stored_rules(preset.key, settings))
