"""The form around the pad's draft. WTForms' fields would take a quarter of the sheet's time."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations

from flask import request

from companion.rules.entry.cells import Pick, Steps
from companion.rules.entry.fields import Flag
from companion.rules.refusal import Refusal
from companion.rules.running.draft import NOBODY, Box, Draft
from companion.rules.running.state import GameState
from companion.rules.short_names import short_names
from companion.scorebook.errors import Doubtful
from companion.scorebook.pads.saves import Decision, Save
from companion.scorebook.sheets import SheetRow
from companion.scorebook.text import LARGEST_ID, clean_key
from companion.store.models import Game
from companion.web.access import phone_id, signature
from companion.web.errors import wants_json
from companion.web.keypad import pack_for_keypad, packs_by_round
from companion.web.templating import new_key

_KNEW = ("key", "number", "followed_by", "revision", "seen_at")


@dataclass
class HandForm:
    draft: Draft
    # The hidden inputs: what the page knew of the game, by the names that `posted_save` reads.
    knew: Mapping[str, object] = field(default_factory=dict)
    confirmed: bool = False
    errors: dict[str | None, str] = field(default_factory=dict)  # By input; None for the whole.
    _by_field: dict[tuple[str, str], dict[str, object]] = field(default_factory=dict, init=False)

    @classmethod
    def posted(cls, state: GameState) -> "HandForm":
        sent = request.form
        knew = {name: sent[name] for name in _KNEW if name in sent}
        return cls(Draft(state, sent), knew, bool(sent.get("confirmed")))

    def refuse(self, refusal: Refusal) -> None:
        """A doubt is asked once: the same form sent again is confirmed."""
        self.errors[self.draft.blamed_by(refusal)] = str(refusal)
        self.confirmed = isinstance(refusal, Doubtful)

    def hints(self, box: Box) -> str:
        """All that the pad's script must know about an input, as JSON."""
        key = (box.way.key, box.field.key)
        if key not in self._by_field:
            self._by_field[key] = self._field_hints(box)
        return json.dumps({**self._by_field[key], "says": box.says})

    def _field_hints(self, box: Box) -> dict[str, object]:
        """Those that every player's box shares."""
        hints: dict[str, object] = {
            "need": {whose: box.need(whose) for whose in ("own", "other", NOBODY)},
            "field": box.field.key,
        }
        if box.by_side:
            hints["bySide"] = True
        if box.with_cards:
            hints["withCards"] = True
        if box.cell:
            hints["keypads"] = box.cell.keypads
            if box.cell.words:
                hints["words"] = list(box.cell.words.values())
            if box.cell.adds_cards:
                hints["adds"] = True
            if box.cell.on_table and self.draft.rules.low_ace_differs:
                hints["lowAce"] = self.draft.rules.low_ace_points
        if isinstance(box.cell, Pick):
            hints["options"] = list(box.cell.options.values())
        if isinstance(box.cell, Steps):
            hints["most"] = box.cell.most
        return hints

    def names(self, room: int) -> tuple[str, ...]:
        """By seat, in so many letters at most."""
        return short_names(self.draft.table.names, room)

    @property
    def notes(self) -> dict[int, str]:
        """By side. They are of the totals as they stand, so an earlier hand has none."""
        state = self.draft.state
        sides = () if state.dealt_in else state.table.sides
        notes = {side: state.scoring.note(state.scores[side], self.draft.rules) for side in sides}
        return {side: note.text for side, note in notes.items() if note}

    def deal(self) -> str:
        """What changes from hand to hand while the pad stays on the page, as JSON."""
        state = self.draft.state
        # Later rounds are for hands that are entered while this one still waits to be sent.
        later = () if state.dealt_in else tuple(sorted(state.rounds_left)[1:])
        packs = (pack_for_keypad(self.draft.rules), *packs_by_round(state.rules, later))
        return json.dumps(
            {
                "packs": packs,
                "dealer": state.dealer_seat,
                "out": state.situation.eliminated,
                "reentry": state.situation.reentry,
                "notes": self.notes,
            }
        )

    def scoring(self, replacing: SheetRow | None = None) -> str:
        """How the boxes go to the points, as JSON, with a formula for each set of flags."""
        draft, table = self.draft, self.draft.table
        flags = dict.fromkeys(box.field.key for box in draft.boxes if isinstance(box.field, Flag))
        choices = (each for size in range(len(flags) + 1) for each in combinations(flags, size))
        formulas = {" ".join(on): draft.state.scoring.formula(draft.rules, on) for on in choices}
        posted = replacing.posted if replacing else {}
        return json.dumps(
            {
                "formulas": {on: vars(formula) for on, formula in formulas.items() if formula},
                "seats": table.order,
                "sides": [table.side(seat) for seat in range(len(table.names))],
                "replaces": {side: each.points for side, each in posted.items()},
            }
        )


def posted_save(fixes: int | None = None) -> Save:
    sent = request.form

    def number(name: str) -> int | None:
        value = sent.get(name, type=int)
        return value if value and 0 < value <= LARGEST_ID else None

    key = clean_key(sent.get("key") or None) or new_key()
    if not wants_json():  # Back and a change of mind send a plain form's key with other figures.
        typed = sorted(each for each in sent.items() if each[0] != "csrf_token")
        key = f"{key[:80]}-{zlib.crc32(repr(typed).encode(errors='replace')):x}"
    return Save(
        texts=sent,
        by=signature(),
        phone=phone_id(),
        key=key,
        number=fixes or number("number"),
        fixes=fixes is not None,
        confirmed=bool(sent.get("confirmed")),
        seen_until=sent.get("seen_until", type=_moment),
        followed_by=number("followed_by"),
        revision=number("revision"),
        seen_at=sent.get("seen_at", ""),
        waited="waited" in sent,
        unsaved="unsaved" in sent,
        lost="lost" in sent,
        choice=sent.get("choice", type=Decision),
        about=number("about") or fixes or number("number"),
    )


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=None)


def knowledge_of(game: Game) -> dict[str, object]:
    return {"number": game.next_number, "followed_by": game.followed_by_id}
