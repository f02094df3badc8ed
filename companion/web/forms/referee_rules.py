"""House rules for the referee away from any game. They live in the address, and nowhere else."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import RadioField

from companion.rules import Refusal, Rules
from companion.rules.words import quoted
from companion.web.forms import options
from companion.web.forms.rules import RulesForm
from companion.web.table_in_view import TableInView

# The settings that can change a ruling.
DECIDING = (
    *("ace", "decks", "jokers", "duplicate_suits", "lay_off", "lay_off_cap", "lay_off_cap_at"),
    *("throw_back", "last_discard", "top_discard", "opening_minimum", "play_on_opening"),
    *("knock_limit", "ace_upcard", "card_values", "values", "low_ace_value"),
    *("joker_limit", "follow_on"),
    *("wild", "wild_value", "floating", "cap", "wrong_show"),
    *("book_size", "fewest_natural", "most_wild", "closed_books", "meld_black_threes"),
    *("pile_needs_pair", "pile_cards", "wild_bonus", "canastas_to_go_out"),
    *("natural_to_go_out", "mixed_to_go_out", "wild_to_go_out"),
    *("open_below_zero", "open_low", "open_middle", "open_high", "middle_from", "high_from"),
    *("open_round_1", "open_round_2", "open_round_3", "open_round_4"),
)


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
        return table.adjusted(changes, int(seats))
