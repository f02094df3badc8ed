"""A ruling infers what the cards prove, and says when it depends on the rest."""

import pytest

from companion.rules import Refusal
from companion.rules.rulings.ruling import Mark
from tests.rules.rulings.asking import ask, marked

JOKERS = {"jokers": 4}
OWN_MELD = {"lay_off": "after_own_meld"}
TEN = "AC 2C 3C 4C 5C 6C 7C 8C 9C 10C"


def answer(ruling):
    """Yes, no, or the input that it depends on."""
    return ruling.needs.key if ruling.yes is None else ruling.yes


@pytest.mark.parametrize(
    ("table", "card", "expected"),
    [
        ("JK 6H 7H", "9H", False),
        ("JK 6H 7H", "8H", True),
        ("JK 6H 7H", "4H", True),
        ("JK 6H 7H", "5H", False),
        ("6H 7H JK", "9H", True),
        ("7H 6H JK", "4H", True),
        ("7H 6H JK", "9H", False),
        ("JK 7H 6H", "9H", True),
        ("6H JK 7H", "9H", "table"),
        ("6H JK 7H", "10H", False),
        ("6H JK=8H 7H", "9H", True),
        ("6H 8H JK", "9H", True),
        ("QH KH JK", "10H", True),
        ("7H JK JK", "10H", "table"),
        ("7H JK JK", "7S", "table"),
        ("7H JK JK", "JH", False),
        ("7H JK JK", "JK", True),
        ("JK 7H JK", "10H", False),
        ("JK KH JK", "10H", False),
        ("7H JK=7 JK", "7S", True),
        ("7H JK=9H JK", "7S", False),
        ("7H JK JK / 10S 10D 10C", "10H", True),
    ],
)
def test_a_joker_on_the_table_stays_where_it_was_written(table, card, expected):
    assert answer(ask("lay_off", house=JOKERS, cards=card, table=table)) == expected
    assert answer(ask("go_out", house=JOKERS, hand=f"{card} 2C", table=table)) == expected
    dig = ask("take_discard", "rummy500_simple", JOKERS, pile=f"{card} 2C", hand="KS", table=table)
    assert answer(dig) == expected


def test_each_choice_for_an_open_joker_settles_the_ruling():
    ruling = ask("lay_off", house=JOKERS, cards="10H", table="2C JK 4C / 7H JK JK")
    assert ruling.reason.startswith(
        "If the jokers are the 8♥ and the 9♥: lay it off. Otherwise, no"
    )
    settled = {
        label: ask("lay_off", house=JOKERS, cards="10H", table=text).yes
        for label, text in ruling.needs.choices
    }
    assert settled == {"A set": False, "7♥ 8♥ 9♥": True, "5♥ 6♥ 7♥": False}


def test_a_table_with_many_open_jokers_is_asked_about_at_once():
    table = "5H JK 6H / 5S JK 6S / 5D JK 6D / 5C JK 6C / KS KD KC"
    assert ask("lay_off", house=JOKERS, cards="KH", table=table).yes  # It needs none of them.
    ruling = ask("lay_off", house=JOKERS, cards="7H", table=table)
    assert "too many ways" in ruling.reason
    fewer = ask("lay_off", house=JOKERS, cards="7H", table=ruling.needs.choices[0][1])
    assert fewer.needs.question == "Which meld is 5♥ joker 6♥?"


def test_a_joker_in_the_way_is_named_as_the_cause():
    ruling = ask("lay_off", house=JOKERS, cards="9H", table="JK 6H 7H")
    assert ruling.fix.endswith("If that meld is 6♥ 7♥ joker, write it so.")
    assert ruling.rows[1].cards[0].stands_for.code == "5H"


def test_a_joker_cannot_be_named_as_a_card_that_has_no_place():
    with pytest.raises(Refusal, match="cannot stand for 2♠") as refused:
        ask("lay_off", house=JOKERS, cards="9H", table="6H 7H JK=2S")
    assert refused.value.field == "table"


def test_a_meld_is_drawn_as_it_was_written():
    assert "standing for the 5♥" in ask("meld", house=JOKERS, cards="JK 6H 7H").reason
    ruling = ask("set", "rummikub", cards="JK r9 r10")
    assert (ruling.headline, ruling.fix) == ("A run, worth 27", "Laid another way it is worth 30.")
    assert ask("opening", "rummikub", melds="JK r9 r10").yes
    assert ask("turn", "rummikub", before=[], after="JK r9 r10").yes is False


