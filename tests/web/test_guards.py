import gzip
import logging

import brotli
import pytest

from tests.clients import Api, Phone, words

MELD = {"game": "straight", "cards": "7H 8H 9H"}


def stranger(app, address="192.0.2.1"):
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    return client


def statuses(client, path, times):
    return [client.get(path).status_code for _ in range(times)]


@pytest.fixture
def strict(make_app, api):
    """The same database, behind a limit of three requests."""
    return make_app(RATE_LIMIT="3/hour")


def test_too_many_requests_without_a_link_are_told_how_long_to_wait(strict):
    client = stranger(strict)
    assert statuses(client, "/rules", 4) == [200, 200, 200, 429]
    response = client.post("/api/referee/meld", json=MELD)
    assert response.status_code == 429
    assert "Try again in 60 minutes" in response.json["error"]
    assert 3500 < int(response.headers["Retry-After"]) <= 3600
    assert stranger(strict, "192.0.2.2").get("/rules").status_code == 200


@pytest.mark.parametrize(("path", "status"), [("/join/guess", 401), ("/group", 401), ("/no", 404)])
def test_refused_requests_count_too(strict, path, status):
    client = stranger(strict)
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer guess"
    assert statuses(client, path, 4) == [status] * 3 + [429]


def test_one_ipv6_network_is_one_caller(strict):
    seen = [stranger(strict, f"2001:db8::{n}").get("/rules").status_code for n in range(4)]
    assert seen == [200, 200, 200, 429]
    assert stranger(strict, "2001:db8:0:1::1").get("/rules").status_code == 200


def test_links_static_files_and_health_work_from_an_address_that_is_over_the_limit(strict, api):
    client = strict.test_client()
    assert statuses(client, "/rules", 4)[-1] == 429
    assert client.get(strict.extensions["assets"][0]).status_code == 200
    assert client.get("/health").status_code == 200
    assert Api(strict, api.tokens).call("POST", "/referee/meld", MELD).status_code == 200
    assert Phone(strict, api.tokens["watch"]).get("/group").status_code == 200


def test_link_holders_use_none_of_the_allowance(strict, api):
    assert statuses(Phone(strict, api.tokens["watch"]).client, "/rules", 5) == [200] * 5
    assert statuses(strict.test_client(), "/rules", 3) == [200] * 3


def test_new_groups_have_a_limit_of_their_own_by_form_and_api_together(make_app):
    app = make_app(NEW_GROUP_LIMIT="2/day")
    table = {"game": "straight", "name-0": "Ann", "name-1": "Bo"}
    assert Phone(app).post("/new", table).status_code == 200
    made = [app.test_client().post("/api/groups", json={"name": "A"}).status_code for _ in range(2)]
    assert made == [201, 429]
    assert "Too many new groups" in words(Phone(app).post("/new", table))
    assert app.test_client().post("/api/referee/meld", json=MELD).status_code == 200


def test_a_busy_script_never_meets_the_usual_limits(app):
    client = app.test_client()
    made = {client.post("/api/groups", json={"name": ""}).status_code for _ in range(500)}
    asked = {client.get("/api/referee/meld").status_code for _ in range(4000)}
    assert (made, asked) == ({422}, {405})  # Refusals are quicker, and count the same.


def test_a_request_past_the_size_limit_is_refused_and_changes_nothing(api, phone):
    game = api.start("tally", ["Ann", "Bo"])
    padding = {"key": "x" * 70_000}
    assert game.call("POST", "/hands", {"points": {"Ann": 1, "Bo": 2}} | padding).status_code == 413
    assert "more than this app accepts" in words(phone.post(f"{game.url}/hands", padding))
    assert game.sheet["hands"] == []


@pytest.mark.parametrize(
    ("players", "sentence"),
    [(["A" * 41], "40 letters"), ([f"P{n}" for n in range(13)], "12"), (["A\x00"], "control")],
)
def test_names_and_tables_past_their_limits_are_refused(api, players, sentence):
    response = api.call("POST", "/games", {"game": "tally", "players": players})
    assert response.status_code == 422
    assert sentence in response.json["error"]


def test_a_full_roster_and_a_full_sheet_are_refused(api, monkeypatch):
    monkeypatch.setattr("companion.scorebook.players.MOST_PLAYERS", 2)
    monkeypatch.setattr("companion.scorebook.hands.MOST_HANDS", 1)
    game = api.start("tally", ["Ann", "Bo"])
    game.play(points={"Ann": 1, "Bo": 2})
    assert "at most" in game.refusal(points={"Ann": 1, "Bo": 2})
    third = api.call("POST", "/games", {"game": "tally", "players": ["Cy"]})
    assert "2 players at most" in third.json["error"]


def test_a_failure_on_a_join_path_is_logged_without_the_token(make_app, api, monkeypatch, caplog):
    monkeypatch.setattr("companion.web.access.admit", lambda link: 1 / 0)
    response = make_app(TESTING=False).test_client().get(f"/join/{api.tokens['host']}")
    logging.getLogger("waitress").error("Exception while serving %s", response.request.path)
    assert response.status_code == 500
    assert caplog.text.count("/join/...") == 2
    assert api.tokens["host"] not in caplog.text


@pytest.mark.parametrize(("encoding", "undo"), [("br", brotli), ("gzip", gzip)])
def test_static_files_are_compressed_for_whoever_can_read_that(app, encoding, undo):
    styles = next(path for path in app.extensions["assets"] if path.endswith(".css"))
    plain = app.test_client().get(styles)
    small = app.test_client().get(styles, headers={"Accept-Encoding": f"{encoding}, deflate"})
    assert (plain.content_encoding, small.content_encoding) == (None, encoding)
    assert small.headers["Vary"] == "Accept-Encoding"
    assert undo.decompress(small.data) == plain.data
