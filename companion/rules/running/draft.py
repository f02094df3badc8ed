"""A hand as it is being typed on the pad: the text in each box, and what that amounts to."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from companion.rules.entry.award import Alternative
from companion.rules.entry.cells import Cell
from companion.rules.entry.fields import REJOINED, SAT_OUT, Each, Entry, Field, Flag, One, Way, Who
from companion.rules.refusal import Refusal
from companion.rules.running.state import GameState

NOBODY = "nobody"  # As the opener: the answer to the pad's first question.
OPENER, WAY = "opener", "way"
Texts = Mapping[str, str]  # By the input's name.


class Need(StrEnum):
    NONE = "none"
    OPTIONAL = "optional"
    REQUIRED = "required"


@dataclass(frozen=True)
class Box:
    """One input of the pad."""

    name: str
    way: Way
    field: Field
    seat: int | None
    says: str  # What a summary puts before its text.

    @property
    def cell(self) -> Cell[object] | None:
        """None for a choice, which is not typed."""
        return self.field.cell if isinstance(self.field, Each | One) else None

    def need(self, whose: str) -> Need:
        """Given whose the hand is: its `own` seat's, an `other`'s, or NOBODY's."""
        field = self.field
        if isinstance(field, Who) and field.always:
            return Need.OPTIONAL
        if isinstance(field, Flag | Who):
            return Need.OPTIONAL if (whose == NOBODY) == isinstance(field, Who) else Need.NONE
        if whose == NOBODY and not self.way.asks_if_nobody:
            return Need.NONE
        if not isinstance(field, Each):
            return Need.OPTIONAL if isinstance(field, One) and not field.required else Need.REQUIRED
        applies = ("all", "opener" if whose == "own" else "others")
        if field.asks not in applies:
            return Need.NONE
        return Need.REQUIRED if field.needs in applies else Need.OPTIONAL

    def text_for(self, value: object) -> str:
        return self.cell.to_text(value) if self.cell else "y" if value is True else str(value)


def sat_out(seat: int | None) -> str:
    """The name of the input that sits a player out."""
    return f"sat-{seat}"


def rejoins(seat: int) -> str:
    """The name of the input that brings an eliminated player back."""
    return f"rejoin-{seat}"


