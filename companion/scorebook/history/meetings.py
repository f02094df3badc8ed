"""Head to head: how often each player has finished ahead of each other one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from companion.scorebook.history.results import Result, by_game
from companion.scorebook.history.rows import delete_rows, insert_rows
from companion.store.database import db
from companion.store.models import KeptMeeting, Player


class Meeting(NamedTuple):
    player_id: int
    other_id: int
    kind: str
    finish: str  # A field of HeadToHead.


@dataclass(frozen=True)
class HeadToHead:
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def _count(results: Iterable[Result]) -> Counter[Meeting]:
    return Counter(
        Meeting(one.player_id, other.player_id, one.kind, _finish(one.place, other.place))
        for game in by_game(results)
        for one, other in permutations(game, 2)
        if one.side != other.side
    )


def _finish(place: int, others: int) -> str:
    if place == others:
        return "level"
    return "ahead" if place < others else "behind"


_KEPT = select(*(getattr(KeptMeeting, name) for name in Meeting._fields), KeptMeeting.games)


def _kept(group_id: int, *conditions: ColumnElement[bool]) -> dict[Meeting, int]:
    found = _KEPT.where(KeptMeeting.group_id == group_id, *conditions)
    return {Meeting._make(key): games for *key, games in db.session.connection().execute(found)}


def replace_in_meetings(group_id: int, old: Sequence[Result], new: Sequence[Result]) -> None:
    changes = _count(new)
    changes.subtract(_count(old))
    players = {meeting.player_id for meeting in changes}
    kept = _kept(
        group_id,
        KeptMeeting.player_id.in_(players),
        KeptMeeting.other_id.in_(players),
        KeptMeeting.kind.in_({meeting.kind for meeting in changes}),
    )
    keys = {each: {"group_id": group_id, **each._asdict()} for each in changes if changes[each]}
    counts = {each: kept.get(each, 0) + changes[each] for each in keys}
    delete_rows(KeptMeeting, [key for each, key in keys.items() if each in kept])
    insert_rows(KeptMeeting, (keys[each] | {"games": n} for each, n in counts.items() if n))


def head_to_head(player: Player, kind: str | None = None) -> dict[int, HeadToHead]:
    """By opponent, those met most often first."""
    finishes: dict[int, Counter[str]] = defaultdict(Counter)
    for meeting, games in _kept(player.group_id, KeptMeeting.player_id == player.id).items():
        if kind in (None, meeting.kind):
            finishes[meeting.other_id][meeting.finish] += games
    others = sorted(finishes, key=lambda other: (-finishes[other].total(), other))
    return {other: HeadToHead(**finishes[other]) for other in others}
