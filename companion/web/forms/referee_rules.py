"""House rules for the referee away from any game. They live in the address, and nowhere else."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import RadioField

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.words import quoted
from companion.web.forms import options
from companion.web.forms.rules import RulesForm
from companion.web.table_in_view import TableInView

# The settings that can change a ruling.
DECIDING = (
    *("ace", "decks", "jokers", "duplicate_suits", "lay_off", "lay_off_cap", "lay_off_cap_at"),
    *("throw_back", "last_discard", "top_discard", "opening_minimum", "play_on_opening"),
    *("knock_limit", "ace_upcard", "card_values", "values", "low_ace_value"),
)


@dataclass(frozen=True)
class AdjustedTable(TableInView):
    changes: Mapping[str, object] = field(default_factory=dict)

    @property
    def query(self) -> dict[str, object]:
        return super().query | {"rules": json.dumps(self.changes, separators=(",", ":"))}


def adjusted(table: TableInView, changes: Mapping[str, object], players: int) -> TableInView:
    """These rules with some settings changed, for this many players."""
    preset = PRESETS[table.rules.game]
    rules = preset.rules({**preset.as_json(table.rules), **changes})
    preset.check_table(rules, players)
    if not changes:
        return TableInView(rules.at_table(players), table.group)
    return AdjustedTable(rules.at_table(players), table.group, changes=changes)


def with_house_rules(table: TableInView, text: str | None) -> TableInView:
    """Apply an address's `rules`. A game in progress keeps its own."""
    if table.game or not text:
        return table
    try:
        changes = json.loads(text)
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict):
        raise Refusal("The house rules in this address cannot be read. Choose them again.")
    return adjusted(table, changes, table.rules.players)


class RefereeRulesForm(RulesForm):
    def __init__(self, rules: Rules, typed: "MultiDict[str, str] | None") -> None:
        super().__init__(rules, typed, only=DECIDING)
        seats: Any = RadioField(
            "Players", choices=options({n: str(n) for n in self.preset.players})
        )
        self["seats"] = seats
        self["seats"].process(typed, str(rules.players))

    def applied_to(self, table: TableInView) -> TableInView:
        seats = self["seats"].data
        if seats not in map(str, self.preset.players):
            raise Refusal(f"{quoted(seats)} cannot play; choose a number of players.", "seats")
        usual, chosen = self.preset.as_json(table.rules), self.before | self.changes()
        changes = {key: chosen[key] for key in self.settings if chosen[key] != usual[key]}
        return adjusted(table, changes, int(seats))
