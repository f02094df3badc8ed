"""The page that the command opens, which holds every group's links."""

import re

import pytest

from companion.scorebook import groups
from companion.web.addresses import Site, qr_code
from companion.web.pages import start
from tests.clients import Api, Phone, words

SECRET = "made-at-this-start"
SITES = [Site("http://192.168.1.9:8500", "Wi-Fi"), Site("http://10.8.0.2:8500", "Work VPN")]


@pytest.fixture
def started(make_app):
    def make(secret=SECRET, **settings):
        app = make_app(**settings)
        start.offer(app, start.StartPage(secret, lambda: SITES))
        return app

    return make


def test_it_shows_every_groups_codes_at_every_address_and_lets_the_host_back_in(started):
    app = started()
    clubs = [Api.for_new_group(app, name) for name in ("Fridays", "<b>Club")]
    computer = Phone(app)
    page = computer.get(f"/start/{SECRET}")
    assert page.request.full_path == "/start?"
    assert page.headers["Cache-Control"] == "no-store"
    assert "<b>Club" not in page.text
    for club in clubs:
        for site in SITES:
            for role in ("player", "host"):
                assert qr_code(f"{site.address}/join/{club.tokens[role]}") in page.text
    computer.get(re.search(r'href="(/join/[^"]+)"', page.text)[1])
    assert computer.get("/group/deleted").status_code == 200
    with computer.client.session_transaction() as cookie:
        assert SECRET not in f"{dict(cookie)}{page.text}"


@pytest.mark.parametrize("path", ["/start", "/start/wrong", f"/start/{SECRET[:-1]}", "/start/é"])
def test_neither_a_loopback_address_nor_a_host_link_opens_it(started, path):
    app = started()
    club = Api.for_new_group(app)
    page = Phone(app, club.tokens["host"]).get(path, environ_base={"REMOTE_ADDR": "127.0.0.1"})
    assert page.status_code == 403
    assert "/join/" not in page.text


def test_the_last_starts_cookie_and_secret_open_nothing(started):
    before, after = Phone(started()), Phone(started("another"))
    assert before.get(f"/start/{SECRET}").status_code == 200
    after.client.set_cookie("rummy_companion", before.client.get_cookie("rummy_companion").value)
    assert [after.get(path).status_code for path in ("/start", f"/start/{SECRET}")] == [403, 403]


def test_it_does_not_exist_behind_a_proxy_or_unless_it_is_offered(app, started):
    for each in (app, started(PUBLIC_URL="https://rummy.example.org")):
        assert each.test_client().get(f"/start/{SECRET}").status_code == 404


def test_with_no_group_it_leads_to_the_first_game_and_then_shows_that_group(started):
    app = started()
    computer = Phone(app)
    page = computer.get(f"/start/{SECRET}")
    assert qr_code(f"{SITES[0].address}/") in page.text
    assert 'href="/new?group=new"' in page.text
    pulse = {"X-Pulse": re.search(r'data-pulse="(\w+)"', page.text)[1]}
    assert computer.get("/start", headers=pulse).status_code == 204
    Api.for_new_group(app, "Fridays")
    shown = words(computer.get("/start", headers=pulse))
    assert "Fridays" in shown
    assert "Your first game" not in shown


def test_many_groups_take_several_pages(started, monkeypatch):
    monkeypatch.setattr(start, "GROUPS_A_PAGE", 1)
    app = started()
    with app.app_context():
        groups.create_group("Sample", is_demo=True)
        groups.create_group("Fridays")
    computer = Phone(app)
    first = computer.get(f"/start/{SECRET}")
    last = computer.get(re.search(r'href="([^"]+)">More groups', first.text)[1])
    assert [re.findall(r"<h2.*>(.+)</h2>", each.text) for each in (first, last)] == [
        ["Fridays"],
        ["Sample"],
    ]
    assert "More groups" not in last.text


def test_a_log_never_holds_the_secret(started, caplog):
    started().logger.error("Exception on %s [GET]", f"/start/{SECRET}")
    assert caplog.messages == ["Exception on /start/... [GET]"]
