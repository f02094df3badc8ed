"""The tables. A group has players and games; a game has seats and hands. Times are UTC."""

from datetime import UTC, date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Enum, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from companion.rules.running.state import Status
from companion.store.database import Base, db

Json = dict[str, Any]


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _words(words: type[StrEnum]) -> Enum:
    """Stored as plain text, so that a new word needs no migration."""
    return Enum(words, native_enum=False, length=20, values_callable=lambda e: [m.value for m in e])


class Role(StrEnum):
    WATCH = "watch"
    PLAYER = "player"
    HOST = "host"

    def covers(self, other: "Role") -> bool:
        ladder = list(Role)
        return ladder.index(self) >= ladder.index(other)


class Scope(StrEnum):
    """How long a change of rules holds."""

    HAND = "hand"
    GAME = "game"
    ALWAYS = "always"


class Group(Base):
    __tablename__ = "groups"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    time_zone: Mapped[str]
    key: Mapped[str | None] = mapped_column(unique=True)  # Of the form that created it.
    is_demo: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    last_rules: Mapped[Json] = mapped_column(JSON, default=dict)  # By kind of game.
    # By kind, each one's name and whether it is removed: see scorebook.kinds.
    named_games: Mapped[Json] = mapped_column(JSON, default=dict, server_default="{}")
    edited: Mapped[Json] = mapped_column(JSON, default=dict, server_default="{}")  # As a player's.

    links: Mapped[list["Link"]] = relationship(back_populates="group", order_by="Link.id")


