"""Long names, where the screen is small or the type is large."""

from itertools import combinations

import pytest

from tests.browser.harness import expect

NAMES = [
    "Grandma Josephine",
    "Grandma Margaret",
    "Christopher",
    "Grandma Wilma",
    "Bartholomew",
    "Ed",
]
LINES = """(element) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    return [...text.getClientRects()].map((line) => line.toJSON());
}"""


def overlap(one, other):
    middle = (one["top"] + one["bottom"]) / 2
    is_level = other["top"] < middle < other["bottom"]
    return is_level and one["left"] < other["right"] and other["left"] < one["right"]


def with_text_at(phone, size):
    phone.page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
    return phone.page


@pytest.mark.parametrize(("game", "players"), [("liverpool", 6), ("canasta", 4)])
def test_names_keep_apart_and_their_keys_in_view(api, handset, game, players):
    api.start(game, NAMES[:players])
    phone = handset(api.tokens["player"], width=320, height=568)
    for size in ("100%", "125%", "200%"):
        page = with_text_at(phone, size)
        lines = [line for name in page.locator(".side-name").all() for line in name.evaluate(LINES)]
        assert not any(overlap(*pair) for pair in combinations(lines, 2)), size
    for key in with_text_at(phone, "100%").locator(".opener-names .button").all():
        expect(key).to_be_in_viewport(ratio=1)


def test_a_name_is_whole_in_its_seat_and_on_the_new_game_screen(api, handset):
    game = api.start("straight", NAMES)
    phone = handset(api.tokens["player"], width=320).go(f"{game.url}/players")
    assert len(phone.page.locator(".list b", has_text="Bartholomew").evaluate(LINES)) == 1
    phone.go("/new")
    expect(phone.page.locator(".is-wide input").first).to_have_value(NAMES[0])
    for seat in phone.page.locator(".seats input").all():
        assert seat.evaluate("(seat) => seat.scrollWidth <= seat.clientWidth")


def test_a_steppers_keys_stay_level_in_large_type(api, handset):
    api.start("canasta", NAMES[:4])
    phone = handset(api.tokens["player"])
    phone.tap("Christopher")
    keys = with_text_at(phone, "125%").locator(".is-open .box--steps .key").filter(visible=True)
    expect(keys).to_have_count(6)
    assert len({key.bounding_box()["y"] for key in keys.all()}) == 1
