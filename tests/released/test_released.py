"""What a release stored keeps opening, and says what it said then."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.clients import Api, Phone
from tests.pages import inputs_for
from tests.released.host import Host
from tests.released.questions import QUESTIONS
from tests.released.story import NIGHTS
from tests.servers import CHECKOUT, COMMAND, serving

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/said.json.gz"))
BY_NAME = ("totals", "points", "notes", "columns")


def unpacked(folder, name):
    return gzip.decompress((folder / f"{name}.gz").read_bytes())


def without_new_keys(now, then):
    """An answer may gain keys, but not players."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: each
            if key in BY_NAME and isinstance(each, dict)
            else without_new_keys(each, then[key])
            for key, each in now.items()
            if key in then
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def release(request):
    return SimpleNamespace(folder=request.param, **json.loads(unpacked(request.param, "said.json")))


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """A data folder, after the command has restored the backup and served from it once."""
    backup, data = tmp_path_factory.mktemp("backup") / "old.sqlite", tmp_path_factory.mktemp("data")
    backup.write_bytes(unpacked(release.folder, "backup.sqlite"))
    subprocess.run([*COMMAND, "restore", backup, "--data", data], cwd=CHECKOUT, check=True)
    with serving({"DATA": data}) as server:
        assert server.call("GET", "/api/standings", token=release.tokens["watch"])[0] == 200
        server.process.terminate()
        server.process.wait()
    return data


@pytest.fixture
def restored(release, upgraded, make_app, tmp_path):
    app = make_app(DATA=shutil.copytree(upgraded, tmp_path / "restored"), DATABASE_URL=None)
    return Host(app, release.tokens, release.ids)


@pytest.fixture
def imported(release, app):
    host = Host(app, Api.for_new_group(app, "Empty").tokens)
    response = host.upload(unpacked(release.folder, "export.json"), "group.json")
    assert response.status_code == 201, response.json
    return Host(app, host.api.tokens, zip(release.ids, response.json["games"], strict=True))


@pytest.fixture(params=["restored", "imported"])
def host(request, release):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_answer_is_the_releases_own(host, release, question):
    # A sheet now shows the name that a merge kept, where 0.1.0 showed the other.
    said = json.loads(json.dumps(release.answers[question]).replace('"Annie"', '"Ann"'))
    if question == "the_merge_undone":
        said = release.answers[question]
    assert without_new_keys(QUESTIONS[question](host), said) == said


def test_every_page_opens(host, release):
    pages = ["/", "/new", "/group", "/group/deleted", "/import", "/export", "/standings"]
    pages += ["/history", "/history/records", "/history/nights"]
    pages += [f"/history/nights/{night}" for night in NIGHTS]
    pages += re.findall(r'href="(/players/\d+)"', host.open("/players").text)
    for label, game in host.games.items():
        if label != "deleted":
            hands = range(1, release.answers["every_sheet"][label]["next_number"])
            ends = ["", "/board", "/history", "/print", "/players", "/rules", "/hands/new"]
            pages += [game.url + end for end in (*ends, *(f"/hands/{n}" for n in hands))]
            pages.append(f"/rules/card?table={game.id}")
    for page in pages:
        host.open(page)
    assert "Fridays" in host.open("/group").text


def test_a_backups_links_keep_their_roles(restored):
    game = restored.games["unfinished beginner"]
    for role, may_score, may_import in (
        ("watch", 403, 403),
        ("player", 201, 403),
        ("host", 409, 200),
    ):
        api, phone = (
            restored.api.with_role(role),
            Phone(restored.api.app, restored.api.tokens[role]),
        )
        assert phone.get(game.url).status_code == 200
        assert api.call("POST", f"{game.url}/hands", {"out": "Cy"}).status_code == may_score
        assert phone.get("/import").status_code == may_import


def test_a_backups_games_keep_their_addresses_and_versions(restored, release):
    for label, game in restored.games.items():
        if label != "deleted":
            sheet = game.sheet
            assert (sheet["id"], sheet["url"]) == (game.id, game.url)
            assert sheet["version"] == release.versions[label]


def test_the_export_adds_nothing_to_the_group_that_it_came_from(restored, release):
    response = restored.upload(unpacked(release.folder, "export.json"), "group.json")
    assert (response.status_code, response.json) == (200, {"games": []})


def test_a_game_that_was_played_on_from_the_export_comes_home(restored, imported, release):
    imported.games["unfinished beginner"].play(out="Cy")
    response = restored.upload(imported.api.call("GET", "/export").data, "group.json")
    assert response.json["games"] == [restored.games["unfinished beginner"].id]
    assert response.json["notes"][0] == "Brought 1 game up to date."
    response = restored.upload(unpacked(release.folder, "export.json"), "group.json")
    assert (response.status_code, response.json["games"]) == (200, [])
    here, there = (each.games["unfinished beginner"].totals for each in (restored, imported))
    assert here == there


def test_its_games_take_newer_rules_and_more_hands(host):
    game, phone = host.games["unfinished beginner"], Phone(host.api.app, host.api.tokens["host"])
    form = inputs_for(phone.get(f"{game.url}/rules"), "From the next hand")
    assert phone.post(f"{game.url}/rules", form | {"ace": "high", "wild": "2"}).status_code == 200
    rules = game.play(out="Cy")["rules"]
    assert (rules["ace"], rules["wild"]) == ("high", ["2"])
