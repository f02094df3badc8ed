"""May I take the pile?"""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules.cards.card import RANK_WORDS, Card, in_order
from companion.rules.entry.cells import OneCard
from companion.rules.games.canasta.melds import Makeup, as_meld
from companion.rules.games.canasta.plays import Holding
from companion.rules.games.canasta.rulings.cards import A_HAND, Sets, check_table, meld_row
from companion.rules.games.canasta.rulings.minimum import TOTAL, Minimum
from companion.rules.games.canasta.settings import RED_THREES, THREE, CanastaFamilyRules
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, MeldList, all_of, check_pack
from companion.rules.rulings.inputs import Input, yes_or_no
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
)
from companion.rules.words import plural

YES, NO = "You may take the pile", "You may not take the pile"
TOP = "Top of the pile"
PAIR = 2


def take_pile(
    rules: CanastaFamilyRules,
    top: Card,
    hand: CardList = (),
    table: MeldList | None = None,
    opened: bool = True,
    frozen: bool = False,
    total: int | None = None,
    totals: Mapping[str, int] | None = None,
) -> Ruling:
    check_table(table or (), rules)
    check_pack(rules, table=all_of(table or ()), top=[top], hand=hand)
    if table and not opened:
        raise Refusal("A side with a meld on the table has opened.", "opened")
    minimum = Minimum.of(rules, total, totals)
    if blocked := _blocked(top, rules):
        return blocked

    ranks = plural(RANK_WORDS[top.rank])
    alike = [card for card in hand if card.rank == top.rank]
    own = [meld for meld in table or () if Makeup.of(meld, rules).rank == top.rank]
    why_pair = _why_a_pair(rules, opened, frozen)
    if not why_pair and (meld := _with_room(own, 1, rules)):
        return _taken(f"Add the {top} to your side's {ranks}", top, [*meld, top], hand, 0, rules)
    if not hand:
        need = Need("hand", "What is in your hand?")
        return it_depends(need, f"You must meld the {top} at once.", "take_pile", row(TOP, [top]))
    if len(alike) >= PAIR:
        if not opened:
            return _opening_with(top, hand, minimum, rules)
        meld = [*_with_room(own, 1 + PAIR, rules), *alike[:PAIR], top]
        return _taken(f"Meld the {top} with your pair", top, meld, hand, PAIR, rules)
    if why_pair:
        rule = f"{why_pair}, so you must show two natural {ranks}"
        reason = f"{rule}, and you hold {'one' if alike else 'none'}."
        return _refused(reason, rule, "frozen_pile", top, hand)

    wild = min(filter(rules.is_wild, hand), key=rules.points_of, default=None)
    if alike and wild and Makeup(top.rank, PAIR, 1).is_legal(rules):
        how = f"Meld the {top} with your {alike[0]} and a wild card"
        return _taken(how, top, [*alike, top, wild], hand, PAIR, rules)
    if table is None:
        need = Need("table", f"Has your side melded {ranks}?")
        reason = f"Only by adding the {top} to a meld."
        return it_depends(need, reason, "take_pile", row(TOP, [top]))
    rule = f"You must meld the {top} at once"
    return _refused(f"{rule}, and it makes no meld and joins none.", rule, "take_pile", top, hand)


def _blocked(top: Card, rules: CanastaFamilyRules) -> Ruling | None:
    if rules.is_wild(top):
        what, topic = "a wild card", "take_pile"
    elif top in RED_THREES:
        what, topic = "a red three", "take_pile"
    elif top.rank == THREE:
        what, topic = "a black three", "black_threes"
    else:
        return None
    reason = f"Nobody may take it with {what} on top."
    rows = row(TOP, [top], [top])
    public = Public(reason, rows)
    return Ruling(False, NO, reason, topic, rows, "Draw from the stock.", public=public)


