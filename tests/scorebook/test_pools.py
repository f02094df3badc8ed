"""Going out of a pool and coming back, through everything that can happen to a sheet."""

import csv
import io

import pytest

from companion.rules import GameState
from companion.scorebook import rule_changes, seating, sheets
from companion.store.database import db
from companion.store.models import Game
from tests.clients import Api, words
from tests.scorebook.transfer.helpers import bring, export

PLAYERS = ["Ann", "Bo", "Cy", "Di"]


def hand(out, **left):
    return {"out": out, "left": left}


BO_GOES_OUT = [hand("Ann", Bo=80, Cy=51, Di=10), hand("Ann", Bo=40, Cy=20, Di=10)]
WITHOUT_BO = hand("Cy", Ann=5, Di=4)
BO_IS_BACK = hand("Ann", Bo=5, Cy=2, Di=3) | {"rejoined": ["Bo"]}


@pytest.fixture
def pool(api):
    def start(*hands, **rules):
        game = api.start("indian", PLAYERS, **rules)
        for each in hands:
            game.play(**each)
        return game

    return start


@pytest.fixture
def in_book(app):
    """Does something to a game in the scorebook."""

    def do(game, deed):
        with app.app_context():
            return deed(db.session.get(Game, game.id))

    return do


def places(game):
    return {side.name: side.place for side in sheets.sheet_of(game).sides}


def fix(game, number, corrected):
    response = game.call("PUT", f"/hands/{number}", corrected)
    assert response.status_code == 200, response.json
    return response.json


def test_someone_who_is_out_is_dealt_nothing_and_never_deals(pool):
    game = pool(*BO_GOES_OUT)
    assert "Bo is out" in game.refusal(**hand("Ann", Bo=1, Cy=2, Di=3))
    assert "Bo is out" in game.refusal(**hand("Bo", Ann=1, Cy=2, Di=3))
    assert [game.play(**WITHOUT_BO)["dealer"] for _ in range(4)] == ["Di", "Ann", "Cy", "Di"]


def test_someone_who_is_out_may_be_said_to_sit_out(pool):
    assert pool(*BO_GOES_OUT).play(**WITHOUT_BO, sat_out=["Bo"])["eliminated"] == ["Bo"]


def test_the_deal_passes_over_a_loser_who_has_just_gone_out(pool):
    assert pool(*BO_GOES_OUT, next_dealer="loser").sheet["dealer"] == "Cy"


def test_the_sheet_says_how_many_drops_each_has_left(pool):
    game = pool(hand("Ann", Bo=80, Cy=61, Di=60), hand("Ann", Bo=21, Cy=20, Di=20))
    assert game.sheet["notes"] == {"Ann": "5 drops left", "Cy": "no drop left", "Di": "1 drop left"}
    assert pool(target=201).sheet["notes"]["Ann"] == "8 drops left"
    assert pool(target=None, hands=2).sheet["notes"] == {}


def test_in_deals_nobody_is_out_and_the_lowest_total_wins(pool):
    sheet = pool(*BO_GOES_OUT, hand("Di", Ann=21, Bo=3, Cy=3), target=None, hands=3).sheet
    assert (sheet["eliminated"], sheet["winners"]) == ([], ["Di"])


def test_places_follow_the_order_of_going_out_and_then_the_lower_total(pool, in_book):
    first = hand("Ann", Bo=80, Cy=70, Di=70)
    game = pool(first, hand("Ann", Bo=21, Cy=2, Di=3), hand("Ann", Cy=80, Di=70))
    assert game.sheet["winners"] == ["Ann"]
    assert in_book(game, places) == {"Ann": 1, "Di": 2, "Cy": 3, "Bo": 4}
    level = pool(first, hand("Ann", Bo=30, Cy=40, Di=41))
    assert in_book(level, places) == {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4}


def test_if_all_go_out_together_the_lowest_total_wins(pool):
    everyone = hand(None, Ann=60, Bo=55, Cy=70, Di=80)
    assert pool(everyone, everyone).sheet["winners"] == ["Bo"]


