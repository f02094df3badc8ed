import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.rules import PRESETS
from companion.rules.games import questions_for
from tests.cases import load
from tests.web.test_referee_examples import EXAMPLES


@pytest.fixture
def ask(app):
    """Posts with no token and no cookie."""
    client = app.test_client()
    return lambda ruling, /, **body: client.post(f"/api/referee/{ruling}", json=body)


def test_every_meld_case_gets_its_verdict(ask):
    for case in load("melds"):
        answer = ask("meld", game=case["game"], rules=case["rules"], cards=case["cards"]).json
        assert answer["legal"] is case["legal"], case
        assert answer["topic"] == case.get("topic", answer["topic"]), case
        assert (answer["kind"] in ("set", "run")) is case["legal"], case


def test_an_illegal_meld_names_the_offender_and_the_fix(ask):
    assert ask("meld", game="straight", cards=["Q♥", "king of hearts", "ah"]).json == {
        "legal": False,
        "kind": None,
        "reason": "Not a run: aces are low at this table.",
        "topic": "ace_high",
        "fix": "With aces high it would be.",
        "cards": ["QH", "KH", "AH"],
        "offending": ["AH"],
    }


def test_there_is_one_deck_unless_the_players_need_two(ask):
    assert not ask("meld", game="straight", cards="7H 7H 7S").json["legal"]
    assert ask("meld", game="straight", cards="7H 7H 7S", players=5).json["legal"]


def test_an_arrangement_gives_cards_as_they_are_typed(ask):
    answer = ask("arrange", game="straight", rules={"jokers": 1}, cards="4H JK 6H 10S").json
    assert answer == {"melds": [["4H", "JK", "6H"]], "left": ["10S"], "points": 10}
    answer = ask("arrange", game="rummikub", cards=["red 7", "r8", "r9", "y2"]).json
    assert answer == {"melds": [["r7", "r8", "r9"]], "left": ["o2"], "points": 2}


@pytest.mark.parametrize("example", [e for e in EXAMPLES if e.key != "meld"], ids=str)
def test_every_other_ruling_is_answered(ask, example):
    first = 1 if PRESETS[example.game].defaults.round_count else None
    answer = ask(example.key, game=example.game, round=first, **example.inputs).json
    assert (answer["yes"], answer["headline"]) == (example.yes, example.headline)


def test_melds_may_be_lists_and_the_cards_come_back_marked(ask):
    table = [["7H", "JK", "9H"], "KS KD KC"]
    answer = ask("lay_off", game="straight", rules={"jokers": 2}, cards=["10H"], table=table).json
    (row,) = answer["rows"]
    assert row["cards"][1] == {"card": "JK", "mark": None, "stands_for": "8H"}
    assert row["cards"][3] == {"card": "10H", "mark": "added", "stands_for": None}


def test_a_ruling_that_cannot_be_decided_is_null_and_names_what_it_lacks(ask):
    trick = {"game": "spades", "led": "AD", "played": "9S"}
    answer = ask("renege", **trick).json
    assert (answer["yes"], answer["depends_on"]) == (None, "hand")
    answer = ask("renege", **trick, hand=[]).json
    assert (answer["yes"], answer["depends_on"]) == (True, None)


def test_two_melds_are_not_one_for_a_program(ask):
    assert ask("meld", game="straight", cards="7H 8H 9H KS KD KC").json["legal"] is False
    assert ask("set", game="rummikub", cards="r1 r2 r3 k5 k6 k7").json["yes"] is False


def test_flags_and_numbers_are_json_values(ask):
    rules = {"lay_off": "after_own_meld", "lay_off_cap": 1}
    body = {"game": "straight", "rules": rules, "cards": "10H JH", "table": "7H 8H 9H"}
    assert ask("lay_off", **body, melded=True, holding=6).json["yes"]
    assert not ask("lay_off", **body, melded=False, holding=6).json["yes"]
    assert not ask("lay_off", **body, melded=True, holding=3).json["yes"]


