"""The table's pages as plain forms, with no script."""

import io
import re

import pytest
from sqlalchemy import select

from companion import create_app
from companion.rules.entry.entered_hand import EnteredHand
from companion.store.database import db, writing
from companion.store.models import Player
from tests.clients import Api, Phone, words

NEW = {"name-0": "Ann", "name-1": "Bo", "game": "straight", "key": "k" * 22}
HAND = {"opener": "0", "left-left-1": "K Q 3", "left-left-2": "7", "key": "k", "number": "1"}


def rules_form(phone, game, **changes):
    """The rules form as the page sends it, with some inputs changed."""
    page = phone.get(f"{game.url}/rules").text
    typed = dict(re.findall(r'name="(\w+)"[^>]* type="text" value="([^"]*)"', page))
    typed |= dict(re.findall(r'<select[^>]* name="(\w+)">.*?<option selected value="(\w+)"', page))
    return (
        typed | dict.fromkeys(re.findall(r'<input checked[^>]* name="(\w+)"', page), "y") | changes
    )


def test_a_first_visit_needs_only_names_and_opens_on_the_rule_card(app):
    phone = Phone(app)
    assert "Who's playing?" in words(phone.get("/"))
    assert phone.post("/new", NEW).request.path == "/rules/card"
    assert phone.get("/").request.path == "/games/1"
    assert phone.post("/new", NEW | {"key": "other"}).request.path == "/games/2"


def test_a_double_tap_on_the_first_deal_makes_one_group_and_one_game(app):
    for _ in range(2):  # The second tap leaves before the first one's cookie arrives.
        assert Phone(app).post("/new", NEW).request.args["table"] == "1"


def test_a_refused_first_game_keeps_what_was_typed_and_makes_no_group(app):
    response = Phone(app).post("/new", NEW | {"name-2": "ann"})
    assert response.status_code == 422
    assert re.search(r'id="name-2-error"[^>]*>Two players are called Ann', response.text)
    assert 'value="ann"' in response.text
    assert "Who's playing?" in words(Phone(app).get("/"))


def test_a_phone_that_lost_its_cookie_is_told_how_to_rejoin(app, api):
    stranger = Phone(app)
    assert "Your scores are safe" in words(stranger.get("/"))
    game = api.start()
    joined = stranger.post("/join", {"link": f" http://x/join/{api.tokens['player']} "})
    assert joined.request.path == game.url


def test_a_link_never_lowers_a_phones_role(api, phone):
    phone.get(f"/join/{api.tokens['watch']}")
    assert phone.get("/group/deleted").status_code == 200


def test_the_groups_last_rules_are_remembered_for_each_game(api, phone):
    api.start(jokers=2, target=250)
    api.start("rummy500")
    assert "As last time" in words(phone.get("/new"))
    phone.post("/new", NEW | {"straight-0": "before", "straight-1": "1"})
    rules = api.call("GET", "/games/3").json["rules"]
    assert (rules["jokers"], rules["target"], rules["scoring"]) == (2, 250, "collect")


def test_a_reloaded_form_records_one_hand(api, phone):
    game = api.start()
    for _ in range(2):
        assert phone.post(f"{game.url}/hands", HAND).request.path == game.url
    assert game.totals == {"Ann": 0, "Bo": 23, "Cy": 7}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("K pear", "is not a card"),
        ("", "no entry"),
        ("9999", "more than all"),
        ("2.5", "whole number"),
    ],
)
def test_a_bad_count_is_named_beside_its_box_and_stays(api, phone, typed, cause):
    game = api.start()
    response = phone.post(f"{game.url}/hands", HAND | {"left-left-2": typed})
    assert response.status_code == 422
    assert re.search(f'id="left-left-2-error"[^>]*>[^<]*{cause}', response.text)
    assert 'value="K Q 3"' in response.text
    assert f'value="{typed}"' in response.text
    assert game.sheet["hands"] == []


def test_an_odd_total_is_asked_about_once(api, phone):
    game = api.start("rummy500", ["Ann", "Bo"], card_values="fives")
    hand = {"opener": "nobody", "net-points-0": "80 + 4", "net-points-1": "−20"}
    assert "counts in fives" in words(phone.post(f"{game.url}/hands", hand))
    phone.post(f"{game.url}/hands", hand | {"confirmed": "y"})
    assert game.totals == {"Ann": 84, "Bo": -20}


@pytest.mark.parametrize(
    ("typed", "points"),
    [("7", 7), ("7,", 5), ("AH 2H 3H", 15), ("AH 2H 3H / 9S 9D 9C", 30), ("A 2 3", 15)],
)
def test_a_number_is_a_total_and_suited_cards_are_melds(api, phone, typed, points):
    game = api.start("rummy500", ["Ann", "Bo"], card_values="fives")
    hand = {"way": "melded", "opener": "0", "melded-melded-1": "0", "melded-left-1": "5"}
    phone.post(f"{game.url}/hands", hand | {"melded-melded-0": typed, "confirmed": "y"})
    assert game.totals["Ann"] == points


