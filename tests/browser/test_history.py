"""The history pages on a phone, with the sample group's games."""

import pytest

from companion.scorebook.demo import add_demo
from companion.scorebook.groups import link_for
from companion.store.models import Role

PAGES = ["/history", "/standings?game=euchre", "/history/records", "/players/1", "/history/paper"]


@pytest.fixture
def sample(app):
    with app.app_context():
        return link_for(add_demo(12), Role.HOST).token


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_history_is_accessible_on_the_smallest_phone(handset, sample, scheme):
    phone = handset(sample, width=320, color_scheme=scheme)
    for page in PAGES:
        phone.go(page).check_page()


def test_the_recap_is_copied_in_one_tap_over_plain_http(handset, sample):
    phone = handset(sample)
    phone.tap("History", "The night", "Copy the recap")
    phone.sees("Copied")
    phone.check_page()
    phone.go("/history/paper").page.get_by_label("Player 1", exact=True).press("Control+V")
    assert phone.page.get_by_label("Player 1", exact=True).input_value().startswith("Game night")


def test_a_paper_game_is_added_and_found_in_its_year(handset, api):
    phone = handset(api.tokens["player"]).go("/history/paper")
    phone.page.get_by_label("Played on").fill("2019-06-01")
    phone.page.get_by_label("Game", exact=True).select_option("gin")
    for number, (name, total) in enumerate([("Ann", "88"), ("Bo", "215")], 1):
        phone.page.get_by_label(f"Player {number}", exact=True).fill(name)
        phone.page.get_by_label(f"Total of player {number}", exact=True).fill(total)
    phone.tap("Add the game")
    phone.sees("Bo won 1")
    phone.tap("By game", "Year")
    phone.sees("215 points")
    phone.check_page()


TOO_SMALL_OR_BROKEN = """() => {
    const found = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const isSmall = parseFloat(getComputedStyle(text.parentElement).fontSize) < 14;
        for (const word of text.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > (isSmall ? 0 : 1)) found.push(word[0]);
        }
    }
    return found;
}"""


def test_eight_long_names_settle_up_and_can_be_read_on_the_smallest_phone(handset, api):
    names = ["Grandma Josephine", "Grandma Margaret", "Christopher", "Hal", "Ed", "Di", "Bo", "Cy"]
    game = api.start("tally", names, hands=2)
    for _ in range(2):
        game.play(points=dict.fromkeys(names, 3190) | {"Ed": 3236})
    phone = handset(api.tokens["player"], width=320).go(game.url)
    phone.tap(phone.page.get_by_label("More"), "Play for a stake")
    phone.page.get_by_label("Stake", exact=True).fill("0.05")
    phone.tap("Save the stake")
    phone.sees("Hal pays Ed 4.60")
    phone.check_page()
    for page in (game.url, "/history", "/players/3", f"{game.url}/print"):
        assert phone.go(page).page.evaluate(TOO_SMALL_OR_BROKEN) == [], page
    phone.page.emulate_media(media="print")
    phone.page.set_viewport_size({"width": 680, "height": 900})
    assert phone.page.evaluate(TOO_SMALL_OR_BROKEN) == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 680
