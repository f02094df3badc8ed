"""Nights: finding them, and telling what happened on one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import bindparam, select

from companion.rules.words import counted, listed
from companion.scorebook.history.payments import Reckoning, reckoning_of_night
from companion.scorebook.history.people import People
from companion.scorebook.history.periods import Period, Span
from companion.scorebook.history.records import Honour, Record, records_in
from companion.scorebook.history.standings import Standings, standings_of
from companion.scorebook.history.summaries import GameSummary, summaries_of
from companion.scorebook.history.totals import IN_DATES, WON, Category
from companion.scorebook.kinds import kind_in_group
from companion.scorebook.text import LARGEST_ID
from companion.store.database import db
from companion.store.models import Game, Group, Hand, KeptResult

GAMES_A_PAGE = 20

_PLAYED = (Game.group_id == bindparam("group_id"), ~Game.deleted, Game.hand_count > 0)
_NIGHT = select(Game.night).where(*_PLAYED).limit(1)
_BEFORE = _NIGHT.where(Game.night < bindparam("night")).order_by(Game.night.desc())
_AFTER = _NIGHT.where(Game.night > bindparam("night")).order_by(Game.night)
_LAST_PLAYED = (
    select(Game.night, Game.played_at, Hand.at)
    .join(Hand, (Hand.game_id == Game.id) & (Hand.number == Game.next_number - 1))
    .where(*_PLAYED)
    .order_by(Game.played_at.desc())
    .limit(1)
)
_GAMES = (
    select(Game.id)
    .where(*_PLAYED, Game.night == bindparam("night"), Game.id < bindparam("before"))
    .order_by(Game.id.desc())
    .limit(GAMES_A_PAGE + 1)
)
_WINS = select(KeptResult.night, KeptResult.game_id, KeptResult.kind, KeptResult.player_id).where(
    *IN_DATES, WON
)


def last_night(group: Group) -> date | None:
    """The latest by date; but where the clock had gone back, that of the game played last."""
    last = db.session.connection().execute(_LAST_PLAYED, {"group_id": group.id}).first()
    night: date | None = last.night if last and last.played_at > last.at else night_before(group)
    return night


def night_before(group: Group, night: date = date.max) -> date | None:
    return db.session.connection().scalar(_BEFORE, {"group_id": group.id, "night": night})


def night_after(group: Group, night: date = date.min) -> date | None:
    return db.session.connection().scalar(_AFTER, {"group_id": group.id, "night": night})


def _honours_line(wins: Mapping[str, int]) -> str:
    """Who won most: Ann won 3; Ann and Bo won 2 each."""
    most = max(wins.values(), default=0)
    if not most:
        return "No game was finished"
    names = sorted(name for name in wins if wins[name] == most)
    return f"{listed(names)} won {most}{' each' if len(names) > 1 else ''}"


@dataclass(frozen=True)
class Night:
    period: Period
    games: int
    titles: Sequence[str]
    headline: str


def nights_before(group: Group, people: People, night: date, most: int) -> list[Night]:
    """The latest first."""
    found: list[date] = []
    while len(found) < most and (earlier := night_before(group, night)):
        found.append(night := earlier)
    wins = defaultdict(list)
    wanted = {"group_id": group.id, "first": night, "last": max(found, default=date.min)}
    for win in db.session.connection().execute(_WINS, wanted):
        wins[win.night].append(win)
    return [_night(group, each, wins[each], people) for each in found]


def _night(group: Group, night: date, wins: Sequence[Any], people: People) -> Night:
    kinds = {win.game_id: win.kind for win in wins}
    games = Counter(kind_in_group(group, kind).short for kind in sorted(kinds.values()))
    titles = [title for title, _ in games.most_common()]
    headline = _honours_line(Counter(people[win.player_id].name for win in wins))
    return Night(Period.around(night, Span.NIGHT), games.total(), titles, headline)


@dataclass(frozen=True)
class Recap:
    period: Period
    standings: Standings
    games: Sequence[GameSummary]  # In the order of play.
    has_earlier: bool  # There were more games than these.
    highlights: Sequence[Record]
    reckoning: Reckoning

    @property
    def headline(self) -> str:
        return _honours_line({each.player.name: each.wins for each in self.standings.players})

    @property
    def text(self) -> str:
        """For pasting into a chat."""
        opening = [f"Game night, {self.period.title}", self.headline]
        if self.standings.games:
            opening[-1] = f"{counted(self.standings.games, 'game')}. {self.headline}."
        games = [f"The last {len(self.games)} games:"] if self.has_earlier else []
        for game in self.games:
            games.append(f"{game.title}: {game.outcome} ({game.totals})")
            if game.note:
                games.append(f"“{game.note}”")
        highlights = [
            f"{record.label} in {record.game.title}: {record.holder} {record.deed}"
            for record in self.highlights
        ]
        payments = ["Settling up:", *self.reckoning.lines] if self.reckoning.games else []
        parts = (opening, games, highlights, payments)
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


def recap_of(group: Group, people: People, night: date, before: int | None = None) -> Recap:
    """With the night's latest games, or those before one."""
    period = Period.around(night, Span.NIGHT)
    standings = standings_of(group, people, period)
    before = max(0, min(before or LARGEST_ID, LARGEST_ID))
    wanted = {"group_id": group.id, "night": night, "before": before}
    latest = db.session.connection().scalars(_GAMES, wanted).all()
    games = summaries_of(latest[:GAMES_A_PAGE][::-1], people)
    highlights = _highlights(group, people, night, standings.table)
    has_earlier, reckoning = len(latest) > GAMES_A_PAGE, reckoning_of_night(group, people, night)
    return Recap(period, standings, list(games.values()), has_earlier, highlights, reckoning)


def _highlights(
    group: Group, people: People, night: date, played: Collection[Category]
) -> list[Record]:
    """The best hand in each kind of game, and the one closest finish."""

    def of_each_game(honour: Honour) -> list[Record]:
        records = records_in(group.id, people, played, [honour], night=night)
        return [record for (record,) in records.values()]

    def share_of_totals(finish: Record) -> float:
        """Two points is close at 500, and a long way at euchre."""
        return finish.value / max(1, *(abs(side.total) for side in finish.game.sides))

    closest = sorted(of_each_game(Honour.CLOSEST), key=share_of_totals)
    return of_each_game(Honour.BEST_HAND) + closest[:1]