class Draft:
    def __init__(self, state: GameState, texts: Texts) -> None:
        self.state, self.table, self.rules = state, state.table, state.hand_rules
        self.ways: tuple[Way, ...] = state.scoring.ways(self.rules)
        self.boxes = [box for way in self.ways for box in self._boxes_in(way)]
        self.can_sit_out = len(self.table.order) > state.scoring.fewest_at(self.table)
        sitting = map(sat_out, self.table.order if self.can_sit_out else ())
        returning = map(rejoins, state.situation.eliminated)
        self.names = [WAY, OPENER, *sitting, *returning, *(box.name for box in self.boxes)]
        self.texts = {name: text for name in self.names if (text := texts.get(name, "").strip())}
        self.way = next((way for way in self.ways if way.key == self.text(WAY)), self.ways[0])
        self._ways_by_seat: dict[int | None, Way] = {}
        for box in self.boxes if state.scoring.mixes_ways else ():
            if box.name in self.texts and self._ways_by_seat.get(box.seat) is not self.way:
                self._ways_by_seat[box.seat] = box.way

    def _boxes_in(self, way: Way) -> Iterator[Box]:
        """In the order in which the pad shows them."""
        by_seat = [field for field in way.fields if isinstance(field, Each)]
        for field in way.fields:
            if field not in by_seat:
                yield Box(f"{way.key}-{field.key}", way, field, None, field.label)
        for seat, name in self.rows_of(way).items():
            for field in by_seat:
                says = name + (f" {field.label.lower()}" if by_seat[1:] else "")
                yield Box(f"{way.key}-{field.key}-{seat}", way, field, seat, says)

    def rows_of(self, way: Way) -> dict[int, str]:
        """Whose each of the pad's rows is, by seat: a player's, or a side's."""
        if any(isinstance(field, Each) and not field.by_side for field in way.fields):
            return self.table.seated_names
        return {side: self.table.side_name(side) for side in self.table.sides}

    def is_eliminated(self, seat: int | None) -> bool:
        """And is not coming back for this hand."""
        out = self.state.situation.eliminated
        return seat is not None and seat in out and not self.text(rejoins(seat))

    @classmethod
    def of(cls, entry: Entry, state: GameState) -> "Draft":
        """A stored entry as the pad would hold it."""
        blank = cls(state, {})
        way = max(blank.ways, key=lambda way: sum(field.key in entry for field in way.fields))
        texts = {WAY: way.key} | {sat_out(seat): "y" for seat in entry.get(SAT_OUT.key, ())}
        texts |= {rejoins(seat): "y" for seat in entry.get(REJOINED.key, ())}
        if who := state.scoring.opener:
            texts[OPENER] = NOBODY if entry.get(who.key) is None else str(entry[who.key])
        for box in blank.boxes:
            value = entry.get(box.field.key) if box.way is way or state.scoring.mixes_ways else None
            if value is not None and box.seat is not None:
                value = value.get(str(box.seat))
            if value is not None:
                texts[box.name] = box.text_for(value)
        return cls(state, texts)

    def updated(self, texts: Texts) -> "Draft":
        """A player's new count replaces the one that they had given in another way."""
        counted = {box.seat: box.way for box in self.boxes if texts.get(box.name)}
        others = (box.name for box in self.boxes if counted.get(box.seat, box.way) is not box.way)
        replaced = dict.fromkeys(others if self.state.scoring.mixes_ways else (), "")
        return Draft(self.state, {**self.texts, **replaced, **texts})

    def is_in_use(self, box: Box) -> bool:
        """Whether it belongs to the way in which its player is counted."""
        return box.way is self._ways_by_seat.get(box.seat, self.way)

    def has_strays(self, texts: Texts) -> bool:
        """Whether these texts fill a box that this pad lacks, as after a player has left."""
        ours = tuple(f"{way.key}-" for way in self.ways)
        return any(
            texts[name] for name in texts if name.startswith(ours) and name not in self.names
        )

    def text(self, name: str) -> str:
        return self.texts.get(name, "")

    def boxes_of(self, way: Way, seat: int | None = None) -> list[Box]:
        return [box for box in self.boxes if box.way is way and box.seat == seat]

    @property
    def openers(self) -> dict[str, str]:
        """Each answer to the pad's first question, in words."""
        who, table = self.state.scoring.opener, self.table
        if who is None:
            return {}
        people = {str(seat): who.chosen.format(name) for seat, name in table.seated_names.items()}
        may_be_nobody = self.state.scoring.opener_may_be_nobody(self.rules)
        return people | ({NOBODY: who.nobody} if may_be_nobody else {})

    def need(self, box: Box) -> Need:
        if not self.is_in_use(box) or self.text(sat_out(box.seat)) or self.is_eliminated(box.seat):
            return Need.NONE
        opener = self.text(OPENER)
        return box.need(
            NOBODY if opener == NOBODY else "own" if opener == str(box.seat) else "other"
        )

    @property
    def blanks(self) -> list[Box]:
        """The boxes that must still be filled."""
        return [b for b in self.boxes if not self.text(b.name) and self.need(b) is Need.REQUIRED]

    @property
    def due(self) -> str:
        """What is to be entered next."""
        empty = {box.field.key for box in self.blanks}
        rounds = zip(self.way.rounds, self.way.fields, strict=False)
        return next((name for name, field in rounds if field.key in empty), self.way.label)

    @property
    def summary(self) -> str:
        """The hand in words, for those who are not at the pad."""
        said = [self.openers.get(self.text(OPENER), "")]
        for box in self.boxes:
            if self.text(box.name) and self.need(box) is not Need.NONE:
                if box.cell:
                    said.append(f"{box.says} {self.text(box.name).rstrip(',')}")
                elif isinstance(box.field, Flag):
                    said.append(box.says)
        said += [f"{name} sat out" for name in self._ticked(sat_out)]
        said += [f"{name} re-enters" for name in self._ticked(rejoins)]
        return " · ".join(filter(None, said))

    def _ticked(self, input_of: Callable[[int], str]) -> list[str]:
        return [name for seat, name in self.table.seated_names.items() if self.text(input_of(seat))]

    def hand(self, stand_ins: Mapping[str, object] | None = None) -> dict[str, Any]:
        """The hand as the API takes it. `stand_ins` gives values for empty boxes, by name."""
        table = self.table
        hand: dict[str, Any] = {}
        if who := self.state.scoring.opener:
            if not self.text(OPENER):
                nobody = f" or “{who.nobody}”" if NOBODY in self.openers else ""
                raise Refusal(f"{who.label} Choose a name{nobody}.", who.key)
            hand[who.key] = self._player_in(OPENER, who.key)
        hand[SAT_OUT.key] = self._ticked(sat_out)
        if rejoined := self._ticked(rejoins):
            hand[REJOINED.key] = rejoined
        for box in self.boxes:
            field, text = box.field, self.text(box.name)
            if not self.is_in_use(box) or not (text or box.name in (stand_ins or ())):
                continue
            if box.cell:
                value = (
                    box.cell.from_text(text, self.rules) if text else (stand_ins or {})[box.name]
                )
            else:
                value = self._player_in(box.name, field.key) if isinstance(field, Who) else True
            if box.seat is None:
                hand[field.key] = value
            else:
                hand.setdefault(field.key, {})[table.names[box.seat]] = value
        return hand

    def entry(self) -> Entry:
        return self.state.entry(self.hand())

    def _player_in(self, name: str, key: str) -> str | None:
        chosen = self.text(name)
        if chosen == NOBODY:
            return None
        if chosen not in map(str, self.table.order):
            raise Refusal("That player is not at the table.", key)
        return self.table.names[int(chosen)]

    def texts_for(self, other: Alternative) -> dict[str, str]:
        boxes = self.boxes_of(self.way, other.seat)
        return {box.name: box.text_for(other.values[box.field.key]) for box in boxes}

    def blamed_by(self, refusal: Refusal) -> str | None:
        """The input that a refusal is about, if it is about one."""
        if (who := self.state.scoring.opener) and refusal.field == who.key:
            return OPENER
        boxes = (box for box in self.boxes if box.seat == refusal.seat and self.is_in_use(box))
        return next((box.name for box in boxes if box.field.key == refusal.field), None)
