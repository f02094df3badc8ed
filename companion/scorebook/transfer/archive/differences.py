"""How two copies of a game differ, in words."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from companion.rules import PRESETS
from companion.rules.words import counted, signed
from companion.scorebook.stakes import stake_in_words
from companion.scorebook.transfer.archive.copies import Copy, Pair
from companion.scorebook.transfer.archive.format import HandRecord
from companion.scorebook.transfer.archive.group_settings import in_words
from companion.scorebook.transfer.archive.unpacking import read_award

MOST_ROWS = 12
NOTHING = "none"


class Difference(NamedTuple):
    what: str
    here: str
    file: str


def title_of(copy: Copy) -> str:
    night = copy.record.night
    return f"{copy.title}, {night.day} {night:%b %Y}"


def totals_of(copy: Copy) -> str:
    seats = zip(copy.names, copy.record.seats, strict=True)
    return ", ".join(f"{name} {signed(seat.total)}" for name, seat in seats)


def differences(pair: Pair) -> list[Difference]:
    """Past a screenful, the hands are only counted."""
    hands = list(_of_hands(pair))
    if len(hands) > MOST_ROWS:
        more = counted(len(hands) - MOST_ROWS + 1, "more hand")
        in_all = (f"{copy.record.hands} in all" for copy in (pair.ours, pair.theirs))
        hands[MOST_ROWS - 1 :] = [Difference(more, *in_all)]
    ours, theirs = _facts(pair.ours), _facts(pair.theirs)
    if not any(part.startswith(("seat", "start")) for part in pair.differing):
        del ours["Players"], theirs["Players"]  # They may have been renamed.
    if not {"kind", "night"}.intersection(pair.differing):
        del ours["Game"], theirs["Game"]  # So may a named game.
    if hands or "dealer" not in pair.differing:
        del ours["Dealer"], theirs["Dealer"]
    facts = (Difference(k, ours.get(k, NOTHING), theirs.get(k, NOTHING)) for k in ours | theirs)
    return [*hands, *(fact for fact in facts if fact.here != fact.file)]


def as_sentence(pair: Pair) -> str:
    rows = (f"{what}: {here} here; {file} in the file." for what, here, file in differences(pair))
    return " ".join(rows)


def _of_hands(pair: Pair) -> Iterator[Difference]:
    ours, theirs = pair.ours, pair.theirs
    versions = ours.versions | theirs.versions
    numbers = {versions[mark][0] for mark in ours.versions.keys() ^ theirs.versions.keys()}
    for number, (here, file) in enumerate(zip_longest(ours.hands, theirs.hands), 1):
        if number in numbers:
            yield Difference(f"Hand {number}", _scores(ours, here), _scores(theirs, file))


def _scores(copy: Copy, hand: HandRecord | None) -> str:
    if hand is None or hand.struck:
        return "struck out" if hand else "not played"
    points = read_award(hand.award).points
    scores = ", ".join(f"{copy.names[side]} {signed(points[side])}" for side in sorted(points))
    return scores if hand.revision == 1 else f"{scores} ({hand.action})"


def _facts(copy: Copy) -> dict[str, str]:
    game, preset = copy.record, PRESETS[copy.record.preset]
    ending = game.stopped or ("played on" if game.played_on else NOTHING)
    facts = {
        "Game": title_of(copy),
        "Ending": ending,
        "Deleted": "yes" if game.deleted else "no",
        "Players": ", ".join(_seated(copy)),
        "Dealer": copy.names[game.dealer],
        "Note": game.note or NOTHING,
        "Stake": stake_in_words(game.stake) if game.stake else NOTHING,
        "Open hand": "half entered" if game.draft else "empty",
    }
    for when, settings in (
        ("", game.rules),
        (", this hand", game.hand_rules),
        (", next game", game.rematch_rules),
    ):
        for key in sorted(settings.keys() & preset.settings.keys()):
            facts[preset.settings[key].label + when] = in_words(preset, key, settings[key])
    return facts


def _seated(copy: Copy) -> Iterator[str]:
    game = copy.record
    for seat in dict.fromkeys((*game.seating, *range(len(game.seats)))):
        start = f" from {signed(game.seats[seat].start)}" if game.seats[seat].start else ""
        yield f"{copy.names[seat]}{start}{'' if seat in game.seating else ' (left)'}"
