"""Something that the referee can be asked. One form and one route serve every question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.rules.melds.meld_rules import with_melds
from companion.rules.refusal import about
from companion.rules.rulings.inputs import Input, TableMelds, Told
from companion.rules.rulings.ruling import Ruling
from companion.rules.rulings.unknowns import Unknown, in_every_case, open_jokers
from companion.rules.table_rules import Rules


@dataclass(frozen=True)
class Question:
    key: str
    question: str
    decide: Callable[..., Ruling]  # Takes the rules, and each input by its key.
    inputs: tuple[Input, ...]
    applies: Callable[[Any], bool] = lambda rules: True  # Whether it comes up under some rules.
    slow_to_explain: bool = False  # Then `decide` also takes `why`: whether a No needs its reason.
    takes_totals: bool = False  # Whether `decide` can use a game's `totals`, by side's name.

    def in_game(self, totals: Mapping[str, int]) -> "Question":
        if not self.takes_totals:
            return self
        return replace(self, decide=partial(self.decide, totals=totals))

    def inputs_for(self, rules: Rules) -> tuple[Input, ...]:
        """The inputs that can change the answer at this table."""
        return tuple(each for each in self.inputs if each.applies(rules))

    def rule(self, rules: Rules, given: Mapping[str, object]) -> Ruling:
        """Answer from JSON values by key. A `Refusal` names the input in its `field`."""
        inputs = self.inputs_for(rules)
        read = {each.key: each.read(given.get(each.key), rules) for each in inputs}
        told = {key: value for key, value in read.items() if value is not None}
        values: dict[str, Any] = dict(told)
        unknowns = []
        for each in inputs:
            if each.key not in told and (cases := each.cases(rules, told)):
                values[each.key] = cases[0].value
                if len(cases) > 1:
                    unknowns.append(Unknown(each.key, each.label, cases))

        def decide(values: Told, why: bool = True) -> Ruling:
            if self.slow_to_explain:
                return self.decide(rules, **values, why=why)
            return self.decide(rules, **values)

        with about(inputs[0].key):
            at_best = decide(values)
            for each in inputs if at_best.yes else ():
                if isinstance(each.cell, TableMelds) and each.key in told:
                    unknowns += open_jokers(each.key, values[each.key], with_melds(rules))
            return in_every_case(decide, values, at_best, unknowns)
