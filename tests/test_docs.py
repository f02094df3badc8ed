"""The manual's examples run, and its links lead somewhere."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest

from companion.rules import parse_cards, preset
from tests.servers import serving

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name, language):
    blocks = re.findall(r"^ *```(\w*)\n(.*?)^ *```", text_of(name), re.S | re.M)
    found = [code for marked, code in blocks if marked == language]
    assert found
    return found


def test_the_api_examples_run_against_a_real_server(tmp_path, monkeypatch):
    with serving({"DATA": tmp_path}) as server:
        monkeypatch.setenv("SERVER", f"http://127.0.0.1:{server.port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for code in examples("api.md", "python"):
            exec(code, {})  # They hold their own assertions.


def test_the_referees_example_gets_the_answer_shown(app):
    request, body, _, answer = examples("referee.md", "")[0].splitlines()
    response = app.test_client().post(request.split()[1], json=json.loads(body))
    assert response.json == json.loads(answer)


def test_the_sample_spreadsheet_imports(api):
    file = BytesIO(examples("import-and-export.md", "csv")[0].encode()), "scores.csv"
    (game,) = api.call("POST", "/import", data={"file": file}).json["games"]
    assert api.call("GET", f"/games/{game}").json["totals"] == {"Ann": 130, "Bo": 75, "Cy": -55}


def test_the_lines_quoted_from_euchre_are_its_own():
    source = (ROOT / "companion/rules/games/euchre.py").read_text(encoding="utf-8")
    for line in "".join(examples("architecture.md", "python")).splitlines():
        assert line.strip() in source


def test_every_way_of_typing_cards_is_read():
    table = text_of("playing.md").partition("### Typing cards")[2].partition("A number alone")[0]
    for row in table.splitlines():
        rules = preset("rummikub" if row.startswith("| Tiles") else "straight")
        for example in re.findall("`(.+?)`", row):
            assert all(parse_cards(meld, rules) for meld in example.split("/"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