@pytest.mark.parametrize(("choice", "bo"), [("theirs", 9), ("mine", 23), ("both", 32)])
def test_the_second_of_two_scorers_sees_both_versions_and_chooses(api, phone, choice, bo):
    game = api.start()
    game.play(out="Ann", left={"Bo": 9, "Cy": 7})
    response = phone.post(f"{game.url}/hands", HAND)
    assert response.status_code == 409
    assert "Bo 9 23" in words(response)
    for _ in range(2):
        phone.post(f"{game.url}/hands", HAND | {"choice": choice, "revision": "1"})
    assert game.totals["Bo"] == bo


def test_a_fix_keeps_the_old_values_and_who_changed_them(api, phone):
    game = api.start()
    game.play(out="Ann", left={"Bo": 23, "Cy": 7})
    phone.post("/group/me", {"player": "3"})
    phone.post(f"{game.url}/hands/1", HAND | {"left-left-1": "32", "revision": "1"})
    page = words(phone.get(f"{game.url}/hands/1"))
    assert re.search("Bo 32 · Cy 7 Fixed by Cy.* Bo 23 · Cy 7 Entered by the host", page)
    stale = phone.post(f"{game.url}/hands/1", HAND | {"left-left-1": "5", "revision": "1"})
    assert (stale.status_code, game.totals["Bo"]) == (409, 32)
    phone.post(f"{game.url}/hands/1/put-back/1", {"revision": "2"})
    assert game.totals["Bo"] == 23


def test_a_latecomer_takes_a_seat_and_a_total(api, phone):
    game = api.start(players=["Ann", "Bo", "Cy", "Di"])
    game.play(out="Ann", left={"Bo": 20, "Cy": 10, "Di": 10})
    page = phone.get(f"{game.url}/players")
    assert "With 5 players: add a second deck, deal 6." in words(page)
    assert re.search(r'name="start"[^>]*value="10"', page.text)
    phone.post(f"{game.url}/players", {"name": "Ed", "left_of": "0", "start": "10"})
    assert game.sheet["players"] == ["Ann", "Ed", "Bo", "Cy", "Di"]
    game.call("PUT", "/hands/1", {"out": "Ann", "left": {"Bo": 2, "Cy": 10, "Di": 10}})
    assert game.totals == {"Ann": 0, "Ed": 10, "Bo": 2, "Cy": 10, "Di": 10}


def test_someone_who_left_keeps_their_total_but_cannot_win(api, phone):
    game = api.start()
    game.play(out="Bo", left={"Ann": 5, "Cy": 50})
    phone.post(f"{game.url}/players/leave", {"seat": "1"})
    assert game.sheet["dealer"] == "Cy"
    sheet = game.play(out="Ann", left={"Cy": 50})
    assert (sheet["winners"], sheet["totals"]["Bo"]) == (["Ann"], 0)


def test_seats_dealer_and_names_can_be_corrected(api, phone):
    game = api.start()
    game.play(out="Ann", left={"Bo": 23, "Cy": 7})
    phone.post(f"{game.url}/players/move-up", {"seat": "2"})
    phone.post(f"{game.url}/players/dealer", {"seat": "2"})
    phone.post("/group/players/2", {"name": "<b>Bob</b>"})
    assert (game.sheet["dealer"], game.totals) == ("Cy", {"Ann": 0, "Cy": 7, "<b>Bob</b>": 23})
    assert "<b>Bob" not in phone.get(game.url).text
    assert "already a player called Cy" in words(phone.post("/group/players/2", {"name": "cy"}))


def test_rules_change_from_the_next_hand_or_from_the_start(api, phone):
    game = api.start(players=["Ann", "Bo"])
    game.play(out="Ann", left={"Bo": "A"})
    phone.post(f"{game.url}/rules", rules_form(phone, game, **{"values-A": "11"}))
    assert game.play(out="Ann", left={"Bo": "A"})["totals"]["Bo"] == 12
    preview = phone.post(f"{game.url}/rules", rules_form(phone, game, when="preview"))
    assert ("Bo 12 22" in words(preview), game.totals["Bo"]) == (True, 12)
    phone.post(f"{game.url}/rules", rules_form(phone, game, when="start"))
    assert game.totals["Bo"] == 22


def test_a_change_from_the_start_names_the_hand_that_it_would_make_illegal(api, phone):
    game = api.start(players=["Ann", "Bo"], jokers=2)
    before = game.play(out="Ann", left={"Bo": "JK"})
    response = phone.post(f"{game.url}/rules", rules_form(phone, game, jokers="0", when="start"))
    assert "Hand 1 would not stand" in words(response)
    assert game.sheet == before


