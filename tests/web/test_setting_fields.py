"""Each kind of setting, set on the house-rules form."""

import pytest
from werkzeug.datastructures import MultiDict

from companion.rules import PRESETS, Refusal, preset
from companion.web.forms.rules import RulesForm
from tests.clients import words


def changes(rules, *typed):
    keys = tuple({name.partition("-")[0] for name, _ in typed})
    return RulesForm(rules, MultiDict(typed), only=keys).changes()


def single(code, points):
    return ("values-card", code), ("values-points", points)


def test_ranks_the_joker_and_single_cards_are_given_numbers():
    typed = ("values-A", "11"), ("values-JK", "0"), ("values-K", ""), *single("QS", " 40")
    assert changes(preset("straight"), *typed, *single("", "")) == {
        "values": {"JK": 0, "A": 11, "QS": 40}
    }


def test_an_emptied_box_goes_back_to_the_usual_value():
    rules = preset("straight", values={"A": 11, "QS": 40})
    assert changes(rules, ("values-A", ""), *single("QS", "")) == {"values": {}}


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        (single("", "40"), "Choose the card that counts 40"),
        ((*single("QS", "40"), *single("QS", "50")), "Q♠ has two values"),
        ((("values-A", "lots"),), "“lots” will not do"),
    ],
)
def test_a_value_that_is_half_done_is_refused(typed, sentence):
    with pytest.raises(Refusal, match=sentence):
        changes(preset("straight"), *typed)


def test_wild_ranks_are_tapped_on_and_off():
    assert changes(preset("straight"), ("wild", ""), ("wild", "J"), ("wild", "2")) == {
        "wild": ["2", "J"]
    }
    assert changes(preset("straight", wild=["2"]), ("wild", "")) == {"wild": []}


@pytest.mark.parametrize("typed", ["-200", "−200"])
def test_a_number_below_zero_has_a_keyboard_with_a_minus(typed):
    assert "inputmode" not in RulesForm(preset("spades"))["lose_at"]()
    assert changes(preset("spades"), ("lose_at", typed)) == {"lose_at": -200}


@pytest.mark.parametrize("teams", [None, 0, 2])
def test_teams_read_as_words(teams):
    choices = list(RulesForm(preset("tally", teams=teams))["teams"].iter_choices())
    assert [c.label for c in choices] == ["Each alone", "Two teams", "Three teams", "Four teams"]
    [chosen] = (choice for choice in choices if choice.selected)
    assert chosen.label == ("Two teams" if teams else "Each alone")
    assert changes(preset("tally", teams=teams), ("teams", chosen.value)) == {}


def test_cards_survive_the_preview_of_a_change_from_the_start(api, phone):
    game = api.start(players=["Ann", "Bo"])
    game.play(out="Ann", left={"Bo": 9})
    typed = {"wild": ["", "2", "J"], "values-card": ["QS", "2C"], "values-points": ["40", "0"]}
    page = phone.post(f"{game.url}/rules", typed | {"when": "preview"}).text
    for name, values in typed.items():
        assert all(f'name="{name}" value="{value}"' in page for value in values)


def test_house_rules_has_a_way_back_that_keeps_the_names_and_drops_the_changes(phone):
    typed = {"name-0": "Ann", "name-1": "Bo", "game": "straight", "jokers": "lots", "step": "back"}
    page = phone.post("/new", typed)
    assert (page.status_code, 'value="Ann"' in page.text) == (200, True)
    assert "Who's playing?" in words(page)


@pytest.mark.parametrize("key", PRESETS)
def test_every_setting_has_a_field_and_a_few_words(key):
    rules = PRESETS[key].defaults
    assert RulesForm(rules).changes() == {}
    assert all(each.brief(getattr(rules, name)) for name, each in PRESETS[key].settings.items())
