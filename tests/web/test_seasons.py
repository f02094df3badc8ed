"""Standings between any dates, named seasons, and a game's note."""

from datetime import date

import pytest

from tests.clients import words
from tests.web.test_history import page_of, paper, tally, won_of

SEASON = {"name": "2019–20", "from": "2019-09-01", "to": "2020-05-31"}


@pytest.fixture
def played(phone):
    for night, winner, loser in [
        ("2019-08-31", "Cy", "Ann"),
        ("2019-09-01", "Ann", "Cy"),
        ("2020-05-31", "Bo", "Cy"),
        ("2020-06-01", "Cy", "Ann"),
    ]:
        paper(phone, [(winner, 9), (loser, 1)], night=night, game="tally")


def test_standings_between_two_dates_include_both(api, phone, played):
    query = "?from=2019-09-01&to=2020-05-31"
    assert won_of(api, query) == {"Ann": (1, 1), "Bo": (1, 1), "Cy": (0, 2)}
    assert won_of(api, "?from=2020-06-01") == {"Cy": (1, 1), "Ann": (0, 1)}
    assert won_of(api, "?from=&to=2019-08-31") == {"Cy": (1, 1), "Ann": (0, 1)}
    assert won_of(api, "?period=2019-09-01..2020-05-31") == won_of(api, query)
    assert "1 Sep 2019 to 31 May 2020" in words(phone.get(f"/standings{query}"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("from=2020-02-30", "is not a date"),
        ("from=2020-02-02&to=2020-02-01", "is before the first"),
        ("period=2020&to=2020-02-01", "Give either"),
    ],
)
def test_dates_that_make_no_sense_are_refused(api, phone, query, cause):
    for answer in (api.call("GET", f"/standings?{query}"), phone.get(f"/standings?{query}")):
        assert answer.status_code == 422
        assert cause in answer.text


def test_a_season_has_leaders_and_then_champions(api, phone, played):
    season = api.call("POST", "/seasons", SEASON).json
    assert season["champions"] == ["Ann", "Bo"]
    assert "Joint champions: Ann and Bo" in words(phone.get(page_of(phone, "Bo")))
    assert "Titles" not in words(phone.get(page_of(phone, "Cy")))
    assert "2019–20" in words(phone.get("/history"))
    season = api.call("PUT", f"/seasons/{season['id']}", SEASON | {"to": "2999-01-01"}).json
    top = api.call("GET", "/standings?from=2019-09-01&to=2999-01-01").json["players"]
    assert season["leaders"] == [each["name"] for each in top if each["place"] == 1] == ["Bo"]
    assert season["champions"] == []
    assert "Leader: Bo" in words(phone.get("/standings?from=2019-09-01&to=2999-01-01"))
    assert "Titles" not in words(phone.get(page_of(phone, "Bo")))
    assert api.call("DELETE", f"/seasons/{season['id']}").json == {"seasons": []}


def test_a_phone_adds_a_season_once_and_changes_and_removes_it(api, phone):
    assert f'value="{date.today().year}-12-31"' in phone.get("/seasons").text
    form = {"name": "Winter", "first": "2019-09-01", "last": "2020-08-31"}
    for _ in range(2):
        page = phone.post("/seasons", form | {"key": "k"})
    assert 'value="2020–21"' in page.text
    assert 'value="2021-08-31"' in page.text
    (season,) = api.call("GET", "/seasons").json["seasons"]
    for change, cause in [
        ({"name": "winter"}, "already a season"),
        ({"name": " "}, "cannot be empty"),
        ({"last": "2019-01-01"}, "is before the first"),
        ({"first": ""}, "Give the date"),
    ]:
        assert cause in words(phone.post("/seasons", form | change))
    assert "Spring" in words(phone.post(f"/seasons/{season['id']}", form | {"name": "Spring"}))
    assert "is removed" in words(phone.post(f"/seasons/{season['id']}/remove"))
    assert api.call("GET", "/seasons").json == {"seasons": []}


def test_a_note_goes_wherever_its_game_does_as_text(api, phone):
    game, note = tally(api, {"Ann": 9, "Bo": 1}), "Bo’s <b>70th</b>"
    phone.post(f"{game.url}/note", {"note": f" {note}\n"})
    assert game.sheet["note"] == note
    for page in (game.url, f"{game.url}/print", page_of(phone, "Bo")):
        assert note in words(phone.get(page))
    assert f"(Ann 9, Bo 1) “{note}”" in words(phone.get("/history"))
    assert phone.post(f"{game.url}/note", {"note": "x" * 301}).status_code == 422
    assert "note" not in game.call("PATCH", body={"note": ""}).json
