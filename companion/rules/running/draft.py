"""A hand as it is being typed on the pad: the text in each box, and what that amounts to."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from companion.rules.entry.award import Alternative
from companion.rules.entry.cells import Cell, Pick, Steps
from companion.rules.entry.fields import REJOINED, SAT_OUT, Each, Entry, Field, One, Way, Who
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
        """None for a flag or a player."""
        return self.field.cell if isinstance(self.field, Each | One) else None

    @property
    def is_choice(self) -> bool:
        """Whether it is ticked or chosen from a list, and never typed."""
        field = self.field
        if isinstance(field, One):
            return isinstance(field.cell, Pick) and not (field.required or field.with_cards)
        return not isinstance(field, Each)

    @property
    def with_cards(self) -> bool:
        return isinstance(self.field, One) and self.field.with_cards

    @property
    def by_side(self) -> bool:
        return isinstance(self.field, Each) and self.field.by_side

    def need(self, whose: str) -> Need:
        """Given whose the hand is: its `own` seat's, an `other`'s, or NOBODY's."""
        field = self.field
        if isinstance(field, Who) and field.always:
            return Need.OPTIONAL
        if self.is_choice:
            return Need.OPTIONAL if (whose == NOBODY) == isinstance(field, Who) else Need.NONE
        if whose == NOBODY and not self.way.asks_if_nobody:
            return Need.NONE
        if not isinstance(field, Each):
            is_spare = isinstance(field, One) and not (field.required or field.with_cards)
            return Need.OPTIONAL if is_spare else Need.REQUIRED
        applies = ("all", "opener" if whose == "own" else "others")
        if field.asks not in applies:
            return Need.NONE
        is_needed = field.needs in applies and not isinstance(field.cell, Steps)  # Blank is 0.
        return Need.REQUIRED if is_needed else Need.OPTIONAL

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
        situation = state.situation
        self.may_rejoin = () if situation.reentry is None else situation.eliminated
        returning = map(rejoins, self.may_rejoin)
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
        shared = (field for field in way.fields if field not in by_seat)
        boxes = (Box(f"{way.key}-{field.key}", way, field, None, field.label) for field in shared)
        yield from sorted(boxes, key=lambda box: not box.is_choice)
        for seat, name in self.rows_of(way).items():
            for field in by_seat:
                if field.by_side and seat != self.table.side(seat):
                    continue
                says = name + (f" {field.label.lower()}" if by_seat[1:] else "")
                yield Box(f"{way.key}-{field.key}-{seat}", way, field, seat, says)

    def rows_of(self, way: Way) -> dict[int, str]:
        """Whose each of the pad's rows is, by seat: a player's, or a side's."""
        table = self.table
        if way.by_side:
            return {side: table.side_name(side) for side in table.sides}
        # What is asked of all in turn, as bids are, begins on the dealer's left.
        first = table.order.index(self.state.dealer_seat) + 1 if way.rounds else 0
        return {seat: table.names[seat] for seat in table.order[first:] + table.order[:first]}

    def is_eliminated(self, seat: int | None) -> bool:
        """And is not coming back for this hand."""
        out = self.state.situation.eliminated
        return seat is not None and seat in out and not self.text(rejoins(seat))

    def is_absent(self, seat: int | None) -> bool:
        return bool(self.text(sat_out(seat))) or self.is_eliminated(seat)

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
        who = self.state.scoring.opener
        if who is None:
            return {}
        may_be_nobody = self.state.scoring.opener_may_be_nobody(self.rules)
        return self.options_of(who) | ({NOBODY: who.nobody} if may_be_nobody else {})

    def options_of(self, field: Field) -> dict[str, str]:
        """Each text that a list offers, in words."""
        if isinstance(field, Who):
            names = self.table.seated_names
            return {str(seat): field.chosen.format(name) for seat, name in names.items()}
        if isinstance(field, One) and isinstance(field.cell, Pick):
            return {label: f"{field.label}: {label}" for label in field.cell.options.values()}
        return {}

    def need(self, box: Box) -> Need:
        if not self.is_in_use(box) or self.is_absent(box.seat):
            return Need.NONE
        if box.with_cards and not any(map(self._holds_cards, self.boxes)):
            return Need.OPTIONAL if self.text(box.name) else Need.NONE
        opener = self.text(OPENER)
        is_own = opener in map(str, self.seats_behind(box))
        return box.need(NOBODY if opener == NOBODY else "own" if is_own else "other")

    def seats_behind(self, box: Box) -> tuple[int, ...]:
        """Whose it is: a player's, a side's partners', or nobody's."""
        if box.seat is None:
            return ()
        return self.table.seats_of(box.seat) if box.by_side else (box.seat,)

    def _holds_cards(self, box: Box) -> bool:
        text = self.text(box.name)
        if not (text and box.cell and box.seat is not None) or self.need(box) is Need.NONE:
            return False
        value = box.cell.from_text(text, self.rules)
        return isinstance(value, list) or (isinstance(value, str) and value not in box.cell.words)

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
            if (text := self.text(box.name)) and self.need(box) is not Need.NONE:
                if box.is_choice:
                    said.append(self.options_of(box.field).get(text, box.says))
                else:
                    said.append(f"{box.says} {text.rstrip(',')}")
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