def _why_a_pair(rules: CanastaFamilyRules, opened: bool, frozen: bool) -> str:
    """Why only a natural pair will do; empty if other ways are open."""
    if rules.pile_needs_pair:
        return "This table always asks for a pair"
    if not opened:
        return "Your side has not opened"
    return "The pile is frozen" if frozen else ""


def _with_room(melds: MeldList, cards: int, rules: CanastaFamilyRules) -> CardList:
    return next((m for m in melds if Makeup.of(m, rules).plus(cards).is_legal(rules)), ())


def _then(rules: CanastaFamilyRules) -> str:
    if rules.pile_cards:
        return f"then take the next {rules.pile_cards - 1}"
    return "then take the rest"


def _taken(
    how: str, top: Card, meld: CardList, hand: CardList, used: int, rules: CanastaFamilyRules
) -> Ruling:
    rows = meld_row(as_meld(meld, rules), rules, [top], Mark.CHOSEN)
    ruling = Ruling(True, YES, f"{how}, {_then(rules)}.", "take_pile", rows, public=ALL_PUBLIC)
    return ruling.warned(_if_few_kept(len(hand), used, rules)) if hand else ruling


def _if_few_kept(held: int, used: int, rules: CanastaFamilyRules) -> str:
    if held == 1:
        return "Not if it is the pile's only card: with one card, you may not take a pile of one."
    if held - used >= PAIR or rules.round_count:
        return ""
    return "Unless you go out, the pile must leave you a card to discard and one to hold."


def _opening_with(top: Card, hand: CardList, minimum: Minimum, rules: CanastaFamilyRules) -> Ruling:
    cards = Holding([*hand, top], rules)
    play = minimum.shortest(cards.plays(top=top))
    rows: tuple[CardRow, ...] = ()
    for meld, _ in cards.lay_out(play)[0]:
        rows += meld_row(meld, rules, [top], Mark.CHOSEN)
    counts = f"{play.points}, {minimum.beside(play.points)}"
    if is_met := minimum.is_met(play.points):
        reason = f"With the {top} these count {counts}. Lay them down, {_then(rules)}."
        ruling = Ruling(True, YES, reason, "take_pile", rows, public=ALL_PUBLIC)
        return ruling.warned(_if_few_kept(len(hand), len(hand) - play.kept, rules))
    reason = f"With the {top} your best melds count {counts}."
    if is_met is None:
        return it_depends(minimum.need, reason, "opening", rows)
    rule = f"You must open with the {top} and your hand alone"
    ruling = _refused(reason, rule, "opening", top, ())
    return replace(ruling, rows=rows, fix="The rest of the pile does not count.")


def _refused(reason: str, rule: str, topic: str, top: Card, hand: CardList) -> Ruling:
    """The others hear the `rule`, and not how near the hand came."""
    rows = row(TOP, [top], [top])
    public = Public(f"{rule}, and you cannot.", rows)
    return Ruling(False, NO, reason, topic, rows + row("Your hand", in_order(hand)), public=public)


TAKE_PILE = Question(
    "take_pile",
    "May I take the pile?",
    take_pile,
    (
        Input("top", "The top discard", "One card", OneCard()),
        Input("hand", "Your hand", "Before taking anything", A_HAND, optional=True, private=True),
        Input(
            "table",
            "Your side's meld",
            "Of the top card's rank",
            Sets(),
            optional=True,
            none="We have none of them",
        ),
        yes_or_no(
            "opened",
            "Has your side opened?",
            "Earlier in this hand",
            {True: "If your side has opened", False: "If your side has not opened"},
            lambda rules, told: True if told.get("table") else None,
        ),
        yes_or_no(
            "frozen",
            "Is the pile frozen?",
            "By a wild card or a red three in it",
            {False: "If the pile is not frozen", True: "If the pile is frozen"},
            lambda rules, told: None,
        ).if_known(lambda rules: not rules.pile_needs_pair),
        TOTAL,
    ),
    takes_totals=True,
)
