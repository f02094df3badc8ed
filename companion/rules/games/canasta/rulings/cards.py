"""The cards of a ruling: how they are asked for, checked and drawn. Suits are never needed."""

from collections.abc import Iterable

from companion.rules.cards.card import spelled
from companion.rules.entry.cells import Cards
from companion.rules.games.canasta.melds import Makeup, judge
from companion.rules.games.canasta.settings import CanastaFamilyRules
from companion.rules.melds.arrangements import LARGEST_HAND
from companion.rules.melds.meld import Meld
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, MeldList
from companion.rules.rulings.inputs import Groups
from companion.rules.rulings.ruling import CardRow, Mark, row


class Sets(Groups):
    needs_suits = False


A_HAND = Cards(LARGEST_HAND)


def check_table(table: MeldList, rules: CanastaFamilyRules) -> None:
    """Refuse melds that could not be a side's."""
    ranks = set()
    for cards in table:
        verdict, makeup = judge(rules, cards), Makeup.of(cards, rules)
        if not verdict.legal:
            raise Refusal(f"{spelled(cards)} cannot be on the table. {verdict.reason}", "table")
        if makeup.rank in ranks and not rules.closed_books:
            raise Refusal("A side has one meld of each rank. Give only your own side's.", "table")
        ranks.add(makeup.rank)


def meld_row(
    meld: Meld, rules: CanastaFamilyRules, marked: CardList = (), mark: Mark = Mark.ADDED
) -> tuple[CardRow, ...]:
    return row(Makeup.of(meld.cards, rules).name(rules).capitalize(), meld.cards, marked, mark)


def play_rows(
    melds: Iterable[tuple[Meld, CardList]], rules: CanastaFamilyRules
) -> tuple[CardRow, ...]:
    """What is added to a meld that was already down is marked."""
    rows: tuple[CardRow, ...] = ()
    for meld, added in melds:
        rows += meld_row(meld, rules, added if len(added) < len(meld) else ())
    return rows
