import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion import rulebook
from companion.rules import PRESETS
from companion.web.forms.rules import RulesForm
from tests.clients import Phone, words

AGREED = r"agreed \d+ \w{3} \d{4}"


def form_of(game, topic):
    return f"/house-rulings/new?topic={topic}&table={game.id}"


def withdrawals(page):
    return [
        html.unescape(found) for found in re.findall(r'action="([^"]+withdraw[^"]*)"', page.text)
    ]


def hidden(page):
    inputs = re.findall(r'<input[^>]*name="(hand|seen)"[^>]*value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in inputs}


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
    card = words(phone.get("/rules/card?game=rummy500"))
    assert "2 jokers are wild. Always, in “500 rummy” only" in card
    assert "Always covers “500 rummy” only" in words(phone.get(address))


def test_a_form_left_open_shows_the_newer_rule_and_keeps_what_was_typed(api, phone):
    game = api.start()
    address = form_of(game, "lay_off")
    usual = {"lay_off": "any", "lay_off_cap": "", "lay_off_cap_at": "3", "scope": "game"}
    left_open = hidden(phone.get(address))
    phone.post(address, usual | {"lay_off": "after_own_meld"})

    mine = usual | {"lay_off_cap": "2", "note": "No rushing"}
    page = phone.post(address, mine | left_open)
    assert page.status_code == 409
    assert "the rules changed while you had this open" in words(page)
    assert "No rushing" in words(page)
    assert 'value="after_own_meld" checked' in page.text
    assert re.search(r'name="lay_off_cap"[^>]*value="2"', page.text)
    assert game.sheet["rules"]["lay_off"] == "after_own_meld"

    phone.post(address, mine | hidden(page))  # Having seen it, the table may still overrule it.
    assert game.sheet["rules"]["lay_off"] == "any"
    assert phone.post(address, mine | {"seen": "[1"}).status_code == 422


@pytest.mark.parametrize("when", ["", "preview", "start"])
def test_changing_the_rules_from_a_page_left_open_keeps_a_newer_ruling(api, phone, when):
    game = api.start()
    address = f"{game.url}/rules"
    left_open = RulesForm(PRESETS["straight"].defaults).data | hidden(phone.get(address))
    typed = {name: value for name, value in left_open.items() if value}
    phone.post(form_of(game, "ace_high"), {"ace": "around", "scope": "game"})
    page = phone.post(address, typed | {"jokers": "2", "when": when})
    assert page.status_code == 409
    assert "had this open. Runs may turn the corner" in words(page)
    assert game.sheet["rules"]["ace"] == "around"


def test_the_same_form_sent_twice_is_no_conflict(api, phone):
    address = form_of(api.start(), "ace_high")
    typed = hidden(phone.get(address)) | {"ace": "around", "scope": "game"}
    assert [len(withdrawals(phone.post(address, typed))) for _ in range(2)] == [1, 1]


def test_another_number_of_players_keeps_this_games_rulings(api, phone):
    game = api.start()
    phone.post(form_of(game, "jokers"), {"jokers": "2", "scope": "game"})
    page = words(phone.get(f"/rules?table={game.id}&players=5"))
    assert "With 5 players, shuffle 2 decks with 2 jokers" in page
    assert "and 1 house ruling" in page


@pytest.mark.parametrize(
    ("topic", "path", "books_words"),
    [
        ("jokers", "/rules/jokers", "No card is wild"),
        ("jokers", "/rules/card", "no jokers"),
        ("jokers", "/rules/guide/3", "no jokers"),
        ("ace_high", "/rules/wrap", "never turns the corner"),
        ("deal", "/rules", "With 3 players"),
    ],
)
def test_a_note_comes_before_the_book_and_silences_its_lead(api, phone, topic, path, books_words):
    game = api.start()
    unchanged = {"jokers": "0", "ace": "low"}
    phone.post(form_of(game, topic), unchanged | {"note": "Ours differs", "scope": "game"})
    page = phone.get(path)
    assert re.search(f"Ours differs.*The book says.*{books_words}", words(page))
    assert 'class="book-lead ' not in page.text
    assert html.escape(f"/house-rulings/new?table={game.id}&topic={topic}") in page.text
    assert "Ours differs" in words(phone.get("/rules"))


def test_a_note_offers_its_topics_setting_until_that_is_ruled_on(api, phone):
    address = form_of(api.start(), "jokers")
    page = phone.post(address, {"jokers": "0", "note": "Two jokers", "scope": "game"})
    assert "Change “Jokers”" in words(page)
    page = phone.post(address, {"jokers": "2", "scope": "game"})
    assert "Two jokers" in words(page)
    assert "Change “Jokers”" not in words(page)


@pytest.mark.parametrize(("about", "on_topic"), [("jokers", True), ("house_rules", False)])
def test_a_note_on_no_topic_asks_whether_it_is_about_the_likely_one(api, phone, about, on_topic):
    address = form_of(api.start(), "house_rules")
    typed = {"note": "Jokers are wild", "scope": "game"}
    assert f'name="about" value="{about}"' in phone.post(address, typed).text
    assert len(withdrawals(phone.post(address, typed | {"about": about}))) == 1
    assert ("Your table says" in words(phone.get("/rules/jokers"))) == on_topic


def test_a_remedy_can_be_adopted_from_an_answer_that_leads_with_no(phone):
    page = phone.get("/rules/ask?game=spades&q=Can I tell my partner about my cards?")
    assert "book-lead--no" in page.text
    assert "Make this our house rule" in words(page)


def test_one_tap_adopts_a_remedy_and_a_second_does_nothing(app, api, phone):
    address = f"/house-rulings/adopt?table={api.start().id}"
    assert address in phone.get("/rules/drew_two").text
    phone.post(address, {"topic": "drew_two"})
    page = phone.post(address, {"topic": "drew_two"})
    assert address not in page.text
    assert "Drawing two cards: as the book says. Always" in words(phone.get("/rules/card"))
    [withdrawal] = withdrawals(page)
    assert address in phone.post(withdrawal, {"back_to": "drew_two"}).text

    watcher = Phone(app, api.tokens["watch"])
    assert address not in watcher.get("/rules/drew_two").text
    assert watcher.post(address, {"topic": "drew_two"}).status_code == 403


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
            assert re.search(f'name="{name}["-]', page.text)
