"""Who sits where."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules.refusal import Refusal
from companion.rules.short_names import ROOM, short_names
from companion.rules.words import listed, quoted


def name_key(name: str) -> str:
    """Names are the same when they differ only in case, spacing or how accents are encoded."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


@dataclass(frozen=True)
class Table:
    """A seat is a player's number in a game, for good. A side is who shares a score."""

    names: tuple[str, ...]  # By seat, of everyone who has been in the game.
    order: tuple[int, ...]  # The seats that are taken, clockwise.
    teams: int = 0  # Seats alternate among them.
    dealt_as: tuple[str, ...] = ()  # By seat, the names from before any merge. They still answer.

    def side(self, seat: int) -> int:
        return seat % self.teams if self.teams else seat

    @property
    def sides(self) -> tuple[int, ...]:
        """Those still playing, in seat order."""
        return tuple(dict.fromkeys(map(self.side, self.order)))

    @property
    def every_side(self) -> tuple[int, ...]:
        """Those still playing, then those who have left."""
        return tuple(dict.fromkeys(map(self.side, (*self.order, *range(len(self.names))))))

    @property
    def sides_by_name(self) -> dict[str, int]:
        """Those at the table in seat order, then those who have left."""
        seats = (*self.order, *range(len(self.names)))
        return {self.names[seat]: self.side(seat) for seat in seats}

    @property
    def seated_names(self) -> dict[int, str]:
        return {seat: self.names[seat] for seat in self.order}

    def seated(self, seat: int, field: str = "seat") -> int:
        if seat not in self.order:
            raise Refusal("That player is not at the table.", field)
        return seat

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if self.side(seat) == side)

    def side_name(self, side: int) -> str:
        return " & ".join(self.names[seat] for seat in self.seats_of(side))

    @property
    def short_names(self) -> tuple[str, ...]:
        """By seat."""
        return short_names(self.names)

    def short_side_name(self, side: int, room: int = ROOM) -> str:
        names = short_names(self.names, room)
        return " & ".join(names[seat] for seat in self.seats_of(side))

    def seat_of(self, name: object) -> int:
        if isinstance(name, str):
            for seat, known in (*enumerate(self.names), *enumerate(self.dealt_as)):
                if name_key(known) == name_key(name) and seat in self.order:
                    return seat
        players = listed(self.names[seat] for seat in self.order)
        raise Refusal(f"{quoted(name)} is not in this hand; the players are {players}.")

    def left_of(self, seat: int, among: Iterable[int] | None = None) -> int:
        """The next player clockwise, or the next of `among`."""
        wanted = set(self.order if among is None else among)
        at = self.order.index(seat) + 1
        return next(s for s in self.order[at:] + self.order[:at] if s in wanted)
