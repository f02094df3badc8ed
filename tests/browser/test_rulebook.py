import re

import pytest
from playwright.sync_api import expect

from companion import rulebook
from companion.rules import PRESETS
from companion.rules.games.rounds.schedule import Rounds
from companion.rules.settings import Choice, Number, Ranks, YesNo
from companion.scorebook import games, groups
from companion.scorebook.house_rulings import (
    LONGEST_NOTE,
    MOST_NOTES,
    Proposal,
    adopt,
    record,
    sitting_for,
)
from companion.scorebook.states import state_of
from companion.store.models import Scope

NAMES = ["Ann", "Bo", "Cy", "Di"]


def test_lets_play_is_under_the_thumb_and_opens_the_sheet(api, handset):
    game = api.start(jokers=2)
    phone = handset(api.tokens["player"]).go(f"/rules/card?table={game.id}")
    phone.sees("House rule")
    phone.check_page()
    box = phone.find("Let's play").bounding_box()
    assert 500 < box["y"] < 664 - box["height"]
    phone.tap("Let's play")
    phone.sees("Who went out?")


def test_answers_appear_while_typing_and_are_still_there_after_going_back(handset):
    phone = handset().go("/rules")
    phone.check_page()
    phone.tap(phone.page.get_by_role("link", name="Straight rummy"))
    phone.check_page()
    phone.page.get_by_label("Your question").press_sequentially("is Q K A of hearts ok")
    expect(phone.page.get_by_role("img", name="A♥, at fault")).to_be_visible()
    expect(phone.page.get_by_role("status")).to_contain_text("No. Q♥ K♥ A♥ is not a legal meld")
    phone.check_page()

    phone.tap("More about this")
    phone.sees("Can an ace follow a king?")
    phone.check_page()
    phone.page.go_back()
    phone.sees("With aces high it would be.")
    phone.page.get_by_label("Your question").fill("")
    expect(phone.page.locator("#answers")).to_be_hidden()
    phone.tap("All topics")
    phone.sees("Who deals and who starts")


def test_asking_works_without_javascript(handset):
    phone = handset(java_script_enabled=False).go("/rules?game=beginner")
    phone.page.get_by_label("Your question").fill("do i have to throw one to go out")
    phone.tap("Ask")
    expect(phone.page.locator(".book-lead")).to_have_text("Yes.")


def test_the_guide_goes_a_step_at_a_time_to_a_first_game(handset):
    phone = handset().go("/rules?game=beginner")
    phone.tap(phone.page.get_by_role("link", name="Your first game"))
    steps = int(phone.page.locator("progress").get_attribute("max"))
    for number in range(2, steps + 1):
        phone.tap("Next")
        phone.sees(f"Step {number} of {steps}")
        if number in (3, 6):
            phone.check_page()
    phone.tap("Start a game")
    expect(phone.page.locator("[name=game]:checked")).to_have_value("beginner")


def test_a_house_ruling_takes_three_taps_and_one_to_withdraw(api, handset):
    game = api.start()
    phone = handset(api.tokens["player"], color_scheme="dark").go("/rules/ace_high")
    with phone.budget(3):
        phone.tap("Add a house ruling", "High or low")
        phone.check_page()
        phone.tap("Record it")
    phone.sees("For this game · agreed")
    assert game.sheet["rules"]["ace"] == "high_or_low"
    phone.go("/rules/card").check_page()
    phone.tap(phone.page.get_by_role("button", name="Withdraw"))
    phone.sees("Aces are low")


def test_a_remedy_is_two_taps_from_the_rules_and_one_more_adopts_it(api, handset):
    api.start()
    phone = handset(api.tokens["player"]).go("/rules")
    with phone.budget(3):
        phone.tap("After a slip", "Drawing two cards")
        phone.check_page()
        phone.tap("Make this our house rule")
    phone.sees("Always, in “Straight rummy” only")


@pytest.mark.parametrize("table", ["rummy500&players=8", "rummikub&players=6", "euchre"])
def test_the_diagram_fits_the_smallest_phone(handset, table):
    phone = handset(width=320).go(f"/rules?game={table}")
    expect(phone.page.get_by_role("figure")).to_be_visible()
    phone.check_page()


def another_value(setting, usual):
    if isinstance(setting, Choice):
        others = [value for value in setting.options if value != usual]
        return max(others, key=lambda value: len(setting.says(value)))
    if isinstance(setting, YesNo):
        return not usual
    if isinstance(setting, Number):
        return setting.least if usual is None else usual + 1
    if isinstance(setting, Ranks):
        return ["2", "J", "Q", "K"]
    if isinstance(setting, Rounds):
        return usual[::-1]
    return dict.fromkeys(setting.ranks, 100)


def fullest_card(group, preset):
    """A game with a ruling on every setting, every remedy, and all the longest notes that fit."""
    game, _ = games.start_game(group, preset.key, NAMES[: preset.defaults.players])
    sitting = sitting_for(group, state_of(game).hand_rules, game)
    for key, usual in preset.as_json(preset.defaults).items():
        if key == "teams":  # They cannot change in a game.
            continue
        setting = preset.settings[key]
        record(sitting, Proposal(setting.topic, Scope.GAME, {key: another_value(setting, usual)}))
    for number in range(MOST_NOTES):
        note = f"{number} {'WHOEVER LOSES MAKES THE TEA ' * 9}"[:LONGEST_NOTE]
        record(sitting, Proposal("house_rules", Scope.GAME, note=note))
    for topic in rulebook.topics(sitting.rules):
        if topic.remedy:
            adopt(sitting, topic.key)
    return game.id


def test_the_rule_card_prints_on_one_page_however_full(app, api, handset):
    with app.app_context():
        group = groups.find_link(api.tokens["host"]).group
        tables = [f"table={fullest_card(group, preset)}" for preset in PRESETS.values()]
    laptop = handset(api.tokens["host"], width=1280)
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
    for table in (*tables, *(f"game={key}" for key in PRESETS)):
        laptop.go(f"/rules/card?{table}")
        for paper in ("A4", "Letter"):
            pdf = laptop.page.pdf(format=paper, margin=margin)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, (table, paper)
