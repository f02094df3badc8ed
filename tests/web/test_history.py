"""History as people and programs see it."""

import io
import re

import pytest

from tests.clients import Api, Phone, words


def standings(api, query=""):
    return {each["name"]: each for each in api.call("GET", f"/standings{query}").json["players"]}


def won_of(api, query=""):
    return {name: (each["wins"], each["games"]) for name, each in standings(api, query).items()}


def tally(api, *rows, **rules):
    game = api.start("tally", list(rows[0]), **rules)
    for points in rows:
        game.play(points=points)
    game.call("POST", "/finish")
    return game


def rummy(api, out="Ann", loser="Bo", left=55):
    game = api.start("straight", ["Ann", "Bo"])
    for _ in range(2):
        game.play(out=out, left={loser: left})
    return game


def page_of(phone, name):
    return re.search(rf'href="(/players/\d+)\S*">\s*<b>{name}<', phone.get("/players").text)[1]


def paper(phone, totals, **fields):
    form = {"night": "2020-05-01", "game": "straight", "wins": "usual", **fields}
    for at, (name, total) in enumerate(totals):
        form |= {f"rows-{at}-player": name, f"rows-{at}-total": total}
    return phone.post("/history/paper", form)


def test_only_finished_games_with_an_opponent_count(api):
    rummy(api)
    rummy(api).call("POST", "/abandon")
    api.start("tally", ["Ann", "Bo"]).play(points={"Ann": 1, "Bo": 9})
    tally(api, {"Ann": 5})
    assert won_of(api) == {"Ann": (1, 1), "Bo": (0, 1)}


def test_level_leaders_each_get_a_win_and_the_same_rating(api):
    tally(api, {"Ann": 9, "Bo": 9, "Cy": 5, "Di": 1})
    table = standings(api)
    assert won_of(api) == {"Ann": (1, 1), "Bo": (1, 1), "Cy": (0, 1), "Di": (0, 1)}
    assert [each["place"] for each in table.values()] == [1, 1, 3, 4]
    assert table["Ann"]["rating"] == table["Bo"]["rating"] > 1000 > table["Cy"]["rating"]


@pytest.mark.parametrize("size", [2, 4, 6])
def test_no_table_size_gives_away_rating(api, size):
    tally(api, {f"Player {n}": n for n in range(size)})
    assert sum(each["rating"] for each in standings(api).values()) == 1000 * size


def test_penalties_and_winnings_are_never_added(api):
    rummy(api, "Bo", "Ann")
    api.start("straight", ["Ann", "Bo"], scoring="collect", hands=1).play(out="Ann", left={"Bo": 7})
    points = standings(api)["Ann"]["points"]
    assert {each["meaning"]: each["total"] for each in points} == {"penalties": 110, "points": 7}


def test_a_latecomers_starting_total_is_not_their_points(api, phone):
    game = api.start("tally", ["Ann", "Bo"])
    game.play(points={"Ann": 50, "Bo": 30})
    phone.post(f"{game.url}/players", {"name": "Cy", "left_of": 1, "start": "40"})
    game.play(points={"Ann": 1, "Bo": 1, "Cy": 20})
    game.call("POST", "/finish")
    cy = standings(api)["Cy"]
    assert (cy["wins"], cy["points"][0]["total"]) == (1, 20)


def test_partners_are_both_credited_and_their_partnership_is_shown(api, phone):
    api.start("euchre", ["Ann", "Bo", "Cy", "Di"], hands=1).play(maker="Ann", tricks=5)
    paper(phone, [("Ann", 10), ("Bo", 4), ("Di", 4), ("Cy", 10)], game="euchre")
    assert won_of(api) == {"Ann": (2, 2), "Cy": (2, 2), "Bo": (0, 2), "Di": (0, 2)}
    pairs = api.call("GET", "/standings").json["partnerships"]
    assert [(pair["names"], pair["wins"]) for pair in pairs] == [
        (["Ann", "Cy"], 2),
        (["Bo", "Di"], 0),
    ]
    assert "Ann & Cy 2 2 100%" in words(phone.get("/standings"))
    assert "Behind Bo 2 0 0 Di 2 0 0 Games" in words(phone.get(page_of(phone, "Ann")))