@pytest.mark.parametrize(
    ("rules", "highest", "total"),
    [
        ({}, 79, 80),
        ({}, 80, None),
        ({"target": 201}, 174, 175),
        ({"target": 201}, 175, None),
        ({"reentry_limit": 90}, 90, 91),
        ({"reentry_limit": 500}, 100, None),
        ({"reentry": False}, 10, None),
    ],
)
def test_re_entry_is_open_up_to_the_limit(rules, highest, total):
    game = GameState.start("indian", PLAYERS[:3], **rules)
    game = game.with_start(1, game.rules.target).with_start(2, highest)
    assert game.situation.reentry == total


def test_a_re_entry_that_cannot_be_is_refused(pool):
    assert "Bo is not out" in pool().refusal(**BO_IS_BACK)
    assert "allows none" in pool(*BO_GOES_OUT, reentry=False).refusal(**BO_IS_BACK)
    game = pool(*BO_GOES_OUT)
    assert "Bo has no entry" in game.refusal(**WITHOUT_BO, rejoined=["Bo"])
    assert "sit out" in game.refusal(**WITHOUT_BO, rejoined=["Bo"], sat_out=["Bo"])


def test_several_re_enter_level_and_may_do_so_again(pool, in_book):
    game = pool(hand("Ann", Bo=80, Cy=80, Di=10), hand("Ann", Bo=30, Cy=50, Di=10))
    game.play(**hand("Bo", Ann=2, Cy=80, Di=2), rejoined=["Bo", "Cy"])
    assert game.totals == {"Ann": 2, "Bo": 21, "Cy": 101, "Di": 22}
    assert game.play(**hand("Cy", Ann=2, Bo=2, Di=2), rejoined=["Cy"])["totals"]["Cy"] == 23
    assert in_book(game, places) == {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4}


def test_the_highest_still_in_counts_one_who_sits_out_and_not_one_who_left(pool, in_book):
    back = hand("Ann", Bo=5, Di=3) | {"rejoined": ["Bo"]}
    assert pool(*BO_GOES_OUT, back | {"sat_out": ["Cy"]}).totals["Bo"] == 77
    game = pool(*BO_GOES_OUT)
    in_book(game, lambda game: seating.leave(game, 2))
    assert game.play(**back)["totals"]["Bo"] == 26


def test_the_sheet_the_hand_and_the_paper_say_who_re_entered_and_at_what(pool, phone):
    game = pool(*BO_GOES_OUT, WITHOUT_BO, BO_IS_BACK)
    assert "5 re-entry" in words(phone.get(game.url))
    assert "re-entered at 72" in words(phone.get(f"{game.url}/hands/4"))
    paper = words(phone.get(f"{game.url}/print"))
    assert "re-entered at 72 5 77" in paper
    assert "sat out" not in paper


def test_a_correction_brings_someone_back_and_the_hands_without_them_stand(pool):
    game = pool(*BO_GOES_OUT, WITHOUT_BO)
    sheet = fix(game, 2, hand("Ann", Bo=4, Cy=20, Di=10))
    assert (sheet["eliminated"], sheet["totals"]["Bo"]) == ([], 84)
    assert fix(game, 3, hand("Cy", Ann=6, Di=4))["totals"]["Ann"] == 6
    assert "Bo has no entry" in game.refusal(**WITHOUT_BO)


def test_a_correction_puts_someone_out_and_the_hands_with_them_stand(pool, in_book):
    game = pool(BO_GOES_OUT[0], hand("Ann", Bo=4, Cy=20, Di=10), hand("Ann", Bo=7, Cy=80, Di=2))
    sheet = fix(game, 2, BO_GOES_OUT[1])
    assert (sheet["eliminated"], sheet["totals"]["Bo"]) == (["Bo", "Cy"], 127)
    assert in_book(game, places) == {"Ann": 1, "Di": 2, "Cy": 3, "Bo": 4}
    assert fix(game, 3, hand("Ann", Bo=8, Cy=80, Di=2))["totals"]["Bo"] == 128


