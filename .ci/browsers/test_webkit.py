"""A table's evening on the family's old iPad."""

import pytest
from PIL import Image

from tests.photo.scenes import HAND, picture_of, saved


@pytest.fixture
def api(old_app, api):
    """Routes can be added to the app only before its first request."""
    return api


def test_a_game_is_dealt_scored_corrected_and_won(webkit):
    webkit.go("/new")
    assert webkit.run("return [AbortSignal.timeout, [].toSorted, navigator.wakeLock]") == [None] * 3
    webkit.find("input", "Player 1").send_keys("Ann")
    webkit.find("input", "Player 2").send_keys("Bo")
    webkit.find("[for=game-straight]").click()
    webkit.tap("Deal", "Let's play", "Ann", "2", "3", "Save")
    webkit.sees_totals(0, 23)

    webkit.tap("Undo")
    webkit.sees_totals(0, 0)
    assert webkit.style(".is-struck a", "textDecorationLine") == "line-through"

    webkit.tap("Bo", "Cards", "K", "Q", "3", "Save")
    webkit.sees_totals(23, 0)
    assert webkit.style("tbody a", "textDecorationLine") == "none"
    webkit.tap("Bo", "Total", "8", "0", "Save")
    webkit.sees_totals(103, 0)
    webkit.sees(".result h2", "Bo wins")


def test_filled_boxes_still_say_melded_and_held(api, webkit):
    api.start("rummy500", ["Ann", "Bo"])
    webkit.go(f"/join/{api.tokens['player']}")
    webkit.tap("Ann", "Melded and held", "8", "5", "Next", "3", "0", "Next", "2", "0")
    assert webkit.find("input", "Bo: Held").get_property("value") == "20"
    labels = """return [...document.querySelectorAll(".box-label")]
        .filter((label) => label.getClientRects().length)
        .map((label) => label.textContent)"""
    assert {"Melded", "Held"} <= set(webkit.run(labels))


def test_another_phones_hand_arrives_and_the_totals_are_large(api, webkit):
    game = api.start()
    webkit.go(f"/join/{api.tokens['watch']}")
    game.play(out="Ann", left={"Bo": 5, "Cy": 7})
    for path in (None, f"{game.url}/board"):
        if path:
            webkit.go(path)
        webkit.sees_totals(0, 5, 7)
        assert float(webkit.style(".side-total", "fontSize").removesuffix("px")) > 40


def test_the_referee_and_the_rulebook_answer_as_they_are_asked(webkit):
    webkit.go("/referee?game=straight")
    webkit.tap("hearts", "Q of hearts", "K of hearts", "A of hearts", "Show")
    assert "✕" in webkit.style(".is-no h2", "content", "::before")
    webkit.go("/rules?game=straight")
    webkit.find("input", "Your question").send_keys("Is the ace high?")
    webkit.sees(".book-lead", "No")


def test_a_photo_from_a_phone_held_upright_is_shown_upright_and_counted(webkit, api, tmp_path):
    exif, file = Image.Exif(), tmp_path / "hand.jpg"
    exif[0x0112] = 6
    file.write_bytes(saved(picture_of(HAND).rotate(90, expand=True), exif=exif))
    game = api.start(players=["Ann", "Bo"])
    webkit.go(f"/join/{api.tokens['player']}")
    webkit.go(game.url)
    webkit.tap("Ann")
    webkit.driver.find_element("id", "camera").send_keys(str(file))
    webkit.sees(".photo-total", "4 cards = 26")
    assert webkit.find("canvas").get_property("width") == 1000
    webkit.tap("Done", "Save")
    webkit.sees_totals(0, 26)