def test_partners_on_an_imported_sheet_share_one_score_though_their_columns_differ(api, phone):
    sheet = io.BytesIO(b"Ann,Bo,Cy,Di\n1,3,9,3\n9,0,1,0")
    answers = {"file": (sheet, "euchre.csv"), "game": "euchre", "running_totals": "false"}
    api.call("POST", "/import", data=answers)
    for partner in ("Ann", "Cy"):
        assert "Ann & Cy won from 8 behind" in words(phone.get(page_of(phone, partner)))


def test_a_correction_to_an_old_game_carries_through(api):
    old = tally(api, {"Ann": 5, "Bo": 3})
    tally(api, {"Ann": 1, "Bo": 3})
    old.call("PUT", "/hands/1", {"points": {"Ann": 2, "Bo": 3}})
    assert won_of(api) == {"Bo": (2, 2), "Ann": (0, 2)}
    assert standings(api)["Bo"]["longest_streak"] == 2


def test_a_game_dated_afterwards_moves_to_that_night_month_and_year(api, phone):
    rummy(api, "Bo", "Ann")
    moved = phone.post(f"{rummy(api).url}/history", {"night": "2021-03-14"})
    assert "Sunday 14 Mar 2021" in words(moved)
    for period in ("2021-03-14", "2021-03", "2021"):
        assert won_of(api, f"?period={period}") == {"Ann": (1, 1), "Bo": (0, 1)}
    assert won_of(api, "?period=2021-04") == won_of(api, "?game=gin") == {}
    assert "14 Mar 2021 Ann won 1" in words(phone.get("/history/nights"))


@pytest.mark.parametrize(
    ("night", "cause"), [("2999-01-01", "not come yet"), ("0001-01-01", "1900"), ("", "Give the")]
)
def test_an_impossible_date_is_refused(api, phone, night, cause):
    response = phone.post(f"{rummy(api).url}/history", {"night": night})
    assert response.status_code == 422
    assert cause in words(response)


@pytest.mark.parametrize("query", ["period=2021-13", "period=0000", "game=chess", "by=luck"])
def test_a_filter_that_makes_no_sense_is_named(api, query):
    response = api.call("GET", f"/standings?{query}")
    assert response.status_code == 422
    assert query.partition("=")[2] in response.json["error"]


@pytest.mark.parametrize("period", ["0001", "0001-01-01", "1999-12", "9999", "9999-12-31"])
def test_a_period_without_games_says_so(api, phone, period):
    rummy(api)
    assert "No finished games here" in words(phone.get(f"/standings?period={period}"))


def test_a_paper_game_joins_its_games_standings_once_and_sets_no_best_hand(api, phone):
    on_the_table = api.start()
    for _ in range(2):
        night = paper(phone, [("Ann", 104), ("Bo", -4)], key="once")
    assert "Bo won · Straight rummy Bo −4, Ann 104 · totals only" in words(night)
    assert won_of(api, "?game=straight&period=2020") == {"Bo": (1, 1), "Ann": (0, 1)}
    assert "Best hand" not in words(phone.get("/history/records"))
    assert phone.get("/").request.path == on_the_table.url


@pytest.mark.parametrize(
    ("totals", "game", "cause"),
    [
        ([("Ann", 1)], "straight", "at least two"),
        ([("Ann", 1), ("Bo", "")], "straight", "Give a total for “Bo”"),
        ([("Ann", 1), ("", ""), ("Bo", "lots")], "straight", "lots"),
        ([("Ann", 1), ("ann", 2)], "straight", "Two players are called Ann"),
        ([("Ann", 1), ("", 2)], "straight", "cannot be empty"),
        ([("Ann", 1), ("Bo", 2), ("Cy", 3)], "gin", "exactly 2"),
        ([("Ann", 1), ("Bo", 2), ("Cy", 3), ("Di", 3)], "spades", "same total"),
    ],
)
def test_a_faulty_paper_game_is_refused_and_what_was_typed_is_kept(api, phone, totals, game, cause):
    response = paper(phone, totals, game=game)
    assert response.status_code == 422
    assert cause in words(response)
    assert 'value="Ann"' in response.text
    assert "Ann" not in words(phone.get("/players"))


