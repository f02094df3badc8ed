"""Two copies of one game, and which of them has changed since they parted.

A copy is made of changes: each version of each hand, and a mark for anything else
(`scorebook.edits`). It also knows those that the host overruled. A copy has changed if it is made
of something that the other does not know. No clock or counter is trusted, so this holds through
backups, and however many devices a game has passed through.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

import msgspec
from msgspec import Struct, structs

from companion.scorebook.edits import PARTS, is_seat, new_mark, part_marked_by
from companion.scorebook.kinds import kind_in_group
from companion.scorebook.transfer.archive.format import (
    Archive,
    GameRecord,
    HandRecord,
    ImportRecord,
    VersionRecord,
)
from companion.scorebook.transfer.fingerprints import digest, game_code
from companion.store.models import Json

ONE_GAME = "game-"  # Begins the name of the field that answers for it.
HAND = "hand"  # The part that all hands are.
OVERRULED = "-"  # Before a mark that is known, and no longer in effect.


class Copy(Struct, dict=True):
    """One game with all that belongs to it."""

    position: int  # In its file.
    record: GameRecord
    hands: list[HandRecord]
    imports: list[ImportRecord]  # The spreadsheets that it came from, with its part alone.
    names: list[str]  # By seat.
    player_ids: list[int] = []  # By seat: who they are in this group.
    id: int = 0  # Of the game in this group that it is a copy of.
    title: str = ""  # Of its kind, in its file.

    @property
    def code(self) -> str:
        return game_code(self.record.key, self.record.started_at)

    @cached_property
    def versions(self) -> dict[str, tuple[int, int]]:
        """A mark for each version of each hand, with its number and revision."""
        versions = ((hand.number, old) for hand in self.hands for old in (*hand.earlier, hand))
        return {_mark_of(number, old): (number, old.revision) for number, old in versions}

    @cached_property
    def made_of(self) -> set[str]:
        return {*self.versions, *(m for m in self.record.edits if not m.startswith(OVERRULED))}

    @cached_property
    def known(self) -> set[str]:
        return {*self.versions, *(mark.removeprefix(OVERRULED) for mark in self.record.edits)}

    @cached_property
    def parts(self) -> Json:
        parts = {part: getattr(self.record, part) for part in PARTS} | {HAND: self.versions}
        for number, seat in enumerate(self.record.seats):
            parts[f"seat{number}"], parts[f"start{number}"] = self.player_ids[number], seat.start
        return parts

    def as_game(self, game_id: int, **changes: object) -> "Copy":
        return structs.replace(self, id=game_id, record=structs.replace(self.record, **changes))


def _mark_of(number: int, version: VersionRecord) -> str:
    """The same however the file's JSON is laid out."""
    entry = msgspec.json.decode(version.entry)
    facts = number, version.revision, version.at, version.struck, entry
    return f"{HAND}:{digest(msgspec.json.encode(facts, order='sorted').decode())}"


def copies_in(archive: Archive) -> list[Copy]:
    hands, imports = defaultdict(list), defaultdict(list)
    for hand in archive.hands:
        hands[hand.game].append(hand)
    for record in archive.imports:
        for part in record.games:
            imports[part.game].append(structs.replace(record, games=[part]))
    names = [player.name for player in archive.players]
    copies = []
    for at, game in enumerate(archive.games, 1):
        seated = [names[seat.player - 1] for seat in game.seats]
        title = kind_in_group(archive.group, game.kind).title
        copies.append(Copy(at, game, hands[at], imports[at], seated, title=title))
    return copies


class Changed(Enum):
    NEITHER = auto()
    HERE = auto()
    FILE = auto()
    BOTH = auto()


class Choice(StrEnum):
    """What to do with a game that both sides have changed."""

    KEEP = "keep"  # As it is here.
    REPLACE = "replace"
    ADD = "add"  # The file's, as another game.


@dataclass
class Pair:
    ours: Copy
    theirs: Copy

    @cached_property
    def _marked(self) -> set[str]:
        """The parts with a change that only one of them is made of."""
        return set(map(part_marked_by, self.ours.made_of ^ self.theirs.made_of))

    @property
    def _began_as_one(self) -> bool:
        """Or else two programs only chose the same key."""
        return self.ours.record.started_at == self.theirs.record.started_at

    def same_seats(self) -> Iterator[tuple[int, int]]:
        """Those that neither has given away: its player's place in the file, and their id here."""
        seats = zip(self.theirs.record.seats, self.ours.player_ids, strict=False)
        for number, (seat, player_id) in enumerate(seats):
            if f"seat{number}" not in self._marked and self._began_as_one:
                yield seat.player, player_id

    @cached_property
    def differing(self) -> list[str]:
        ours, theirs = self.ours.parts, self.theirs.parts
        return [part for part in ours | theirs if ours.get(part) != theirs.get(part)]

    @cached_property
    def changed(self) -> Changed:
        if not self.differing:
            return Changed.NEITHER
        sides = {
            self._changed_unmarked(part) for part in self.differing if part not in self._marked
        }
        if self.ours.made_of - self.theirs.known:
            sides.add(Changed.HERE)
        if self.theirs.made_of - self.ours.known:
            sides.add(Changed.FILE)
        sides.discard(Changed.NEITHER)
        return sides.pop() if len(sides) == 1 and self._began_as_one else Changed.BOTH

    def _changed_unmarked(self, part: str) -> Changed:
        """A hand moves some parts on by itself, and release 0.1.0 marked none."""
        ours, theirs = self.ours.parts.get(part), self.theirs.parts.get(part)
        has_new_seat = part[-1].isdecimal() and None in (ours, theirs)  # Or its start.
        is_apart_from_play = (
            part == "deleted"
            or (part == "night" and self.ours.hands and self.theirs.hands)
            or (is_seat(part) and not has_new_seat)
        )
        if HAND in self._marked and not is_apart_from_play:
            return Changed.NEITHER  # It goes with the hands.
        if part == "seating" and len(self.ours.names) != len(self.theirs.names):
            return Changed.NEITHER  # It goes with the new seat.
        if has_new_seat:
            return Changed.FILE if ours is None else Changed.HERE
        if part in ("deleted", "stopped", "played_on") and not (ours and theirs):
            return Changed.FILE if theirs else Changed.HERE  # Every game begins without.
        return Changed.BOTH

    @property
    def field(self) -> str:
        """Names the question, and both copies as they stand: a later change is asked about anew."""
        known = sorted(self.ours.known), sorted(self.theirs.known)
        return f"{ONE_GAME}{digest(f'{self.ours.code} {known}')[:10].lower()}"

    @property
    def shared_hands(self) -> int:
        both = self.ours.versions.keys() & self.theirs.versions.keys()
        return len({self.ours.versions[mark][0] for mark in both})

    @property
    def choices(self) -> Sequence[Choice]:
        """The likeliest first."""
        ours, theirs = self.ours.versions, self.theirs.versions
        if ours and theirs and not self.shared_hands:
            return Choice.ADD, Choice.KEEP, Choice.REPLACE
        if len(theirs) > len(ours):
            return Choice.REPLACE, Choice.KEEP, Choice.ADD
        return Choice.KEEP, Choice.REPLACE, Choice.ADD

    def settled_as(self, chosen: Copy) -> Copy:
        """Knowing all that both do. To keep ours is a change, which the other side will take."""
        overruled = sorted((self.ours.known | self.theirs.known) - chosen.known)
        edits = [*chosen.record.edits, *(OVERRULED + mark for mark in overruled)]
        if chosen is self.ours:
            edits += map(new_mark, self.differing)
        return chosen.as_game(self.ours.id, edits=edits)
