"""The fields of a hand. A game declares them once, for the pad, the form and the API.

An entry is JSON that holds what was entered, with seats in place of names, so that renaming a
player never touches a hand.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from companion.rules.entry.cells import Cell
from companion.rules.refusal import Refusal
from companion.rules.table import Table
from companion.rules.words import listed, quoted

T = TypeVar("T", covariant=True)
Entry = Mapping[str, Any]
MOST_IN_A_ROW = 2


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    kind: ClassVar[str]

    def by_seat(self, value: object, table: Table) -> object:
        """The API's value as it is stored."""
        return value


@dataclass(frozen=True)
class Who(Field):
    nobody: str = "Nobody"
    chosen: str = "{} went out"
    always: bool = False  # Unless it opens the pad, it is otherwise asked only when nobody did.
    kind = "who"

    def by_seat(self, value: object, table: Table) -> int | None:
        return None if value is None else table.seat_of(value)


@dataclass(frozen=True)
class Several(Field):
    kind = "several"

    def by_seat(self, value: object, table: Table) -> list[int]:
        if not isinstance(value, list):
            raise Refusal(f"“{self.key}” must be a list of names.")
        return sorted({table.seat_of(name) for name in value})


@dataclass(frozen=True)
class Flag(Field):
    kind = "flag"

    def by_seat(self, value: object, table: Table) -> bool:
        if not isinstance(value, bool):
            raise Refusal(f"“{self.key}” must be true or false, not {quoted(value)}.")
        return value


@dataclass(frozen=True)
class One(Field, Generic[T]):
    """One value for the whole hand."""

    cell: Cell[T]
    required: bool = True  # If not, and its cell is a Pick, the pad offers it beside the flags.
    with_cards: bool = False  # The pad asks for it only once some box holds cards.
    kind = "one"


@dataclass(frozen=True)
class Each(Field, Generic[T]):
    """A value for each player."""

    cell: Cell[T]
    # The opener is whoever the pad's first question names: who went out, or knocked.
    asks: Literal["all", "others", "opener"] = "all"
    needs: Literal["all", "others", "nobody"] = "all"  # Among those it asks.
    by_side: bool = False  # Partners have one between them, under either's name.
    nothing: str = ""  # The label of a key that gives it 0 in one tap.
    kind = "each"

    def by_seat(self, value: object, table: Table) -> dict[str, object]:
        if not isinstance(value, Mapping):
            raise Refusal(f"“{self.key}” must give a value for each player by name.")
        seats = {str(table.seat_of(name)): each for name, each in value.items()}
        if len(seats) < len(value):
            raise Refusal(f"“{self.key}” names a player twice.")
        given = {seat: each for seat, each in seats.items() if each is not None}
        return self._one_a_side(given, table) if self.by_side else given

    def _one_a_side(self, given: Mapping[str, object], table: Table) -> dict[str, object]:
        sides: dict[str, object] = {}
        for seat, each in given.items():
            side = table.side(int(seat))
            if (so_far := sides.get(str(side))) is not None:
                each = self.cell.together(so_far, each)
            if each is None:
                once = f"Give “{self.key}” once for {table.side_name(side)}, under either name."
                raise Refusal(once, self.key, side)
            sides[str(side)] = each
        return sides


OUT = Who("out", "Who went out?")
SAT_OUT = Several("sat_out", "Sat out")
REJOINED = Several("rejoined", "Re-entered")


@dataclass(frozen=True)
class Way:
    """One way of entering a hand on the pad."""

    key: str
    label: str
    fields: tuple[Field, ...]
    rounds: tuple[str, ...] = ()  # Where all give one field and later the next, each one's name.
    asks_if_nobody: bool = True  # Whether anything is entered when the opener is nobody.
    draws: bool = False  # The pad draws the cards as they are entered.

    @property
    def by_side(self) -> bool:
        """Whether the pad has a row for each side, and not for each player."""
        return all(field.by_side for field in self.fields if isinstance(field, Each))

    @property
    def one_at_a_time(self) -> bool:
        """Whether a player has too many boxes for a row, and so takes the whole pad in turn."""
        return sum(isinstance(field, Each) for field in self.fields) > MOST_IN_A_ROW


def entry_by_seat(hand: object, fields: Iterable[Field], table: Table) -> dict[str, Any]:
    """A hand as the API takes it, made into an entry. What says nothing is left out."""
    if not isinstance(hand, Mapping):
        raise Refusal("A hand must be a JSON object.")
    known = {field.key: field for field in fields}
    entry = {}
    for key, value in hand.items():
        if key not in known:
            raise Refusal(f"{quoted(key)} is no part of a hand here; it has {listed(known)}.")
        if value is None and not isinstance(known[key], Who):
            continue
        stored = known[key].by_seat(value, table)
        if stored is not False and stored not in ([], {}):
            entry[key] = stored
    return entry
