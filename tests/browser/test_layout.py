"""Every screen of the table fits, passes axe, and loads light."""

from random import Random

import pytest

from companion.rules import PRESETS, GameState
from tests.browser.harness import expect

CROWD = ["Grandma Josephine", "Bartholomew-Alexander", "Zoë", "W" * 40, "José", "Flo"]
KB = 1000


def crowded_game(api):
    game = api.start(players=CROWD, target=500)
    for hand in range(20):
        out = CROWD[hand % 6]
        game.play(out=out, left={name: 10 + hand for name in CROWD if name != out})
    return game


@pytest.mark.parametrize(("width", "scheme"), [(320, "light"), (390, "dark"), (1280, "light")])
def test_every_screen_fits_and_passes_axe(api, handset, width, scheme):
    game = crowded_game(api)
    phone = handset(api.tokens["host"], width=width, color_scheme=scheme)
    paths = [
        game.url + end for end in ("", "/hands/2", "/players", "/players/3", "/rules", "/board")
    ]
    for path in [*paths, "/new", "/group", "/group/invite", "/nowhere"]:
        phone.go(path).check_page()
    for total in phone.go(game.url).page.locator(".side-total").all():
        assert total.evaluate("(total) => total.scrollWidth <= total.clientWidth")


def test_totals_of_any_length_nearly_fill_their_columns_in_any_font(api, handset):
    share_of_column = """(total, font) => {
        total.style.fontFamily = font;
        const text = document.createRange();
        text.selectNodeContents(total);
        return text.getBoundingClientRect().width / total.clientWidth;
    }"""
    phone = handset(api.tokens["host"])
    for points in (88, -8, 888, -88, -888, -8_888, -88_888, -888_888, -1_000_000):
        game = api.start("tally", CROWD)
        game.play(points=dict.fromkeys(CROWD, points))
        total = phone.go(game.url).page.locator(".side-total").first
        for font in ("system-ui", "serif", "monospace"):
            assert 0.7 < total.evaluate(share_of_column, font) <= 1, (points, font)


def test_text_at_twice_the_size_never_scrolls_sideways(api, handset):
    game = crowded_game(api)
    phone = handset(api.tokens["host"])
    for path in (
        game.url,
        f"{game.url}/hands/2",
        f"{game.url}/players",
        f"{game.url}/rules",
        "/new",
    ):
        phone.go(path).page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390, path


@pytest.mark.parametrize(("game", "players"), [("straight", 6), ("rummy500", 8), ("rummikub", 6)])
def test_the_pad_shows_every_row_with_no_scrolling_and_big_keys(api, handset, game, players):
    api.start(game, [*CROWD, "Gus", "Hal"][:players])
    phone = handset(api.tokens["player"])
    phone.tap("Flo")
    for part in phone.page.locator(".pad-row, .key").filter(visible=True).all():
        expect(part).to_be_in_viewport(ratio=1)
        assert min(part.bounding_box()["height"], part.bounding_box()["width"]) >= 44


def test_a_hand_is_entered_with_the_keyboard_alone(api, handset):
    game = api.start()
    phone = handset(api.tokens["player"], width=1280)
    phone.find("Ann").press("Enter")
    phone.page.keyboard.type("K Q 3\n7\n")
    phone.sees_totals(0, 23, 7)
    expect(phone.find("Ann")).to_be_focused()
    assert len(game.sheet["hands"]) == 1


def full_sheet(api, key):
    """As many players as the game takes, and a few hands, short of its end."""
    names, luck = [*CROWD, "Gus", "Hal"][: PRESETS[key].players[-1]], Random(1)
    game, state = api.start(key, names), GameState.start(key, names)
    for _ in range(3):
        hand = state.scoring.sample(names, luck.choice(names), luck)
        if (state := state.play(hand)).over:
            break
        game.play(**hand)
    return game


def test_a_cold_load_is_under_45_kb_and_a_warm_one_fetches_only_the_page(api, handset):
    # Games that are scored alike have the same sheet. Only the first waits for what follows a load.
    keys = {(type(each.scoring), each.banner): key for key, each in PRESETS.items()}.values()
    games = [crowded_game(api), *(full_sheet(api, key) for key in keys)]
    phone = handset(api.tokens["host"])
    sizes = """() => ["navigation", "resource"]
        .flatMap((kind) => performance.getEntriesByType(kind))
        .filter((entry) => entry.initiatorType !== "fetch")
        .map((entry) => entry.transferSize)"""
    network, transferred = phone.context.new_cdp_session(phone.page), []
    network.on(
        "Network.loadingFinished", lambda event: transferred.append(event["encodedDataLength"])
    )
    network.send("Network.enable")
    for game in games:
        phone.go("about:blank")
        network.send("Network.clearBrowserCache")
        transferred.clear()
        phone.page.goto(game.url, wait_until="networkidle" if game is games[0] else "load")
        assert 10 * KB < sum(transferred) <= 45 * KB, game.sheet["game"]  # Headers included.
    phone.go("/group").go(game.url)
    assert len([size for size in phone.page.evaluate(sizes) if size]) == 1


def test_eight_totals_are_in_view_and_large_type_is_remembered(api, handset):
    names = [*CROWD, "Grandma Margaret", "Hal"]
    game = api.start("rummy500", names)
    game.play(points=dict.fromkeys(names, 100))
    phone = handset(api.tokens["watch"], width=320)
    for total in phone.page.locator(".side-total").all():
        expect(total).to_be_in_viewport(ratio=1)
    assert len(set(phone.page.locator(".side-name").all_inner_texts())) == len(names)
    phone.tap(phone.page.get_by_label("More"), "Large type")
    expect(phone.go("/history").page.locator("body")).to_have_css("font-size", "20px")