def test_a_correction_that_puts_the_dealer_out_passes_the_deal(pool):
    game = pool(hand("Ann", Bo=2, Cy=80, Di=2), hand("Ann", Bo=2, Cy=2, Di=2))
    assert game.sheet["dealer"] == "Cy"
    assert fix(game, 2, hand("Ann", Bo=2, Cy=21, Di=2))["dealer"] == "Di"
    assert fix(game, 2, hand("Ann", Bo=2, Cy=20, Di=2))["dealer"] == "Cy"


def test_a_correction_ends_a_pool_and_another_opens_it_again(pool):
    game = pool(hand("Ann", Bo=80, Cy=80, Di=80), hand("Ann", Bo=30, Cy=30, Di=3))
    assert fix(game, 2, hand("Ann", Bo=30, Cy=30, Di=30))["winners"] == ["Ann"]
    sheet = game.call("DELETE", "/hands/1").json
    assert (sheet["over"], sheet["eliminated"]) == (False, [])


def test_a_re_entry_follows_a_correction_above_it(pool):
    game = pool(*BO_GOES_OUT, BO_IS_BACK)
    assert fix(game, 1, hand("Ann", Bo=80, Cy=15, Di=10))["totals"]["Bo"] == 41
    # It was played, so it stands although it would no longer be allowed.
    assert fix(game, 1, hand("Ann", Bo=80, Cy=70, Di=10))["totals"]["Bo"] == 96
    assert fix(game, 3, BO_IS_BACK | hand("Bo", Ann=2, Cy=2, Di=2))["totals"]["Bo"] == 91


def test_a_re_entry_lapses_while_the_hand_that_put_them_out_is_struck(pool, phone):
    game = pool(*BO_GOES_OUT, BO_IS_BACK)
    before = game.totals
    assert game.call("DELETE", "/hands/2").json["totals"]["Bo"] == 85
    assert "re-entry" not in words(phone.get(game.url))
    assert game.call("POST", "/hands/2/restore").json["totals"] == before


def test_striking_a_re_entry_or_fixing_it_away_puts_them_out_again(pool):
    game = pool(*BO_GOES_OUT, BO_IS_BACK)
    assert game.call("DELETE", "/hands/3").json["eliminated"] == ["Bo"]
    assert game.call("POST", "/hands/3/restore").json["eliminated"] == []
    assert fix(game, 3, WITHOUT_BO)["totals"]["Bo"] == 120
    assert fix(game, 3, BO_IS_BACK)["totals"]["Bo"] == 77


def test_a_re_entry_entered_twice_around_a_struck_hand_counts_once(pool):
    game = pool(*BO_GOES_OUT, BO_IS_BACK)
    game.call("DELETE", "/hands/3")
    game.play(**BO_IS_BACK)
    assert game.call("POST", "/hands/3/restore").json["totals"]["Bo"] == 82


def test_a_latecomer_starts_among_those_still_in_and_is_placed_by_when_they_go_out(pool, in_book):
    game = pool(*BO_GOES_OUT)
    assert in_book(game, seating.suggested_start) == 30
    in_book(game, lambda game: seating.join(game, "Ed", left_of=3, start=90))
    game.play(**hand("Ann", Cy=2, Di=2, Ed=80))
    assert in_book(game, places) == {"Ann": 1, "Di": 2, "Cy": 3, "Ed": 4, "Bo": 5}


def test_the_pool_ends_when_all_but_one_are_out_or_have_left(pool, in_book):
    game = pool(*BO_GOES_OUT, hand("Cy", Ann=30, Di=80), hand("Cy", Ann=2, Di=2))
    in_book(game, lambda game: seating.leave(game, 0))
    assert game.sheet["winners"] == ["Cy"]


def test_playing_on_deals_everyone_in_and_the_lowest_total_wins(pool):
    game = pool(hand("Ann", Bo=80, Cy=80, Di=80), hand("Ann", Bo=21, Cy=30, Di=40))
    assert game.call("POST", "/play-on").json["eliminated"] == []
    for _ in range(2):
        game.play(**hand("Bo", Ann=80, Cy=2, Di=2))
    assert game.call("POST", "/finish").json["winners"] == ["Bo"]


