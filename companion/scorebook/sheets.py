"""A game as its score sheet shows it, read from what was stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import bindparam, select

from companion.rules import Rules
from companion.rules.running.state import GameState
from companion.rules.scoring.base import Bonus, Meaning, Note
from companion.rules.scoring.presets import Preset
from companion.rules.table import Table
from companion.rules.words import counted, listed, signed
from companion.scorebook.hand_rows import Posted, line_from
from companion.scorebook.kinds import kind_of
from companion.scorebook.states import state_of
from companion.scorebook.text import LARGEST_ID
from companion.store.database import db
from companion.store.models import Game, Hand, Json

ROWS_A_PAGE = 15
POINTS_IN_RACE = 60
LETTERS_ACROSS = 32  # On the narrowest phone.
# Letters for each name, by how many there are. From five, names are staggered over two lines.
NAME_ROOM = {1: 20, 2: 17, 3: 11, 4: 9, 5: 9, 6: 9}

ROW_COLUMNS = (
    Hand.number,
    Hand.key,
    Hand.revision,
    Hand.at,
    Hand.struck,
    Hand.seating,
    Hand.award,
    Hand.line,
)
_ROWS = (
    select(*ROW_COLUMNS)
    .where(Hand.game_id == bindparam("game_id"), Hand.number < bindparam("before"))
    .order_by(Hand.number.desc())
    .limit(ROWS_A_PAGE)
)
_LINES = (
    select(Hand.number, Hand.revision, Hand.line)
    .filter_by(game_id=bindparam("game_id"), struck=False)
    .order_by(Hand.number)
)


@dataclass(frozen=True)
class Side:
    number: int
    name: str
    short_name: str  # To fit its column.
    total: int
    place: int
    start: int
    leads: bool
    deals: bool
    has_left: bool
    is_eliminated: bool
    at_target: bool
    progress: float | None
    note: Note | None
    columns: tuple[int, ...]
    bonuses: tuple[Bonus, ...]

    @property
    def hand_points(self) -> int:
        return self.total - sum(bonus.points for bonus in self.bonuses)


@dataclass(frozen=True)
class SheetRow:
    number: int
    key: str | None  # Of the save that added it.
    revision: int
    at: datetime
    struck: bool
    seating: Sequence[int]
    award: Json
    posted: Mapping[int, Posted]  # By side; a side that sat out is absent.

    def mark(self, side: int) -> str:
        return str(self.award.get("marks", {}).get(str(side), ""))

    def working(self, side: int) -> str:
        steps = self.award.get("working", {}).get(str(side), ""), self.posted[side].remark
        return "; ".join(step for step in steps if step)


@dataclass(frozen=True)
class Sheet:
    game: Game
    state: GameState
    sides: Sequence[Side]  # In seat order, then those who have left.

    @property
    def preset(self) -> Preset:
        return self.state.preset

    @property
    def rules(self) -> Rules:
        return self.state.hand_rules

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def title(self) -> str:
        return kind_of(self.game).title

    @property
    def goal(self) -> str:
        if self.game.played_on:
            return "playing on"
        if self.rules.round_count and not (self.rules.hands or self.rules.target):
            return counted(self.rules.round_count, "round")
        if self.rules.hands and not self.rules.target:
            return "one hand" if self.rules.hands == 1 else f"{self.rules.hands} hands"
        return self.preset.scoring.goal(self.rules)

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def end(self) -> dict[str, int]:
        """The least `total`, and the fewest more `hands`, that could end the game."""
        state, rules = self.state, self.state.rules
        end = {}
        if rules.target is not None:
            end["total"] = rules.target + (not rules.at_target(rules.target))
        if rules.hands is not None:
            end["hands"] = rules.hands - state.scoring.hands_counted(state.scores, state.hands)
        if rules.round_count:
            end["hands"] = min(len(state.rounds_left), end.get("hands", rules.round_count))
        return {} if state.played_on else end

    @property
    def winners(self) -> list[Side]:
        return [side for side in self.sides if side.number in self.state.winning_sides]

    @property
    def losers(self) -> list[Side]:
        """Who reached a target that loses."""
        if self.game.meaning != Meaning.PENALTIES or not self.winners:
            return []
        return [s for s in self.sides if s.at_target and s.place > 1 and not s.has_left]

    @cached_property
    def digits(self) -> int:
        """Of the longest total, so that all can be set in one size."""
        longest = max(2, *(len(str(side.total)) for side in self.sides))
        return longest if longest <= 6 else 8

    @property
    def has_long_names(self) -> bool:
        """Whether any takes more than one line of its column."""
        longest = max(len(side.short_name) for side in self.sides)
        return (longest + 1) * len(self.sides) > LETTERS_ACROSS

    @property
    def dealer(self) -> str:
        return self.state.dealer

    @property
    def starter(self) -> str:
        return self.state.starter

    def result(self, winners: Sequence[int] | None = None) -> str:
        """Ann wins; Ann and Bo share the win."""
        sides = [side.number for side in self.winners] if winners is None else winners
        verb = "share the win" if len(sides) > 1 else "win" if self.table.teams else "wins"
        return f"{listed(map(self.table.side_name, sides))} {verb}"

    def cells(self, row: SheetRow) -> Iterator[tuple[int, int, str | None, str]]:
        """A row's cells: the side, how many columns it spans, its points, and a word below."""
        width = len(self.preset.scoring.column_labels) or 1
        for side in (each.number for each in self.sides):
            posted, mark = row.posted.get(side), row.mark(side)
            if posted is None:
                sat_out = side in row.seating and side not in row.award.get("eliminated", ())
                yield side, width, None if sat_out else "–", ""
            elif posted.columns:
                yield from ((side, 1, str(gained or "·"), "") for gained in posted.columns)
            else:
                points = "" if mark and not posted.points else signed(posted.points)
                tag = self.preset.scoring.remark_tag if posted.remark else ""
                yield side, width, points, ", ".join(filter(None, (mark, tag)))

    def summary(self, row: SheetRow) -> str:
        """One line that shows a hand's working."""
        scorers = [side for side, posted in row.posted.items() if posted.points]
        if len(scorers) == 1:
            return f"{self.table.side_name(scorers[0])}: {row.working(scorers[0])}"
        points = [f"{self.table.side_name(s)} {signed(row.posted[s].points)}" for s in scorers]
        return " · ".join(points) or "No score"


