"""What a group has lately played, and for what, so that a new game can begin from that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from sqlalchemy import bindparam, select

from companion.rules import PRESETS
from companion.rules.scoring.presets import Preset
from companion.store.database import db
from companion.store.models import Game, Group, Json

GAMES_LOOKED_AT = 30
# With More, the games on show fill whole rows of three.
FEWEST_SHOWN, MOST_SHOWN = 5, 8

_LATELY = (
    select(Game.kind, Game.stake)
    .filter_by(group_id=bindparam("group_id"), deleted=False)
    .order_by(Game.played_at.desc())
    .limit(GAMES_LOOKED_AT)
)


@dataclass(frozen=True)
class Habits:
    kinds: Sequence[str]  # The last played first.
    stake: Json  # The last that there was.

    def on_show(self, offered: Mapping[str, Preset], chosen: str) -> dict[str, Preset]:
        """By kind. The game that is chosen is never out of sight under More."""
        shown = _on_show(offered, self.kinds)
        return shown if chosen in shown else _on_show(offered, [chosen, *self.kinds])


def _on_show(offered: Mapping[str, Preset], lately: Sequence[str]) -> dict[str, Preset]:
    """The named games, those played, and then featured ones while there is room."""
    named = [each for each in offered.values() if each.named_kind]
    played = [kind for kind in lately if kind in PRESETS][: max(MOST_SHOWN - len(named), 1)]
    own = named + [each for kind, each in PRESETS.items() if kind in played]
    featured = [each for kind, each in PRESETS.items() if each.featured and kind not in played]
    room = (FEWEST_SHOWN if len(own) <= FEWEST_SHOWN else MOST_SHOWN) - len(own)
    if len(featured) > room:  # A group that has played can best do without a first game.
        featured = [each for each in featured if not each.leads_to]
    return {each.kind: each for each in own + featured[: max(room, 0)]}


def habits_of(group: Group | None) -> Habits:
    rows = db.session.connection().execute(_LATELY, {"group_id": group.id}).all() if group else []
    kinds = list(dict.fromkeys(row.kind for row in rows))
    return Habits(kinds, next((row.stake for row in rows if row.stake), {}))


def by_family(presets: Sequence[Preset]) -> dict[str, list[Preset]]:
    """In the order in which the families first appear."""
    families = list(dict.fromkeys(each.family for each in PRESETS.values()))
    in_order = sorted(presets, key=lambda each: families.index(each.family))
    return {family: list(games) for family, games in groupby(in_order, attrgetter("family"))}


def under_headings(presets: Iterable[Preset]) -> dict[str, list[Preset]]:
    """The group's named games, and then the rest by family."""
    offered = list(presets)
    named = [each for each in offered if each.named_kind]
    families = by_family([each for each in offered if not each.named_kind])
    return {"Your games": named, **families} if named else families
