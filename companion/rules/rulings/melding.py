"""Is this a meld, are these melds legal together, and what can a hand lay down?"""

from collections import Counter
from dataclasses import replace

from companion.rules.cards.card import in_order, spelled, without
from companion.rules.cards.pack import find_surplus
from companion.rules.entry.cells import Cards
from companion.rules.melds.arrangements import LARGEST_HAND, arrange, arrange_all
from companion.rules.melds.meld import Meld, as_laid, readings
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.verdicts import judge_meld, legal_meld
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, MeldList, all_of, check_pack
from companion.rules.rulings.inputs import HAND, Input, melds_input
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    ALL_PUBLIC,
    CardRow,
    Public,
    Ruling,
    kind_of,
    meld_rows,
    row,
    the,
)
from companion.rules.words import counted, in_words


def worth(meld: Meld, rules: MeldRules) -> int:
    """What a meld counts on the table. Among tiles, a joker counts as the one it stands for."""
    if rules.tiles:
        return sum(meld.card_at(place).rank for place in range(len(meld)))
    return meld.points(rules)


def best_reading(cards: CardList, rules: MeldRules) -> Meld:
    """A legal meld as it is written. Tiles may yet be laid another way, for more points."""
    if not rules.tiles:
        return as_new_meld(cards, rules)
    melds = as_laid(cards, rules) + readings(cards, rules)
    return max(melds, key=lambda meld: worth(meld, rules))


def as_new_meld(cards: CardList, rules: MeldRules) -> Meld:
    """As it is written, unless another order needs no card to stand for another, as in 3H 4H 2H."""
    written = as_laid(cards, rules)[0]
    if not (rules.wild_ranks and written.stood_for) or any(card.named for card in cards):
        return written
    return next((meld for meld in readings(cards, rules) if not meld.stood_for), written)


def is_meld(rules: MeldRules, cards: CardList) -> Ruling:
    verdict = judge_meld(cards, rules)
    if verdict.meld is None:
        rows = row(f"Your {rules.piece}s", verdict.cards, verdict.offending)
        headline = "Not a legal set" if rules.tiles else "Not a meld"
        return Ruling(False, headline, verdict.reason, verdict.topic, rows, verdict.fix)
    meld = verdict.meld
    if any(map(rules.is_wild, cards)):
        meld = as_new_meld(cards, rules)
        verdict = legal_meld(meld, rules)
    headline = f"A {kind_of(meld, rules)}, worth {worth(meld, rules)}"
    most = worth(best_reading(cards, rules), rules) if rules.tiles else 0
    fix = f"Laid another way it is worth {most}." if most > worth(meld, rules) else ""
    return Ruling(True, headline, verdict.reason, verdict.topic, meld_rows([meld], rules), fix)


def several_melds(rules: MeldRules, groups: MeldList) -> Ruling | None:
    """The ruling on cards that are given as several melds, or that make several and not one."""
    melds = groups if len(groups) > 1 else taken_apart(all_of(groups), rules)
    if not melds:
        return None
    ruling = legal_together(rules, melds)
    if not ruling.yes:
        return ruling
    headline = f"{in_words(len(melds)).capitalize()} {'set' if rules.tiles else 'meld'}s, not one"
    return replace(ruling, headline=headline)


def taken_apart(cards: CardList, rules: MeldRules) -> MeldList | None:
    """Melds that use every card: one after another as they were written, or else in any way."""
    if len(cards) < 2 * rules.shapes.fewest or find_surplus(cards, rules) or readings(cards, rules):
        return None
    up_to: dict[int, MeldList] = {0: []}
    for end in range(len(cards) + 1):
        for start in up_to:
            if readings(cards[start:end], rules):
                up_to[end] = [*up_to[start], cards[start:end]]
                break
    if len(cards) in up_to or any(card.suit is None and not card.is_joker for card in cards):
        return up_to.get(len(cards))
    return [meld.cards for meld in arrange_all(cards, rules) or ()]


def legal_together(rules: MeldRules, melds: MeldList) -> Ruling:
    if fault := find_fault(melds, rules):
        return fault
    read = [best_reading(meld, rules) for meld in melds]
    headline = f"All legal, worth {sum(worth(meld, rules) for meld in read)}"
    reason = f"Each is legal by itself, and no {rules.piece} is used twice."
    return Ruling(True, headline, reason, "one_meld_per_card", meld_rows(read, rules))


def find_fault(
    melds: MeldList, rules: MeldRules, headline: str = "Not legal together"
) -> Ruling | None:
    """The ruling against these melds, if one is illegal or the pack cannot hold them all."""
    verdicts = [judge_meld(meld, rules) for meld in melds]
    rows: tuple[CardRow, ...] = ()
    if bad := next((verdict for verdict in verdicts if not verdict.legal), None):
        for verdict in sorted(verdicts, key=lambda verdict: verdict.legal):
            if verdict.meld:
                rows += meld_rows([verdict.meld], rules)
            else:
                rows += row("Not legal", verdict.cards, verdict.offending or verdict.cards)
        return Ruling(False, headline, bad.reason, bad.topic, rows, bad.fix)
    surplus = find_surplus(all_of(melds), rules)
    if surplus is None:
        return None
    for cards in melds:
        meld = best_reading(cards, rules)
        rows += row(kind_of(meld, rules).capitalize(), meld, [surplus.card] * len(meld))
    if surplus.card.is_joker:
        return Ruling(False, headline, surplus.reason, surplus.topic, rows)
    fix = f"A {rules.piece} serves one meld: choose where the {surplus.card} goes."
    return Ruling(False, headline, surplus.reason, "one_meld_per_card", rows, fix)


