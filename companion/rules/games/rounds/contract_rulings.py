"""Can I go down, and can I lay this off, in a game with contracts?"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.rules.cards.card import JOKER, RANK_WORDS, Card, in_order
from companion.rules.cards.pack import find_surplus
from companion.rules.games.rounds.going_down import Attempt, best_attempt, follows_on
from companion.rules.games.rounds.settings import ContractRules
from companion.rules.melds.meld import Meld, runs_of
from companion.rules.rulings.checks import CardList, check_pack
from companion.rules.rulings.inputs import HAND, HAS_MELDED, TABLE
from companion.rules.rulings.laying_off import HOLDING, LAY_OFF, TO_LAY_OFF, can_lay_off
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    CardRow,
    Mark,
    Public,
    Ruling,
    Shown,
    meld_rows,
    row,
    the,
)
from companion.rules.table_rules import declared
from companion.rules.words import in_words, listed


def can_go_down(rules: ContractRules, hand: CardList) -> Ruling:
    rules.require_round()
    check_pack(rules, hand=hand)
    this = rules.this_round
    asks = f"Round {rules.round} asks for {this.contract}"
    asks += ", holding every card." if this.whole_hand else "."
    topic = "whole_hand" if this.whole_hand else "opening"
    attempt = best_attempt(hand, rules)
    if not attempt.missing:
        melds = meld_rows(attempt.melds, rules)
        headline = "You go down and out" if this.whole_hand else "You can go down"
        ruling = Ruling(True, headline, asks, topic, melds + row("Left in your hand", attempt.left))
        if rules.must_keep_a_discard and not attempt.left:
            ruling = ruling.warned("You must keep a card to discard, so wait for one more.")
        return replace(ruling, public=Public(asks, melds))

    reason = asks
    if key := _rule_in_the_way(attempt, rules):
        setting = declared(ContractRules)[key]
        topic, reason = setting.topic, setting.says(getattr(rules, key))
    rows = (*map(_row_with_gaps, attempt.melds, attempt.gaps),)
    rows += row("In no meld" if this.whole_hand else "Left in your hand", attempt.left)
    headline = f"Not yet: {in_words(len(attempt.missing))} short"
    public = Public(f"{asks} This hand does not hold that.", headline="Not yet")
    fix = _what_would_do(attempt, hand, rules)
    return Ruling(False, headline, reason, topic, rows, fix, public=public)


def _rule_in_the_way(attempt: Attempt, rules: ContractRules) -> str | None:
    """The setting without which the hand would go down."""
    if attempt.would_follow_on:
        return "follow_on"
    has_enough_wild = sum(map(rules.is_wild, attempt.left)) >= len(attempt.missing)
    return "joker_limit" if has_enough_wild else None


def _row_with_gaps(meld: Meld, gaps: tuple[int, ...]) -> CardRow:
    shown = (
        Shown(card, Mark.MISSING if at in gaps else None, meld.stands_for(at))
        for at, card in enumerate(meld)
    )
    lacks = f", {len(gaps)} short" if gaps else ""
    return CardRow(meld.kind.capitalize() + lacks, tuple(shown))


def _what_would_do(attempt: Attempt, hand: CardList, rules: ContractRules) -> str:
    instead = ""
    if rules.this_round.whole_hand and attempt.left:
        instead = f", in place of {the(attempt.left)}"
    if len(attempt.missing) > 1:
        return f"This way needs {listed(map(_named, attempt.missing))}{instead}."
    wanted = in_order(set(_completing(attempt, rules)))
    names = [_named(card) for card in wanted if not find_surplus([*hand, card], rules)]
    # Another way of laying the hand out may want other cards, so these are not the only ones.
    return f"Drawing {listed(names or map(_named, attempt.missing), 'or')} would do it{instead}."


def _named(card: Card) -> str:
    if card.suit is not None:
        return f"the {card}"
    return "a joker" if card.is_joker else f"another {RANK_WORDS[card.rank]}"


def _completing(attempt: Attempt, rules: ContractRules) -> Iterator[Card]:
    """The cards that would finish an attempt which lacks one: there, or by freeing a wild card."""
    short = next(at for at, gaps in enumerate(attempt.gaps) if gaps)
    needy = attempt.outlines[short]
    takes_wild = needy.cards.count(JOKER) <= rules.shapes.wild_limit(len(needy))
    if takes_wild:
        yield JOKER
    for at, outline in enumerate(attempt.outlines):
        if JOKER not in outline.cards or not (takes_wild or at == short):
            continue
        real = [card for card in outline if not card.is_joker]
        if outline.kind == "set" and rules.shapes.repeat_suits:
            yield Card(outline.rank)
        elif outline.kind == "set":
            yield from {Card(outline.rank, suit) for suit in rules.suits}.difference(real)
        else:
            others = attempt.outlines[:at] + attempt.outlines[at + 1 :]
            for run in runs_of(real, len(outline), rules.shapes) if real else [outline]:
                if not any(follows_on(run, o, rules) or follows_on(o, run, rules) for o in others):
                    yield from run.stood_for


def can_add_to_a_meld(rules: ContractRules, melded: bool = False, **cards: Any) -> Ruling:
    barred = ""
    if rules.this_round.whole_hand:
        barred = "Nobody lays off in this round: the whole hand goes down at once."
    elif not melded:
        barred = "You may lay off only on the turns after you go down"
        barred += ", unless you go out all at once." if rules.rewards_all_at_once else "."
    return can_lay_off(rules, melded=melded, barred=barred, **cards)


GO_DOWN = Question("contract", "Can I go down?", can_go_down, (HAND,))
_IS_DOWN = replace(HAS_MELDED, label="Did you go down on an earlier turn?", hint="Not in this turn")
ADD_TO_A_MELD = replace(
    LAY_OFF, decide=can_add_to_a_meld, inputs=(TO_LAY_OFF, TABLE, _IS_DOWN, HOLDING)
)
