"""Stakes, and who pays whom."""

import pytest

from tests.clients import Game, Phone, words
from tests.web.test_history import page_of, paper, standings, tally

SIX = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def lines(answer):
    return [f"{each['from']} pays {each['to']} {each['amount']}" for each in answer["payments"]]


def stake(game, per="point", amount="0.05"):
    return game.call("PATCH", body={"stake": {"per": per, "amount": amount}}).json


def night(game):
    return lines(game.api.with_role("watch").call("GET", f"/nights/{game.sheet['night']}").json)


@pytest.mark.parametrize(
    ("totals", "rules", "per", "amount", "paid"),
    [
        ([100, 8], {}, "point", "0.05", ["Bo pays Ann 4.60"]),
        ([100, 8, 9], {"wins": "low"}, "point", "0.05", ["Ann pays Bo 4.60", "Cy pays Bo 0.05"]),
        ([5, -5, 0], {}, "game", "2", ["Bo pays Ann 2.00", "Cy pays Ann 2.00"]),
        ([9, 9, 2], {}, "point", "0.01", ["Cy pays Ann 0.04", "Cy pays Bo 0.03"]),
        ([9, 9], {}, "game", "1", []),
        ([2505, 0], {}, "point", "0.001", ["Bo pays Ann 2.51"]),
        ([9, 2, 9, 2], {"teams": 2}, "point", "0.01", ["Bo pays Ann 0.04", "Di pays Cy 0.03"]),
        (
            [2, 9] * 3,
            {"teams": 2},
            "game",
            "1",
            ["Ann pays Bo 0.34", "Cy pays Di 0.33", "Ed pays Flo 0.33"],
        ),
    ],
)
def test_what_a_game_comes_to(api, totals, rules, per, amount, paid):
    game = api.start("tally", SIX[: len(totals)], **rules)
    game.play(points=dict(zip(SIX, totals[: rules.get("teams")], strict=False)))
    assert lines(stake(game, per, amount)) == []
    assert lines(game.call("POST", "/finish").json) == night(game) == paid


def test_at_rummikub_each_loser_pays_their_own_minus_total(api):
    game = api.start("rummikub", SIX[:3], hands=2)
    game.play(out="Ann", left={"Bo": 5, "Cy": 40})
    game.play(out="Bo", left={"Ann": 2, "Cy": 10})
    assert game.totals == {"Ann": 43, "Bo": 7, "Cy": -50}
    assert lines(stake(game, amount="0.10")) == ["Cy pays Ann 5.00"]


def test_bonuses_are_paid_for(api):
    game = api.start("gin", ["Ann", "Bo"], target=10)
    game.play(out="Ann", left={"Ann": 2, "Bo": 30})
    assert game.totals["Ann"] > 128
    assert lines(stake(game, amount=1)) == [f"Bo pays Ann {game.totals['Ann']}.00"]


def test_a_leaver_is_marked_and_pays_nothing_for_a_better_total(api, phone):
    game = api.start("tally", SIX[:3], wins="low")
    game.play(points={"Ann": 30, "Bo": 50, "Cy": 10})
    phone.post(f"{game.url}/players/leave", {"seat": "2"})
    game.call("POST", "/finish")
    assert lines(stake(game)) == ["Bo pays Ann 1.00"]
    assert lines(stake(game, "game", "1")) == ["Bo pays Ann 1.00", "Cy pays Ann 1.00"]
    assert "Cy 10 (left)" in words(phone.get(game.url))
    assert "Cy 10 (left)" in words(phone.get("/history"))


def test_the_eliminated_place_by_how_long_they_lasted_and_pay_on_their_last_total(api):
    game = api.start("indian", SIX[:3], target=101)
    for left in ({"Bo": 40, "Cy": 60}, {"Bo": 40, "Cy": 45}, {"Bo": 80}):
        game.play(out="Ann", left=left)
    assert lines(stake(game, amount="0.01")) == ["Bo pays Ann 1.60", "Cy pays Ann 1.05"]
    assert list(standings(api)) == ["Ann", "Bo", "Cy"]


def test_a_night_is_netted_and_follows_every_change(api, phone):
    body = {"game": "tally", "players": ["Ann", "Bo"], "stake": {"per": "point", "amount": 0.1}}
    first = Game(api, api.call("POST", "/games", body).json["id"])
    assert first.sheet["stake"] == {"per": "point", "amount": "0.10"}
    first.play(points={"Ann": 10, "Bo": 0})
    first.call("POST", "/finish")
    second = tally(api, {"Bob": 10, "Cy": 0})
    assert "stake" not in second.sheet
    stake(second, "game", "1")
    assert night(first) == ["Bo pays Ann 1.00", "Cy pays Bob 1.00"]
    phone.post(page_of(phone, "Bob") + "/merge", {"into": page_of(phone, "Bo").split("/")[-1]})
    assert night(first) == ["Cy pays Ann 1.00"]
    page = phone.get(f"/history/nights/{first.sheet['night']}")
    assert "Cy pays Ann 1.00" in words(page)
    assert "Settling up:\nCy pays Ann 1.00</textarea>" in page.text
    first.call("PUT", "/hands/1", {"points": {"Ann": 4, "Bo": 0}})
    assert night(first) == ["Cy pays Bo 0.60", "Cy pays Ann 0.40"]
    for word, paid in [("play-on", 1), ("finish", 2), ("abandon", 1), ("finish", 2)]:
        first.call("POST", f"/{word}")
        assert len(night(second)) == paid
    phone.post(f"{first.url}/delete")
    assert night(second) == ["Cy pays Bo 1.00"]
    second.call("PATCH", body={"stake": None})
    assert night(second) == []
    assert "Settling up" not in phone.get("/history").text


def test_a_phone_sets_changes_and_removes_the_stake(api, phone):
    game = tally(api, {"Ed": 92, "Hal": 0})
    address = f"{game.url}/stake"
    assert "Settling up" not in phone.get(game.url).text
    assert "Hal pays Ed 4.60" in words(phone.post(address, {"per": "point", "amount": "0,05"}))
    assert "Hal pays Ed 4.60" in words(phone.get(f"{game.url}/print"))
    refused = phone.post(address, {"per": "game", "amount": "a fiver"})
    assert (refused.status_code, game.sheet["stake"]["amount"]) == (422, "0.05")
    assert 'value="a fiver"' in refused.text
    assert Phone(api.app, api.tokens["watch"]).post(address).status_code == 403
    assert "Settling up" not in phone.post(address).text


def test_a_paper_game_in_teams_is_settled_by_side(api, phone):
    paper(phone, [("Ann", 9), ("Bo", 9), ("Cy", 5), ("Di", 5)], game="spades")
    assert lines(stake(Game(api, 1), "game", 3)) == ["Cy pays Ann 1.50", "Di pays Bo 1.50"]


@pytest.mark.parametrize(
    "bad",
    [
        *(
            {"per": "point", "amount": a}
            for a in ("0", "-1", "1e3", "NaN", "1,000", "", True, None)
        ),
        *({"per": "game", "amount": "0.005"}, {"per": "hand", "amount": "1"}, {"per": "game"}, "1"),
    ],
)
def test_a_bad_stake_is_refused_and_changes_nothing(api, bad):
    game = api.start()
    before = game.sheet
    refused = game.call("PATCH", body={"note": "Kept out", "stake": bad})
    assert refused.status_code == 422
    assert "stake" in refused.json["error"]
    assert game.sheet == before
