"""In 500, an ace among cards that were not given meld by meld."""

from random import Random

import pytest

from companion.rules import arrange, parse_cards, preset
from companion.rules.entry.cells import Melded
from tests.rules.tables import Sitting


def scored(cards, laid_off="", game="rummy500", **changes):
    """Ann's points, and whether the pad would ask about them."""
    sitting = Sitting(game, **changes)
    hand = {"melded": {"Ann": cards, "Bo": 20}, "laid_off": {"Ann": laid_off}, "left": {"Bo": 5}}
    return sitting.play(out="Ann", **hand)[0], bool(sitting.state.last.doubts)


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("A 2 3", 6),
        ("3 9 A 9 2 9", 33),
        ("AH 2H 3H 4H JS QS KS", 40),
        ("A 2 3 Q K A", 41),
        ("1 2 3 A 2 3", 12),
        ("A A A A 2 3", 51),
        ("A A A 2 3 4", 54),
        ("A JK 3", 19),
        ("A JK JK", 45),
        ("Q K A", 35),
        ("Q K A 7", 42),
        ("K K K 1", 31),
    ],
)
def test_an_ace_counts_as_the_cards_prove_it_to_lie(cards, points):
    assert scored(cards, jokers=2) == (points, False)


@pytest.mark.parametrize(
    ("cards", "points"),
    [("A 2 3 4 J Q K", 54), ("K K K A", 45), ("A 2 3 7", 27), ("AH 2S 3D", 20)],
)
def test_an_ace_that_may_be_low_keeps_its_value_and_is_asked_about(cards, points):
    assert scored(cards) == (points, True)


def test_round_the_corner_an_ace_between_a_king_and_a_two_is_not_low():
    assert scored("K A 2", ace="around") == (27, False)
    assert scored("J Q K A 2 3", ace="around") == (50, True)


@pytest.mark.parametrize(("ace", "expected"), [("AH", (45, True)), ("1H", (31, False))])
def test_an_ace_laid_off_on_melds_that_are_not_known_is_asked_about(ace, expected):
    assert scored(30, ace) == expected


def test_nothing_is_asked_where_an_ace_has_one_value():
    assert scored("K K K A", "AH", "rummy500_simple") == (32, False)


def test_cards_with_too_many_layouts_to_try_are_asked_about():
    cards = " ".join(rank + suit for rank in "A23456789JQK" for suit in "CDHS")
    assert scored(f"{cards} JK JK JK JK", jokers=4, decks=2, ace="around") == (416, True)


def test_real_melds_without_their_suits_score_as_they_do_with_them_or_are_asked_about():
    luck, rules, low = Random(1), preset("rummy500"), 0
    pack = parse_cards(" ".join(rank + suit for rank in "A23456789TJQK" for suit in "CDHS"), rules)
    for _ in range(100):
        melds = arrange(luck.sample(pack, 24), rules).melds
        points, asked = scored(" ".join(card.face for meld in melds for card in meld))
        assert asked or points == sum(meld.points(rules) for meld in melds)
        low += not asked and any(meld.has_low_ace for meld in melds)
    assert low


@pytest.mark.parametrize(
    ("house", "melded", "points"),
    [
        ({"wild": ["5"]}, "AH 5S 3H", 1 + 5 + 3),
        ({"wild": ["5"]}, "AH 2H 3H 5S 9C 9D 9S", 11 + 27),
        ({"wild": ["A"]}, "AS 2H 3H", 15 + 2 + 3),
        ({"values": {"AS": 50}}, "AS 2S 3S AH 2H 3H", 55 + 6),
    ],
)
def test_wild_cards_and_single_values_among_low_aces(house, melded, points):
    count = Melded().read(melded, preset("rummy500", **house))
    assert (count.points, count.ace_may_be_low) == (points, False)