def test_the_recap_tells_who_won_what_the_best_hand_and_the_closest_finish(api, phone):
    rummy(api)
    tally(api, {"Ann": 5, "Bo": 40}, {"Ann": 38, "Bo": 1})
    recap = re.search(r"<textarea[^>]*>(.*)</textarea>", phone.get("/history").text, re.S)[1]
    assert recap.splitlines()[1:] == [
        "2 games. Ann won 2.",
        "",
        "Straight rummy: Ann won (Ann 0, Bo 110)",
        "Any game: Ann won (Ann 43, Bo 41)",
        "",
        "Best hand in Straight rummy: Ann left the others with 55",
        "Best hand in Any game: Bo scored 40",
        "Closest finish in Any game: Ann won by 2",
    ]
    assert "Ann won from 35 behind" in words(phone.get("/history/records"))


def test_an_equalled_record_stays_with_the_game_entered_first_whatever_its_date(api, phone):
    tally(api, {"Ann": 9, "Bo": 1}, {"Ann": 1, "Bo": 1})
    later = tally(api, {"Ann": 1, "Bo": 9}, {"Ann": 1, "Bo": 1})
    phone.post(f"{later.url}/history", {"night": "2021-03-14"})
    book = words(phone.get("/history/records"))
    assert all(f"{label} Ann" in book for label in ("hand 9", "win 8", "finish 8"))
    assert "Best hand 9 Bo scored 9" in words(phone.get("/history/nights/2021-03-14"))
    assert "Best hand 9 Bo scored 9" in words(phone.get(page_of(phone, "Bo")))


def test_head_to_head_puts_those_met_most_first_and_can_keep_to_one_game(api, phone):
    rummy(api)
    for ann in (1, 2, 2, 3):
        tally(api, {"Ann": ann, "Cy": 2})
    ann = page_of(phone, "Ann")
    assert "Behind Cy 1 2 1 Bo 1 0 0 Games" in words(phone.get(ann))
    assert "Behind Bo 1 0 0 Games" in words(phone.get(f"{ann}?game=straight"))


def test_a_shared_win_is_one_game_of_the_night(api, phone):
    tally(api, {"Ann": 9, "Bo": 9, "Cy": 5})
    assert api.call("GET", "/standings").json["games"] == 1
    assert "Ann and Bo won 1 each 1 game:" in words(phone.get("/history/nights"))


def test_a_player_page_counts_times_gone_rummy_and_the_streak(api, phone):
    rummy(api)
    api.start("straight", ["Ann", "Bo"]).play(out="Ann", left={"Bo": 60}, rummy=True)
    page = words(phone.get(page_of(phone, "Ann")))
    assert "Gone rummy 1" in page
    assert "2 wins in a row" in page


def test_the_table_hears_of_a_record_only_after_the_first_few_games(api, phone):
    for left in range(51, 56):
        assert "Group record" not in words(phone.get(rummy(api, left=left).url))
    game = api.start("straight", ["Ann", "Bo"])
    game.play(out="Bo", left={"Ann": 55})
    assert "Group record" not in words(phone.get(game.url))
    game.play(out="Ann", left={"Bo": 70})
    assert "Best hand: Ann left the others with 70, beating 55." in words(phone.get(game.url))
    game.play(out="Ann", left={"Bo": 1})
    assert "Group record" not in words(phone.get(game.url))
    game.play(out="Ann", left={"Bo": 40})
    finished = words(phone.get(game.url))
    assert "Biggest comeback: Ann won from 55 behind." in finished
    assert "Longest streak: Ann won 6 in a row." in finished


