"""Wild ranks, aces high only and floating, as the referee rules on them."""

import pytest

from companion.rules import Refusal, arrange, parse_cards, preset
from tests.rules.rulings.asking import ask

TWOS = {"wild": ["2"], "jokers": 2}
FLOATING = ({"floating": True}, {"floating": True, "last_discard": True})


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("2S 6H 7H", "A run from 5♥ to 7♥, with the 2♠ standing for the 5♥."),
        ("3H 4H 2H", "A run from 2♥ to 4♥."),
        ("3H 4H 2H=5H", "A run from 3♥ to 5♥, with the 2♥ standing for the 5♥."),
        (
            "6H JK 2S 9H",
            "A run from 6♥ to 9♥, with the joker standing for the 7♥ and the 2♠ for the 8♥.",
        ),
    ],
)
def test_a_verdict_names_each_wild_card(cards, reason):
    assert ask("meld", house=TWOS, cards=cards).reason == reason


@pytest.mark.parametrize(
    ("table", "card", "fits"),
    [
        ("2S 6H 7H", "4H", True),
        ("2S 6H 7H", "5H", False),
        ("2S 6H 7H", "9H", False),
        ("3H 4H 2H", "6H", True),
        ("3H 4H 2H", "AH", False),
        ("2H 2S 2D", "5H", False),
        ("2H 2S 2D", "JK", True),
        ("7H 2S 2D", "7S", None),
        ("7H 2S=7 2D", "7S", True),
    ],
)
def test_a_wild_card_on_the_table_keeps_its_place(table, card, fits):
    assert ask("lay_off", house=TWOS, cards=card, table=table).yes is fits
    taking = ask("take_discard", "rummy500", TWOS, pile=f"{card} KC", hand="9D", table=table)
    assert taking.yes is fits


def test_each_answer_to_which_meld_it_is_settles_it():
    choices = ask("lay_off", house=TWOS, cards="10H", table="7H 2S JK").needs.choices
    answers = {label: ask("lay_off", house=TWOS, cards="10H", table=t).yes for label, t in choices}
    assert answers == {"A set": False, "7♥ 8♥ 9♥": True, "5♥ 6♥ 7♥": False}


def test_only_a_wild_card_can_be_named():
    with pytest.raises(Refusal, match="The 2♠ is not wild at this table"):
        ask("meld", cards="2S=5H 6H 7H")


def test_the_cheaper_wild_card_is_spent_where_it_counts_for_nothing():
    house = TWOS | {"opening_minimum": 31}
    given = {"hand": "8S 8D JK 2C 9H KC", "table": "5H 6H 7H", "melded": False}
    assert ask("go_out", "rummy500", house, **given).yes
    assert not ask("go_out", "rummy500", house | {"opening_minimum": 34}, **given).yes


def test_a_card_with_its_own_value_is_melded_first():
    rules = preset("straight", values={"JS": 40})
    best = arrange(parse_cards("JS QS KS KH KD", rules), rules)
    assert [card.code for card in best.left] == ["KH", "KD"]


@pytest.mark.parametrize(("house", "worth"), [({}, 6), ({"wild": ["A"]}, 20)])
def test_a_wild_ace_keeps_its_value_below_a_two(house, worth):
    assert ask("meld", "rummy500", house, cards="AH 2H 3H").headline == f"A run, worth {worth}"


@pytest.mark.parametrize("house", FLOATING)
def test_playing_the_last_card_is_legal_and_floats(house):
    floating = ask("go_out", house=house, hand="7H 8H 9H", table="none")
    assert (floating.yes, floating.headline) == (False, "You would float")
    assert ask("go_out", house=house, hand="7H 8H 9H 10H", table="none").yes
    last_card = ask("lay_off", house=house, cards="10H", table="7H 8H 9H", holding=1)
    assert last_card.yes
    assert "you float" in last_card.warning
    assert ask("take_discard", "rummy500", house, pile="7H 8H", hand="9H", table="none").yes
    no_lay_offs = house | {"lay_off": "none"}
    play = ask("safe_play", house=no_lay_offs, hand="7H 8H 9H", melds="7H 8H 9H")
    assert play.headline == "You float"


def test_aces_high_only():
    high = {"ace": "high"}
    assert (
        ask("knock", "gin", high, hand="QH KH AH 2S 3S 4S 7C 7D 7H AS").headline == "Knock with 1"
    )
    assert ask("lay_off", house=high, cards="AH", table="2H 3H 4H").fix.startswith("With aces low")
    assert "below a two" in ask("go_out", house=high, hand="AH 2H 3H", table="none").reason


def test_melds_in_doubt_are_not_asked_about_when_the_play_needs_none_of_them():
    table = "7H 2S JK / 9C 2D 2H / 4S 5S 6S / QD JK 2C"
    assert ask("lay_off", house=TWOS, cards="7S", table=table).yes
    assert ask("lay_off", house=TWOS, cards="10H", table=table).yes is None


def test_the_no_that_is_shown_has_its_reason_even_when_another_came_first():
    house = {"deal": 3, "jokers": 4, "wild": ["2", "K"], "lay_off": "after_own_meld"}
    ruling = ask("go_out", house=house, hand="AD KD JS", table="2D QH JK 2S / AH KC KS")
    assert ruling.yes is None
    assert "Otherwise, no." not in ruling.reason
    assert ruling.topic
