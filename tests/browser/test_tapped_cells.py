"""A tap on the sheet opens that player's box, or none: never somebody else's."""

import pytest

from tests.browser.harness import expect

FOUR = ["Ann", "Bo", "Cy", "Di"]
SPADES = {"bids": dict.fromkeys(FOUR, 3), "tricks": dict.fromkeys(FOUR, 3) | {"Di": 4}}


def tap_cell(phone, game, column):
    phone.go(game.url).tap(phone.page.locator(".scores tbody td a").nth(column))
    expect(phone.page.locator(".pad.is-scripted")).to_be_visible()


@pytest.mark.parametrize(
    ("key", "players", "hand", "column"),
    [
        ("straight", 3, {"out": "Bo", "left": {"Ann": 9, "Cy": 7}}, 1),
        ("rummikub", 3, {"out": "Cy", "left": {"Ann": 9, "Bo": 7}}, 2),
        ("spades", 4, SPADES, 0),
        ("euchre", 4, {"maker": "Ann", "tricks": 3}, 1),
    ],
)
def test_a_cell_with_no_box_of_its_own_selects_none(api, handset, key, players, hand, column):
    game = api.start(key, FOUR[:players])
    before, phone = game.play(**hand), handset(api.tokens["player"])
    tap_cell(phone, game, column)
    phone.sees("Tap a box to change it")
    expect(phone.page.locator(".is-current, .keypad button")).to_have_count(0)
    phone.page.keyboard.type("5")
    phone.tap("Save")
    expect(phone.page.locator(".scores")).to_be_visible()
    assert game.sheet["hands"] == before["hands"]


def test_a_dash_says_that_they_were_not_there(api, phone, handset):
    game = api.start()
    game.play(out="Ann", left={"Bo": 9, "Cy": 7})
    phone.post(f"{game.url}/players", {"name": "Di", "left_of": "2", "start": "0"})
    tapper = handset(api.tokens["player"])
    tap_cell(tapper, game, 3)
    tapper.sees("not at the table for this hand")
    expect(tapper.page.locator(".is-current")).to_have_count(0)


def test_going_rummy_can_be_ticked_without_a_box_opening(api, handset):
    game = api.start()
    game.play(out="Ann", left={"Bo": 9, "Cy": 7})
    phone = handset(api.tokens["player"])
    tap_cell(phone, game, 0)
    phone.tap("Went rummy ×2")
    expect(phone.page.locator(".is-current")).to_have_count(0)
    phone.tap("Save")
    phone.sees_totals(0, 18, 14)


def test_a_sat_out_cell_takes_that_players_count(api, handset):
    game = api.start()
    game.play(out="Ann", left={"Bo": 9}, sat_out=["Cy"])
    phone = handset(api.tokens["player"])
    tap_cell(phone, game, 2)
    phone.sees("Cy sat this hand out")
    phone.keys("1 2 Save")
    phone.sees_totals(0, 9, 12)


def test_a_cell_opens_in_the_way_that_its_player_counted(api, handset):
    game = api.start("rummy500", ["Ann", "Bo"])
    game.play(out="Ann", points={"Bo": -20}, melded={"Ann": 50})
    phone = handset(api.tokens["player"])
    for column, (label, text) in enumerate([("Ann: Melded", "50"), ("Bo: Score", "-20")]):
        tap_cell(phone, game, column)
        expect(phone.page.get_by_label(label)).to_be_focused()
        expect(phone.page.get_by_label(label)).to_have_value(text)


def test_low_a_is_a_key_only_where_an_ace_can_lie_low(api, handset):
    api.start("rummy500", ["Ann", "Bo"])
    phone = handset(api.tokens["player"])
    page, low_ace = phone.page, phone.page.get_by_role("button", name="Low A")
    phone.tap("Ann", "Melded and held")
    phone.turn_to("Bo")
    phone.tap(page.get_by_label("Bo: Held"), "Cards")
    expect(low_ace).to_have_count(0)
    phone.keys("A 5")
    phone.tap(page.get_by_label("Bo: Melded"), low_ace)
    phone.turn_to("Ann")
    phone.keys("A 2 3")
    phone.save()
    phone.sees_totals(6, "−19")