@pytest.mark.parametrize(
    ("ruling", "body", "cause"),
    [
        ("meld", {"cards": "7H 8H zebra"}, "“zebra” is not a card"),
        ("meld", {}, "“cards” is missing"),
        ("meld", {"cards": [7, 8, 9]}, "is not a list of cards"),
        ("meld", {"cards": "7H", "rules": {"aces": "low"}}, "no setting called “aces”"),
        ("meld", {"cards": "7H", "rules": {"jokers": "2"}}, "Jokers: “2” will not do"),
        ("meld", {"cards": "7H", "rules": []}, "“rules” must be an object"),
        ("meld", {"cards": "7H", "players": 7}, "2 to 6 players, not 7"),
        ("meld", {"cards": "7H", "players": True}, "“players” must be a whole number"),
        ("meld", {"cards": "7H", "colour": 1}, "“colour” is not expected"),
        ("meld", {"cards": "7H", "game": "snap"}, "“snap” is not a game"),
        ("meld", {"cards": "7H", "game": "spades"}, "Spades has no melds"),
        ("arrange", {"cards": "7H 7H"}, "7♥ is here twice"),
        ("arrange", {"cards": "7H " * 41}, "at most 40"),
        ("arrange", {"cards": "K Q 3"}, "needs its suit"),
        ("knock", {"hand": "7H"}, "not a ruling in this game"),
        ("go_out", {}, "“hand” is missing"),
        ("go_out", {"hand": "7H", "melded": 1}, "“melded”: “1” is neither true nor false"),
        ("go_out", {"hand": "7H", "hands": "8H"}, "“hands” is not expected"),
        ("go_out", {"hand": "7H JK"}, "no jokers"),
    ],
)
def test_bad_input_is_refused_by_its_cause(ask, ruling, body, cause):
    response = ask(ruling, **{"game": "straight", **body})
    assert response.status_code == 422
    assert cause in response.json["error"]


def test_an_unknown_ruling_is_not_found(ask):
    assert ask("cheat", game="straight").status_code == 404


@pytest.mark.parametrize("depth", [500, 900, 950, 980, 5000])
def test_deeply_nested_values_are_refused(app, depth):
    nest = "[" * depth + "]" * depth
    for part in ('"game": %s', '"game": "gin", "rules": {"ace": %s}', '"game": "gin", "cards": %s'):
        response = app.test_client().post("/api/referee/meld", data="{" + part % nest + "}")
        assert response.status_code == 422


WORDS = "7H 8H 9H 10H 7S 7D AH KH QH JD JK 1H 7 r7 r8 r9 b7 k7 / hearts yes"
TEXT = st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_body_is_a_server_error(app, data):
    preset = data.draw(st.sampled_from(list(PRESETS.values())))
    question = data.draw(st.sampled_from(questions_for(preset.defaults) or PRESETS["gin"].rulings))
    body = {"game": preset.key} | {each.key: data.draw(TEXT) for each in question.inputs}
    spoiled = data.draw(st.sampled_from([*body, "players", "rules", *preset.settings]))
    target = body.setdefault("rules", {}) if spoiled in preset.settings else body
    target[spoiled] = data.draw(ANYTHING)
    for key in (question.key, "arrange"):
        response = app.test_client().post(f"/api/referee/{key}", data=json.dumps(body))
        assert response.status_code in (200, 422)


def test_a_round_decides_what_is_wild(ask):
    body = {"game": "three_thirteen", "cards": "7H 5S 9H"}
    assert [ask("meld", round=number, **body).json["legal"] for number in (2, 3)] == [False, True]
    assert ask("arrange", round=3, **body).json["points"] == 0
    assert ask("meld", round=12, **body).json["error"] == "There is no round 12: this game has 11."
    assert "has no rounds" in ask("meld", game="gin", round=1, cards="7H").json["error"]
