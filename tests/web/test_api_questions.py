import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.rules import PRESETS


@pytest.fixture
def ask(app):
    return lambda **body: app.test_client().post("/api/referee/ask", json=body)


@pytest.mark.parametrize(("rules", "lead"), [({}, "No, "), ({"last_discard": True}, "Yes, ")])
def test_the_best_answer_comes_first_and_follows_the_rules_sent(ask, rules, lead):
    response = ask(game="straight", rules=rules, question="do i have to throw one to go out")
    best = response.json["answers"][0]
    assert best["topic"] == "last_discard"
    assert best["answer"].startswith(lead)


def test_the_answer_is_for_the_number_of_players(ask):
    response = ask(game="straight", players=5, question="how many cards do we deal")
    assert "2 decks" in response.json["answers"][0]["answer"]


@pytest.mark.parametrize("question", ["best pizza in town", "", "\ud800"])
def test_there_are_no_answers_when_none_fits(ask, question):
    assert ask(game="gin", question=question).json["answers"] == []


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ({"game": "poker"}, "poker"),
        ({"rules": {"aces": "high"}}, "aces"),
        ({"rules": {"ace": "highest"}}, "highest"),
        ({"rules": []}, "rules"),
        ({"players": 9}, "9"),
        ({"players": True}, "players"),
        ({"question": None}, "question"),
        ({"question": "x" * 301}, "300"),
        ({"qestion": "x"}, "qestion"),
    ],
)
def test_a_bad_body_is_refused_by_name(ask, fault, named):
    response = ask(**{"game": "straight", "question": "what is a run", **fault})
    assert response.status_code == 422
    assert named in response.json["error"]


WORDS = st.sampled_from(
    [
        "is",
        "a",
        "run",
        "ok",
        "7H",
        "7h8h9h",
        "JK",
        "r7",
        "10",
        "0",
        "²",
        "of",
        "hearts",
        "♥",
        "K-A-2",
    ]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["ace", "values"]), inner),
    max_leaves=4,
)
BODIES = st.fixed_dictionaries(
    {"game": st.sampled_from(list(PRESETS)), "question": st.lists(WORDS).map(" ".join) | ANY_JSON},
    optional={"rules": ANY_JSON, "players": st.integers(0, 9) | ANY_JSON},
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(BODIES)
def test_any_body_gets_answers_or_a_sentence(api, body):
    response = api.call("POST", "/referee/ask", body)
    assert (response.status_code, *response.json) in [(200, "answers", "nearest"), (422, "error")]
