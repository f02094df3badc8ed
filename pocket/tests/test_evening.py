"""With the host gone."""

import io
import re

from openpyxl import Workbook
from playwright.sync_api import expect

from companion.rules import PRESETS


def test_an_evening_with_a_stopped_worker_and_a_restart(pocket):
    pocket.check_page()
    pocket.deal("Ann", "Bo")
    pocket.score("Ann", "2 3")
    pocket.sees_saved(0, 23)

    pocket.stop_worker()
    pocket.score("Bo", "9")
    pocket.sees_saved(9, 23)

    pocket.restart().sees_totals(9, 23)
    pocket.tap(pocket.page.locator("tbody a", has_text="23"))
    pocket.keys("3 2")
    pocket.tap(pocket.page.get_by_role("button", name=re.compile("^Save")))
    pocket.sees_saved(9, 32)

    pocket.tap("Referee")
    pocket.cards("QH KH AH")
    pocket.sees("aces are low at this table")
    pocket.tap("Rules")
    pocket.page.get_by_label("Your question").fill("I drew two cards by mistake")
    pocket.tap("Make this our house rule")
    pocket.sees("House rule")

    pocket.tap("Play")
    pocket.tap(pocket.page.locator(".menu summary"))
    expect(pocket.page.get_by_text("Invite a phone")).to_have_count(0)
    pocket.page.keyboard.press("Escape")
    pocket.score("Ann", "7 0")
    pocket.sees("Ann wins")
    pocket.sees("Last copy: never")
    pocket.check_page()
    pocket.tap("History")
    pocket.sees("Best so far")
    pocket.check_page()
    pocket.tap("Play", "Play again")
    pocket.sees_totals(0, 0)


def test_a_hand_typed_on_the_kept_sheet_before_python_starts_is_saved(pocket):
    pocket.deal("Ann", "Bo")
    pocket.score("Ann", "5")
    pocket.sees_saved(0, 5)
    pocket.page.goto("about:blank")
    pocket.stop_worker()
    # Python starts only when the page asks it something, so hold its questions back.
    pocket.page.add_init_script(
        """const ask = fetch, started = new Promise((go) => (window.letPythonStart = go));
        window.fetch = (...request) => started.then(() => ask(...request));"""
    )
    with pocket.page.expect_response(re.compile(r"games/\d+$")) as opened:
        pocket.go("./")
    assert "x-address" in opened.value.headers
    pocket.score("Bo", "8")
    pocket.sees("Not yet saved")
    pocket.page.evaluate("letPythonStart()")
    pocket.sees_saved(8, 5)
    pocket.restart().sees_saved(8, 5)


def test_every_game_opens_with_its_referee_and_rulebook(pocket):
    pocket.found_group()
    for key, preset in PRESETS.items():
        players = ["Ann", "Bo", "Cy", "Di"][: max(2, preset.players[0])]
        game = pocket.api("games", {"game": key, "players": players})
        pocket.go(game["url"]).sees(preset.title)
        assert pocket.api("referee/ask", {"game": key, "question": "who deals first"})["answers"]
        pocket.tap("Referee")
        expect(pocket.page).not_to_have_title(re.compile("did not work|Not found"))


def test_a_workbook_and_a_paste_are_imported(pocket):
    book = Workbook()
    for row in (["Ann", "Bo"], [40, 10], [5, 60]):
        book.active.append(row)
    book.save(content := io.BytesIO())
    pocket.found_group().go("import")
    file = {"name": "old.xlsx", "mimeType": "application/zip", "buffer": content.getvalue()}
    pocket.page.set_input_files("#file", file)
    pocket.tap("Preview")
    pocket.sees("70")
    pocket.go("import").page.fill("#pasted", "Date;Zoë;Cy\n14 March 2025;31;2\n14 March 2025;6;50")
    pocket.tap("Preview")
    pocket.sees("52")


def test_the_home_group_goes_along_and_the_evening_comes_home(api, pocket, tmp_path):
    finished, open_game = api.start("straight", ["Ann", "Bo"]), api.start("straight", ["Ann", "Bo"])
    finished.play(out="Bo", left={"Ann": 100})
    open_game.play(out="Ann", left={"Bo": 40})
    (tmp_path / "home.json").write_bytes(api.call("GET", "/export").data)

    pocket.tap("Bring your scores")
    pocket.page.set_input_files("#file", tmp_path / "home.json")
    pocket.tap("Bring them in", "Play")
    pocket.sees_totals(0, 40)
    pocket.score("Ann", "6 0")
    pocket.sees("Ann wins")
    with pocket.page.expect_download() as copy:
        pocket.tap("Save a copy")
    expect(pocket.page.locator("[data-last-copy]")).not_to_have_text("never")

    for _ in range(2):
        sent = {"file": (io.BytesIO(copy.value.path().read_bytes()), copy.value.suggested_filename)}
        assert api.call("POST", "/import", data=sent).status_code < 300
    at_home = api.call("GET", "/standings").json
    assert at_home == pocket.call("standings")[1]
    assert [player["games"] for player in at_home["players"]] == [2, 2]
    pocket.restart().sees("Ann wins")
    expect(pocket.page.locator("[data-last-copy]")).not_to_have_text("never")


def test_a_named_pool_and_a_round_with_the_referee(pocket):
    pocket.found_group()
    pool = pocket.api("games", {"game": "indian", "players": ["Ann", "Bo", "Cy"]})
    pocket.go(pool["url"]).tap("Ann", "Drop", "Cards")
    pocket.cards("2H 3H 4H 9H 8S 5S 8C 2C 6C KC 8D 3D 5D")
    pocket.tap("Next")
    pocket.keys("7")
    pocket.save()
    pocket.sees_saved(0, 20, 64)
    pocket.tap(pocket.page.locator(".menu summary"), "Name this game")
    pocket.page.get_by_label("A new name").fill("Nani’s pool")
    pocket.tap("Save")
    pocket.sees("Nani’s pool")

    rounds = pocket.api("games", {"game": "liverpool", "players": ["Ann", "Bo", "Cy"]})
    pocket.go(rounds["url"]).tap("Bo", "Cards")
    pocket.keys("K Q 5 Next K K Q J")
    pocket.save()
    pocket.sees_saved(25, 0, 40)
    pocket.restart().sees("Round 2 of 7")
    pocket.go(f"referee/meld?table={rounds['id']}").cards("7H JK 9H 10H")
    pocket.sees("A run")
    pocket.tap("Rules", pocket.page.locator(".menu summary"), "Nani’s pool")
    expect(pocket.page).to_have_title(re.compile("Nani’s pool"))
