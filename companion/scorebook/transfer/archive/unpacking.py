"""Checks an archive's games, and works each one's sheet out from its awards.

Whatever passes here could have been stored by playing, so no page needs to doubt it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from companion.rules import Refusal
from companion.rules.entry.award import Award
from companion.rules.entry.fields import Each, Field, Flag, One, Several, Who
from companion.rules.games import find_preset
from companion.rules.running.state import GameState, Status
from companion.rules.scoring.presets import Preset
from companion.rules.words import quoted
from companion.scorebook.hand_rows import award_from, award_json, line_json
from companion.scorebook.states import stored_rules
from companion.scorebook.text import clean_key
from companion.scorebook.transfer.archive.checks import (
    checking,
    every_setting,
    require,
    require_dates,
)
from companion.scorebook.transfer.archive.copies import Copy
from companion.scorebook.transfer.archive.format import (
    AwardRecord,
    Entry,
    GameRecord,
    HandRecord,
    VersionRecord,
)
from companion.scorebook.transfer.bulk import HandRow, RevisionRow
from companion.scorebook.transfer.new_games import NewGame
from companion.store.batches import as_text

_AS_WRITTEN = (
    *("meaning", "hand_rules", "rematch_rules", "draft", "deleted", "edits"),
    *("kind", "note", "stake", "night", "started_at", "played_at"),
)
_read_entry = msgspec.json.Decoder(Entry).decode
read_award = msgspec.json.Decoder(AwardRecord).decode


def unpack(copy: Copy) -> NewGame:
    with checking(f"Game {copy.position}"):
        new = _play_out(copy.record, copy.hands, copy.names)
    new.id, new.player_ids = copy.id, copy.player_ids
    return new


def _play_out(record: GameRecord, hands: Sequence[HandRecord], names: Sequence[str]) -> NewGame:
    new = _before_any_hand(record, names)
    require(len(hands) == record.hands, f"it has {len(hands)} of its {record.hands} hands")
    keys = [hand.key for hand in hands if hand.key is not None]
    require(len(keys) == len(set(keys)), "two of its hands have the same key")
    checker, running = _HandChecker(new), new.state
    for number, hand in enumerate(hands, 1):
        try:
            require(hand.number == number, "it is out of order")
            running = checker.add(hand, running)
        except (ValueError, RecursionError) as fault:
            raise Refusal(f"in hand {number}, {fault}") from None
    new.state = replace(new.state.with_hands_of(running), played_on=record.played_on)
    for seat, written in enumerate(record.seats):
        total = new.state.outcome.places[new.state.table.side(seat)].total
        sums = f"{names[seat]}'s hands add up to {total}, not {quoted(written.total)}"
        require(total == written.total, sums)
    return new


def _before_any_hand(record: GameRecord, names: Sequence[str]) -> NewGame:
    preset = find_preset(record.preset)
    rules = stored_rules(preset.key, record.rules, len(record.seating))
    for changes in (record.hand_rules, record.rematch_rules):
        preset.rules(changes)
    require_dates(record.night, record.started_at, record.played_at)
    _check_seating(preset, record.seating, record.dealer, len(record.seats))
    if len(preset.players) == 1:
        require(len(record.seats) in preset.players, f"{preset.title} has no room for them all")
    state = GameState.seating(rules, names, [seat.start for seat in record.seats], record.seating)
    stopped = Status(record.stopped) if record.stopped else None
    columns = {name: getattr(record, name) for name in _AS_WRITTEN} | {
        "key": clean_key(record.key),
        "rule_sets": [every_setting(preset, settings) for settings in record.rule_sets],
        "next_number": record.hands + 1,
    }
    return NewGame(replace(state, dealer_seat=record.dealer, stopped=stopped), columns)


def _check_seating(preset: Preset, seating: Sequence[int], dealer: int, seats: int) -> None:
    if len(set(seating)) < len(seating) or max(seating) >= seats:
        raise Refusal("the seating does not fit the players")
    if len(seating) not in preset.players:
        raise Refusal(f"{preset.title} is not played by {len(seating)}")
    require(dealer in seating, "the dealer is not at the table")


class _HandChecker:
    """One game's rules and fields, by which its hands are checked."""

    def __init__(self, new: NewGame) -> None:
        self.new, self.preset, self.table = new, new.state.preset, new.state.table
        players = len(self.table.order)
        self.rule_sets = [
            stored_rules(self.preset.key, s, players) for s in new.columns["rule_sets"]
        ]
        # A hand that was rescored keeps the fields of the rules that it was entered under.
        self.fields: Mapping[str, Field] = {
            each.key: each for rules in self.rule_sets for each in self.preset.scoring.fields(rules)
        }

    def add(self, hand: HandRecord, running: GameState) -> GameState:
        """Gives the game after the hand."""
        _check_seating(self.preset, hand.seating, hand.dealer, len(self.table.names))
        revisions = [version.revision for version in (*hand.earlier, hand)]
        require(revisions == list(range(1, len(revisions) + 1)), "a correction is missing")
        for version in hand.earlier:
            self.new.revisions.append(self._version(version, hand, running)[0])
        row, after = self._version(hand, hand, running)
        seating, line = as_text(hand.seating), as_text(line_json(after))
        self.new.hands.append(
            HandRow(**row._asdict(), line=line, seating=seating, dealer=hand.dealer, key=hand.key)
        )
        return running if hand.struck else after

    def _version(
        self, version: VersionRecord, hand: HandRecord, running: GameState
    ) -> tuple[RevisionRow, GameState]:
        require_dates(version.at)
        require(version.rule_set < len(self.rule_sets), "its rules are missing")
        entry, award = _read_entry(version.entry), self._award(version, hand.seating)
        for key, value in entry.items():
            if key not in self.fields or not _fits(self.fields[key], value, hand.seating):
                raise Refusal(f"{quoted(key)} is not as it was entered")
        try:
            rules = self.rule_sets[version.rule_set]
            after = running.as_dealt(hand.seating, hand.dealer, rules, award.situation).record(
                award
            )
        except KeyError:
            raise Refusal("part of its score is missing") from None
        row = RevisionRow(
            number=hand.number,
            at=version.at,
            entry=as_text(entry),
            award=as_text(award_json(award)),
            rule_set=version.rule_set,
            revision=version.revision,
            action=version.action,
            by=version.by,
            struck=version.struck,
        )
        return row, after

    def _award(self, version: VersionRecord, seating: Sequence[int]) -> Award:
        award = award_from(msgspec.structs.asdict(read_award(version.award)))
        named = {*award.working, *award.marks, award.winner, award.loser} - {None}
        seated = (*award.situation.eliminated, *award.carries)  # They need not have played.
        sides = set(map(self.table.side, seating))
        require(named <= award.points.keys() <= sides, "it scores for someone who did not play")
        require(sides.issuperset(seated), "it names someone who was not at the table")
        return award


def _fits(field: Field, value: object, seating: Sequence[int]) -> bool:
    def is_seat(seat: object) -> bool:
        return type(seat) is int and seat in seating

    if isinstance(field, Who):
        return value is None or is_seat(value)
    if isinstance(field, Several):
        return isinstance(value, list) and all(map(is_seat, value))
    if isinstance(field, Flag):
        return value is True
    if isinstance(field, One):
        return _can_be_shown(field, value)
    assert isinstance(field, Each)
    if not isinstance(value, dict) or not value.keys() <= set(map(str, seating)):
        return False
    return all(_can_be_shown(field, each) for each in value.values())


def _can_be_shown(field: Each[object] | One[object], value: object) -> bool:
    """It need not be legal still: a later release may refuse what an earlier one scored."""
    try:
        field.cell.to_text(value)
    except (TypeError, StopIteration, Refusal):
        return False
    return value is not None
