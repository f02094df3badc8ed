import pytest

from companion.rules import GameState, Refusal, preset
from companion.rules.games import PRESETS

THREE = ["Ann", "Bo", "Cy"]
HAND = {"out": "Ann", "left": {"Bo": 20, "Cy": 5}}


@pytest.mark.parametrize(
    ("game", "players", "decks", "jokers"),
    [
        ("contract", 4, 2, 4),
        ("liverpool", 5, 3, 6),
        ("shanghai", 7, 4, 8),
        ("three_thirteen", 7, 2, 0),
    ],
)
def test_the_pack_follows_the_size_of_the_table(game, players, decks, jokers):
    rules = preset(game).at_table(players)
    assert (rules.copies, rules.jokers_in_play) == (decks, jokers)


def test_shanghai_has_its_ten_rounds_and_counts_in_fives():
    rounds = preset("shanghai").rounds
    assert [each.contract_size for each in rounds] == [6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    assert [each.buys for each in rounds] == [3] * 8 + [4] * 2
    game = GameState.start("shanghai", THREE).play(
        {"out": "Ann", "left": {"Bo": "2 9 10 K", "Cy": "A JK"}}
    )
    assert game.totals == {"Ann": 0, "Bo": 30, "Cy": 30}


@pytest.mark.parametrize(
    ("game", "extra", "totals"),
    [
        ("liverpool", {"cut": "Bo"}, [0, -30, 5]),
        ("liverpool", {"cut": "Ann"}, [-50, 20, 5]),
        ("liverpool", {"cut": None}, [0, 20, 5]),
        ("shanghai", {"all_at_once": "with_joker"}, [-25, 20, 5]),
        ("shanghai", {"all_at_once": "without_joker"}, [-50, 20, 5]),
    ],
)
def test_a_cut_or_going_out_all_at_once_takes_points_off(game, extra, totals):
    assert list(GameState.start(game, THREE).play(HAND | extra).totals.values()) == totals


@pytest.mark.parametrize(
    ("game", "hand", "cause"),
    [
        ("contract", HAND | {"cut": "Bo"}, "no part of a hand"),
        ("liverpool", HAND | {"cut": "Zed"}, "not in this hand"),
        (
            "liverpool",
            {"out": "Ann", "left": {"Bo": 5}, "sat_out": ["Cy"], "cut": "Cy"},
            "sat this",
        ),
        ("shanghai", HAND | {"all_at_once": True}, "with_joker"),
        (
            "shanghai",
            {"out": None, "left": dict.fromkeys(THREE, 5), "all_at_once": "with_joker"},
            "Nobody",
        ),
        ("three_thirteen", {"out": "Ann", "left": {"Bo": 200, "Cy": 0}}, "at most"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(game, hand, cause):
    with pytest.raises(Refusal, match=cause):
        GameState.start(game, THREE).play(hand)


def test_five_crowns_is_an_offer_of_three_thirteen():
    (choice,) = PRESETS["three_thirteen"].choices
    game = GameState.start("three_thirteen", THREE, **choice.offers[1].changes)
    game = game.play({"out": "Ann", "left": {"Bo": "J Q K", "Cy": "3 JK 4"}})
    assert game.totals == {"Ann": 0, "Bo": 36, "Cy": 74}


def test_a_familys_own_rounds_end_the_game_and_level_leaders_share_it():
    rounds = [{"deal": 7, "sets": [3]}, {"deal": 9, "runs": [5], "wild": "2", "buys": 1}]
    game = GameState.start("contract", THREE, rounds=rounds, wild_value=25).play(HAND)
    assert (game.round, game.hand_rules.hand_size) == (2, 9)
    game = game.play({"out": "Cy", "left": {"Ann": 5, "Bo": "2 3"}})
    assert (game.totals["Bo"], game.over, game.winners) == (48, True, ["Ann", "Cy"])


@pytest.mark.parametrize(
    ("game", "rounds", "cause"),
    [
        ("contract", "2 sets", "a list of 1 to 30 rounds"),
        ("contract", [], "not 0"),
        ("contract", [{"deal": 10, "sets": [3]}] * 31, "not 31"),
        ("contract", [7], "Round 1. “7” is not an object"),
        ("contract", [{"sets": [3]}], "how many cards are dealt"),
        ("contract", [{"deal": 10}], "1 to 5 sets and runs, not 0"),
        ("contract", [{"deal": 10, "sets": 2}], "list the size of each"),
        ("contract", [{"deal": 10, "runs": [14]}], "from 3 to 13"),
        ("contract", [{"deal": 10, "runs": [4], "wild": ["2"]}], "not a rank"),
        ("contract", [{"deal": 10, "runs": [4], "buys": -1}], "Buys"),
        ("contract", [{"deal": 7, "runs": [5, 6], "buys": 1}], "nobody could hold more than 10"),
        ("three_thirteen", [{"deal": 3}, {"deal": True}], "Round 2. Cards dealt"),
        ("three_thirteen", [{"deal": 3, "sets": [3]}], "no part of it"),
    ],
)
def test_rounds_that_cannot_be_played_are_refused(game, rounds, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        preset(game, rounds=rounds)
    assert refused.value.field == "rounds"
