"""A group's own games, under its own names."""

from companion.scorebook import named_games
from tests.clients import Api, Phone, words
from tests.pages import inputs_for, press

TABLE = {"name-0": "Ann", "name-1": "Bo"}
GRANS = "Gran’s 500"


def save(api, name="Hearts", game="tally", status=201, **rules):
    response = api.call("POST", "/named-games", {"name": name, "game": game, "rules": rules})
    assert response.status_code == status, response.json
    return response.json.get("game")


def listed(api):
    return {each["name"]: each for each in api.call("GET", "/named-games").json["games"]}


def played(api, game="Hearts"):
    game = api.start(game, ["Ann", "Bo"])
    game.play(points={"Ann": 3, "Bo": 23})
    game.call("POST", "/finish")
    return game


def games_in(api, game):
    return api.call("GET", "/standings", query_string={"game": game}).json["games"]


def rule(phone, where, note, scope="always"):
    address = f"/house-rulings/new?{where}&topic=house_rules"
    page = phone.post(address, {"note": note, "scope": scope, "about": "house_rules"})
    assert page.status_code == 200


def test_a_named_game_starts_by_its_own_rules_and_keeps_its_own_standings(api):
    kind = save(api, wins="low", target=100)
    sheet = played(api, "hearts").sheet
    assert (sheet["game"], sheet["winners"], sheet["rules"]["target"]) == ("tally", ["Ann"], 100)
    assert sheet["named_game"] == {"game": kind, "name": "Hearts"}
    assert played(api, "tally").sheet["winners"] == ["Bo"]
    assert [games_in(api, each) for each in (kind, "Hearts", "tally", "")] == [1, 1, 1, 2]


def test_every_page_about_it_uses_its_name(api, phone):
    kind = save(api, GRANS, "rummy500", target=100)
    game = api.start(kind, ["Ann", "Bo"])
    game.play(points={"Ann": 100, "Bo": 20})
    about = (f"{page}?table={game.id}" for page in ("/referee", "/rules", "/rules/card"))
    away = (f"{page}?game={kind}" for page in ("/referee", "/rules/card", "/standings"))
    history = ("/history", "/history/nights", "/history/records", "/export/scores.csv")
    for path in (game.url, f"{game.url}/board", f"{game.url}/print", *about, *away, *history):
        with phone.get(path) as page:
            assert GRANS in words(page), path


def test_changes_and_rulings_for_always_stay_with_the_name(api, phone):
    kind = save(api, GRANS, "rummy500")
    game = api.start(kind, ["Ann", "Bo"])
    ruling = {"ace": "around", "scope": "always", "note": "Gran says so"}
    phone.post(f"/house-rulings/new?game={kind}&topic=ace_high", ruling)
    assert game.sheet["rules"]["ace"] == listed(api)[GRANS]["rules"]["ace"] == "around"
    assert "Gran says so" in words(phone.get(f"/rules/card?game={kind}"))
    usual = words(phone.get("/rules/card?game=rummy500"))
    assert "Gran says so" not in usual
    assert "turn the corner" not in usual


def test_naming_a_game_in_play_keeps_its_rules_and_rulings_and_play_again_keeps_the_name(
    api, phone
):
    game = api.start("rummy500", ["Ann", "Bo"], wild=["2"])
    rule(phone, f"table={game.id}", "No talking")
    rule(phone, f"table={game.id}", "Bo may peek", "game")
    page = press(phone, phone.get(f"{game.url}/name"), "Save", {"name": GRANS})
    assert f"counts as {GRANS}" in words(page)
    card = words(phone.get(f"/rules/card?table={game.id}"))
    assert (card.count("No talking"), card.count("Bo may peek")) == (1, 1)
    for _ in range(2):
        phone.post(f"{game.url}/again")
    again = api.call("GET", "/games/2").json
    assert (again["named_game"]["name"], again["rules"]["wild"]) == (GRANS, ["2"])
    assert api.call("GET", "/games/3").status_code == 404
    card = words(phone.get("/rules/card?table=2"))
    assert (card.count("No talking"), card.count("Bo may peek")) == (1, 0)


def test_a_finished_game_moves_to_a_name_and_back(api, phone):
    first, second = played(api, "tally"), played(api, "tally")
    body = {"name": "Hearts", "from": first.id}
    assert [api.call("POST", "/named-games", body).status_code for _ in range(2)] == [201, 200]
    press(phone, phone.get(f"{second.url}/name"), "Hearts")
    assert (games_in(api, "Hearts"), games_in(api, "tally")) == (2, 0)
    press(phone, phone.get(f"{second.url}/name"), "Any game")
    assert (games_in(api, "Hearts"), games_in(api, "tally")) == (1, 1)
    assert phone.post(f"{second.url}/name", {"kind": "gin"}).status_code == 422