def sheet_of(game: Game) -> Sheet:
    state = state_of(game)
    return Sheet(game, state, _sides(state))


def _sides(state: GameState) -> list[Side]:
    rules, table, scoring = state.hand_rules, state.table, state.scoring
    scores, places, playing = state.scores, state.outcome.places, table.sides
    room = NAME_ROOM.get(len(table.every_side), 8)
    all_level = all(places[side].place == 1 for side in playing)
    return [
        Side(
            number=side,
            name=table.side_name(side),
            short_name=table.short_side_name(side, room),
            total=places[side].total,
            place=places[side].place,
            start=state.starts[side],
            leads=places[side].place == 1 and not all_level,
            deals=side == table.side(state.dealer_seat) and not state.over,
            has_left=side not in playing,
            is_eliminated=side in state.situation.eliminated,
            at_target=rules.at_target(scores[side].total),
            progress=scoring.progress(scores[side], rules),
            note=scoring.note(scores[side], rules),
            columns=scoring.columns(scores[side]),
            bonuses=places[side].bonuses,
        )
        for side in table.every_side
    ]


def row_of(hand: Any) -> SheetRow:
    """From a hand, or a result row of `ROW_COLUMNS`."""
    return SheetRow(
        hand.number,
        hand.key,
        hand.revision,
        hand.at,
        hand.struck,
        hand.seating,
        hand.award,
        line_from(hand.line),
    )


def page_of_rows(game: Game, before: int | None = None) -> list[SheetRow]:
    """The latest hands, or those before a number, newest first."""
    wanted = {"game_id": game.id, "before": max(0, min(before or LARGEST_ID, LARGEST_ID))}
    return [row_of(hand) for hand in db.session.connection().execute(_ROWS, wanted)]


def standing_lines(game: Game, every: int = 1) -> list[tuple[int, int, dict[int, Posted]]]:
    """Number, revision and line of the hands that are not struck out, oldest first."""
    numbers = range(game.next_number - 1, 0, -every)
    lines = _LINES.where(Hand.number.in_(numbers)) if every > 1 else _LINES
    found = db.session.connection().execute(lines, {"game_id": game.id})
    return [(number, revision, line_from(line)) for number, revision, line in found]


def race(sheet: Sheet) -> dict[str, list[tuple[int, int]]]:
    """Each side's total by hand number, thinned for a long game."""
    every = sheet.game.next_number // POINTS_IN_RACE + 1
    lines = standing_lines(sheet.game, every)
    courses = {}
    for side in sheet.sides:
        course = [(n, line[side.number].total) for n, _, line in lines if side.number in line]
        if course:
            courses[side.name] = [(max(0, course[0][0] - every), side.start), *course]
    return courses
