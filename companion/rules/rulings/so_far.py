"""What the referee makes of cards that are still being entered: a ruling, or a wait for more."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.rules.cards.card import ACE, Card
from companion.rules.cards.notation import parse_cards
from companion.rules.cards.pack import find_surplus
from companion.rules.entry.cells import MELD_BREAK, Cards, OneCard
from companion.rules.melds.arrangements import LARGEST_HAND
from companion.rules.melds.meld_rules import with_melds
from companion.rules.refusal import Refusal, about
from companion.rules.rulings.checks import all_of
from companion.rules.rulings.inputs import LARGEST_TABLE, Groups, Input, split_melds
from companion.rules.rulings.melding import IS_MELD, is_meld, several_melds
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import CardRow, Ruling, row
from companion.rules.table_rules import Rules

LONGEST_NAME = 3  # In words: "queen of hearts".
Typed = Mapping[Input, str]  # Each input's text, in the order in which they are shown.
Entered = Mapping[Input, list[tuple[Card, ...]]]  # Each input's cards, meld by meld.


@dataclass(frozen=True)
class SoFar:
    ruling: Ruling | None = None
    sentence: str = ""  # Why there is no ruling.
    rows: tuple[CardRow, ...] = ()  # What has been entered.
    asking: Input | None = None  # The box to fill next.
    is_refused: bool = False  # That box is wrong, and the asker has said that they are done.


def rule_so_far(question: Question, rules: Rules, typed: Typed, done: bool) -> SoFar:
    """Until the asker is `done`, whatever more cards could put right is only unfinished."""
    by_key = {asked.key: asked for asked in typed}
    entered = {asked: _groups(asked, text, rules) for asked, text in typed.items()}
    try:
        so_far = _decide(question, rules, typed, entered, done)
    except Refusal as refusal:
        so_far = SoFar(None, str(refusal), (), by_key.get(refusal.field or ""), done)
    if so_far.ruling:
        return so_far
    return _beyond_the_pack(rules, entered) or replace(so_far, rows=_drawn(entered))


def _decide(question: Question, rules: Rules, typed: Typed, entered: Entered, done: bool) -> SoFar:
    ruling = None
    if question.decide is is_meld:
        ruling = _as_several_melds(rules, typed)
    if ruling is None:
        for asked, text in typed.items():  # A word that is no card matters more than an empty box.
            if text:
                asked.read(text, rules)
        if missing := [asked for asked in typed if not (typed[asked] or asked.optional)]:
            return SoFar(asking=missing[0])
        ruling = question.rule(rules, {asked.key: text for asked, text in typed.items() if text})

    if ruling.needs and not ruling.needs.choices:
        asking = next(asked for asked in typed if asked.key == ruling.needs.key)
        return SoFar(ruling if done else None, asking=asking)
    if done or ruling.yes or not _has_half_a_meld(rules, entered):
        return SoFar(_with_ace_rule(ruling))
    if question.key == IS_MELD.key:
        return SoFar(sentence=f"{ruling.reason} {ruling.fix}".strip())
    return SoFar(sentence=f"Enter the rest of the {rules.piece}s.")


def _as_several_melds(rules: Rules, typed: Typed) -> Ruling | None:
    """Two melds that are offered as one are told so, since a bare No would mislead."""
    ((asked, text),) = typed.items()
    with about(asked.key):
        groups = [cards for part in text.split(MELD_BREAK) if (cards := parse_cards(part, rules))]
        Cards(LARGEST_HAND).checked(all_of(groups), rules)
        return several_melds(with_melds(rules), groups)


def _with_ace_rule(ruling: Ruling) -> Ruling:
    """When a run goes past its king, the rule to quote is the one on aces."""
    if ruling.yes and ruling.topic == "run":
        ranks = [(shown.stands_for or shown.card).rank for shown in ruling.rows[0].cards]
        if ACE in ranks[1:]:
            return replace(ruling, topic="ace_high")
    return ruling


def _groups(asked: Input, text: str, rules: Rules) -> list[tuple[Card, ...]]:
    """The cards in a box, meld by meld, up to a name that is still being typed."""
    if not isinstance(asked.cell, Cards | OneCard | Groups):
        return []
    most = LARGEST_TABLE if isinstance(asked.cell, Groups) else LARGEST_HAND
    groups = [cards for part in split_melds(text)[:most] if (cards := _cards_so_far(part, rules))]
    return groups if sum(map(len, groups)) <= most else []


def _cards_so_far(text: str, rules: Rules) -> tuple[Card, ...]:
    words = text.split()
    for dropped in range(min(LONGEST_NAME, len(words)) + 1):
        with suppress(Refusal):
            return parse_cards(" ".join(words[: len(words) - dropped]), rules)
    return ()


def _drawn(entered: Entered) -> tuple[CardRow, ...]:
    rows: tuple[CardRow, ...] = ()
    for asked, groups in entered.items():
        for at, cards in enumerate(groups):
            rows += row("" if at else asked.label, cards)
    return rows


def _beyond_the_pack(rules: Rules, entered: Entered) -> SoFar | None:
    """A card that this table lacks settles any question, however much else is missing."""
    for asked, groups in entered.items():
        if surplus := find_surplus(all_of(groups), rules):
            headline = "Not in this box" if rules.tiles else "Not in this pack"
            rows = row(asked.label, all_of(groups), [surplus.card])
            return SoFar(Ruling(False, headline, surplus.reason, surplus.topic, rows))
    return None


def _has_half_a_meld(rules: Rules, entered: Entered) -> bool:
    return any(
        groups and len(groups[-1]) < with_melds(rules).shapes.fewest
        for asked, groups in entered.items()
        if isinstance(asked.cell, Groups) or asked in IS_MELD.inputs
    )
