import html
import json
import re
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.rules import PRESETS
from companion.rules.games import questions_for
from companion.web.forms.ruling import field_name
from tests.clients import Phone, words
from tests.web.test_referee_examples import EXAMPLES

REFEREED = [key for key, preset in PRESETS.items() if questions_for(preset.defaults)]


@pytest.fixture
def stranger(app):
    return Phone(app)


def live(phone, key, **query):
    return phone.get(f"/referee/{key}/verdict?{urlencode(query)}")


def state(response):
    return re.search(r'class="verdict is-(\w+)', response.text)[1]


def links(response):
    return [html.unescape(address) for address in re.findall(r'href="([^"]+)"', response.text)]


def test_with_no_game_in_view_it_asks_which(stranger):
    page = stranger.get("/referee")
    assert "Which game?" in words(page)
    offered = [address for address in links(page) if address.startswith("/referee?game=")]
    assert sorted(offered) == sorted(f"/referee?game={key}" for key in REFEREED)


@pytest.mark.parametrize("path", ["/referee/games", "/rules", "/rules?game=gin"])
def test_games_to_choose_from_are_under_their_families(stranger, path):
    assert re.search("Rummy First game.* Rounds and contracts Contract", words(stranger.get(path)))


def test_a_plain_score_sheet_has_no_referee_of_its_own(api, phone):
    api.start("tally")
    assert "no rules to go by" in words(phone.get("/referee"))


@pytest.mark.parametrize("game", REFEREED)
def test_each_game_opens_on_its_first_ruling_and_offers_the_rest(stranger, game):
    first, *others = questions_for(PRESETS[game].defaults)
    page = stranger.get(f"/referee?game={game}")
    assert f"<title>{first.question}" in page.text
    assert {f"/referee/{other.key}?game={game}" for other in others} <= set(links(page))
    assert f"/rules/ask?game={game}" in links(page)


def test_the_game_in_progress_decides_and_its_rule_is_quoted_and_linked(api, phone):
    game = api.start(ace="high_or_low")
    assert state(phone.get("/referee?cards=QH KH AH")) == "yes"
    strict = api.start(ace="low")
    page = phone.get("/referee?cards=QH KH AH")
    assert "This game's rules" in words(page)
    assert "aces are low at this table. With aces high it would be." in words(page)
    assert "The rule: Aces are low: A-2-3 is a run, Q-K-A is not." in words(page)
    assert 'aria-label="A♥, at fault"' in page.text
    assert f"/rules/ace_high?table={strict.id}" in links(page)
    assert f"/house-rulings/new?topic=ace_high&table={strict.id}" in links(page)
    assert state(phone.get(f"/referee?table={game.id}&cards=QH KH AH")) == "yes"


def test_a_house_rule_is_called_one(api, phone):
    api.start(jokers=1)
    assert "House rule: One joker is wild." in words(live(phone, "meld", cards="4H JK JK"))


def test_what_the_table_agreed_shows_in_later_verdicts(api, phone):
    api.start()
    before = phone.get("/referee?cards=QH KH AH")
    (address,) = [link for link in links(before) if link.startswith("/house-rulings")]
    phone.post(address, {"ace": "high_or_low", "scope": "game", "hand": 1})
    page = phone.get("/referee?cards=QH KH AH")
    assert state(page) == "yes"
    assert re.search(r"Agreed \d+ \w+ \d{4}: Aces are high", words(page))


def test_the_tables_note_comes_first_and_silences_the_yes_or_no(api, phone):
    api.start()
    before = phone.get("/referee?cards=QH KH AH")
    (address,) = [link for link in links(before) if link.startswith("/house-rulings")]
    phone.post(address, {"ace": "low", "note": "Gran <3 high aces", "scope": "game", "hand": 1})
    fragment = live(phone, "meld", cards="QH KH AH")
    assert state(fragment) == "noted"
    assert re.match(r"Your table's ruling Agreed .*Gran <3 high aces.*Not a meld", words(fragment))
    assert state(live(phone, "meld", cards="7H 7S 7D")) == "yes"


def test_only_players_are_offered_a_house_ruling(app, api, stranger):
    for phone in (stranger, Phone(app, api.tokens["watch"])):
        page = phone.get("/referee?game=straight&cards=QH KH AH")
        assert state(page) == "no"
        assert "We play it differently" not in words(page)


def test_another_groups_table_is_not_found(app, api):
    other = Phone(app, api.for_new_group(app, "Sundays").tokens["host"])
    assert other.get(f"/referee?table={api.start().id}").status_code == 404


@pytest.mark.parametrize("example", EXAMPLES, ids=str)
def test_every_ruling_works_as_a_plain_form(stranger, example):
    query = {field_name(key): text for key, text in example.inputs.items()}
    page = stranger.get(f"/referee/{example.key}?game={example.game}&{urlencode(query)}")
    assert state(page) == ("yes" if example.yes else "no")
    assert example.headline in words(page)
    rule = re.search(r'href="(/rules/\w+\?[^"]+)">\s*<span><b>The rule:', page.text)
    assert stranger.get(html.unescape(rule[1])).status_code == 200


