"""Named stretches of nights, each with its champion."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import bindparam, func, select

from companion.rules import Refusal
from companion.rules.table import name_key
from companion.rules.words import listed, quoted
from companion.scorebook.edits import edit
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.groups import night_of
from companion.scorebook.history.people import People, Person
from companion.scorebook.history.periods import Period
from companion.scorebook.history.standings import merit_by_wins
from companion.scorebook.history.totals import IN_DATES, WON, count_of
from companion.scorebook.locks import changing_group
from companion.scorebook.text import LARGEST_ID, clean_key, clean_name
from companion.store.database import db
from companion.store.models import Group, KeptResult, Season

_SEASONS = (
    select(Season)
    .filter_by(group_id=bindparam("group_id"), removed=False)
    .order_by(Season.first.desc(), Season.last, Season.id)
)
_WINS = (
    select(KeptResult.player_id, count_of(WON), func.count())
    .where(*IN_DATES)
    .group_by(KeptResult.player_id)
)


@dataclass(frozen=True)
class Title:
    """Who tops a season's standings: its champions once it is over, and until then its leaders."""

    season: Season
    is_over: bool
    holders: Sequence[Person]
    wins: int

    @property
    def period(self) -> Period:
        return period_of(self.season)

    @property
    def label(self) -> str:
        word = "Champion" if self.is_over else "Leader"
        return word if len(self.holders) == 1 else f"Joint {word.lower()}s"

    @property
    def names(self) -> str:
        return listed(holder.name for holder in self.holders)


def period_of(season: Season) -> Period:
    return Period.between(season.first, season.last)


def seasons_of(group: Group) -> Sequence[Season]:
    """The latest first."""
    return db.session.scalars(_SEASONS, {"group_id": group.id}).all()


def load_season(group: Group, season_id: int) -> Season:
    season = db.session.get(Season, season_id) if 0 < season_id <= LARGEST_ID else None
    if season is None or season.group_id != group.id:
        raise NotFound("This group has no such season.")
    return season


def title_of(group: Group, people: People, season: Season) -> Title:
    wanted = {"group_id": group.id, "first": season.first, "last": season.last}
    by_merit = defaultdict(set)
    for player_id, wins, games in db.session.connection().execute(_WINS, wanted):
        by_merit[merit_by_wins(wins, games)].add(player_id)
    best = max(by_merit, default=(0, 0.0))
    holders = [person for person in people.values() if person.id in by_merit[best]]
    return Title(season, season.last < night_of(group), holders, best[0])


def titles_of(group: Group, people: People) -> list[Title]:
    return [title_of(group, people, season) for season in seasons_of(group)]


def latest_title(group: Group, people: People) -> Title | None:
    """That of the latest season in which a game has been finished."""
    titles = (title_of(group, people, season) for season in seasons_of(group))
    return next((title for title in titles if title.holders), None)


def next_season(group: Group) -> dict[str, object]:
    """A name and dates to offer: the year after the last season, or else this year."""
    first = date(night_of(group).year, 1, 1)
    ends = [season.last for season in seasons_of(group) if season.last.year < date.max.year - 1]
    if ends:
        first = max(ends) + timedelta(days=1)
    last = date(first.year + 1, first.month, 1) + timedelta(days=first.day - 2)
    name = str(first.year) if last.year == first.year else f"{first.year}–{last:%y}"
    return {"name": name, "first": first, "last": last}


def add_season(
    group: Group, name: object, first: date, last: date, *, key: object = None
) -> tuple[Season, bool]:
    """And whether it is new: a `key` seen before gives its season again."""
    name, key = clean_name(name), clean_key(key) or secrets.token_urlsafe(12)
    Period.between(first, last)  # Refuses dates in the wrong order.
    with changing_group(group):
        if seen := db.session.scalar(select(Season).filter_by(group_id=group.id, key=key)):
            if (seen.name, seen.first, seen.last, seen.removed) != (name, first, last, False):
                raise Conflict("That already added another season. Send it again with a new key.")
            return seen, False
        _require_own_name(group, name)
        season = Season(group_id=group.id, key=key, name=name, first=first, last=last)
        db.session.add(season)
    return season, True


def change_season(group: Group, season: Season, name: object, first: date, last: date) -> None:
    """One that was removed comes back."""
    name = clean_name(name)
    Period.between(first, last)  # Refuses dates in the wrong order.
    with changing_group(group):
        db.session.refresh(season)
        _require_own_name(group, name, season)
        edit(season, name=name, first=first, last=last, removed=False)


def remove_season(group: Group, season: Season) -> None:
    """Its games stay. It is only marked, so that an older copy does not bring it back."""
    with changing_group(group):
        db.session.refresh(season)
        edit(season, removed=True)


def _require_own_name(group: Group, name: str, season: Season | None = None) -> None:
    others = (other for other in seasons_of(group) if other is not season)
    if any(name_key(other.name) == name_key(name) for other in others):
        raise Refusal(f"There is already a season called {quoted(name)}.", "name")
