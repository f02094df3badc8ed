"""Importing a file: all of it or none, with the slow work done before the write begins."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import exists, func, select

from companion.rules import Refusal
from companion.rules.table import name_key
from companion.scorebook.errors import Conflict
from companion.scorebook.history.forecasts import Forecast
from companion.scorebook.history.results import merges_in
from companion.scorebook.locks import changing_group
from companion.scorebook.players import MOST_PLAYERS, everyone
from companion.scorebook.text import clean_name
from companion.scorebook.transfer.bulk import hold_still, latest_allowed
from companion.scorebook.transfer.new_games import NewGame
from companion.scorebook.transfer.staging import staged
from companion.store.batches import batches
from companion.store.database import db
from companion.store.import_models import Import, ImportedGame
from companion.store.models import Game, Group, HouseRuling, Player, Season

TRIES = 3


@dataclass(frozen=True)
class Imported:
    is_new: bool
    games: Sequence[int]  # New, or changed.
    hands: int
    notes: Sequence[str]


@dataclass(frozen=True)
class Listed:
    id: int
    name: str
    at: datetime
    games: int
    hands: int
    last_game: int | None


@dataclass(frozen=True)
class Coming:
    """What is stored and rated before the write. New games and players are there as it begins."""

    games: Sequence[NewGame] = ()  # One that has an id is to take that game's place.
    newcomers: Mapping[int, Player] = field(default_factory=dict)  # By stand-in.
    merges: Mapping[int, int] | None = None  # All that will hold, if they change.
    removed: Collection[int] = ()  # Games.

    @classmethod
    def by_name(cls, group: Group, games: Sequence[NewGame]) -> "Coming":
        """New games from before the table's own, whose players are those with their names."""
        ids = {each.name_key: each.merged_into_id or each.id for each in everyone(group)}
        newcomers, latest = {}, latest_allowed(group)
        for name in dict.fromkeys(name for new in games for name in new.state.table.names):
            if (key := name_key(name)) not in ids:
                ids[key] = -len(ids) - 1
                newcomers[ids[key]] = Player(name=clean_name(name), name_key=key)
        require_room_for(len(ids))
        for new in games:
            new.player_ids = [ids[name_key(name)] for name in new.state.table.names]
            new.columns["played_at"] = min(new.columns["started_at"], latest)
        return cls(games, newcomers)


@dataclass(frozen=True)
class Ready:
    hands: int
    notes: Sequence[str]
    write: Callable[[], list[int]] | None  # None when there is nothing new.
    builds_on: Sequence[tuple[int, int]] = ()  # Games, with their versions.
    coming: Coming = field(default_factory=Coming)


def carry_out(group: Group, prepare: Callable[[], Ready]) -> Imported:
    """If what was prepared has gone stale, as after a double tap, it is prepared again."""
    for _ in range(TRIES):
        hold_still(group)
        before = _state(group)
        ready = prepare()
        if ready.write is None:
            return Imported(False, (), 0, ready.notes)
        with staged(ready.coming.games, ready.coming.newcomers) as hand_over:
            forecast = _forecast(group, ready.coming)
            with changing_group(group):
                if _state(group) == before and _are_at(ready.builds_on):
                    hand_over(group)
                    games = ready.write()
                    forecast.store()
                    return Imported(True, games, ready.hands, ready.notes)
    raise Conflict("The group kept changing while the file was read. Try again.")


def require_room_for(players: int) -> None:
    if players > MOST_PLAYERS:
        raise Refusal(f"A group holds {MOST_PLAYERS} players at most, and this file adds too many.")


def _forecast(group: Group, coming: Coming) -> Forecast:
    hold_still(group)
    merges = merges_in(group.id) if coming.merges is None else coming.merges
    ids = {stand_in: player.id for stand_in, player in coming.newcomers.items()}
    merges = {ids.get(each, each): ids.get(into, into) for each, into in merges.items()}
    seats = filter(None, (new.seats_for_results() for new in coming.games))
    return Forecast(group.id, seats, {*coming.removed, *(new.id for new in coming.games)}, merges)


def _state(group: Group) -> list[object]:
    """What a prepared import rests on, beside the games that it builds on."""
    imports = select(Import.id, Import.at, func.count(ImportedGame.game_id)).outerjoin(ImportedGame)
    imports = imports.where(Import.group_id == group.id).group_by(Import.id).order_by(Import.id)
    roster = select(Player.__table__).filter_by(group_id=group.id).order_by(Player.id)
    rulings = select(HouseRuling.id, HouseRuling.withdrawn).filter_by(group_id=group.id)
    has_games = exists().where(Game.group_id == group.id)
    settings = select(Group.last_rules, Group.edited, has_games).where(Group.id == group.id)
    seasons = select(Season.id, Season.edited).filter_by(group_id=group.id).order_by(Season.id)
    queries = seasons, imports, roster, rulings.order_by(HouseRuling.id), settings
    return [db.session.execute(query).all() for query in queries]


def _are_at(versions: Sequence[tuple[int, int]]) -> bool:
    """It locks these games."""
    locked = select(Game.id, Game.version).order_by(Game.id).with_for_update(key_share=True)
    for batch in batches(sorted(versions)):
        found = db.session.execute(locked.where(Game.id.in_([game_id for game_id, _ in batch])))
        if [tuple(row) for row in found.all()] != batch:
            return False
    return True


def past_imports(group: Group, most: int = 50) -> list[Listed]:
    """Newest first."""
    games, hands = func.count(ImportedGame.game_id), func.coalesce(func.sum(ImportedGame.hands), 0)
    last_game = func.max(ImportedGame.game_id)
    imports = select(Import.id, Import.name, Import.at, games, hands, last_game)
    imports = imports.outerjoin(ImportedGame)
    imports = imports.where(Import.group_id == group.id).group_by(Import.id)
    return [
        Listed(*row) for row in db.session.execute(imports.order_by(Import.id.desc()).limit(most))
    ]