@pytest.mark.parametrize(
    ("game", "key", "typed", "says"),
    [
        ("straight", "meld", {"cards": "7H 8H"}, "It needs the 6♥ or the 9♥"),
        ("straight", "meld", {"cards": "7H 8H nine of"}, "“of” is not a card"),
        ("straight", "together", {"melds": "7H 8H 9H / KS"}, "Enter the rest"),
        ("straight", "lay_off", {"cards": "7H"}, "Next: melds on the table"),
        ("straight", "lay_off", {"cards": "7H", "on_table": "8H 9H"}, "at least three"),
        ("gin", "knock", {"hand": "7H 8H 9H"}, "this is 3"),
        ("rummikub", "turn", {"after": "r1 r2 r3 / r4"}, "Enter the rest"),
        ("euchre", "trick", {"trick": "AH"}, "Next: trumps"),
    ],
)
def test_half_entered_cards_are_unfinished_and_drawn(stranger, game, key, typed, says):
    fragment = live(stranger, key, game=game, **typed)
    assert state(fragment) == "unfinished"
    assert says in words(fragment)
    assert 'role="img"' in fragment.text
    assert "at fault" not in fragment.text


@pytest.mark.parametrize(
    "cards", ["three kings and three fours", "7H KS 8H KD 9H KC", "4H 5H 6H / 7H 8H 9H"]
)
def test_two_melds_offered_as_one_are_each_called_a_meld(stranger, cards):
    assert "Two melds, not one" in words(live(stranger, "meld", game="straight", cards=cards))


def test_a_meld_and_some_odd_cards_are_not_a_meld(stranger):
    assert state(live(stranger, "meld", game="straight", cards="7H 8H 9H KS KD 2C")) == "no"


def boxes(page):
    """Those on view, with a star on the one being asked."""
    lines = re.findall(r'class="plea-line ([^"]*)" data-name="(\w+)"([^>]*)>', page.text)
    return [name + "*" * bool(now) for now, name, more in lines if "hidden" not in more]


def test_one_thing_is_asked_at_a_time_and_only_what_the_answer_needs(stranger):
    address = "/referee/take_discard?game=rummy500"
    assert boxes(stranger.get(address)) == ["pile*"]
    assert boxes(stranger.get(f"{address}&pile=7H")) == ["pile"]
    assert boxes(stranger.get(f"{address}&pile=7H 2C&hand=")) == ["pile", "hand*"]
    assert boxes(stranger.get(f"{address}&pile=7H 2C&hand=8H 9H")) == ["pile", "hand"]
    page = stranger.get(f"{address}&pile=7H 2C&hand=8H")
    assert (state(page), boxes(page)) == ("open", ["pile", "hand", "on_table*"])
    (empty_table,) = [link for link in links(page) if "on_table=none" in link]
    page = stranger.get(empty_table)
    assert state(page) == "no"
    (other_card,) = [link for link in links(page) if "add=card" in link]
    assert boxes(stranger.get(other_card)) == ["pile", "card*", "hand", "on_table"]


def test_an_unanswered_question_is_not_a_no(stranger):
    page = stranger.get("/referee/turn?game=rummikub&before=r1 r2 r3&after=r1 r2 r3 r4")
    assert state(page) == "open"
    answers = [link for link in links(page) if "opened=" in link]
    assert [state(stranger.get(link)) for link in answers] == ["yes", "no"]


def test_the_shown_page_leaves_the_hand_out_and_leads_back(stranger):
    page = stranger.get("/referee/take_discard?game=rummy500&pile=7H 2C&hand=QS&on_table=none&show")
    assert state(page) == "no"
    assert "Q♠" not in page.text
    assert re.search(r'<form class="panel plea"[^>]* hidden\s', page.text)
    back = re.search(r'own-view" href="([^"]+)"\s*>', page.text)[1]
    assert "Q♠" in stranger.get(html.unescape(back)).text


def test_a_pair_is_ruled_on_once_the_asker_is_done(stranger):
    assert state(live(stranger, "meld", game="straight", cards="7H 7S", done="")) == "no"


@pytest.mark.parametrize(
    ("key", "typed"),
    [("meld", {"cards": "JK"}), ("go_out", {"hand": "7H JK"}), ("lay_off", {"cards": "JK"})],
)
def test_a_joker_is_ruled_out_where_the_pack_has_none(stranger, key, typed):
    fragment = live(stranger, key, game="straight", **typed)
    assert state(fragment) == "no"
    assert "this table plays with no jokers" in words(fragment)
    assert 'aria-label="joker, at fault"' in fragment.text


