"""Ruling on what was not told: try each thing that it could be, and ask only if they differ.

A question is first decided with every unknown at its most favourable, so a No takes one try. A Yes
must then hold in every other case too.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod

from companion.rules.cards.card import Card, spelled
from companion.rules.melds.meld import Meld, as_laid
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.rulings.checks import CardList, MeldList
from companion.rules.rulings.inputs import Case, Told
from companion.rules.rulings.ruling import Need, Ruling, it_depends, the

FEW_CASES = 4
MOST_CASES = 9  # Past this, asking is quicker than trying them all.

Decide = Callable[[Told, bool], Ruling]  # The values, and whether a No needs its reason.


@dataclass(frozen=True)
class Unknown:
    key: str
    question: str
    cases: tuple[Case, ...]
    meld: int | None = None  # Which of a table's melds it is, where it is not the whole input.

    @property
    def need(self) -> Need:
        choices = tuple(case.choice for case in self.cases if case.choice)
        return Need(self.key, self.question, choices)

    def supposing(self, case: Case, values: Told) -> Told:
        if self.meld is None:
            return {**values, self.key: case.value}
        table = list(values[self.key])
        table[self.meld] = case.value
        return {**values, self.key: table}


def in_every_case(
    decide: Decide, values: Told, at_best: Ruling, unknowns: Sequence[Unknown]
) -> Ruling:
    """`at_best` is the ruling on `values`, in which the unknowns are at their most favourable."""
    cases = prod(len(each.cases) for each in unknowns) if at_best.yes else 0
    if cases > FEW_CASES and (ruling := _without_open_melds(decide, values, unknowns)):
        return ruling
    return _in_each_case(decide, values, at_best, unknowns, why=True)


def _without_open_melds(decide: Decide, values: Told, unknowns: Sequence[Unknown]) -> Ruling | None:
    """A Yes that needs none of the melds in doubt holds however they lie."""
    in_doubt = {each.meld: each.key for each in unknowns if each.meld is not None}
    if not in_doubt:
        return None
    (key,) = set(in_doubt.values())
    values = {**values, key: [meld for at, meld in enumerate(values[key]) if at not in in_doubt]}
    others = [each for each in unknowns if each.meld is None]
    ruling = _in_each_case(decide, values, decide(values, False), others, why=False)
    return ruling if ruling.yes else None


def _in_each_case(
    decide: Decide, values: Told, at_best: Ruling, unknowns: Sequence[Unknown], why: bool
) -> Ruling:
    if not (at_best.yes and unknowns):
        return at_best
    if prod(len(each.cases) for each in unknowns) > MOST_CASES:
        reason = "The table can be read in too many ways to try them all."
        return it_depends(unknowns[-1].need, reason, "jokers")
    unknown, *others = unknowns
    rulings: list[Ruling] = []
    for case in unknown.cases:
        supposed = unknown.supposing(case, values)
        is_tried = unknown.meld is None and case is unknown.cases[0]
        ruling = at_best if is_tried else decide(supposed, why)
        rulings.append(_in_each_case(decide, supposed, ruling, others, why))
        # Only the first No is shown, unless a later case has a question of its own to ask.
        why = why and (rulings[-1].yes or (rulings[-1].yes is False and bool(others)))
    return _together(unknown, rulings)


def _together(unknown: Unknown, rulings: Sequence[Ruling]) -> Ruling:
    first, last = rulings[0], rulings[-1]
    if all(ruling.yes for ruling in rulings):
        if first.headline == last.headline:
            return last  # The play that the strictest case allows is open in all.
        return first.warned(f"{unknown.cases[-1].when}: {_continued(last.headline)}. {last.reason}")
    if not any(ruling.yes for ruling in rulings):
        return next(ruling for ruling in rulings if ruling.yes is None)
    against = next(ruling for ruling in rulings if not ruling.yes)
    sentences = [
        f"{case.when}: {_continued(ruling.headline)}."
        for case, ruling in zip(unknown.cases, rulings, strict=True)
        if ruling.yes
    ]
    otherwise = "it depends on more." if against.needs else _continued(against.reason)
    return it_depends(unknown.need, f"{' '.join(sentences)} Otherwise, {otherwise}", against.topic)


def _continued(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def open_jokers(key: str, table: MeldList, rules: MeldRules) -> Iterator[Unknown]:
    """The melds whose writing does not settle what their wild cards are."""
    for at, cards in enumerate(table):
        if any(map(rules.is_wild, cards)) and len(melds := as_laid(cards, rules)) > 1:
            cases = tuple(_as_meld(meld, table, at) for meld in melds)
            yield Unknown(key, f"Which meld is {spelled(cards)}?", cases, at)


def _as_meld(meld: Meld, table: MeldList, at: int) -> Case:
    named = tuple(replace(card, named=meld.stands_for(place)) for place, card in enumerate(meld))
    text = " / ".join(map(_typed, (*table[:at], named, *table[at + 1 :])))
    if meld.kind == "set":
        return Case(named, "If that meld is a set", ("A set", text))
    label = spelled(map(meld.card_at, range(len(meld))))
    if all(card.is_joker for card in named if card.named) and meld.stood_for:
        jokers = "joker is" if len(meld.stood_for) == 1 else "jokers are"
        return Case(named, f"If the {jokers} {the(meld.stood_for)}", (label, text))
    return Case(named, f"If that meld is {label}", (label, text))


def _typed(cards: CardList) -> str:
    def word(card: Card) -> str:
        name = "JK" if card.is_joker else str(card)
        return f"{name}={card.named}" if card.named else name

    return " ".join(map(word, cards))
