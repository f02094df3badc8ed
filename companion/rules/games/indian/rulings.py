"""Indian rummy: is it a valid show, what does a hand count, and is a meld pure?"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from companion.rules.cards.card import JOKER, RANK_SYMBOLS, Card, in_order, without
from companion.rules.games.indian.cells import CutCard
from companion.rules.games.indian.least_count import Layout, is_pure, least_count
from companion.rules.games.indian.settings import HAND_SIZE, IndianRules, with_cut
from companion.rules.melds.arrangements import arrange
from companion.rules.melds.meld import Meld, cards_in_words, readings, runs_of
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, all_of, check_pack
from companion.rules.rulings.inputs import HAND, Input
from companion.rules.rulings.melding import IS_MELD, is_meld
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    ALL_PUBLIC,
    CardRow,
    Mark,
    Need,
    Public,
    Ruling,
    it_depends,
    row,
    the,
    unless_just_taken,
)
from companion.rules.words import listed

MOST_HINTS = 6


def judge_show(rules: IndianRules, wild: Card, hand: CardList) -> Ruling:
    rules = _for_hand(rules, wild, hand, (HAND_SIZE,))
    layout = least_count(hand, rules)
    rows = _rows(layout, rules)
    if layout.is_valid_show:
        reason = f"All {HAND_SIZE} cards are in melds, with a pure run and a second run."
        return Ruling(True, "A valid show", reason, "show", rows, public=ALL_PUBLIC)
    fault, topic = _fault(layout)
    price = f"A wrong show costs {rules.wrong_show_points}."
    reason = f"{fault} As a losing hand it counts {_count(layout, rules)}. {price}"
    fix, public = _way_to_a_pure_run(hand, layout, rules), Public(f"{_lack(layout)} {price}")
    return Ruling(False, "Not a valid show", reason, topic, rows, fix, public=public)


def count_hand(rules: IndianRules, wild: Card, hand: CardList) -> Ruling:
    """With a fourteenth card, the discard that leaves the least."""
    rules = _for_hand(rules, wild, hand, (HAND_SIZE, HAND_SIZE + 1))
    layout = least_count(hand, rules)
    discard = [layout.discard] if layout.discard else []
    rows = _rows(layout, rules) + row("Discard", discard, discard, Mark.CHOSEN)
    first = f"Discard {the(discard)}. " if discard else ""
    if layout.is_valid_show:
        warning = unless_just_taken(discard[0]) if discard and not rules.throw_back else ""
        reason = f"{first}Every card melds, so it is a valid show."
        return Ruling(True, "Counts 0", reason, "show", rows, warning=warning, public=ALL_PUBLIC)
    headline = f"Counts {min(layout.points, rules.cap)}"
    reason = f"{first}{_fault(layout)[0]} The least it counts is {_count(layout, rules)}."
    return Ruling(True, headline, reason, "scoring", rows, public=Public("The cards stay hidden."))


def _for_hand(
    rules: IndianRules, wild: Card, hand: CardList, sizes: tuple[int, ...]
) -> IndianRules:
    check_pack(rules, hand=hand)
    if len(hand) not in sizes:
        leave_out = ", without the discard" if len(hand) == HAND_SIZE + 1 else ""
        raise Refusal(f"Give {listed(sizes, 'or')} cards{leave_out}; this is {len(hand)}.", "hand")
    return with_cut(rules, RANK_SYMBOLS[wild.rank])


def _lack(layout: Layout) -> str:
    """What is wrong, with no card named."""
    if layout.has_both_runs:
        return "Not every card is in a meld."
    return "There is no second run." if layout.melds else "There is no pure run."


def _fault(layout: Layout) -> tuple[str, str]:
    """With its topic."""
    if layout.has_both_runs:
        verb = "is" if len(layout.left) == 1 else "are"
        return f"At best, {cards_in_words(layout.left)} {verb} in no meld.", "show"
    if layout.melds:
        return "There is no second run, so every card outside the pure run counts.", "show"
    return "There is no pure run, so every card counts.", "pure_run"


def _count(layout: Layout, rules: IndianRules) -> str:
    over = layout.points > rules.cap
    return f"{layout.points}, capped at {rules.cap}" if over else str(layout.points)


def _rows(layout: Layout, rules: IndianRules) -> tuple[CardRow, ...]:
    """Melds that do not help for want of a run are drawn too, since they show how near it is."""
    waiting = () if layout.has_both_runs else arrange(layout.left, rules).melds
    loose = in_order(without(layout.left, all_of([meld.cards for meld in waiting])))
    counting = (card for card in loose if rules.points_of(card))
    return (
        *_meld_rows(layout.melds),
        *_meld_rows(waiting, ", but counts"),
        *row("In no meld", loose, counting),
    )


def _meld_rows(melds: Iterable[Meld], more: str = "") -> list[CardRow]:
    return [each for meld in melds for each in row(_name(meld).capitalize() + more, meld)]


def _name(meld: Meld) -> str:
    return "pure run" if is_pure(meld) else meld.kind


def _way_to_a_pure_run(hand: CardList, layout: Layout, rules: IndianRules) -> str:
    pairs = () if layout.melds else combinations(set(hand) - {JOKER}, 2)
    runs = (run for pair in pairs for run in runs_of(pair, len(pair) + 1, rules.shapes))
    wanted = in_order({run.stood_for[0] for run in runs})
    if not 0 < len(wanted) <= MOST_HINTS:
        return ""
    return f"The {listed(wanted, 'or')} would make a pure run."


def judge_meld_and_purity(rules: IndianRules, cards: CardList, wild: Card | None = None) -> Ruling:
    """The cut card is asked for only where it could make a meld of them."""
    as_themselves = replace(rules, wild=())
    if wild is not None:
        rules = with_cut(rules, RANK_SYMBOLS[wild.rank])
    ruling = is_meld(as_themselves, cards)
    if not ruling.yes:
        ruling = is_meld(rules, cards)
    if not ruling.yes:
        cuts = (with_cut(rules, RANK_SYMBOLS[card.rank]) for card in set(cards))
        if wild is None and any(is_meld(cut, cards).yes for cut in cuts):
            reason = f"{ruling.reason} With the right rank wild, it would be a meld."
            return it_depends(Need(CUT.key, "Which card was cut?"), reason, "cut_card", ruling.rows)
        return ruling
    if ruling.topic == "set":
        also_a_run = any(meld.kind == "run" for meld in readings(cards, rules))
        fix = "It can be your second run instead." if also_a_run else "A set is never a pure run."
        return replace(ruling, headline="A set", fix=fix)
    if any(map(is_pure, readings(cards, as_themselves))):
        reason = f"{ruling.reason} Each card is itself, so it is pure whichever rank is wild."
        return replace(ruling, headline="A pure run", reason=reason, topic="pure_run")
    fix = "It can be your second run."
    return replace(ruling, headline="A run, but not pure", topic="pure_run", fix=fix)


CUT = Input("wild", "The cut card", "Its rank is wild; a joker makes aces wild", CutCard())
_SHOWN = replace(HAND, hint="All 13 cards, without your discard")
_HELD = replace(HAND, hint="13 cards, or 14 to find the best discard")
RULINGS = (
    replace(
        IS_MELD,
        question="Is this a meld, and is it pure?",
        decide=judge_meld_and_purity,
        inputs=(*IS_MELD.inputs, CUT.if_known()),
    ),
    Question("show", "Is this a valid show?", judge_show, (CUT, _SHOWN)),
    Question("count", "What does this hand count?", count_hand, (CUT, _HELD)),
)
