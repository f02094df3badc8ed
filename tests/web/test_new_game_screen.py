"""Which games the new-game screen puts first, and what it remembers."""

import re

import pytest

from companion.rules import PRESETS
from tests.clients import Phone, words
from tests.pages import inputs_for, press

FOUR = ["Ann", "Bo", "Cy", "Di"]
STAKE = {"per": "point", "amount": "0.05"}


def games_on(page):
    """Those on show, and those under More."""
    parts = page.text.split('id="more-games"')
    return [re.findall(r'<label class="game" [^>]*><b>(.*?)</b>', part) for part in parts]


def test_a_newcomer_sees_five_and_the_rest_are_under_more_by_family(app):
    page = Phone(app).get("/new")
    shown, more = games_on(page)
    assert shown == ["First game", "Rummy", "500", "Gin", "Rummikub"]
    assert sorted(shown + more) == sorted(each.short for each in PRESETS.values())
    assert re.search("Other games.* Spades", words(page))


def test_named_games_come_first_and_then_those_that_the_group_plays(api, phone):
    api.start("spades", FOUR)
    api.call("POST", "/named-games", {"name": "Hearts", "game": "tally"})
    shown, more = games_on(phone.get("/new"))
    assert shown == ["Hearts", "Spades", "Rummy", "500", "Gin"]
    assert len(shown + more) == len(PRESETS) + 1


def test_a_group_that_has_tried_everything_sees_the_latest_eight(api, phone):
    for key, preset in PRESETS.items():
        api.start(key, FOUR if 4 in preset.players else FOUR[:2])
    assert games_on(phone.get("/new"))[0] == [each.short for each in PRESETS.values()][-8:]


def test_a_game_chosen_under_more_is_in_sight_when_the_deal_is_refused(phone):
    page = press(phone, phone.get("/new"), "Deal", {"game": "euchre"})
    assert (page.status_code, games_on(page)[0][0]) == (422, "Euchre")


def test_as_last_time_says_what_that_was(api, phone):
    api.start("straight", target=250, ace="around")
    said = words(phone.get("/new"))
    assert "As last time We play to 250." in said
    assert "As last time: Runs may turn the corner" in said


def test_wild_cards_and_teams_are_a_tap_away_for_500(api, phone):
    table = {f"name-{at}": name for at, name in enumerate(FOUR)}
    taps = {"game": "rummy500", "rummy500-1": "3", "rummy500-2": "1"}
    press(phone, phone.get("/new"), "Deal", table | taps)
    rules = api.call("GET", "/games/1").json["rules"]
    assert (rules["jokers"], rules["wild"], rules["teams"]) == (None, ["2"], 2)
    assert taps.items() <= inputs_for(phone.get("/new"), "Deal").items()


def test_a_table_that_has_had_no_stake_is_not_asked(api, phone):
    api.start()
    assert "stake" not in inputs_for(phone.get("/new"), "Deal")


@pytest.mark.parametrize("by_house_rules", [False, True])
def test_a_stake_is_kept_or_dropped_and_is_still_offered_afterwards(api, phone, by_house_rules):
    def deal(**typed):
        page = phone.get("/new")
        if by_house_rules:
            page, typed = press(phone, page, "House rules", typed), {}
        press(phone, page, "Deal", typed)

    api.call("POST", "/games", {"game": "straight", "players": FOUR, "stake": STAKE})
    deal()
    phone.post("/games/2/again")
    deal(stake="")
    deal()
    assert "0.05 a point" in words(phone.get("/new"))
    with api.call("GET", "/export") as export:
        stakes = [game.get("stake") for game in export.json["games"]]
    assert stakes == [STAKE, STAKE, STAKE, None, None]


def test_another_table_starts_with_nobody_seated_and_the_same_game(api, phone):
    api.call("POST", "/games", {"game": "spades", "players": FOUR, "stake": STAKE})
    typed = inputs_for(phone.get("/new?people=new"), "Deal")
    assert (typed["game"], typed["name-0"], typed["stake"]) == ("spades", "", "")


@pytest.mark.parametrize(("players", "jokers"), [(4, 2), (5, 4)])
def test_the_jokers_of_500_follow_its_decks(players, jokers):
    preset = PRESETS["rummy500"]
    offers = {offer.label: offer for choice in preset.choices for offer in choice.offers}
    assert preset.rules(offers["Jokers"].changes).at_table(players).jokers_in_play == jokers


def test_a_familys_own_rounds_are_remembered_in_a_few_words(api, phone):
    api.start("contract", rounds=[{"deal": 9, "sets": [3, 3]}, {"deal": 9, "runs": [5]}])
    assert "As last time: Rounds: a list of 2." in words(phone.get("/new"))
