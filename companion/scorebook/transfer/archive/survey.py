"""What importing an archive would do to a group. It changes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import chain

from msgspec import structs
from sqlalchemy import select

from companion.rules import PRESETS
from companion.rules.words import counted, listed
from companion.scorebook.games import new_game_key
from companion.scorebook.transfer.archive.checks import checking, every_setting
from companion.scorebook.transfer.archive.copies import Changed, Choice, Copy, Pair, copies_in
from companion.scorebook.transfer.archive.differences import as_sentence, title_of
from companion.scorebook.transfer.archive.format import Archive, read_archive
from companion.scorebook.transfer.archive.group_settings import (
    SEASON,
    group_differences,
    group_settings,
    new_things,
    things_in,
    usual_rules,
    with_things,
)
from companion.scorebook.transfer.archive.roster import UNTOUCHED, Roster, tables_in
from companion.scorebook.transfer.archive.rulings import Rulings, known
from companion.scorebook.transfer.archive.unpacking import unpack
from companion.scorebook.transfer.archive.writing import write_archive
from companion.scorebook.transfer.imports import require_room_for
from companion.store.database import db
from companion.store.import_models import Import
from companion.store.models import Game, Group, Json

MOST_TOLD = 20  # Games of one kind that are described one by one.
EVERY_GAME = "changed"  # The field that answers for all that have no answer of their own.


class Survey:
    """`answers` has a Choice for each game that both sides have changed, by its pair's field."""

    def __init__(self, group: Group, archive: Archive, answers: Mapping[str, Choice]) -> None:
        self.group, self.archive, self._answers = group, archive, answers
        self.copies = copies_in(archive)
        ours = self._read_group()
        self.fills_group = not ours
        # One began as a copy of the other, and so they share their settings too.
        self.is_same_group = self.fills_group or _first_code(ours) == _first_code(self.copies)
        self.changes: list[str] = []  # Other than to games.
        self.left: list[str] = []  # What the file says that will not hold here.

        self.roster = Roster(group)
        self.ours = {copy.id: copy for copy in ours}
        self._pair(ours)
        self._sort_games()
        players, settings = self._untouched()
        self._take_players(players)
        self._take_settings(settings)
        self._take_rulings()

        is_resettled = self.settings != group_settings(group)
        gains = self.new or self.replacing or self.rulings.new or self.roster.newcomers
        self.has_news = bool(gains or self.changes) or (self.fills_group and is_resettled)
        # With no news there may still be marks and times to learn.
        learns = self.marking or is_resettled or self.roster.people != self.roster.before
        self.writes = bool(self.has_news or learns)

    def _read_group(self) -> list[Copy]:
        """As it would be exported, so that like is compared with like."""
        write_archive(self.group, file := BytesIO())
        self._exported = read_archive(file.getvalue())
        games = select(Game.id, Game.version).filter_by(group_id=self.group.id).order_by(Game.id)
        self.versions = dict(db.session.execute(games).all())
        copies, self._tables = copies_in(self._exported), tables_in(self.group)
        for copy, game_id in zip(copies, self.versions, strict=True):
            copy.id, copy.player_ids = game_id, self._tables[game_id]
            copy.record.rules = every_setting(PRESETS[copy.record.preset], copy.record.rules)
        return copies

    def _pair(self, ours: Sequence[Copy]) -> None:
        by_code = {copy.code: copy for copy in ours}
        self.pairs = [Pair(by_code[c.code], c) for c in self.copies if c.code in by_code]
        with checking("A hand"):
            seats = [seat for pair in self.pairs for seat in pair.same_seats()]
        self._player_ids = self.roster.match(self.archive.players, seats)
        for copy in self.copies:
            copy.player_ids = [self._player_ids[seat.player - 1] for seat in copy.record.seats]
        for pair in self.pairs:
            pair.theirs.id = pair.ours.id
            if pair.differing:
                unpack(pair.theirs)  # It is about to be described.

    def _sort_games(self) -> None:
        self.new = [copy for copy in self.copies if not copy.id]
        self.replacing: list[Copy] = []
        self.marking: list[Copy] = []  # They stay as they are, and learn what the file knows.
        self.overwritten: list[Pair] = []  # What undoing must put back.
        for pair in self.pairs:
            choice = Choice.REPLACE if pair.changed is Changed.FILE else self.choice_for(pair)
            if choice is Choice.REPLACE:
                self.replacing.append(pair.settled_as(pair.theirs))
            elif choice:
                self.marking.append(pair.settled_as(pair.ours))
            elif not pair.differing and pair.theirs.known - pair.ours.known:
                self.marking.append(pair.settled_as(pair.theirs))  # Both made the same change.
            if choice is Choice.ADD:
                twin = pair.theirs.as_game(0, key=new_game_key(), followed_by=None)
                self.new.append(structs.replace(twin, imports=[]))
            if choice:
                self.overwritten.append(pair)
            if not pair.differing and pair.theirs.record.draft not in ({}, pair.ours.record.draft):
                self.left.append(f"{title_of(pair.ours)}: a half-entered hand is left out.")

    def choice_for(self, pair: Pair) -> Choice | None:
        if pair.changed is not Changed.BOTH:
            return None
        return self._answers.get(pair.field) or self._answers.get(EVERY_GAME)

    def with_changes(self, by: Changed) -> list[Pair]:
        return [pair for pair in self.pairs if pair.changed is by]

    @property
    def unanswered(self) -> list[Pair]:
        return [pair for pair in self.with_changes(Changed.BOTH) if not self.choice_for(pair)]

    def _untouched(self) -> tuple[dict[int, Json], Json]:
        """The players' values and the group's that give way where neither side has a time.

        Release 0.1.0 kept none. Taken as unchanged here are the values that everything begins
        with and, against a file with later games, those that came from a file themselves.
        """
        before, is_later = self.roster.before, bool(self.new or self.replacing)
        is_behind = bool(self.with_changes(Changed.HERE)) or len(self.pairs) < len(self.ours)
        if is_behind and not is_later:
            return {player_id: {} for player_id in before}, {}
        players, settings = dict.fromkeys(before, UNTOUCHED), usual_rules()
        added = select(Import.new_players).filter_by(group_id=self.group.id, log=None)
        from_files = set(chain.from_iterable(db.session.scalars(added))) & before.keys()
        if is_later and from_files:
            players |= {player_id: before[player_id].values for player_id in from_files}
            settings |= group_settings(self.group).values if min(before) in from_files else {}
        return players, settings

    def _take_players(self, untouched: Mapping[int, Json]) -> None:
        roster, ids, written = self.roster, self._player_ids, (*self.new, *self.replacing)
        # A name in none of these games was mistyped, and may have been dropped here for that.
        needed = {player_id for copy in written for player_id in copy.player_ids}
        for player_id, record in zip(ids, self.archive.players, strict=True):
            if record.merged_into:
                needed |= {player_id, ids[record.merged_into - 1]}
        players = {
            player_id: record
            for player_id, record in zip(ids, self.archive.players, strict=True)
            if player_id > 0 or player_id in needed or self.fills_group
        }
        roster.take(players, ids, untouched)
        require_room_for(len(roster.people))
        tables = {copy.id or -at: copy.player_ids for at, copy in enumerate(written, 1)}
        roster.settle(self._tables | tables)
        self.changes += roster.changes
        self.left += roster.left
        if roster.newcomers and not self.fills_group:
            self.changes.append(f"New here: {listed(map(roster.name_of, roster.newcomers))}.")

    def _take_settings(self, untouched: Json) -> None:
        ours, theirs = group_settings(self.group), group_settings(self.archive.group)
        if self.fills_group:
            self.settings = with_things(theirs, ours, things_in(ours) - things_in(theirs))
            return
        new = things_in(theirs) - things_in(ours)
        if self.is_same_group:
            self.settings = with_things(ours.updated_by(theirs, untouched), theirs, new)
        else:  # Its games need their names, but its seasons are its own.
            self.settings = with_things(ours, theirs, {e for e in new if not e.startswith(SEASON)})
        self.changes += [f"{what} is added." for what in new_things(ours, self.settings)]
        others = new_things(self.settings, theirs)
        self.left += [f"{what} is another group’s, and is left out." for what in others]
        for what, was, now in group_differences(ours, self.settings):
            self.changes.append(f"{what} changes from {was} to {now}.")
        for what, here, file in group_differences(self.settings, theirs):
            self.left.append(f"{what} stays {here}; the file has {file}.")

    def _take_rulings(self) -> None:
        game_ids = [copy.id or -copy.position for copy in self.copies]
        ours = known(self._exported.house_rulings, list(self.ours))
        theirs = known(self.archive.house_rulings, game_ids)
        self.rulings = Rulings.between(
            self.group, ours, theirs, self.archive.group, self.is_same_group
        )
        self.changes += [] if self.fills_group else self.rulings.changes
        self.left += self.rulings.left

    @property
    def hand_count(self) -> int:
        """Those that come in, new or changed."""
        return sum(map(self.hands_brought_by, (*self.new, *self.replacing)))

    def hands_brought_by(self, copy: Copy) -> int:
        if not copy.id:
            return copy.record.hands
        had = self.ours[copy.id].versions
        return len({number for mark, (number, _) in copy.versions.items() if mark not in had})

    @property
    def summary(self) -> Iterator[str]:
        if self.replacing:
            yield f"Brought {counted(len(self.replacing), 'game')} up to date."
        if older := self.with_changes(Changed.HERE):
            yield f"The file has an older copy of {counted(len(older), 'game')}, which is not used."
        if kept := [pair for pair in self.overwritten if self.choice_for(pair) is Choice.KEEP]:
            yield f"Kept {counted(len(kept), 'game')} as played here."

    @property
    def notes(self) -> list[str]:
        """All that was changed or left, apart from the games that are new."""
        kinds = (Changed.FILE, Changed.BOTH, Changed.HERE)
        told = (pair for by in kinds for pair in self.with_changes(by)[:MOST_TOLD])
        games = (f"{title_of(pair.ours)}. {as_sentence(pair)}" for pair in told)
        return [*self.summary, *self.changes, *self.left, *games]


def _first_code(copies: Sequence[Copy]) -> str | None:
    return copies[0].code if copies else None