def test_a_higher_target_from_now_on_brings_back_those_who_were_out(pool, in_book):
    game = pool(*BO_GOES_OUT, WITHOUT_BO)
    in_book(game, lambda game: rule_changes.change_rules(game, {"target": 201}))
    assert game.play(**hand("Ann", Bo="drop", Cy=2, Di=2))["totals"]["Bo"] == 145


def test_rescoring_to_another_target_reprices_drops_and_decides_again_who_is_out(pool, in_book):
    game = pool(*BO_GOES_OUT, hand("Cy", Ann="drop", Di=4), BO_IS_BACK)
    before = game.totals
    in_book(game, lambda game: rule_changes.rescore(game, {"target": 201}))
    assert game.totals == {"Ann": 25, "Bo": 125, "Cy": 73, "Di": 27}
    in_book(game, lambda game: rule_changes.rescore(game, {"target": 101}))
    assert game.totals == before
    in_book(game, lambda game: rule_changes.rescore(game, {"target": 51}))
    assert (game.sheet["eliminated"], game.totals["Bo"]) == (["Cy"], 30)


@pytest.fixture
def finished(pool):
    """Cy goes out first, then Di, and Bo, who had re-entered while Di sat out, comes second."""
    back = hand("Ann", Bo=5, Cy=2) | {"rejoined": ["Bo"], "sat_out": ["Di"]}
    ending = hand("Ann", Bo=2, Cy=30, Di=70), hand("Ann", Bo=2, Di=20), hand("Ann", Bo=80)
    return pool(*BO_GOES_OUT, back, *ending)


def test_the_race_and_the_standings_take_the_totals_on_the_sheet(finished, api, in_book):
    race = in_book(finished, lambda game: sheets.race(sheets.sheet_of(game)))
    assert [total for _, total in race["Bo"]] == [0, 80, 120, 77, 79, 81, 161]
    players = api.call("GET", "/standings").json["players"]
    assert {each["name"]: each["points"][0]["total"] for each in players} == finished.totals
    by_rating = sorted(players, key=lambda each: -each["rating"])
    assert [each["name"] for each in by_rating] == ["Ann", "Bo", "Di", "Cy"]


def test_the_json_export_brings_a_pool_back_whole(finished, app, api, in_book):
    other = Api.for_new_group(app, "Elsewhere")
    (copy,) = bring(other, export(api))
    sheet = other.call("GET", f"/games/{copy}").json
    for part in ("totals", "hands", "eliminated", "winners"):
        assert sheet[part] == finished.sheet[part]
    with app.app_context():
        assert places(db.session.get(Game, copy)) == in_book(finished, places)


def test_the_csv_adds_up_to_the_totals_and_imports_to_them(finished, app, phone):
    with phone.get(f"{finished.url}/scores.csv") as response:
        content = response.data
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["Points"] for row in rows if row["Hand"] == "Re-entry"] == ["-48"]
    other = Api.for_new_group(app, "Elsewhere")
    (copy,) = bring(other, content)
    sheet = other.call("GET", f"/games/{copy}").json
    assert (sheet["totals"], sheet["winners"]) == (finished.totals, ["Ann"])
    assert len(sheet["hands"]) == 6


def test_a_fix_page_offers_re_entry_at_the_corrected_total(pool, phone):
    game = pool(*BO_GOES_OUT, WITHOUT_BO, BO_IS_BACK)
    game.call("PUT", "/hands/1", hand("Ann", Bo=80, Cy=41, Di=10))
    for number in (3, 4):
        assert "Bo re-enters on 62" in words(phone.get(f"{game.url}/hands/{number}"))


def test_rescoring_keeps_a_dealer_who_is_in_by_the_new_totals(app, pool):
    game = pool(hand("Ann", Bo=5, Cy=80, Di=5), hand("Ann", Bo=5, Cy=40, Di=5), target=201)
    with app.app_context():
        rule_changes.rescore(db.session.get(Game, game.id), {"target": 101, "cap": 50})
        db.session.commit()
    assert (game.totals["Cy"], game.sheet["dealer"]) == (90, "Cy")
