import subprocess
import sys
from dataclasses import FrozenInstanceError
from random import Random

import pytest

from companion.rules import PRESETS, GameState, Refusal
from tests.cases import load
from tests.rules.tables import NAMES


@pytest.mark.parametrize("case", load("games"), ids=lambda case: case["name"])
def test_every_worked_game_comes_out_as_on_the_sheet(case):
    game = GameState.start(case["game"], case["players"], **case.get("rules", {}))
    *hands, last = case["hands"]
    for hand in hands:
        game = game.play(hand)
    expected = dict(case["expect"])
    if expected.pop("refused", None):
        with pytest.raises(Refusal):
            game.play(last)
    else:
        game = game.play(last)
    expected.pop("columns", None)
    assert {key: getattr(game, key) for key in expected} == expected != {}


@pytest.mark.parametrize("key", PRESETS)
def test_every_game_plays_its_own_samples_to_the_end_at_every_size_of_table(key):
    luck, preset = Random(1), PRESETS[key]
    for players in preset.players:
        names = [f"Player {n}" for n in range(players)]
        game = GameState.start(key, names, hands=40)
        while not game.over:
            still_in = [name for name in names if name not in game.eliminated]
            game = game.play(preset.scoring.sample(still_in, luck.choice(still_in), luck))
        assert game.winners
        assert list(game.totals) == names
        with pytest.raises(Refusal, match="over"):
            game.play(preset.scoring.sample(names, names[0], luck))


def test_playing_leaves_the_old_state_as_it_was():
    before = GameState.start("straight", ["Ann", "Bo"], target=100)
    after = before.play({"out": "Ann", "left": {"Bo": "K Q 3"}})
    assert (before.totals, before.dealer) == ({"Ann": 0, "Bo": 0}, "Ann")
    assert (after.totals, after.dealer) == ({"Ann": 0, "Bo": 23}, "Bo")
    with pytest.raises(FrozenInstanceError):
        after.hands = 0


@pytest.mark.parametrize(
    ("game", "players", "settings", "cause"),
    [
        ("snap", ["Ann", "Bo"], {}, "not a game"),
        ("gin", ["Ann", "Bo", "Cy"], {}, "exactly 2"),
        ("gin", ["Ann", " ann"], {}, "same name"),
        ("gin", "AB", {}, "list of names"),
        ("gin", ["Ann", None], {}, "list of names"),
        ("gin", None, {}, "list of names"),
        ("gin", ["Ann", "Bo"], {"targte": 5}, "no setting"),
    ],
)
def test_a_game_that_cannot_start_is_refused(game, players, settings, cause):
    with pytest.raises(Refusal, match=cause):
        GameState.start(game, players, **settings)


def test_someone_who_left_keeps_their_total_and_a_latecomer_starts_on_theirs():
    game = GameState.start("straight", NAMES[:3]).play({"out": "Ann", "left": {"Bo": 5, "Cy": 9}})
    game = game.leave(1).join("Di", left_of=0, start=7)
    assert (game.totals, game.dealer) == ({"Ann": 0, "Di": 7, "Cy": 9, "Bo": 5}, "Cy")
    game = game.play({"out": "Cy", "left": {"Ann": 10, "Di": 1}}).finish()
    assert game.winners == ["Di"]


def test_it_needs_no_flask_and_no_database():
    program = """
import sys
from companion.rules import GameState
GameState.start("tally", ["Ann"]).play({"points": {"Ann": 1}})
assert not {"flask", "sqlalchemy", "sqlite3"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