def test_penalties_are_never_added_to_winnings(api, phone):
    game = api.start(players=["Ann", "Bo"])
    game.play(out="Ann", left={"Bo": 9})
    form = rules_form(phone, game, scoring="collect")
    assert "Apply this from the start" in words(phone.post(f"{game.url}/rules", form))
    phone.post(f"{game.url}/rules", form | {"when": "start"})
    assert game.totals == {"Ann": 9, "Bo": 0}


def test_two_taps_on_play_again_start_one_game_with_the_next_dealer(api, phone):
    game = api.start(jokers=2, hands=1)
    game.play(out="Ann", left={"Bo": 9, "Cy": 7})
    assert {phone.post(f"{game.url}/again").request.path for _ in range(2)} == {"/games/2"}
    rematch = api.call("GET", "/games/2").json
    assert (rematch["dealer"], rematch["rules"]["jokers"]) == ("Bo", 2)


def test_a_deleted_game_can_be_brought_back(api, phone):
    game = api.start()
    phone.post(f"{game.url}/delete")
    assert game.call("GET").status_code == 404
    phone.post(f"{game.url}/undelete")
    assert game.call("GET").status_code == 200


def test_a_long_sheet_is_paged(api, phone):
    game = api.start("tally", ["Ann"])
    for points in range(1001, 1021):
        game.play(points={"Ann": points})
    assert "1005" not in words(phone.get(game.url))
    assert "1005" in words(phone.get(f"{game.url}?before=6"))


def test_a_game_opens_where_it_was_after_a_restart(app, api, phone):
    api.start().play(out="Ann", left={"Bo": 23, "Cy": 7})
    restarted = create_app(
        {"DATA": app.config["DATA"], "DATABASE_URL": app.config.get("DATABASE_URL")}
    )
    phone.client.application = restarted
    assert "Hand 1 Bo 23 · Cy 7" in words(phone.get("/"))
    with restarted.app_context():
        db.engine.dispose()


@pytest.mark.parametrize("other", ["straight", "rummikub"])
def test_play_again_never_opens_a_game_that_was_started_in_between(api, phone, other):
    game = api.start()
    game.play(out="Ann", left={"Bo": 9, "Cy": 7})
    phone.post("/new", NEW | {"game": other, "after": game.id})
    phone.post(f"{game.url}/finish")
    assert phone.post(f"{game.url}/again").request.path == "/games/3"


def test_a_stored_hand_that_is_now_refused_still_opens_exports_and_can_be_fixed(
    app, api, phone, monkeypatch
):
    game = api.start("gin", ["Ann", "Bo"])
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(EnteredHand, "require_held", lambda *_: None)
        game.play(out="Ann", left={"Ann": 5, "Bo": 255})
    assert "255 − 5 = 250" in words(phone.get(f"{game.url}/hands/1"))
    other, file = Api.for_new_group(app), io.BytesIO(api.call("GET", "/export").data)
    other.call("POST", "/import", data={"file": (file, "all.json")})
    assert other.call("GET", "/games/2").json["totals"] == game.totals
    game.call("PUT", "/hands/1", {"out": "Ann", "left": {"Ann": 5, "Bo": 25}})
    assert game.totals == {"Ann": 20, "Bo": 0}


def test_a_stuck_dealer_has_no_all_passed_on_the_sheet(api, phone):
    for stuck in (False, True):
        game = api.start("euchre", list("ABCD"), stick_the_dealer=stuck)
        assert ("All passed" in phone.get(game.url).text) is not stuck


def test_open_games_are_listed_latest_first_with_their_sides_as_on_the_sheet(app, api, phone):
    Api.for_new_group(app, "Others").start("gin", ["Xi", "Yu"])
    api.start("spades", ["Ann", "Bo", "Cy", "Di"])
    api.start("gin", ["Ann", "Ed"]).call("POST", "/abandon")
    game = api.start("straight", ["Annie", "Bo", "Cy"])
    phone.post(f"{game.url}/players/leave", {"seat": 1})
    with app.app_context(), writing():
        players = {each.name: each for each in db.session.scalars(select(Player))}
        players["Annie"].merged_into_id = players["Ann"].id
    listed = re.findall(r'<span class="hint">(.*) · ', phone.get("/new").text)
    assert listed == ["Ann, Cy, Bo", "Ann &amp; Cy, Bo &amp; Di"]


def test_the_rules_form_shows_each_games_own_rules_and_nothing_that_was_refused(api, phone):
    game, other = api.start(target=120), api.start(target=120)
    refused = phone.post(f"{game.url}/rules", rules_form(phone, game, target="lots"))
    assert 'value="lots"' in refused.text
    assert rules_form(phone, other)["target"] == "120"
    phone.post(f"{game.url}/rules", rules_form(phone, game, target="150"))
    assert [rules_form(phone, each)["target"] for each in (game, other)] == ["150", "120"]
