"""What every game of teams or of rounds can count on."""

import pytest

from companion.rules import GameState, Refusal

FOUR = ["Ann", "Bo", "Cy", "Di"]


def test_partners_at_500_each_count_their_own_cards():
    game = GameState.start("rummy500", FOUR, teams=2)
    melded, left = {"Ann": 40, "Bo": 30, "Cy": 60, "Di": 0}, {"Ann": "K 5", "Bo": 10, "Di": 25}
    game = game.play({"out": "Cy", "melded": melded, "left": left})
    assert game.totals == {"Ann": 85, "Bo": -5, "Cy": 85, "Di": -5}
    assert (game.last.marks, game.finish().winners) == ({0: "out"}, ["Ann", "Cy"])


def test_three_teams_alternate_and_partners_numbers_add_up():
    game = GameState.start("tally", [*FOUR, "Ed", "Flo"], teams=3)
    game = game.play({"points": {"Di": 5, "Bo": 7, "Ed": 1, "Flo": -2}})
    assert list(game.totals.values()) == [5, 8, -2, 5, 8, -2]
    with pytest.raises(Refusal, match="Cy & Flo has no entry"):
        game.play({"points": {"Ann": 1, "Bo": 1}})


@pytest.mark.parametrize(("players", "teams"), [(4, 1), (4, 3), (3, 2), (2, 4)])
def test_teams_must_be_even(players, teams):
    with pytest.raises(Refusal, match="team"):
        GameState.start("tally", FOUR[:players], teams=teams)


def test_nothing_changes_the_sides_of_a_game_under_way():
    pairs, three = GameState.start("tally", FOUR, teams=2), GameState.start("canasta", FOUR[:3])
    for change in (
        lambda: pairs.leave(1),
        lambda: pairs.agree({"teams": 0}),
        lambda: pairs.under(pairs.preset.rules({})),
        lambda: pairs.play({"points": {"Ann": 1, "Bo": 1}, "sat_out": ["Cy"]}),
        lambda: three.join("Di", left_of=0),
    ):
        with pytest.raises(Refusal):
            change()


@pytest.mark.parametrize(("lose_at", "winners"), [(-200, ["Bo", "Di"]), (-201, []), (None, [])])
def test_a_side_that_falls_to_the_floor_loses_at_spades(lose_at, winners):
    game = GameState.start("spades", FOUR, lose_at=lose_at)
    hand = {"bids": dict(zip(FOUR, (5, 5, 5, 4), strict=True)), "tricks": {"Ann": 4, "Bo": 5}}
    hand["tricks"] |= {"Cy": 0, "Di": 4}
    game = game.play(hand).play(hand)
    assert (game.totals["Ann"], game.winners) == (-200, winners)


def test_a_struck_round_is_played_again_and_then_cannot_come_back(api):
    game = api.start("three_thirteen", ["Ann", "Bo"], wild_value=20)
    for _ in range(3):
        game.play(out="Ann", left={"Bo": "4"})
    assert (game.sheet["round"], game.totals["Bo"]) == (4, 28)
    assert api.call("DELETE", f"{game.url}/hands/2").json["round"] == 2
    assert game.play(out="Ann", left={"Bo": "4 4"})["round"] == 4
    refused = api.call("POST", f"{game.url}/hands/2/restore")
    assert (refused.status_code, game.totals["Bo"]) == (422, 48)
    assert "Round 2 was played again" in refused.json["error"]
    fixed = api.call("PUT", f"{game.url}/hands/3", {"out": "Ann", "left": {"Bo": "5"}})
    assert fixed.json["totals"]["Bo"] == 64  # Fives were wild in its round.