def lay_down(rules: MeldRules, hand: CardList, label: str = "Left") -> Ruling:
    check_pack(rules, hand=hand)
    best = arrange(hand, rules)
    melds = meld_rows(best.melds, rules)
    rows = melds + row(label, in_order(best.left))
    if not best.melds:
        reason = f"No {in_words(rules.shapes.fewest)} of these {rules.piece}s make a meld."
        return Ruling(False, "Nothing yet", reason, "set", rows, public=Public(reason))
    headline = f"You can lay down {counted(len(best.melds), 'meld')}"
    reason = f"That uses every {rules.piece}."
    if best.left:
        left = counted(len(best.left), rules.piece)
        reason = f"That leaves {left}, counting {best.points}, and no other way leaves less."
    warning = _lay_down_warning(best.melds, len(best.left), rules)
    public = Public("The rest of the hand stays hidden.", melds)
    return Ruling(True, headline, reason, "unplayed_melds", rows, warning=warning, public=public)


def _lay_down_warning(melds: tuple[Meld, ...], left: int, rules: MeldRules) -> str:
    if rules.floating and not left:
        return "That leaves nothing to discard, so you would float."
    if rules.last_discard and not left:
        return "You must keep a card to discard, so you cannot lay all of this down."
    if left - 1 in dead_ends(rules):
        return f"After discarding you would hold {counted(left - 1, 'card')}, and never go out."
    melded = sum(worth(meld, rules) for meld in melds)
    if melded < rules.points_to_open:
        return f"These count {melded}, and your first melds must count {rules.points_to_open}."
    return "Melds still count against you until they are on the table."


def dead_ends(rules: MeldRules) -> tuple[int, ...]:
    """The numbers of cards with which a player who ends a turn can never go out."""
    if rules.lay_off != "none":
        return ()
    return (1, 2) if rules.must_keep_a_discard else (1,)


def safe_play(rules: MeldRules, hand: CardList, melds: MeldList) -> Ruling:
    """Whether laying these melds down leaves a hand that can still go out."""
    check_pack(rules, hand=hand)
    if fault := find_fault(melds, rules, "Not a legal play"):
        return replace(fault, public=ALL_PUBLIC)
    if missing := Counter(all_of(melds)) - Counter(hand):
        raise Refusal(f"The hand does not hold {the(missing)}.", "melds")
    left = in_order(without(hand, all_of(melds)))
    rows = meld_rows((best_reading(meld, rules) for meld in melds), rules)
    ruling = _after_laying_down(rules, len(left), melds[-1])
    kept = row("Left before discarding", left, () if ruling.yes else left)
    return replace(ruling, rows=rows + kept, public=Public(ruling.reason, rows))


def _after_laying_down(rules: MeldRules, left: int, last_meld: CardList) -> Ruling:
    kept = left - 1
    if not left and rules.floating:
        reason = "That leaves nothing to discard: you stay in, and draw until you can."
        return Ruling(True, "You float", reason, "last_discard")
    if not left and rules.last_discard:
        reason = "You must discard to go out, and this leaves nothing to discard."
        return Ruling(False, "Keep a card back", reason, "last_discard")
    if kept in dead_ends(rules):
        reason = f"After discarding you hold {counted(kept, 'card')}, too few ever to go out."
        fix = f"Hold back {spelled(in_order(last_meld))} until you can go out in one turn."
        warning = "The play is legal, but you could not win this hand."
        return Ruling(False, "That is a trap", reason, "last_discard", (), fix, warning)
    if kept <= 0:
        return Ruling(True, "You go out", "That empties your hand.", "last_discard")
    reason = f"After discarding you hold {counted(kept, 'card')}, enough to go out later."
    return Ruling(True, "That is safe", reason, "last_discard")


IS_MELD = Question(
    "meld",
    "Is this a meld?",
    is_meld,
    (Input("cards", "The cards", "In any order: 7H 8H 9H", Cards(LARGEST_HAND)),),
)
LAY_DOWN = Question("lay_down", "What can I lay down?", lay_down, (HAND,))
TOGETHER = Question(
    "together",
    "Are these melds legal together?",
    legal_together,
    (melds_input("melds", "The melds"),),
)
SAFE_PLAY = Question(
    "safe_play",
    "Is it safe to lay this down?",
    safe_play,
    (HAND, melds_input("melds", "Melds to lay down")),
    applies=lambda rules: bool(dead_ends(rules)),
)
