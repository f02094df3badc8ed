"""The editor of a game's rounds: a row of choices for each, and spare rows to add more."""

from typing import Any, ClassVar, NamedTuple

from werkzeug.datastructures import MultiDict

from companion.rules.games.rounds.schedule import (
    BUYS,
    DEAL,
    MOST_MELDS,
    MOST_ROUNDS,
    SIZES,
    WILD_RANKS,
    Round,
)
from companion.web.forms.setting_fields import Editor, number_in

SPARE_ROWS = 3
REMOVE = "remove"


class RoundRow(NamedTuple):
    """The value of each choice, as the form sends it."""

    deal: str = ""
    melds: tuple[str, ...] = ("",) * MOST_MELDS
    wild: str = ""
    buys: str = ""
    whole_hand: bool = False


class RoundsEditor(Editor):
    template = "settings/rounds.html"
    deals: ClassVar = {str(n): f"Deal {n}" for n in range(DEAL.least, DEAL.most + 1)}
    melds: ClassVar = {
        f"{kind}:{size}": f"{kind[:-1].capitalize()} of {size}"
        for kind, sizes in SIZES.items()
        for size in sizes
    }
    wilds: ClassVar = {
        rank: f"{Round(0, wild=rank).wild_cards.capitalize()} wild" for rank in WILD_RANKS
    }
    buys: ClassVar = {
        str(n): Round(0, buys=n).buy_limit.capitalize() for n in range(BUYS.least, BUYS.most + 1)
    }

    def read(self, typed: "MultiDict[str, str]") -> list[dict[str, object]]:
        rounds, moved = [], []
        for number in range(1, MOST_ROUNDS + 1):
            each = self._round(typed, f"{self.name}-{number}")
            place = number_in(typed.get(f"{self.name}-{number}-place"))
            if place == REMOVE or not any(each.values()):
                continue
            if isinstance(place, int):
                moved.append((place, each))
            else:
                rounds.append(each)
        for place, each in sorted(moved, key=lambda move: move[0]):
            rounds.insert(max(place, 1) - 1, each)
        return rounds

    def _round(self, typed: "MultiDict[str, str]", row: str) -> dict[str, object]:
        melds = [typed.get(f"{row}-{n}-meld", "").partition(":") for n in range(1, MOST_MELDS + 1)]
        parts: dict[str, object] = {
            "deal": number_in(typed.get(f"{row}-deal")),
            "wild": typed.get(f"{row}-wild") or None,
            "buys": number_in(typed.get(f"{row}-buys")),
            "whole_hand": f"{row}-whole_hand" in typed,
        }
        for kind in SIZES:
            parts[kind] = [number_in(size) for chosen, _, size in melds if chosen == kind]
        return {key: parts[key] for key in self.setting.parts}

    def rows(self) -> list[RoundRow]:
        rows = [*map(_row, self.data), *[RoundRow()] * SPARE_ROWS]
        return rows[:MOST_ROUNDS]


def _row(each: dict[str, Any]) -> RoundRow:
    melds = [f"{kind}:{size}" for kind in SIZES for size in each.get(kind, ())]
    return RoundRow(
        deal=str(each["deal"] or ""),
        melds=(*melds, *RoundRow().melds)[:MOST_MELDS],
        wild=each["wild"] or "",
        buys="" if each.get("buys") is None else str(each["buys"]),
        whole_hand=each.get("whole_hand", False),
    )
