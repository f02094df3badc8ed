"""Canasta and Hand and Foot through the API, and on pages without JavaScript."""

import pytest

from tests.clients import Phone, words

FOUR = ["Ann", "Bo", "Cy", "Di"]
HAND = {
    "out": "Cy",
    "natural": {"Cy": 2},
    "red_threes": {"Bo": 1},
    "melded": {"Ann": 450, "Di": 120},
    "left": {"Ann": 20, "Bo": "JK 3"},
}


@pytest.fixture
def phone(app, api):
    return Phone(app, api.tokens["player"])


def test_a_correction_moves_the_minimum_on_the_sheet_and_for_the_referee(api, phone):
    game = api.start("canasta", FOUR)
    opening = f"/referee/opening?table={game.id}&cards=A+A+A"
    game.play(**HAND)
    assert "90 to open" in words(phone.get(game.url))
    assert "Which side is yours?" in words(phone.get(opening))
    assert "2 natural +1000, out +100, melded +450" in words(phone.get(f"{game.url}/hands/1"))

    game.call("PUT", "/hands/1", HAND | {"natural": {"Ann": 1}})
    assert game.totals == {"Ann": 1030, "Bo": 165, "Cy": 1030, "Di": 165}
    assert "90 to open" not in words(phone.get(game.url))
    assert "You can open" in words(phone.get(opening))


def test_a_struck_round_of_hand_and_foot_is_played_again_for_its_own_minimum(api, phone):
    game = api.start("hand_and_foot", FOUR)
    opening = f"/referee/opening?table={game.id}&cards=A+A+A"
    game.play(**HAND)
    game.play(**HAND)
    assert "it takes 120 to open" in words(phone.get(opening))
    assert "deals 11 + 11 each" in words(phone.get(game.url))
    assert game.call("DELETE", "/hands/1").json["round"] == 1
    assert "it takes 50 to open" in words(phone.get(opening))


@pytest.mark.parametrize(
    ("ruling", "body", "yes", "depends_on"),
    [
        ("opening", {"cards": ["K K K", "8 8 2"], "total": 0}, True, None),
        ("opening", {"cards": "A A A"}, None, "total"),
        ("opening", {"game": "hand_and_foot", "cards": "A A A"}, None, "round"),
        ("take_pile", {"top": "9H", "hand": "9S 2C", "opened": True, "frozen": True}, False, None),
        ("go_out", {"hand": "9", "table": ["K K K K K K K"]}, True, None),
        ("go_out", {"hand": "9", "table": ["K K K K K K K"], "players": 2}, False, None),
    ],
)
def test_the_api_gives_each_ruling(api, ruling, body, yes, depends_on):
    answer = api.call("POST", f"/referee/{ruling}", {"game": "canasta"} | body).json
    assert (answer["yes"], answer["depends_on"]) == (yes, depends_on)
