"""What importing a spreadsheet would do. Making a plan changes nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property, partial
from itertools import zip_longest

from companion.rules import PRESETS, Refusal
from companion.rules.running.state import Status
from companion.rules.scoring.base import Meaning
from companion.rules.table import name_key
from companion.rules.words import counted, quoted
from companion.scorebook.games import load_game
from companion.scorebook.groups import night_of
from companion.scorebook.hands import MOST_HANDS
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.kinds import called, kind_of
from companion.scorebook.players import load_player
from companion.scorebook.transfer.spreadsheets import kinds, winners
from companion.scorebook.transfer.spreadsheets.kinds import GameKind
from companion.scorebook.transfer.spreadsheets.names import NameMatch, match_names, partners_in
from companion.scorebook.transfer.spreadsheets.previous_imports import (
    PreviousImports,
    exported_from_here,
    previous_imports,
)
from companion.scorebook.transfer.spreadsheets.repeats import (
    Repeats,
    Scored,
    as_scored,
    find_repeats,
)
from companion.scorefiles import FileQuestion, Reading, ScoreLine
from companion.scorefiles.lines import added
from companion.store.models import Game, Group

MOST_SEATS = PRESETS[PLAIN_SHEET].players[-1]
BONUSES = "Bonuses count in each game’s totals and winner, but not in the standings’ points."
IF_CHANGED = {
    "keep": "Keep what was imported, and add only new hands",
    "add": "They are different scores: add them all",
}

Named = tuple[str, str | None]  # A game's key, and which total wins if that is settled.


@dataclass(frozen=True)
class PlannedGame:
    night: date
    kind: GameKind
    players: Sequence[str]  # By seat.
    hands: Sequence[Mapping[str, int]]  # By the roster's names.
    starts: Mapping[str, int]  # What the totals hold beside these hands.
    rows: Sequence[Scored]  # The hands as the file has them.
    extends: Game | None

    @cached_property
    def totals(self) -> dict[str, int]:
        sums = added(self.starts, *self.hands)
        return {name: sums.get(name, 0) for name in self.players}

    @property
    def winners(self) -> list[str]:
        return kinds.leaders(self.totals, self.kind.wins)


@dataclass
class Plan:
    reading: Reading
    members: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Under each heading.
    people: Mapping[str, NameMatch] = field(default_factory=dict)  # By member.
    log: str | None = None
    games: list[PlannedGame] = field(default_factory=list)
    known: int = 0  # Hands that are here already.
    changed: FileQuestion | None = None  # About rows that now read differently.
    notes: list[str] = field(default_factory=list)

    @property
    def hand_count(self) -> int:
        return sum(len(game.hands) for game in self.games)

    @cached_property
    def sums(self) -> dict[str, int]:
        """By member."""
        sums = self.reading.sums
        return added(*(dict.fromkeys(self.members[each], sums[each]) for each in sums))

    @property
    def repeats_exactly(self) -> bool:
        """With a worksheet still to choose, another may be new."""
        is_open = any(each.field == "worksheet" for each in self.reading.interview.unanswered)
        return not (self.games or self.changed or self.notes or is_open)

    @property
    def unanswered(self) -> list[FileQuestion]:
        """A file that is here already needs no answers again."""
        interview = self.reading.interview
        if interview.unanswered and not self.repeats_exactly:
            return interview.unanswered
        return [self.changed] if self.changed and "changed" not in interview.answers else []


def make_plan(group: Group, reading: Reading) -> Plan:
    hands, answers, earlier = reading.hands, reading.interview.answers, previous_imports(group)
    plan = Plan(reading)
    rows, ours = as_scored(reading), exported_from_here(group, hands)
    others = [position for position in range(len(hands)) if position not in ours]
    compare = partial(find_repeats, [rows[position] for position in others], earlier.logs)
    repeats = compare(only_exact=False)
    if repeats.at_odds:
        changed = [reading.place_of(hands[others[at]]) for at in repeats.changed]
        plan.changed = _changed_question(repeats.at_odds.name, changed)
        if answers.get("changed") == "add":
            repeats = compare(only_exact=True)

    known = {others[at]: game_id for at, game_id in repeats.games.items()}
    plan.log = repeats.log.key if repeats.log else None
    plan.known = len(known) + len(ours)
    plan.notes += _notes(repeats, edited=list(ours.values()).count(False))
    if deleted := earlier.deleted.intersection(known.values()):
        games = counted(len(deleted), "game")
        plan.notes.append(f"Imported before, then deleted, and not brought back: {games}.")
    planner = _Planner(group, plan, earlier, known)
    planner.match_people()
    start = 0
    for game in reading.games:
        positions = range(start, start := start + len(game))
        if new := [p for p in positions if p not in known and p not in ours]:
            begun = next((known[p] for p in reversed(positions) if p in known), None)
            planner.add([hands[p] for p in new], [rows[p] for p in new], begun)
            if note := winners.wrongly_crowned(reading, game, plan.games[-1].kind.wins):
                plan.notes.append(note)
    if plan.games:
        plan.notes += reading.interview.notes
        if any(hand.bonus for hand in hands):
            plan.notes.append(BONUSES)
    return plan


def _changed_question(name: str, places: Sequence[str]) -> FileQuestion:
    more = f", as have {len(places) - 1} more" if places[1:] else ""
    change = f"the hand in {places[0]} has changed{more}" if places else "rows have gone or moved"
    text = f"These scores are much like those already imported from {quoted(name)}, but {change}."
    return FileQuestion("changed", f"{text} What is to be done?", IF_CHANGED)


def _notes(repeats: Repeats, edited: int) -> list[str]:
    notes = []
    if differing := len(repeats.changed) + edited:
        notes.append(f"Different in the file, and left as before: {counted(differing, 'hand')}.")
    if repeats.gone:
        notes.append(f"No longer in the file, but kept: {counted(repeats.gone, 'hand')}.")
    return notes


class _Planner:
    """Turns each stretch of new hands into a game, or into more of one that was imported."""

    def __init__(
        self, group: Group, plan: Plan, earlier: PreviousImports, known: Mapping[int, int]
    ):
        self.group, self.plan, self.earlier = group, plan, earlier
        self._named, self._kind = cache(self._find_named), cache(self._find_kind)
        self.answers, self.tonight = plan.reading.interview.answers, night_of(group)
        self.extended: set[int] = set()
        self.usual: Named = (PLAIN_SHEET, None)
        if known:  # A log that grows goes on as the game that it was.
            last = load_game(group, known[max(known)], deleted_too=True)
            words = GameKind(kind_of(last), Meaning(last.meaning)).words
            self.usual = kinds.kind_in_words(group, words) or self.usual
        self.by_kind: dict[Named, list[list[ScoreLine]]] = defaultdict(list)
        for game in plan.reading.games:
            self.by_kind[self._named(self._words(game))].append(game)

    def match_people(self) -> None:
        """In a game of pairs "Liz & Tom" is two players, unless that name is taken for one."""
        plan, said = self.plan, self.answers.items()
        chosen = {key.removeprefix("name-"): name for key, name in said if key.startswith("name-")}
        single = {*self.earlier.players, *map(name_key, chosen)}
        has_pairs = any(kinds.kind_for(self.group, *named).has_pairs for named in self.by_kind)
        plan.members = {
            each: partners_in(each) if has_pairs and name_key(each) not in single else [each]
            for each in plan.reading.sums
        }
        opposite = (name for half in zip_longest(*plan.members.values()) for name in half if name)
        written = list(dict.fromkeys(opposite))
        plan.people = match_names(self.group, written, chosen, self.earlier.players)

    def add(self, hands: Sequence[ScoreLine], rows: Sequence[Scored], begun: int | None) -> None:
        scores = [self._by_player(hand, hand.points) for hand in hands]
        extras = added(*(each for hand in hands for each in (hand.start, hand.bonus)))
        starts = self._by_player(hands[0], extras)
        playing = {name for points in (starts, *scores) for name in points}
        in_order = (person.name for person in self.plan.people.values())
        players = list(dict.fromkeys(name for name in in_order if name in playing))
        if len(players) > MOST_SEATS:
            raise Refusal(
                f"The game that starts in {self.plan.reading.place_of(hands[0])} would have "
                f"{len(players)} players, and a sheet seats {MOST_SEATS}. Split the scores into "
                "games by date or at a target, or match some of the names to each other."
            )
        said = rows[0].night or self.answers.get("date")
        night = date.fromisoformat(said) if said else self.tonight
        if self.plan.reading.interview.is_to_come(night):
            raise Refusal(f"{night} is in the future. Choose the night that was played.", "date")
        game = load_game(self.group, begun, deleted_too=True) if begun else None
        is_another_night = game and said and not rows[0].night and game.night != night
        if game and not is_another_night and self._can_extend(game, players, len(hands)):
            if starts:
                self.plan.notes.append(f"The bonuses of {game.night} came too late to be added.")
            seated = self._seated(game)
            starts = {name: seat.total for name, seat in zip(seated, game.seats, strict=True)}
            players = list(dict.fromkeys([*seated, *players]))
            night, kind = game.night, GameKind(kind_of(game), Meaning(game.meaning))
        else:
            game, kind = None, self._kind(self._named(self._words(hands)))
        self.plan.games.append(PlannedGame(night, kind, players, scores, starts, rows, game))

    def _by_player(self, hand: ScoreLine, scores: Mapping[str, int]) -> dict[str, int]:
        points: dict[str, int] = {}
        members = self.plan.members
        for written, score in ((one, scores[each]) for each in scores for one in members[each]):
            name = self.plan.people[written].name
            if name in points:
                raise Refusal(
                    f"In {self.plan.reading.place_of(hand)}, {name} would have two scores. "
                    f"Match {quoted(written)} to another player."
                )
            points[name] = score
        return points

    def _words(self, hands: Sequence[ScoreLine]) -> str:
        """What was played. A column of game numbers may hold a name of the group's instead."""
        if kind := next((hand.kind for hand in hands if hand.kind), ""):
            return kind
        return hands[0].game if called(self.group, hands[0].game) else ""

    def _find_named(self, words: str) -> Named:
        """Only our own CSV means, by a game's bare title, that the highest total wins."""
        key, wins = self.usual
        is_export = self.plan.reading.table.is_export
        if named := kinds.kind_in_words(self.group, words):
            if is_export or named[1] == "low":
                key, wins = named
            elif named[0] != key:
                key, wins = named[0], None
        elif is_export and words:  # A name that this group does not have.
            key, wins = PLAIN_SHEET, kinds.wins_in(words)
        return (key, wins) if self.answers.get("game", key) == key else (self.answers["game"], None)

    def _find_kind(self, named: Named) -> GameKind:
        usual = kinds.kind_for(self.group, *named)
        if named[1]:
            wins = winners.allowed(usual, self.answers.get("wins", usual.wins))
        else:
            wins = winners.which_wins(self.by_kind[named], usual, self.plan.reading.interview)
        return GameKind(usual.preset, kinds.MEANINGS[wins])

    def _seated(self, game: Game) -> list[str]:
        players = (seat.player for seat in game.seats)
        return [load_player(self.group, each.merged_into_id or each.id).name for each in players]

    def _can_extend(self, game: Game, players: Sequence[str], hands: int) -> bool:
        """Not if the table has carried it on itself."""
        if game.id in self.extended:
            return False
        self.extended.add(game.id)
        as_imported = (
            game.preset == PLAIN_SHEET
            and not game.deleted
            and game.status is not Status.PLAYING
            and game.next_number == self.earlier.next_numbers[game.id]
            and len(game.seating) == len(game.seats)
        )
        has_room = len({*self._seated(game), *players}) <= MOST_SEATS
        if as_imported and has_room and game.next_number + hands <= MOST_HANDS:
            return True
        self.plan.notes.append(
            f"The game of {game.night} has been played on or changed here, so the file's "
            f"{counted(hands, 'new hand')} will make a game apart."
        )
        return False
