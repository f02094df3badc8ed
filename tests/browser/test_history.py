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