def test_a_word_that_is_no_card_is_named_beside_its_box_and_kept(stranger):
    page = stranger.get("/referee/lay_off?game=straight&cards=7H&on_table=8H <b>zebra")
    assert page.status_code == 422
    assert 'id="on_table-error" role="alert">“&lt;b&gt;zebra” is not a card' in page.text
    assert "8H &lt;b&gt;zebra</textarea>" in page.text


def test_players_and_house_rules_can_be_chosen_without_a_table(stranger):
    chosen = {"seats": 5, "ace": "around", "jokers": 2, "duplicate_suits": "y", "lay_off": "any"}
    chosen |= {"lay_off_cap_at": 3, "card_values": "pip"}
    page = stranger.get(f"/referee/rules?game=straight&{urlencode(chosen)}")
    assert "House rules for 5" in words(page)
    query = page.request.args.to_dict()
    assert json.loads(query["rules"]) == {"ace": "around", "jokers": 2}
    for cards in ("KH AH 2H", "7H 7H JK"):
        assert state(live(stranger, "meld", **query, cards=cards)) == "yes"


def test_a_bad_house_rule_is_refused_beside_its_field(stranger):
    page = stranger.get("/referee/rules?game=rummikub&seats=2&opening_minimum=lots")
    assert page.status_code == 422
    assert re.search('id="opening_minimum-error"[^>]*>[^<]*“lots” will not do', page.text)


@pytest.mark.parametrize("rules", ["{", "[]", '{"ace":"wild"}', '{"aces":1}'])
def test_house_rules_in_an_address_are_checked(stranger, rules):
    assert stranger.get(f"/referee?game=straight&rules={rules}").status_code == 422


def test_an_address_cannot_change_a_games_rules(api, phone):
    query = {"table": api.start().id, "rules": '{"ace":"around"}'}
    assert state(live(phone, "meld", **query, cards="QH KH AH")) == "no"


def test_a_ruling_from_another_game_leads_to_this_games_first(stranger):
    assert "<title>Is this set legal?" in stranger.get("/referee/meld?game=rummikub").text
    assert stranger.get("/referee/cheat?game=gin").status_code == 404


CARDS = ["7H", "8H", "9H", "10H", "7S", "7D", "AH", "KH", "QH", "2H", "JD", "JK", "7", "/", "x"]
TILES = ["r7", "r8", "r9", "r13", "r1", "r12", "b7", "k7", "JK", "7", "/", "x"]


@settings(max_examples=200, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_whatever_is_entered_gets_a_verdict_or_a_sentence(stranger, data):
    rules = PRESETS[data.draw(st.sampled_from(REFEREED))].defaults
    question = data.draw(st.sampled_from(questions_for(rules)))
    text = st.lists(st.sampled_from(TILES if rules.tiles else CARDS), max_size=4).map(" ".join)
    typed = {field_name(each.key): data.draw(text) for each in question.inputs}
    assert live(stranger, question.key, game=rules.game, done="", **typed).status_code == 200


@pytest.mark.parametrize(("cards", "topic"), [("QH KH AH", "ace_high"), ("AH 2H 3H", "run")])
def test_a_legal_run_quotes_the_ace_rule_only_when_that_decided_it(stranger, cards, topic):
    fragment = live(stranger, "meld", game="rummy500", cards=cards)
    assert f"/rules/{topic}?game=rummy500" in links(fragment)


@pytest.mark.parametrize(
    ("note", "cards", "is_noted"),
    [
        ("Twos are wild at Gran's", "7H 8H 2C", True),
        ("2s wild", "7H 8H 2C", True),
        ("The upcard's rank is wild", "7H 8H KC", True),
        ("Deuces are wild", "7H 8H KC", False),
        ("Twos are wild", "2H 3H 4H", False),
        ("Twos count 20", "7H 8H 2C", False),
    ],
)
def test_a_note_on_wild_cards_silences_a_no_that_it_may_overturn(api, phone, note, cards, is_noted):
    game = api.start()
    ruling = {"jokers": 0, "note": note, "scope": "always"}
    phone.post(f"/house-rulings/new?table={game.id}&topic=jokers", ruling)
    verdict = phone.get(f"/referee/meld?table={game.id}&cards={cards}").text
    answer = phone.get(f"/rules/ask?table={game.id}&q=is {cards} a run").text
    assert ("is-noted" in verdict, "book-lead" not in answer) == (is_noted, is_noted)


def test_a_game_is_refereed_in_its_own_round_until_another_is_chosen(api, phone):
    game = api.start("three_thirteen")
    game.play(out="Ann", left={"Bo": 5, "Cy": 9})
    asked = {"table": game.id, "cards": "7H 4S 9H"}
    assert "4♠ standing for the 8♥" in words(live(phone, "meld", **asked))
    assert state(live(phone, "meld", round=3, **asked)) == "no"
    page = phone.get(f"/referee/meld?{urlencode(asked)}")
    assert re.search(r'<option value="" selected>2: fours wild', page.text)
    assert f"/rules/ask?table={game.id}&round=3" in links(
        phone.get(f"/referee?table={game.id}&round=3")
    )