def test_a_merge_joins_two_histories_and_can_be_undone(api, phone):
    tally(api, {"Ann": 5, "Bo": 3})
    tally(api, {"Annie": 5, "Bo": 3})
    apart, annie, ann = standings(api), page_of(phone, "Annie"), page_of(phone, "Ann")
    merged = phone.post(f"{annie}/merge", {"into": ann.rpartition("/")[2]})
    assert "Includes the games of Annie" in words(merged)
    assert won_of(api) == {"Ann": (2, 2), "Bo": (0, 2)}
    phone.post(f"{annie}/separate")
    assert standings(api) == apart


def test_two_who_sat_in_one_game_cannot_be_merged(api, phone):
    rummy(api)
    into = page_of(phone, "Bo").rpartition("/")[2]
    response = phone.post(f"{page_of(phone, 'Ann')}/merge", {"into": into})
    assert response.status_code == 409
    assert "sat in the same game" in words(response)


def test_someone_retired_keeps_their_games_and_can_come_back(api, phone):
    rummy(api)
    phone.post(f"{page_of(phone, 'Ann')}/retire")
    assert list(won_of(api).items()) == [("Bo", (0, 1)), ("Ann", (1, 1))]
    phone.post(f"{page_of(phone, 'Ann')}/bring-back")
    assert list(won_of(api)) == ["Ann", "Bo"]


def test_history_is_its_groups_own_and_watchers_only_read(app, api, phone):
    game, stranger = rummy(api), Api.for_new_group(app, "Others")
    ann = page_of(phone, "Ann")
    assert standings(stranger) == {}
    assert Phone(app, stranger.tokens["host"]).get(ann).status_code == 404
    assert Phone(app, api.tokens["player"]).post(f"{ann}/merge").status_code == 403
    watcher = Phone(app, api.tokens["watch"])
    assert watcher.get("/history").status_code == 200
    for path in (f"{ann}/retire", "/history/paper", f"{game.url}/history"):
        assert watcher.post(path).status_code == 403


def test_without_a_link_history_welcomes_a_new_installation_and_else_asks_to_rejoin(app):
    assert "Who is best?" in words(Phone(app).get("/history"))
    Api.for_new_group(app)
    assert "Your scores are safe" in words(Phone(app).get("/history"))


def partnerships(api):
    teams = api.call("GET", "/standings").json["partnerships"]
    return {" ".join(each["names"]): (each["wins"], each["games"]) for each in teams}


def test_teams_of_any_size_are_partnerships_on_the_sheet_and_on_paper(api, phone):
    six = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    for teams in (2, 3):
        game = api.start("tally", six, teams=teams)
        game.play(points=dict(zip(six[:teams], [9, 5, 1], strict=False)))
        game.call("POST", "/finish")
    totals = [("Ann", 7), ("Cy", 7), ("Bo", 510), ("Di", 510), ("Flo", 510), ("Ed", 7)]
    assert "give partners the same" in words(paper(phone, totals, game="rummy500", teams="3"))
    assert "no choice of teams" in words(paper(phone, totals, game="rummikub", teams="2"))
    assert "Bo & Di & Flo won" in words(paper(phone, totals, game="rummy500", teams="2"))
    assert partnerships(api) == {
        **{"Ann Cy Ed": (1, 2), "Bo Di Flo": (1, 2)},
        **{"Ann Di": (1, 1), "Bo Ed": (0, 1), "Cy Flo": (0, 1)},
    }
    assert won_of(api)["Ann"] == (2, 3)
    assert len({standings(api, "?game=rummy500")[name]["rating"] for name in six}) == 2
    ann = words(phone.get(page_of(phone, "Ann")))
    assert "Bo 2 0 1" in ann
    assert "Cy 1 0 0" in ann


def test_merge_preselects_nobody(api, phone):
    rummy(api)
    address = page_of(phone, "Ann") + "/merge"
    assert re.search(r'<option[^>]* value="([^"]*)"', phone.get(address).text)[1] == ""
    assert "Choose who Ann is" in words(phone.post(address, {"into": ""}))


def test_renaming_from_a_game_returns_to_it(api, phone):
    game = api.start()
    address = re.search(r'href="(\S+)">Rename', phone.get(f"{game.url}/players/0").text)[1]
    assert phone.post(address, {"name": "Annie"}).request.path == game.url
