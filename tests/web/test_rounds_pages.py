"""The banner and the rounds editor, without JavaScript."""

import pytest

from tests.clients import Phone, words
from tests.pages import press

HAND = {"out": "Ann", "left": {"Bo": 20, "Cy": 5}}


@pytest.fixture
def phone(app, api):
    return Phone(app, api.tokens["player"])


def edit(phone, game, typed, button="Save"):
    typed = {f"rounds-{name}": value for name, value in typed.items()}
    return press(phone, phone.get(f"{game.url}/rules"), button, typed)


def test_the_banner_follows_the_round_through_a_struck_hand(api, phone):
    game = api.start("shanghai")
    game.play(**HAND)
    game.play(**HAND)
    shown = "Round 3 of 10 Deal 11 · three buys each Two runs of 4"
    assert shown in words(phone.get(game.url))
    assert shown in words(phone.get(f"{game.url}/board"))
    phone.post(f"{game.url}/hands/1/strike", {"revision": 1})
    assert "Round 1 of 10" in words(phone.get(game.url))
    assert game.play(**HAND)["round"] == 3


@pytest.mark.parametrize("kind", ["contract", "shanghai", "three_thirteen"])
def test_an_untouched_form_keeps_the_rounds(api, phone, kind):
    game = api.start(kind)
    before = game.sheet["rules"]
    assert edit(phone, game, {}).status_code == 200
    assert game.sheet["rules"] == before


def test_rounds_are_changed_removed_moved_and_added_during_a_game(api, phone):
    game = api.start("contract")
    game.play(**HAND)
    typed = {
        "2-deal": "11",
        "2-2-meld": "runs:6",
        "2-wild": "J",
        "2-buys": "2",
        "3-place": "remove",
    }
    typed |= {"8-deal": "9", "8-1-meld": "sets:4", "8-place": "3"}
    card = words(edit(phone, game, typed, "From the next hand"))
    assert "Round 2: deal 11, a set of 3 and a run of 6, jacks wild, two buys each." in card
    assert "Round 3: deal 9, a set of 4." in card
    assert "Round 4: deal 12, three sets of 3." in card
    assert "A set of 3 and a run of 6 · jacks wild" in words(phone.get(game.url))
    assert game.totals == {"Ann": 0, "Bo": 20, "Cy": 5}


def test_a_round_that_is_half_done_is_refused_and_what_was_chosen_stays(api, phone):
    game = api.start("contract")
    page = edit(phone, game, {"1-deal": "13", "8-1-meld": "runs:9"})
    assert page.status_code == 422
    assert "Round 8. Say how many cards are dealt." in words(page)
    press(phone, page, "Save", {"rounds-8-deal": "12"})
    rounds = game.sheet["rules"]["rounds"]
    assert (rounds[0]["deal"], rounds[7]["runs"]) == (13, [9])


def test_the_referee_goes_by_the_games_round_and_the_api_by_the_one_given(api, phone):
    game, hand = api.start("contract"), "7H 7S 7C 4D 5D 6D JK"
    assert "Not yet" in words(phone.get(f"/referee/contract?table={game.id}&hand={hand}"))
    game.play(**HAND)
    assert "You can go down" in words(phone.get(f"/referee/contract?table={game.id}&hand={hand}"))
    body = {"game": "contract", "hand": hand}
    assert api.call("POST", "/referee/contract", body | {"round": 2}).json["yes"] is True
    for bad in (None, 0, 8, "two"):
        assert api.call("POST", "/referee/contract", body | {"round": bad}).status_code == 422


@pytest.mark.parametrize(
    "typed",
    [
        {"1-place": "remove"},
        {"2-place": "5"},
        {"4-place": "2"},
        {"8-deal": "9", "8-1-meld": "sets:4", "8-place": "1"},
        {f"{number}-place": "remove" for number in range(2, 8)},
    ],
)
def test_a_round_that_was_played_keeps_its_place(api, phone, typed):
    game = api.start("contract")
    game.play(**HAND)
    before = game.play(**HAND)
    page = edit(phone, game, typed, "From the next hand")
    assert page.status_code == 422
    assert "has been played, so it must keep its place" in words(page)
    assert game.sheet == before


def test_a_played_round_may_be_edited_or_from_the_start_put_in_the_order_played(api, phone):
    game = api.start("contract")
    game.play(**HAND)
    assert edit(phone, game, {"1-buys": "2"}, "From the next hand").status_code == 200
    preview = edit(phone, game, {"1-place": "2"}, "From the start…")
    press(phone, preview, "Score it again")
    assert "Round 2 of 7 Deal 10 · two buys each Two sets of 3" in words(phone.get(game.url))


def test_a_hand_is_not_restored_to_a_round_that_was_removed(api, phone):
    game = api.start("contract", rounds=[{"deal": 9, "sets": [3]}, {"deal": 9, "runs": [4]}])
    game.play(**HAND)
    game.play(**HAND)
    game.call("DELETE", "/hands/1")
    game.call("DELETE", "/hands/2")
    edit(phone, game, {"2-place": "remove"})
    assert "no longer has a round 2" in game.call("POST", "/hands/2/restore").json["error"]