@pytest.mark.parametrize(
    ("key", "game", "house", "given", "expected"),
    [
        ("lay_off", "straight", {}, {"cards": "7H"}, "table"),
        ("lay_off", "beginner", {}, {"cards": "7H"}, False),
        ("lay_off", "straight", OWN_MELD, {"cards": "7H", "table": "4H 5H 6H"}, "melded"),
        ("lay_off", "straight", OWN_MELD, {"cards": "9H", "table": "4H 5H 6H"}, False),
        ("lay_off", "straight", {"lay_off_cap": 1}, {"cards": "7H", "table": "4H 5H 6H"}, True),
        ("lay_off", "straight", {"lay_off_cap": 0}, {"cards": "7H", "table": "4-5-6H"}, "holding"),
        (
            "lay_off",
            "straight",
            {"last_discard": True},
            {"cards": "7H", "table": "4-5-6H"},
            "holding",
        ),
        ("lay_off", "gin", {}, {"cards": "7H", "table": "4H 5H 6H"}, "against_gin"),
        ("lay_off", "gin", {}, {"cards": "7H", "table": "4-5-6H / 2-3-4S / 7-8-9D"}, True),
        ("lay_off", "gin", {}, {"cards": "JC", "table": TEN}, False),
        ("go_out", "straight", {}, {"hand": "7H 2C"}, "table"),
        ("go_out", "straight", {}, {"hand": "7H 2C", "table": "none"}, False),
        ("go_out", "beginner", {}, {"hand": "7H 2C"}, False),
        ("go_out", "straight", OWN_MELD, {"hand": "7H 2C", "melded": False}, False),
        ("go_out", "straight", OWN_MELD, {"hand": "7H 2C", "table": "4H 5H 6H"}, True),
        ("take_discard", "rummy500", {}, {"pile": "7H"}, True),
        ("take_discard", "rummy500", {}, {"pile": "7H 8H 9H"}, True),
        ("take_discard", "rummy500", {}, {"pile": "7H 2C"}, "hand"),
        ("take_discard", "rummy500", {}, {"pile": "7H 2C", "hand": "KS"}, "table"),
        ("take_discard", "rummy500", {"opening_minimum": 30}, {"pile": "7H 8H 9H"}, "melded"),
        ("turn", "rummikub", {}, {"after": "r1 r2 r4"}, False),
        ("turn", "rummikub", {}, {"after": "r1 r2 r3"}, "before"),
        ("turn", "rummikub", {}, {"after": "r1 r2 r3", "before": []}, False),
        ("turn", "rummikub", {}, {"after": "red 1-2-3-4", "before": "red 1-2-3"}, "opened"),
        ("turn", "rummikub", {}, {"after": "r1-2-3-4", "before": "r1-2-3", "rack": "r4 k2"}, True),
        ("turn", "rummikub", {}, {"after": "r1-2-3 / k9-10-11", "before": "r1-2-3"}, True),
        ("renege", "spades", {}, {"led": "AD", "played": "9S"}, "hand"),
        ("renege", "spades", {}, {"led": "AD", "played": "9S", "hand": []}, True),
        ("renege", "spades", {}, {"led": "AD", "played": "9D"}, True),
    ],
)
def test_a_ruling_depends_only_on_what_could_change_it(key, game, house, given, expected):
    assert answer(ask(key, game, house, **given)) == expected


def test_a_ruling_that_depends_says_how():
    assert ask("turn", "rummikub", before="r1-2-3", after="r1-2-3-4").reason == (
        "If they had already opened: a legal turn. "
        "Otherwise, the table's sets may be used only from the turn after you open."
    )


def test_going_rummy_follows_from_the_size_of_the_hand():
    short = ask("go_out", hand="10H 2C", table="7H 8H 9H")
    assert short.headline == "You can go out"
    assert "doubles" not in short.reason + short.warning
    assert ask("go_out", hand=f"{TEN} KS").headline == "You go rummy"
    unsure = ask("go_out", hand=TEN)
    assert unsure.headline == "You can go out"
    assert "If you have not melded or laid off before: you go rummy." in unsure.warning


@pytest.mark.parametrize(
    ("key", "game", "hand"), [("go_out", "straight", "4H 5H 6H KS"), ("knock", "gin", f"{TEN} KS")]
)
def test_a_yes_that_needs_a_discard_says_that_it_must_not_be_the_one_just_taken(key, game, hand):
    assert "K♠ may not be your discard if" in ask(key, game, hand=hand).warning
    assert not ask(key, game, {"throw_back": True}, hand=hand).warning


def test_a_card_that_fits_two_melds_is_shown_on_both():
    table = "4H 5H 6H / 2C 3C 4C / 7S 7D 7C"
    ruling = ask("lay_off", cards="7H", table=table)
    assert ruling.reason == "The 7♥ goes on 4♥ 5♥ 6♥ or on 7♠ 7♦ 7♣."
    assert marked(ruling, Mark.ADDED) == ["7H", "7H"]
    assert marked(ask("lay_off", cards="7H 5C", table=table), Mark.ADDED).count("7H") == 2
    assert marked(ask("lay_off", cards="7H 8H", table=table), Mark.ADDED) == ["7H", "8H"]
    dig = ask("take_discard", "rummy500", pile="7H KS", hand="QD", table=table)
    assert marked(dig, Mark.ADDED) == ["7H", "7H"]