class Link(Base):
    __tablename__ = "links"
    __table_args__ = (UniqueConstraint("group_id", "role"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    role: Mapped[Role] = mapped_column(_words(Role))
    token: Mapped[str] = mapped_column(unique=True)

    group: Mapped[Group] = relationship(back_populates="links", lazy="joined", innerjoin=True)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    retired: Mapped[bool] = mapped_column(default=False)
    # A merge only points, so that it can be undone. It always points at an unmerged player.
    merged_into_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    # When each setting last changed: see scorebook.edits.
    edited: Mapped[Json] = mapped_column(JSON, default=dict, server_default="{}")

    @property
    def kept(self) -> "Player":
        """Who they go by. Only a merge costs a query."""
        return db.session.get_one(Player, self.merged_into_id) if self.merged_into_id else self


class Game(Base):
    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("group_id", "key"),
        Index(None, "group_id", "played_at"),
        Index(None, "group_id", "night"),
        Index(None, "group_id", "status"),
        Index(None, "followed_by_id"),  # Or deleting a game would read every other.
        {"sqlite_autoincrement": True},  # A migration that rebuilds the table must say so again.
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    key: Mapped[str]
    version: Mapped[int] = mapped_column(default=1)
    # Drawn afresh with each version, since after a restore the same numbers come round again.
    stamp: Mapped[int] = mapped_column(server_default="0")
    # A mark for each change other than a hand: see scorebook.edits.
    edits: Mapped[list[str]] = mapped_column(JSON, default=list, server_default="[]")

    preset: Mapped[str]  # How it is scored.
    kind: Mapped[str]  # Whose standings it joins: an imported tally may have been gin.
    meaning: Mapped[str]  # What its points are.
    rules: Mapped[Json] = mapped_column(JSON)
    hand_rules: Mapped[Json] = mapped_column(JSON, default=dict)  # Changes for the open hand.
    rematch_rules: Mapped[Json] = mapped_column(JSON, default=dict)  # What a rematch changes back.
    rule_sets: Mapped[list[Json]] = mapped_column(JSON, default=list)  # What hands point into.

    seating: Mapped[list[int]] = mapped_column(JSON)  # The seats that are taken, clockwise.
    dealer: Mapped[int]
    next_number: Mapped[int] = mapped_column(default=1)
    hand_count: Mapped[int] = mapped_column(default=0)  # Without those struck out.
    # In a game of rounds, those that have a hand.
    rounds: Mapped[list[int]] = mapped_column(JSON, default=list, server_default="[]")
    draft: Mapped[Json] = mapped_column(JSON, default=dict)  # The open hand's boxes, as typed.
    note: Mapped[str] = mapped_column(default="", server_default="")
    # Empty unless the table plays for one.
    stake: Mapped[Json] = mapped_column(JSON, default=dict, server_default="{}")

    status: Mapped[Status] = mapped_column(_words(Status), default=Status.PLAYING)
    stopped: Mapped[Status | None] = mapped_column(_words(Status))  # By the table's word.
    played_on: Mapped[bool] = mapped_column(default=False)  # Past the end that the rules set.
    deleted: Mapped[bool] = mapped_column(default=False)
    followed_by_id: Mapped[int | None] = mapped_column(ForeignKey("games.id", ondelete="SET NULL"))

    night: Mapped[date]
    started_at: Mapped[datetime] = mapped_column(default=now)
    played_at: Mapped[datetime] = mapped_column(default=now)  # See scorebook.dating.

    group: Mapped[Group] = relationship()
    seats: Mapped[list["Seat"]] = relationship(order_by="Seat.number", back_populates="game")

    def seat_of(self, player_id: int | None) -> "Seat | None":
        """Their own, or that of someone who was merged into them."""
        return next((s for s in self.seats if player_id in (s.player_id, s.player.kept.id)), None)


class Seat(Base):
    """A player in a game, with their side's score. Partners hold the same one."""

    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("player_id", "game_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    side: Mapped[int]
    start: Mapped[int] = mapped_column(default=0)  # A latecomer's first total.

    total: Mapped[int] = mapped_column(BigInteger, default=0)  # With the bonuses, once over.
    place: Mapped[int] = mapped_column(default=1)
    bonuses: Mapped[list[Json]] = mapped_column(JSON, default=list)
    # The rest of a rules.scoring.Score.
    played: Mapped[int] = mapped_column(default=0)
    won: Mapped[int] = mapped_column(default=0)
    feats: Mapped[int] = mapped_column(default=0)
    best: Mapped[int | None]
    behind: Mapped[int] = mapped_column(BigInteger, default=0)
    carried: Mapped[list[int]] = mapped_column(JSON, default=list)

    game: Mapped[Game] = relationship(back_populates="seats")
    player: Mapped[Player] = relationship(lazy="joined")


class HandState:
    """What a correction can change, and who made it so."""

    revision: Mapped[int] = mapped_column(default=1)
    action: Mapped[str] = mapped_column(default="entered")
    by: Mapped[str] = mapped_column(default="")
    at: Mapped[datetime] = mapped_column(default=now)
    struck: Mapped[bool] = mapped_column(default=False)
    entry: Mapped[Json] = mapped_column(JSON)
    rule_set: Mapped[int]  # An index into the game's rule_sets.
    award: Mapped[Json] = mapped_column(JSON)


class Hand(HandState, Base):
    __tablename__ = "hands"
    __table_args__ = (UniqueConstraint("game_id", "key"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str | None]
    seating: Mapped[list[int]] = mapped_column(JSON)
    dealer: Mapped[int]
    line: Mapped[Json] = mapped_column(JSON)  # Its row on the sheet: see scorebook.stored.


class Revision(HandState, Base):
    """A hand as it stood before a correction."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("game_id", "number", "revision"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    number: Mapped[int]


class Receipt(Base):
    """What became of something that a pad sent, so that sending it again changes nothing."""

    __tablename__ = "receipts"

    game_id: Mapped[int] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    phone: Mapped[str]
    number: Mapped[int | None]  # The hand that it is on the sheet; None if it was taken back.
    revision: Mapped[int | None]  # That hand's, afterwards.


class HouseRuling(Base):
    """Something that the table agreed: a changed setting where one exists, else a note."""

    __tablename__ = "house_rulings"
    __table_args__ = (Index(None, "group_id", "preset"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    preset: Mapped[str]  # The kind of game, which may be a named one.
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    hand_number: Mapped[int | None]
    scope: Mapped[Scope] = mapped_column(_words(Scope))
    topic: Mapped[str]
    changes: Mapped[Json] = mapped_column(JSON, default=dict)
    replaced: Mapped[Json] = mapped_column(JSON, default=dict)  # The same settings before it.
    note: Mapped[str] = mapped_column(default="")
    night: Mapped[date]
    withdrawn: Mapped[bool] = mapped_column(default=False)


class Season(Base):
    """A named stretch of nights, both ends included."""

    __tablename__ = "seasons"
    __table_args__ = (UniqueConstraint("group_id", "key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    key: Mapped[str]  # The same in every copy of the group.
    name: Mapped[str]
    first: Mapped[date]
    last: Mapped[date]
    removed: Mapped[bool] = mapped_column(default=False)
    edited: Mapped[Json] = mapped_column(JSON, default=dict)  # As a player's.


class KeptResult(Base):
    """How one player did in one finished game: see scorebook.history.results.

    It can be worked out again from the games, and has no foreign key to hinder a deletion.
    """

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "group_id", "night", "played_at", "game_id"),
        Index(None, "player_id", "night", "played_at", "game_id"),
        Index(None, "player_id", "kind", "night", "played_at", "game_id"),
        # A score sheet asks for the records, and must not read every game to find them.
        Index(None, "group_id", "kind", "meaning", "best", "game_id", "side"),
        Index(None, "group_id", "kind", "meaning", "comeback", "game_id", "side"),
        Index(None, "group_id", "kind", "meaning", "margin", "game_id", "side"),
        # All that the standings add up, in the order that they group it: three times as quick.
        Index(
            "ix_results_totals",
            *("group_id", "kind", "meaning", "player_id", "partner_id", "night"),
            *("place", "points", "hands", "hands_won", "feats"),
        ),
    )

    game_id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int]
    night: Mapped[date]
    played_at: Mapped[datetime]
    kind: Mapped[str]
    meaning: Mapped[str]
    length: Mapped[int]
    side: Mapped[int]
    partner_id: Mapped[int | None]
    place: Mapped[int]
    points: Mapped[int] = mapped_column(BigInteger)
    hands: Mapped[int]
    hands_won: Mapped[int]
    feats: Mapped[int]
    best: Mapped[int | None]
    comeback: Mapped[int | None] = mapped_column(BigInteger)
    margin: Mapped[int | None] = mapped_column(BigInteger)
    overall: Mapped[list[Any]] = mapped_column(JSON)
    in_kind: Mapped[list[Any]] = mapped_column(JSON)
