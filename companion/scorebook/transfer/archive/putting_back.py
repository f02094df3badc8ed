"""Undoing what an archive changed. What has been changed again since then stays."""

from collections.abc import Collection
from itertools import chain

import msgspec
from sqlalchemy import delete, select

from companion.rules.table import name_key
from companion.scorebook.text import LARGEST_ID
from companion.scorebook.transfer.archive.copies import Copy
from companion.scorebook.transfer.archive.group_settings import (
    group_settings,
    set_group,
    without_added,
)
from companion.scorebook.transfer.archive.restoring import (
    GROUP_COLUMNS,
    LAST_ROWS,
    add_imports,
    replace_games,
)
from companion.scorebook.transfer.archive.roster import NAME, UNTOUCHED, Roster, tables_in
from companion.scorebook.transfer.archive.settings import Settings
from companion.scorebook.transfer.archive.unpacking import unpack
from companion.scorebook.transfer.imports import Coming
from companion.store.database import db
from companion.store.import_models import Import, ImportedGame
from companion.store.models import Game, Group, HouseRuling, Scope


class PuttingBack:
    """Given the import's games that are untouched, and those that must be kept as they are."""

    def __init__(
        self, group: Group, record: Import, untouched: Collection[int], kept: Collection[int]
    ) -> None:
        self._group, self._record, self._kept = group, record, kept
        self._before = record.replaced
        copies = msgspec.json.decode(self._before.get("games", "[]"), type=list[Copy])
        copies = [copy for copy in copies if copy.id in untouched]
        self.game_ids = {copy.id for copy in copies}
        removed = set(untouched) - self.game_ids

        self._roster = roster = Roster(group)
        for player_id, change in self._before.get("players", {}).items():
            if now := roster.people.get(int(player_id)):
                roster.people[int(player_id)] = now.undoing(*(Settings(*each) for each in change))
        for copy in copies:
            seated = zip(copy.player_ids, copy.names, strict=True)
            copy.player_ids = [self._player(player_id, name) for player_id, name in seated]
        if copies or roster.people != roster.before:
            tables = {
                game: seats for game, seats in tables_in(group).items() if game not in removed
            }
            tables |= {copy.id: copy.player_ids for copy in copies}
            # Those whom it added may hold the names that others are to have again.
            needed = {*chain.from_iterable(tables.values()), *roster.merges.values()}
            for player_id in set(record.new_players) - needed:
                roster.people.pop(player_id, None)
            roster.settle(tables)
        self._games = [(copy, unpack(copy)) for copy in copies]
        games = [new for _, new in self._games]
        self.coming = Coming(games, roster.newcomers, roster.merges, removed)

    def _player(self, player_id: int, name: str) -> int:
        """One who lost their only seat left the roster, and their id may be another's by now."""
        roster = self._roster
        if player_id in roster.people and NAME in roster.people[player_id].edited:
            return player_id
        for each in roster.people:
            if name_key(roster.name_of(each)) == name_key(name):
                return each
        roster.add(-player_id, Settings(UNTOUCHED | {NAME: name}, {}))
        return -player_id

    def write(self) -> None:
        """Once the games that it added are gone."""
        group, before = self._group, self._before
        replace_games(self._games)
        add_imports(group, self._games)
        parts = delete(ImportedGame).filter_by(import_id=self._record.id)
        for game_id in self.game_ids:
            db.session.execute(parts.filter_by(game_id=game_id))
        self._roster.write()
        if "last_ruling" in before:
            self._empty_the_group()
        elif before:
            self._take_rulings_back()
            was, became = (Settings(*each) for each in before["settings"])
            set_group(group, without_added(group_settings(group), was, became, self._kinds_used()))

    def _kinds_used(self) -> set[str]:
        games = select(Game.kind).filter_by(group_id=self._group.id)
        rulings = select(HouseRuling.preset).filter_by(group_id=self._group.id)
        return set(db.session.scalars(games.union(rulings)))

    def _take_rulings_back(self) -> None:
        """Not those of a game that is kept, which still plays by them."""
        rulings = db.session.scalars(select(HouseRuling).filter_by(group_id=self._group.id)).all()
        added, withdrawn = set(self._before["rulings"]), set(self._before["withdrawn"])
        for ruling in rulings:
            if ruling.game_id in self._kept and ruling.scope is not Scope.ALWAYS:
                continue
            if ruling.id in added:
                db.session.delete(ruling)
            elif ruling.id in withdrawn:
                ruling.withdrawn = False
        # SQLite gives their ids out again.
        self._record.replaced = self._before | {"rulings": [], "withdrawn": []}

    def _empty_the_group(self) -> None:
        """One that has no games again goes back to how it was before the file filled it."""
        group, before = self._group, self._before
        if not db.session.scalar(select(Game.id).filter_by(group_id=group.id).limit(1)):
            for name, table in LAST_ROWS.items():
                later = table.id > before.get(name, LARGEST_ID)  # Older imports had no seasons.
                db.session.execute(delete(table).where(table.group_id == group.id, later))
            for column in GROUP_COLUMNS:
                setattr(group, column, before.get(column, {}))
