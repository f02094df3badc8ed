"""A club night: several tables in one group, and the phones at each."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from companion.store.database import db, writing
from companion.store.models import Game, Player
from tests import clients
from tests.clients import Phone, words
from tests.pages import press

NORTH, SOUTH = ["Ann", "Bo", "Cy", "Di"], ["Ed", "Flo", "Gus", "Hal"]


@pytest.fixture
def north(api):
    return api.start("tally", NORTH)


@pytest.fixture
def south(api, north):
    return api.start("straight", SOUTH)


@pytest.fixture
def join(app, api):
    """Makes a phone, at a game's table or as a player's own."""

    def make(at=None, of=None, role="player"):
        phone = Phone(app, api.tokens[role])
        if at:
            phone.post(f"{at.url}/sit")
        if of:
            with app.app_context():
                player_id = db.session.scalar(select(Player.id).filter_by(name=of))
            phone.post("/group/me", {"player": player_id})
        return phone

    return make


def opens(phone):
    return phone.get("/").request.path


def follows_to(phone, game, page=""):
    return re.search(r'"next": (\w+)', phone.get(game.url + page).text)[1]


def deal(api, phone, names, after=None):
    typed = {f"name-{at}": name for at, name in enumerate(names)}
    page = phone.post("/new", {"game": "tally", "after": after and after.id, **typed})
    return clients.Game(api, int(re.search(r'href="/games/(\d+)"', page.text)[1]))


def let_time_pass(app, **span):
    with app.app_context(), writing():
        for game in db.session.scalars(select(Game)):
            game.played_at -= timedelta(**span)


def test_a_phone_that_came_to_the_only_table_stays_when_another_begins(api, north, join):
    phone = join()
    assert opens(phone) == north.url
    api.start("straight", SOUTH)
    assert opens(phone) == north.url


@pytest.mark.parametrize("role", ["player", "watch"])
def test_a_new_phone_chooses_from_cards_and_can_change_its_mind(north, south, join, role):
    south.play(out="Ed", left={"Flo": 23, "Gus": 7, "Hal": 41})
    phone = join(role=role)
    cards = words(phone.get("/"))
    assert "Which table?" in cards
    assert re.search(r"Ann 0 Bo 0 Cy 0 Di 0 .*Straight rummy.* Ed ★ 0 Flo 23", cards)
    for game, names in ((north, "Ann, Bo, Cy and Di"), (south, "Ed, Flo, Gus and Hal")):
        press(phone, phone.get("/tables"), f"with {names}")
        assert opens(phone) == game.url


def test_the_referee_the_rules_and_the_next_game_start_from_the_phones_table(api, south, join):
    phone = join(at=south)
    api.start("gin", ["Ivy", "Jo"])
    for path in ("/referee", "/referee/games", "/rules"):
        assert set(re.findall(r"table=(\d+)", phone.get(path).text)) == {str(south.id)}, path
    assert re.findall(r'name="name-\d"[^>]* value="(\w+)"', phone.get("/new").text) == SOUTH


def test_looking_moves_no_phone_and_the_sheet_says_whose_it_is_not(north, south, join):
    phone = join(at=north)
    for page in ("", "/board", "/history"):
        phone.get(south.url + page)
    assert opens(phone) == north.url
    assert "not at this table" not in words(phone.get(north.url))
    press(phone, phone.get(south.url), "Move here")
    assert opens(phone) == south.url
    assert "not at this table" in words(phone.get(north.url))


def test_scoring_moves_a_tables_phone_but_not_that_of_a_player_who_is_in_a_game(api, south, join):
    other = api.start("beginner", ["Ivy", "Jo"])
    tables, eds = join(at=south), join(of="Ed")
    for phone, winner in ((tables, "Ivy"), (eds, "Jo")):
        press(phone, phone.get(other.url), winner)
    assert len(other.sheet["hands"]) == 2
    assert (opens(tables), opens(eds)) == (other.url, south.url)


def test_a_phone_that_slept_is_at_its_own_tables_latest_game(api, north, south, join):
    sleeper, scorer = join(at=north), join(at=north)
    scorer.post(f"{north.url}/again")
    latest = deal(api, scorer, ["Ann", "Bo", "Cy", "Ivy"])
    join(at=south).post(f"{south.url}/again")
    assert opens(sleeper) == opens(scorer) == latest.url
    assert follows_to(sleeper, north) == str(latest.id)


@pytest.mark.parametrize("names", [SOUTH, ["Ann", *SOUTH[1:]]])
@pytest.mark.parametrize("is_over", [False, True])
def test_no_phone_follows_to_other_peoples_game_dealt_from_its_sheet(
    api, north, join, names, is_over
):
    phone, dealer = join(at=north), join(at=north)
    if is_over:
        north.call("POST", "/finish")
    other = deal(api, dealer, names, after=north)
    assert (opens(phone), opens(dealer)) == (north.url, other.url)
    assert follows_to(phone, north) == "null"
    assert ("Others have begun a game" in words(phone.get("/"))) == is_over


def test_a_game_that_two_are_still_playing_keeps_its_phones(api, north, join):
    phone, anns = join(at=north), join(of="Ann")
    aside = api.start("gin", ["Ann", "Bo"])
    north.play(points=dict.fromkeys(NORTH, 1))
    assert (opens(phone), opens(anns), opens(join())) == (north.url, aside.url, "/tables")


def test_a_players_phone_goes_with_them_and_a_scoreboard_with_the_table(api, north, south, join):
    anns = join(of="Ann")
    for game in (north, south):
        game.call("POST", "/finish")
    without_her = api.start("tally", NORTH[1:])
    assert opens(anns) == without_her.url
    hers = api.start("tally", ["Ann", *SOUTH])
    assert anns.get(f"/api{without_her.url}/version").json["yours"] == hers.id
    assert opens(anns) == hers.url
    assert follows_to(anns, north) == str(hers.id)
    assert follows_to(anns, north, "/board") == str(without_her.id)


def test_a_players_phone_can_be_sent_away_until_their_next_game(api, north, south, join):
    anns = join(of="Ann")
    anns.post(f"{south.url}/sit")
    assert opens(anns) == south.url
    assert follows_to(anns, south) == "null"
    hers = api.start("tally", NORTH)
    assert opens(anns) == hers.url


def test_tables_that_swap_two_players_each_keep_their_phones(api, north, south, join):
    phones = join(at=north), join(at=south)
    for game in (north, south):
        game.call("POST", "/finish")
    first = deal(api, join(), NORTH[:2] + SOUTH[:2], after=north)
    second = deal(api, join(), NORTH[2:] + SOUTH[2:], after=south)
    assert [opens(phone) for phone in phones] == [first.url, second.url]


def test_games_left_open_weeks_ago_make_nobody_choose(app, api, north, south, join):
    old_phone = join(at=north)
    let_time_pass(app, weeks=3)
    assert opens(join()) == south.url
    tonight = api.start("gin", ["Ivy", "Jo"])
    assert opens(join()) == opens(old_phone) == tonight.url


def test_next_week_a_phone_chooses_afresh(app, api, north, south, join):
    phone = join(at=north)
    let_time_pass(app, weeks=1)
    for names in (NORTH[:2] + SOUTH[:2], NORTH[2:] + SOUTH[2:]):
        api.start("tally", names)
    assert opens(phone) == "/tables"


def test_tidying_up_a_tables_earlier_games_loses_no_phone(api, north, south, join):
    phone, host = join(at=north), join(role="host")
    mistake, latest = api.start("tally", NORTH), api.start("straight", NORTH)
    for tidying in (f"{mistake.url}/delete", f"{north.url}/abandon"):
        host.post(tidying)
        assert opens(phone) == latest.url
        phone.post(f"{north.url}/sit")


def test_a_phone_whose_game_is_deleted_is_at_no_table(api, north, south, join):
    phone = join(at=north, role="host")
    api.start("gin", ["Ivy", "Jo"])
    phone.post(f"{north.url}/delete")
    assert opens(phone) == "/tables"


def test_on_the_scoreboard_tables_keep_their_places_as_they_finish_and_start(
    api, north, south, join
):
    screen = join(role="watch")

    def shown():
        return [
            int(id_) for id_ in re.findall(r'id="table-(\d+)"', screen.get("/tables/board").text)
        ]

    pulse = {"X-Pulse": re.search(r'data-pulse="(\w+)"', screen.get("/tables/board").text)[1]}
    assert screen.get("/tables/board", headers=pulse).status_code == 204
    north.play(points={"Ann": 9, "Bo": 1, "Cy": 1, "Di": 1})
    north.call("POST", "/finish")
    assert "Ann wins" in words(screen.get("/tables/board", headers=pulse))
    assert shown() == [north.id, south.id]
    again = api.start("tally", NORTH)
    assert shown() == [again.id, south.id]


def test_a_game_of_rounds_says_its_round_on_the_board_and_on_a_hands_page(api, phone):
    game = api.start("liverpool", ["Ann", "Bartholomew", "Cy"])
    game.play(out="Ann", left={"Bartholomew": 5, "Cy": 10})
    board = words(phone.get("/tables/board"))
    assert "Round 2 of 7 · Bartholomew deals · a set of 3 and a run of 4" in board
    assert "Round 1 · Ann dealt" in words(phone.get(f"{game.url}/hands/1"))
