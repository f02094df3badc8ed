"""From where the scene says that its indices are, so no model takes part."""

import math

import numpy as np
import pytest

from companion.photo.grouping import in_groups
from companion.photo.indices import Index
from companion.photo.joining import SeenCard
from tests.photo.scenes import MELDS, row, scene


def grouped(cards, **options):
    shown = {}
    for label in scene(cards, **options)[1]:
        if min(label.rank_shown, label.suit_shown) > 0.9:
            index = Index(label.pose, 1, np.ones(1), np.ones(1), label.is_right)
            shown.setdefault(label.card, []).append(index)
    seen = [SeenCard(card, 1, True, tuple(shown[card][::-1])) for card in sorted(shown, key=str)]
    return " / ".join(" ".join(each.card.code for each in group) for group in in_groups(seen))


@pytest.mark.parametrize("four_corners", [False, True])
def test_melds_that_lie_apart_are_read_row_by_row(four_corners):
    assert grouped(MELDS, four_corners=four_corners) == "5H 6H 7H / KS KD KC / 8C 9C 10C"


def test_overlapping_melds_are_told_apart_by_a_narrow_gap():
    assert grouped([*row("5H 6H 7H", 0.4, 1), *row("KS KD KC", 1.65, 1)]) == "5H 6H 7H / KS KD KC"


def test_cards_side_by_side_lie_together_and_a_far_one_does_not():
    assert grouped([*row("9S JK 7S", 0.3, 1, step=0.78), *row("2D", 3.8, 1)]) == "9S JK 7S / 2D"


def test_a_wide_fan_keeps_its_order():
    hand = "KS 2H 9D JK 4C QH 7S AD 3C 8H 5S 10D JC"
    assert grouped(row(hand, 1.2, 2, step=0.2, turn=0.2, angle=-1.2)) == hand


def test_a_column_is_read_downwards():
    column = [row(card, 1, 0.4 + 0.3 * at)[0] for at, card in enumerate(["JK", "6H", "7H", "8H"])]
    assert grouped(column) == "JK 6H 7H 8H"


def test_a_meld_across_the_table_keeps_its_joker_at_the_same_end():
    assert grouped(row("JK 6H 7H", 3, 2, angle=math.pi)) == "7H 6H JK"


def test_no_cards_make_no_groups():
    assert in_groups([]) == []
