"""Who is best, over any dates, in one kind of game or in all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from companion.scorebook.history.people import People, Person
from companion.scorebook.history.periods import DateRange
from companion.scorebook.history.ratings import RatingAndStreak, ratings_on
from companion.scorebook.history.totals import TotalsByCategory, totals_of
from companion.scorebook.kinds import base_of
from companion.store.models import Group


class Order(StrEnum):
    RATING = "rating"
    WINS = "wins"
    RATE = "rate"
    GAMES = "games"


@dataclass(frozen=True)
class TrackRecord:
    """What a player or a partnership has done."""

    totals: TotalsByCategory

    @property
    def games(self) -> int:
        return sum(each.games for each in self.totals.values())

    @property
    def wins(self) -> int:
        return sum(each.wins for each in self.totals.values())

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


@dataclass(frozen=True)
class Standing(TrackRecord):
    player: Person
    latest: RatingAndStreak  # As the period ended.
    change: int  # Of the rating, over the period.

    @property
    def rating(self) -> int:
        return round(self.latest.rating)


@dataclass(frozen=True)
class Partnership(TrackRecord):
    players: tuple[Person, ...]

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


@dataclass(frozen=True)
class Standings:
    period: DateRange
    kind: str | None
    order: Order
    players: Sequence[Standing]
    places: Sequence[int]  # Of those players; equals share one.
    partnerships: Sequence[Partnership]
    table: TotalsByCategory
    kinds: Sequence[str]  # All that were played in the period, the most played first.

    @property
    def games(self) -> int:
        return sum(each.games for each in self.table.values())

    @property
    def hands(self) -> int:
        return sum(each.hands for each in self.table.values())

    @property
    def leaders(self) -> list[Standing]:
        return list(self.players[: self.places.count(1)])


def standings_of(
    group: Group,
    people: People,
    period: DateRange,
    kind: str | None = None,
    order: Order | None = None,
) -> Standings:
    """All time is ranked by rating unless told otherwise, and any shorter period by wins."""
    order = order or (Order.RATING if period.is_all_time else Order.WINS)
    of_every_kind = totals_of(group, period)
    totals = {
        whose: chosen
        for whose, theirs in of_every_kind.items()
        if (chosen := {each: theirs[each] for each in theirs if kind in (None, each.kind)})
    }

    alone = [whose[0] for whose in totals if len(whose) == 1]
    ratings = ratings_on(alone, [eve_of(period.first), period.last], kind)
    players = [
        Standing(totals[(id_,)], people[id_], after, round(after.rating) - round(was.rating))
        for id_, (was, after) in ratings.items()
    ]
    merits = {each.player.id: _merit(each, order, period) for each in players}
    players.sort(key=lambda each: each.player.name.casefold())
    players.sort(key=lambda each: merits[each.player.id], reverse=True)
    ranked = [merits[each.player.id] for each in players]
    places = [ranked.index(merit) + 1 for merit in ranked]

    pairs = [
        Partnership(theirs, tuple(people[id_] for id_ in whose))
        for whose, theirs in totals.items()
        if len(whose) > 1
    ]
    pairs.sort(key=lambda pair: (-pair.wins, pair.games, pair.name))

    played: Counter[str] = Counter()
    for category, each in of_every_kind.get((), {}).items():
        played[category.kind] += each.games
    kinds = [each for each, _ in played.most_common()]
    return Standings(period, kind, order, players, places, pairs, totals.get((), {}), kinds)


def eve_of(night: date) -> date:
    return night if night == date.min else night - timedelta(days=1)


def merit_by_wins(wins: int, games: int) -> tuple[int, float]:
    return wins, wins / games


def _merit(standing: Standing, order: Order, period: DateRange) -> tuple[float, ...]:
    """More is better. One lucky evening, or a retired champion, does not top all time."""
    current = not (standing.player.retired and period.is_all_time)
    return {
        Order.RATING: (current, standing.latest.settled, standing.rating),
        Order.WINS: merit_by_wins(standing.wins, standing.games),
        Order.RATE: (standing.win_rate, standing.wins),
        Order.GAMES: (standing.games,),
    }[order]


def feats_of(line: TrackRecord) -> dict[str, int]:
    """Times gone rummy, gin and the like, by what the games call them."""
    feats: Counter[str] = Counter()
    for category, each in line.totals.items():
        if label := base_of(category.kind).scoring.feat_label:
            feats[label] += each.feats
    return dict(feats)
