"""Nothing typed before the deal is lost to a refusal."""

import pytest

from tests.clients import Phone, words
from tests.pages import inputs_for, press

HOUSE = {"target": "250", "jokers": "2", "values-A": "11"}
TABLE = {"name-0": "Ann", "name-1": "Bo"}


def house_page(phone, **table):
    return press(phone, phone.get("/new"), "House rules", table)


def agreed(api, game_id=1):
    rules = api.call("GET", f"/games/{game_id}").json["rules"]
    return rules["target"], rules["jokers"], rules["values"]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [("ann", "Two players are called"), ("", "2 to 6 players"), ("x" * 41, "40 letters")],
)
def test_house_rules_outlast_any_number_of_refusals(api, phone, slip, cause):
    page = press(phone, house_page(phone, **TABLE | {"name-1": slip}), "Deal", HOUSE)
    for _ in range(3):
        assert (page.status_code, cause in words(page)) == (422, True)
        page = press(phone, page, "Deal")
    press(phone, page, "Deal", TABLE)
    assert agreed(api) == (250, 2, {"A": 11})


def test_they_show_again_on_a_first_visit_too(app):
    phone = Phone(app)
    page = press(phone, house_page(phone, **{"name-0": "Ann"}), "Deal", HOUSE | {"target": ""})
    assert "Your house rules are kept" in words(page)
    shown = inputs_for(press(phone, page, "House rules"), "Deal")
    assert {key: shown[key] for key in HOUSE} == HOUSE | {"target": ""}


def test_a_refused_rule_keeps_the_names_and_the_other_rules(api, phone):
    page = press(phone, house_page(phone, **TABLE), "Deal", HOUSE | {"jokers": "nine"})
    page = press(phone, page, "Players")
    assert (page.status_code, inputs_for(page, "Deal")["jokers"]) == (422, "nine")
    press(phone, page, "Deal", {"jokers": "2"})
    assert agreed(api) == (250, 2, {"A": 11})


def test_a_deal_too_big_for_the_table_can_be_met_by_changing_the_table(api, phone):
    page = house_page(phone, **TABLE, **{"name-2": "Cy"})
    page = press(phone, page, "Deal", HOUSE | {"deal": "20"})
    assert "too few to deal" in words(page)
    press(phone, press(phone, page, "Players"), "Deal", {"name-2": ""})
    assert api.call("GET", "/games/1").json["rules"]["deal"] == 20


def test_a_later_choice_wins_and_each_game_keeps_its_own_rules(api, phone):
    page = press(phone, house_page(phone, **TABLE), "Players", HOUSE)
    page = press(phone, page, "House rules", {"game": "rummy500"})
    page = press(phone, page, "Players", {"jokers": "4"})
    press(phone, page, "Deal", {"game": "straight", "straight-0": "1"})
    assert agreed(api) == (500, 2, {"A": 11})


def test_a_game_deleted_meanwhile_does_not_stop_the_deal_that_follows_it(api, phone):
    game = api.start()
    page = phone.get(f"/new?after={game.id}")
    phone.post(f"{game.url}/delete")
    assert press(phone, page, "Deal").status_code == 200


@pytest.mark.parametrize("kept", ["{", "[]", '{"jokers": 99}', "[" * 9000])
def test_kept_rules_that_cannot_be_read_are_refused_not_dropped(phone, kept):
    page = phone.post("/new", TABLE | {"game": "straight", "straight-house": kept})
    assert (page.status_code, "could not be read" in words(page)) == (422, True)
    assert press(phone, page, "Deal").status_code == 200
