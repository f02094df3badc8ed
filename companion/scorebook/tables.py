"""A group may play at several tables at once. A table is a run of games, each leading to the next.

Nothing else is stored about it: who sits where is read from the latest evening's games.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from sqlalchemy import bindparam, func, select, update

from companion.rules.running.state import Status
from companion.scorebook.locks import changing
from companion.store.database import db
from companion.store.models import Game, Player, Seat, now

LONGEST_BREAK = timedelta(hours=6)  # After it, a game was left open rather than being played.
MOST_GAMES = 50

_LATEST = (
    select(Game.id, Game.version, Game.stamp, Game.status, Game.followed_by_id)
    .add_columns(Game.hand_count, Game.played_at, Game.seating)
    .filter_by(group_id=bindparam("group_id"), deleted=False)
    .where(Game.id != bindparam("but"))
    .order_by(Game.played_at.desc(), Game.id.desc())
    .limit(bindparam("most"))
)
_LAST_PLAY = _LATEST.with_only_columns(Game.played_at).limit(1)
_SINCE = _LATEST.where(Game.played_at > bindparam("since")).subquery()
_SEATS = (
    select(_SINCE, Seat.number, Player.id, func.coalesce(Player.merged_into_id, Player.id))
    .join_from(_SINCE, Seat, Seat.game_id == _SINCE.c.id)
    .join(Player)
    .order_by(_SINCE.c.played_at.desc(), _SINCE.c.id.desc())
)
_OTHER_OPEN = (
    select(Game.id)
    .filter_by(group_id=bindparam("group_id"), status=Status.PLAYING, deleted=False)
    .where(Game.id != bindparam("but"))
    .limit(1)
)


@dataclass(frozen=True)
class SeatedGame:
    """A game in brief, with who is at it."""

    id: int
    version: int
    stamp: int
    status: Status
    followed_by_id: int | None
    hand_count: int
    played_at: datetime
    # Each player's id, and that of the player whom they go by.
    seated: dict[int, int] = field(default_factory=dict)

    @cached_property
    def players(self) -> set[int]:
        return set(self.seated.values())

    @property
    def is_playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def is_recent(self) -> bool:
        return now() - self.played_at < LONGEST_BREAK

    def is_mostly_among(self, players: Set[int]) -> bool:
        return 2 * len(self.players & players) > len(self.players)

    def can_go_on_without(self, players: Set[int]) -> bool:
        return self.is_playing and self.is_recent and len(self.players - players) >= 2


@dataclass(frozen=True)
class Evening:
    """The games of a group's latest evening, however long ago that was."""

    games: Mapping[int, SeatedGame]  # By id, the last played first.

    @property
    def latest(self) -> SeatedGame | None:
        return next(iter(self.games.values()), None)

    @property
    def ends(self) -> list[SeatedGame]:
        """Those that lead to no other."""
        return [game for game in self.games.values() if game.followed_by_id not in self.games]

    @cached_property
    def tables(self) -> list[SeatedGame]:
        """Each table's latest game, over or not, in the order that the tables began."""
        ends = {end.id: end for end in (self.onward(self.games[at]) for at in sorted(self.games))}
        return [end for end in ends.values() if end.is_recent and not self._has_broken_up(end)]

    def _has_broken_up(self, game: SeatedGame) -> bool:
        """Its players have begun other games. One that they began earlier may go on beside it."""
        since = (other for other in self.games.values() if other.played_at > game.played_at)
        taking = (other for other in since if other.id > game.id or other.players <= game.players)
        gone = {player for other in taking for player in other.players & game.players}
        return bool(gone) and not game.can_go_on_without(gone)

    @property
    def going(self) -> list[SeatedGame]:
        return [game for game in self.tables if game.is_playing]

    def onward(self, game: SeatedGame) -> SeatedGame:
        """The latest game of this one's table."""
        for _ in self.games:  # No longer than that, since an imported file could hold a circle.
            following = self.games.get(game.followed_by_id or 0) or self._next_of_most(game)
            if following is None:
                break
            game = following
        return game

    def _next_of_most(self, game: SeatedGame) -> SeatedGame | None:
        """Tidying up, by closing a game that was left open or deleting one, cuts a table's run."""
        if game.is_playing and game.followed_by_id is None:
            return None
        later = (other for other in self.games.values() if other.played_at > game.played_at)
        return next((other for other in later if game.is_mostly_among(other.players)), None)

    def game_of(self, player_id: int) -> SeatedGame | None:
        """Where they sit, or last sat. Someone who is out of one game may have begun another."""
        theirs = [g for g in self.games.values() if player_id in (*g.seated, *g.players)]
        going = (game for game in theirs if game.is_playing and game in self.tables)
        return max(going, key=lambda game: game.id, default=next(iter(theirs), None))


