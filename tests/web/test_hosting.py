import socket

import pytest

from companion.cli import network
from companion.web.config import read_settings
from tests.clients import Api, Phone, words
from tests.servers import serving

PUBLIC = "https://rummy.example.org"
TABLE = {"game": "straight", "name-0": "Ann", "name-1": "Bo"}


def test_behind_a_proxy_cookies_are_secure_and_links_are_public(make_app, api):
    client = make_app(PUBLIC_URL=f"{PUBLIC}/").test_client()
    joined = client.get(f"/join/{api.tokens['host']}")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(joined.headers["Set-Cookie"].split("; "))
    assert "max-age" in joined.headers["Strict-Transport-Security"]
    invite = client.get("/group/invite", headers={"X-Forwarded-Host": "elsewhere.example"}).text
    assert f"{PUBLIC}/join/{api.tokens['player']}" in invite
    assert 'rel="manifest"' in invite


def test_behind_a_proxy_forms_still_post(make_app):
    phone = Phone(make_app(PUBLIC_URL=PUBLIC))
    assert phone.post("/new", TABLE).status_code == 200
    assert "Ann" in words(phone.get("/"))


def test_on_plain_http_the_cookie_is_not_marked_secure(make_app, api):
    client = make_app(PUBLIC_URL="http://pi.local:8500").test_client()
    joined = client.get(f"/join/{api.tokens['host']}", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" not in joined.headers["Set-Cookie"]
    assert "Strict-Transport-Security" not in joined.headers
    assert "http://pi.local:8500/join/" in client.get("/group/invite").text


def test_behind_a_proxy_the_server_listens_on_loopback_unless_told():
    assert network.default_host(read_settings({"PUBLIC_URL": PUBLIC})) == "127.0.0.1"
    assert network.default_host(read_settings({})) == "0.0.0.0"


@pytest.mark.parametrize(
    ("settings", "second_caller"),
    [
        ({"PUBLIC_URL": PUBLIC}, 401),
        ({"PUBLIC_URL": PUBLIC, "TRUSTED_PROXY": "192.0.2.9"}, 429),
        ({}, 429),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxy(storage, settings, second_caller):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(storage | settings | {"RATE_LIMIT": "1/hour"}, port=port) as server:
        # A caller may write what it likes in the header; the proxy adds the truth at the end.
        chains = ("192.0.2.1", "198.51.100.7, 192.0.2.1", "192.0.2.2")
        seen = [server.call("GET", "/api/games/1", headers={"X-Forwarded-For": c}) for c in chains]
    assert [status for status, _ in seen] == [401, 429, second_caller]


def test_a_closed_server_makes_no_group_by_api_or_form(make_app, api):
    app = make_app()
    outsider, host = Phone(app), Phone(app, api.tokens["host"])
    forms = [(outsider, "/new", outsider.csrf), (host, "/new?group=new", host.csrf)]
    app.config["NEW_GROUPS"] = False
    for phone, path, csrf in forms:
        for response in (
            phone.get(path),
            phone.client.post(path, data=TABLE | {"csrf_token": csrf}),
        ):
            assert response.status_code == 403
            assert "closed to new groups" in words(response)
    assert Api(app, api.tokens).call("POST", "/groups", {"name": "A"}).status_code == 403
    assert app.test_client().post("/api/groups", json={"name": "A"}).status_code == 403


def test_a_closed_server_still_lets_its_groups_play(make_app, api):
    app = make_app()
    phone = Phone(app, api.tokens["player"])
    form = TABLE | {"csrf_token": phone.csrf}
    app.config["NEW_GROUPS"] = False
    assert phone.get("/new").status_code == 200
    assert phone.client.post("/new", data=form).status_code == 303


@pytest.mark.parametrize(("text", "is_open"), [("false", False), ("No", False), ("1", True)])
def test_settings_come_from_the_environment(monkeypatch, make_app, text, is_open):
    monkeypatch.setenv("COMPANION_NEW_GROUPS", text)
    monkeypatch.setenv("COMPANION_SECRET_KEY", "1234567890123456")
    app = make_app()
    assert app.config["NEW_GROUPS"] is is_open
    assert app.secret_key == "1234567890123456"


def test_machines_with_one_secret_accept_each_others_cookies(make_app, api):
    cookie = Phone(make_app(SECRET_KEY="ours"), api.tokens["host"]).client.get_cookie(
        "rummy_companion"
    )
    for secret, status in (("ours", 200), ("theirs", 401)):
        client = make_app(SECRET_KEY=secret).test_client()
        client.set_cookie(cookie.key, cookie.value)
        assert client.get("/group").status_code == status


def test_the_health_check_needs_no_link_and_sets_no_cookie(app):
    response = app.test_client().get("/health")
    assert (response.status_code, response.json) == (200, {"status": "ok"})
    assert "Set-Cookie" not in response.headers
