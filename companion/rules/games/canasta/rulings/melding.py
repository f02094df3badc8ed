"""Is this a meld, and is it enough to open?"""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules.cards.card import in_order
from companion.rules.cards.pack import find_surplus
from companion.rules.games.canasta.melds import Makeup, as_meld, judge
from companion.rules.games.canasta.plays import Holding
from companion.rules.games.canasta.rulings.cards import A_HAND, Sets, meld_row, play_rows
from companion.rules.games.canasta.rulings.minimum import TOTAL, Minimum
from companion.rules.games.canasta.settings import CanastaFamilyRules
from companion.rules.rulings.checks import MeldList, all_of, check_pack
from companion.rules.rulings.inputs import Input
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import CardRow, Public, Ruling, it_depends, row

HIDDEN = Public("These cards do not open.", headline="You cannot open")


def is_meld(rules: CanastaFamilyRules, cards: MeldList) -> Ruling:
    """Several melds are judged as one side's."""
    if surplus := find_surplus(all_of(cards), rules):
        given = row("Your cards", all_of(cards), [surplus.card])
        return Ruling(False, "Not in this pack", surplus.reason, surplus.topic, given)
    verdicts = [judge(rules, meld) for meld in cards]
    rows: tuple[CardRow, ...] = ()
    for each in verdicts:
        if each.meld:
            rows += meld_row(each.meld, rules)
        else:
            rows += row("Not a meld", each.cards, each.offending)
    if bad := next((verdict for verdict in verdicts if not verdict.legal), None):
        must_wait = bad.topic == "black_threes" and not bad.offending
        headline = "Only when going out" if must_wait else "Not a meld"
        return Ruling(False, headline, bad.reason, bad.topic, rows, bad.fix)
    makeups, points = [Makeup.of(meld, rules) for meld in cards], rules.points(all_of(cards))
    if len({each.rank for each in makeups}) < len(cards) and not rules.closed_books:
        reason = "A side has only one meld of each rank."
        return Ruling(False, "Not legal together", reason, "lay_off", rows)
    if len(cards) > 1:
        return Ruling(True, f"All legal, worth {points}", "Each is a meld by itself.", "set", rows)
    worth = "" if any(makeups[0].books(rules)) else f", worth {points}"
    headline = f"A {makeups[0].name(rules)}{worth}"
    return Ruling(True, headline, verdicts[0].reason, verdicts[0].topic, rows)


def opening(
    rules: CanastaFamilyRules,
    cards: MeldList,
    total: int | None = None,
    totals: Mapping[str, int] | None = None,
) -> Ruling:
    """Melds are judged as they are given. Cards of several ranks in one lot are a hand to sort."""
    check_pack(rules, cards=A_HAND.checked(all_of(cards), rules))
    minimum = Minimum.of(rules, total, totals)
    kept: tuple[CardRow, ...] = ()
    is_a_hand = len(cards) == 1 and not judge(rules, cards[0]).legal
    if is_a_hand:
        hand = Holding(cards[0], rules)
        play = minimum.shortest(hand.plays())
        melds, left = hand.lay_out(play)
        if not melds:
            reason = "These cards make no meld that can open."
            rows = row("Your cards", in_order(left))
            return Ruling(False, "You cannot open", reason, "set", rows, public=HIDDEN)
        points, rows, kept = play.points, play_rows(melds, rules), row("Not melded", in_order(left))
    else:
        if not (legal := is_meld(rules, cards)).yes:
            return replace(legal, public=HIDDEN)
        points = rules.points(all_of(cards))
        rows = play_rows(((as_meld(meld, rules), meld) for meld in cards), rules)

    is_met = minimum.is_met(points)
    subject = "The best melds count" if is_a_hand and not is_met else "That counts"
    reason = f"{subject} {points}, {minimum.beside(points)}."
    if is_met is None:
        return it_depends(minimum.need, reason, "opening", rows + kept)
    if is_met:
        public = Public(reason, rows)
        return Ruling(True, "You can open", reason, "opening", rows + kept, public=public)
    fix = f"It needs {minimum.least - points} more."
    return Ruling(False, "Not enough to open", reason, "opening", rows + kept, fix, public=HIDDEN)


IS_MELD = Question(
    "meld",
    "Is this a meld?",
    is_meld,
    (Input("cards", "The cards", "In any order: K K K 2", Sets()),),
)
OPENING = Question(
    "opening",
    "Can I open?",
    opening,
    (
        Input("cards", "Your cards", "Your hand, or melds: K K K / 8 8 2", Sets(), private=True),
        TOTAL,
    ),
    takes_totals=True,
)