def latest_evening(group_id: int, *, but: int = 0, most: int = MOST_GAMES) -> Evening:
    """`but` leaves out a game that has just begun, and may be the first of another evening."""
    connection, games = db.session.connection(), dict[int, SeatedGame]()
    wanted = {"group_id": group_id, "but": but, "most": most}
    if last := connection.scalar(_LAST_PLAY, wanted):
        since = max(last, datetime.min + LONGEST_BREAK) - LONGEST_BREAK
        rows = connection.execute(_SEATS, wanted | {"since": since}).all()
        for id_, *brief, seating, seat, player, kept in rows:
            if id_ not in games:
                games[id_] = SeatedGame(id_, *brief)
            if seat in seating:
                games[id_].seated[player] = kept
    return Evening(games)


def is_another_open(game: Game) -> bool:
    """Much quicker than reading the evening, and at one table the answer is nearly always no."""
    wanted = {"group_id": game.group_id, "but": game.id}
    return db.session.connection().scalar(_OTHER_OPEN, wanted) is not None


def _players_at(game: Game) -> set[int]:
    return {game.seats[seat].player.kept.id for seat in game.seating}


def _are_one_table(some: Set[int], others: Set[int]) -> bool:
    """Half of the smaller table is enough. One player who moves does not take a table along."""
    return 2 * len(some & others) >= min(len(some), len(others))


def next_game(game: Game) -> SeatedGame | None:
    """Where the table is now, if it has gone on from this game."""
    if game.followed_by_id is None:
        return None
    evening = latest_evening(game.group_id)
    if following := evening.games.get(game.followed_by_id):
        found = evening.onward(following)
        return None if found.id == game.id else found
    players = _players_at(game)
    later = (each for each in evening.ends if each.played_at > game.played_at)
    return next((each for each in later if _are_one_table(players, each.players)), None)


def lead_on(game: Game, after: Game | None) -> None:
    """Phones follow to a new game from its players' last. `after` is the one it was dealt from."""
    evening, players = latest_evening(game.group_id, but=game.id, most=1), _players_at(game)
    if evening.latest and evening.latest.players != players:  # Or else nobody has changed tables.
        evening = latest_evening(game.group_id, but=game.id)
    going_on = {each.id for each in evening.games.values() if each.can_go_on_without(players)}
    free = [each for each in evening.ends if each.id not in going_on]
    ours = [each for each in free if _are_one_table(players, each.players)]
    # Where two tables swap half of their players, only one of them goes on to this game.
    led = [each for each in ours if each.is_mostly_among(players)]
    if after and _are_one_table(players, _players_at(after)):
        if going_on.isdisjoint((after.id, after.followed_by_id)):
            with changing(after):
                after.followed_by_id = game.id
        led = [each for each in led if each.id != after.id]
    else:
        led = led or ours[:1]
    for each in led:
        _lead(each, game)


def come_back_to(game: Game) -> None:
    """What the table had gone on to is no rematch, and phones that wait at it follow back."""
    waiting = next_game(game)
    game.followed_by_id = None
    if waiting and not waiting.hand_count and _are_one_table(_players_at(game), waiting.players):
        _lead(waiting, game)


def _lead(earlier: SeatedGame, game: Game) -> None:
    leading = update(Game).filter_by(id=earlier.id)
    db.session.connection().execute(
        leading.values(followed_by_id=game.id, version=Game.version + 1)
    )
