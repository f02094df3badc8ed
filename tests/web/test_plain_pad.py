"""The pad's plain form and its dry run, with sides, lists and re-entry."""

import re

from tests.clients import Phone, words

FOUR = ["Ann", "Bo", "Cy", "Di"]


def test_a_reentry_is_made_and_undone_from_the_dock_and_then_saved(app, api):
    game, phone = api.start("indian", FOUR), Phone(app, api.tokens["player"])
    for _ in range(2):
        game.play(out="Ann", left={"Bo": 80, "Cy": "drop", "Di": 5})

    def offers_bo(page):
        return "hidden" not in re.search(r'data-opener="1"[^>]*', page.text)[0]

    def share(**texts):
        return phone.post(f"{game.url}/draft", {"number": 3, **texts})

    assert "Bo re-enters on 41" in words(phone.get(game.url))
    assert not offers_bo(phone.get(game.url))
    assert offers_bo(share(**{"rejoin-1": "y", "left-left-1": "12"}))
    assert not offers_bo(share(**{"rejoin-1": ""}))
    assert 'value="12"' not in phone.get(f"{game.url}/hands/new").text
    assert "Hand 2 has already been saved" in words(share(number=2))

    counts = {"left-left-1": "drop", "left-left-2": "Middle drop", "left-left-3": "7"}
    phone.post(f"{game.url}/hands", {"opener": "0", "rejoin-1": "y", "number": 3, **counts})
    assert game.totals == {"Ann": 0, "Bo": 61, "Cy": 80, "Di": 17}


def test_a_sides_total_is_not_foretold_while_boxes_that_would_cancel_are_empty(app, api):
    game, phone = api.start("canasta", FOUR), Phone(app, api.tokens["player"])
    hand = {"opener": "0", "count-natural-0": "1", "count-melded-0": "200", "count-left-0": "0"}
    answer = phone.post(f"{game.url}/preview", hand | {"count-mixed-1": "0"}).json
    assert answer["totals"] == {"0": "800"}
    assert list(answer["working"]) == ["0"]


def test_an_optional_list_is_saved_and_is_chosen_again_when_the_hand_is_fixed(app, api):
    game, phone = api.start("shanghai", FOUR[:2]), Phone(app, api.tokens["player"])
    page = phone.get(f"{game.url}/hands/new").text
    option = re.search(r'name="left-all_at_once".*?<option value="([^"]+)"', page, re.DOTALL)[1]
    hand = {"opener": "0", "left-left-1": "15", "left-all_at_once": option, "number": 1}
    phone.post(f"{game.url}/hands", hand)
    assert game.totals["Ann"] < 0
    assert f'value="{option}" selected' in phone.get(f"{game.url}/hands/1").text
