import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion import rulebook
from companion.rules import PRESETS
from tests.clients import Phone, words

AGREED = r"agreed \d+ \w{3} \d{4}"


def form_of(game, topic):
    return f"/house-rulings/new?topic={topic}&table={game.id}"


def withdrawals(page):
    return [
        html.unescape(found) for found in re.findall(r'action="([^"]+withdraw[^"]*)"', page.text)
    ]


def test_a_ruling_changes_the_game_and_shows_with_its_date_until_withdrawn(api, phone):
    game = api.start()
    phone.post(form_of(game, "ace_high"), {"ace": "around", "scope": "game"})
    assert game.sheet["rules"]["ace"] == "around"
    for path in ("card", "ace_high", "wrap", "ask?q=can an ace be high"):
        shown = re.findall(f"K-A-2. For this game · {AGREED}", words(phone.get(f"/rules/{path}")))
        assert len(shown) == 1, path

    [address] = withdrawals(phone.get("/rules/card"))
    card = phone.post(address)
    assert "Aces are low" in words(card)
    assert not re.search(AGREED, words(card))


def test_a_note_stays_text_and_is_found_by_its_words(api, phone):
    note = "The <b>loser</b> makes the tea {{ 7 * 7 }}"
    phone.post(form_of(api.start(), "misdeal"), {"note": note, "scope": "always"})
    for path in ("card", "misdeal", "ask?q=who makes the tea"):
        page = phone.get(f"/rules/{path}")
        assert note in words(page)
        assert "<b>loser" not in page.text
    assert "Nothing in the rules fits" not in words(page)


def test_a_yes_or_no_setting_can_be_turned_off(api, phone):
    game = api.start("beginner")
    phone.post(form_of(game, "last_discard"), {"last_discard": "", "scope": "hand", "hand": 1})
    assert "with or without a discard. For this hand" in words(phone.get("/rules/card"))


def test_with_no_game_in_progress_a_ruling_is_for_always(phone):
    address = "/house-rulings/new?topic=jokers&game=rummy500"
    assert re.findall(r'name="scope"[^>]*value="(\w+)"', phone.get(address).text) == ["always"]
    phone.post(address, {"jokers": "2", "scope": "always"})
    assert "2 jokers are wild. Always" in words(phone.get("/rules/card?game=rummy500"))


def test_taps_at_the_same_moment_record_one_ruling(app, api, phone):
    address = form_of(api.start(), "misdeal")
    phones = [Phone(app, api.tokens["player"]) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        pages = pool.map(
            lambda each: each.post(address, {"note": "Redeal", "scope": "game"}), phones
        )
    assert [page.status_code for page in pages] == [200] * 4
    assert len(withdrawals(phone.get("/rules/card"))) == 1


@pytest.mark.parametrize(
    ("typed", "status", "sentence"),
    [
        ({"jokers": "nine", "scope": "game"}, 422, "will not do"),
        ({"jokers": "2", "scope": "ages"}, 422, "Choose how long"),
        ({"jokers": "2", "scope": "hand", "hand": 1}, 409, "That hand has been saved"),
    ],
)
def test_a_refused_ruling_says_why_and_keeps_the_note(api, phone, typed, status, sentence):
    game = api.start(players=["Ann", "Bo"])
    before = game.play(out="Ann", left={"Bo": 5})
    page = phone.post(form_of(game, "jokers"), {"note": "From the red pack", **typed})
    assert page.status_code == status
    assert sentence in words(page)
    assert "From the red pack" in words(page)
    assert game.sheet == before


def test_a_watcher_reads_rulings_but_cannot_make_or_withdraw_them(app, api, phone):
    address = form_of(api.start(), "misdeal")
    [withdrawal] = withdrawals(phone.post(address, {"note": "Redeal", "scope": "game"}))
    watcher = Phone(app, api.tokens["watch"])
    card = watcher.get("/rules/card")
    assert "Redeal" in words(card)
    assert "/house-rulings" not in card.text
    assert watcher.post(address, {"note": "Mine", "scope": "game"}).status_code == 403
    assert watcher.post(withdrawal).status_code == 403


@pytest.mark.parametrize("game", PRESETS)
def test_every_topic_takes_a_ruling_on_its_settings_or_a_note(phone, game):
    preset = PRESETS[game]
    assert "topic=house_rules" in phone.get(f"/house-rulings/new?game={game}").text
    assert "house_rules" in {topic.key for topic in rulebook.topics(preset.defaults)}
    for topic in rulebook.topics(preset.defaults):
        page = phone.get(f"/house-rulings/new?topic={topic.key}&game={game}")
        for name in ("note", *topic.settings):
            assert f'name="{name}"' in page.text