def test_renaming_and_removing_lose_nothing(api, phone):
    kind = save(api, wins="low")
    game = played(api)
    press(phone, phone.get("/named-games"), "Rename", {"name": "Black Lady"})
    assert api.call("DELETE", f"/named-games/{kind}").json["removed"]
    assert (listed(api), games_in(api, kind), game.sheet["winners"]) == ({}, 1, ["Ann"])
    assert "Black Lady" in words(phone.get(game.url))
    assert "Black Lady" not in words(phone.get("/new"))
    assert inputs_for(phone.get("/new"), "Deal")["game"] == "tally"
    assert save(api, "Hearts") != kind
    press(phone, phone.get("/named-games"), "Bring back Black Lady")
    assert listed(api)["Black Lady"]["rules"]["wins"] == "low"


def test_a_removed_name_comes_back_with_its_standings_or_is_free_for_another_game(api, phone):
    kind = save(api)
    game = played(api)
    api.call("DELETE", f"/named-games/{kind}")
    other = save(api, game="gin")
    assert game.sheet["named_game"]["name"] == "Hearts (2)"
    api.call("DELETE", f"/named-games/{other}")
    assert save(api, target=50) == kind


REFUSED = [
    ({"name": "HEARTS", "game": "gin"}, 409, "already have a game called “Hearts”"),
    ({"name": "Hearts", "game": "tally", "rules": {"target": 5}}, 409, "already have"),
    ({"name": "gin", "game": "tally"}, 409, "Try “Our Gin”"),
    ({"name": " ", "game": "tally"}, 422, "cannot be empty"),
    ({"name": 7, "game": "tally"}, 422, "must be text"),
    ({"name": "Ours", "game": "poker"}, 422, "choose “Hearts”, beginner"),
    ({"name": "Ours", "game": "rummy500", "rules": {"teams": 1}}, 422, "nobody to play"),
    ({"name": "Ours", "game": "tally", "from": 1}, 422, "either"),
    ({"name": "Ours", "from": 99}, 404, "no such game"),
]


def test_a_refused_name_changes_nothing(api):
    save(api)
    before = listed(api)
    for body, status, cause in REFUSED:
        response = api.call("POST", "/named-games", body)
        assert (response.status_code, listed(api)) == (status, before), body
        assert cause in response.json["error"]


def test_saving_twice_is_saving_once_and_there_is_a_limit(api, monkeypatch):
    monkeypatch.setattr(named_games, "MOST_NAMED", 1)
    assert save(api) == save(api, status=200)
    save(api, "Whist", status=422)


def test_another_group_cannot_use_it(app, api):
    kind, others = save(api), Api.for_new_group(app, "Others")
    assert others.call("POST", "/games", {"game": kind, "players": ["A"]}).status_code == 422
    assert others.call("PATCH", f"/named-games/{kind}", {"name": "Mine"}).status_code == 404


def house_rules(phone, **table):
    return press(phone, phone.get("/new"), "House rules", {"game": "tally", "tally-0": "1"} | table)


def test_a_first_visit_saves_a_game_before_any_deal_and_keeps_the_names(app):
    phone = Phone(app)
    page = press(phone, house_rules(phone, **TABLE), "Save", {"save_as": "Hearts", "target": "100"})
    assert "Hearts Any game We play to 100. The lowest total wins." in words(page)
    assert "Hearts" in words(press(phone, page, "Deal"))
    assert "Ann" in words(phone.get("/games/1"))


def test_deal_saves_a_name_even_if_the_table_is_refused(api, phone):
    page = press(phone, house_rules(phone), "Deal", {"save_as": "Hearts"})
    assert "takes 1 to 12 players" in words(page)
    assert inputs_for(page, "Deal")["game"] == listed(api)["Hearts"]["game"]
    page = press(phone, house_rules(phone, **TABLE), "Deal", {"save_as": "Whist"})
    assert page.request.path == "/rules/card"
    assert api.call("GET", "/games/1").json["named_game"]["name"] == "Whist"


def test_a_refused_name_keeps_the_rules_that_were_typed(api, phone):
    page = press(phone, house_rules(phone), "Save", {"save_as": "Gin", "target": "77"})
    assert (page.status_code, inputs_for(page, "Save")["target"]) == (422, "77")


def test_its_rules_can_be_changed_without_dealing(api, phone):
    page = phone.get(f"/new?game={save(api, target=100)}")
    press(phone, press(phone, page, "House rules"), "Save", {"target": "50"})
    assert [each["rules"]["target"] for each in listed(api).values()] == [50]


def test_a_paper_game_can_be_of_a_named_one(api, phone):
    totals = {
        "rows-0-player": "Ann",
        "rows-0-total": "9",
        "rows-1-player": "Bo",
        "rows-1-total": "90",
    }
    kind = save(api, wins="low")
    page = press(phone, phone.get("/history/paper"), "Add the game", totals | {"game": kind})
    assert "Ann won · Hearts" in words(page)
