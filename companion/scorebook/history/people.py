"""The players as the history shows them: merging two, retiring one, and undoing either."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import aliased

from companion.rules import Refusal
from companion.rules.words import day
from companion.scorebook.edits import edit
from companion.scorebook.errors import Conflict
from companion.scorebook.history.upkeep import rebuild
from companion.scorebook.locks import changing_group
from companion.scorebook.players import show_afresh
from companion.store.database import db
from companion.store.models import Game, Group, Player, Seat

_EVERYONE = (
    select(Player.id, Player.name, Player.retired, Player.merged_into_id)
    .where(Player.group_id == bindparam("group_id"))
    .order_by(Player.name_key)
)


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    retired: bool
    merged_into_id: int | None


People = Mapping[int, Person]


def people_of(group: Group) -> People:
    """Everyone by id, in the order of their names."""
    rows = db.session.connection().execute(_EVERYONE, {"group_id": group.id})
    return {row.id: Person(*row) for row in rows}


def merge(group: Group, player: Player, into: Player) -> None:
    """Count one player's games as another's. No game is changed, so it can be undone."""
    with changing_group(group):
        db.session.refresh(player)
        db.session.refresh(into)
        if player.merged_into_id == into.id:
            return
        if player is into:
            raise Refusal(f"Choose someone other than {player.name}.", "into")
        for each in (player, into):
            if each.merged_into_id:
                raise Conflict(f"{each.name} is already merged into another player.", "into")
        if earlier := db.session.scalar(select(Player).filter_by(merged_into_id=player.id)):
            raise Conflict(
                f"{earlier.name} is merged into {player.name}. "
                "Undo that first, or merge the other way round.",
                "into",
            )
        _require_never_met(player, into)
        edit(player, merged_into_id=into.id)
        show_afresh(player)
        rebuild(group)


def _require_never_met(player: Player, into: Player) -> None:
    """Deleted games count too, because they can be brought back."""
    other = aliased(Seat)
    names = select(Player.id).where((Player.id == into.id) | (Player.merged_into_id == into.id))
    shared = select(Game.night).join_from(Seat, Game).join(other, other.game_id == Game.id)
    shared = shared.where(Seat.player_id == player.id, other.player_id.in_(names))
    if night := db.session.scalar(shared.limit(1)):
        raise Conflict(
            f"{player.name} and {into.name} sat in the same game on {day(night)}, "
            "so they are two people.",
            "into",
        )


def separate(group: Group, player: Player) -> None:
    """Undo a merge. Games started since then stay with the player who was kept."""
    with changing_group(group):
        db.session.refresh(player)
        if player.merged_into_id:
            edit(player, merged_into_id=None)
            show_afresh(player)
            rebuild(group)


def set_retired(group: Group, player: Player, retired: bool) -> None:
    """Someone retired keeps their history, but is no longer offered for a new game."""
    with changing_group(group):
        db.session.refresh(player)
        edit(player, retired=retired)
