"""The pocket edition's Python, without a browser. pocket/tests has the rest."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest

from companion.pocket import Pocket, prepared
from pocket.libraries import FOR_SERVERS

SITE = "https://family.example/2nd-rummy/"
ADDRESS = re.compile(r'(?:href|src|action|formaction|data-[a-z]+)="(/[^"]*)"')
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Tab:
    def __init__(self, folder):
        self.pocket = Pocket(str(folder), "/2nd-rummy/")

    def send(self, address, values=None):
        method, body = ("POST", urlencode(values).encode()) if values else ("GET", b"")
        self.url = urljoin(SITE, address)
        head, body = self.pocket.answer(method, self.url, json.dumps([*FORM.items()]), body)
        self.head = json.loads(head)
        if location := dict(self.head["headers"]).get("Location"):
            return self.send(location)
        return body.decode(errors="replace")

    def post(self, address, values, page="new"):
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.send(page))[1]
        return self.send(address, {"csrf_token": token, **values})


@pytest.fixture
def open_tab(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")  # So that it is put back.
    tabs = []

    def open_tab():
        tabs.append(Tab(tmp_path))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.pocket.close()


@pytest.fixture
def tab(open_tab):
    """With a game under way."""
    tab = open_tab()
    tab.post("new", {"name-0": "Ann", "name-1": "Bo", "game": "straight"})
    tab.post("games/1/hands", {"number": 1, "key": "a", "opener": 0, "left-left-1": "9"})
    return tab


def test_every_page_that_links_lead_to_stays_under_the_path_and_speaks_of_no_server(tab):
    assert "Bo: 9" in tab.send("./")
    waiting, seen = ["/2nd-rummy/"], set()
    while waiting:
        address = waiting.pop()
        assert address.startswith("/2nd-rummy/")
        kind = re.sub(r"\d+|\?.*|(?<=/rules/)\w+_\w+", "", address)
        if kind not in seen:
            seen.add(kind)
            page = tab.send(address.replace("&amp;", "&"))
            assert tab.head["status"] in (200, 405), address
            if "<main" in page:
                assert not re.search("Invite|server|host link", page), address
                waiting += ADDRESS.findall(page)
    assert len(seen) > 60


def test_the_phone_is_still_the_host_after_a_restart(tab, open_tab):
    assert "Bo: 9" in open_tab().send("./")


def test_only_the_latest_sheet_is_kept(tab):
    tab.post("new", {"name-0": "Ann", "name-1": "Cy", "game": "gin"})
    kept = []
    for address in ("games/1", "games/2", "games/2?before=1", "history"):
        tab.send(address)
        kept.append(tab.head["isSheetToKeep"])
    assert kept == [False, True, False, False]


def test_another_site_cannot_post_to_it(tab):
    tab.send("games/1/delete", {"csrf_token": "guess"})
    assert tab.head["status"] == 400


def test_a_copy_counts_once_the_page_says_that_it_was_taken(tab):
    tab.send("export/group.json")
    assert ">never<" in tab.send("export")
    at = json.loads(tab.post("copies", {"taken": "y"}))["at"]
    assert f">{at}<" in tab.send("export")


def test_a_released_database_is_copied_before_it_is_migrated(tab, tmp_path):
    released = Path(__file__).parents[1] / "released/0.1.0/backup.sqlite.gz"
    tab.pocket.close()
    (tmp_path / "companion.sqlite").write_bytes(gzip.decompress(released.read_bytes()))
    assert tab.pocket.open("Europe/Oslo") == ""
    assert len(list(tmp_path.glob("backups/*before-upgrade.sqlite"))) == 1


def test_a_damaged_database_gets_a_sentence_and_is_left_alone(tab, tmp_path):
    tab.pocket.close()
    (tmp_path / "companion.sqlite").write_bytes(b"scribble" * 999)
    assert "cannot be opened" in tab.pocket.open("UTC")
    assert (tmp_path / "companion.sqlite").read_bytes() == b"scribble" * 999


def test_preparing_leaves_no_scores_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setattr("gc.freeze", lambda: None)
    prepared(str(tmp_path / "data"), "/")
    assert not (tmp_path / "data").exists()


def test_it_imports_nothing_that_is_left_off_the_phone():
    absent = {name.replace("-", "_"): None for name in FOR_SERVERS}
    code = f"import sys; sys.modules.update({absent}); import companion.pocket"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_phone_stays_in_every_group_and_is_never_asked_to_join_one(tab):
    for number in range(20):
        tab.post("new?group=new", {"name-0": f"P{number}", "name-1": "Cy", "game": "gin"})
    assert "Bo: 9" in tab.send("./?group=1")
    for address in ("./?group=77", "history?group=77", "join/xx"):
        assert "not on this phone" in tab.send(address)


def test_a_named_game_outlasts_a_restart(tab, open_tab):
    tab.post("games/1/name", {"name": "Cottage rummy"})
    assert "<b>Cottage rummy</b>" in open_tab().send("new")
