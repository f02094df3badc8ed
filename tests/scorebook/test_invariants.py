"""Whatever route a sheet took, it equals the one that was entered right the first time."""

import random

import pytest

from companion.rules import PRESETS
from companion.scorebook import corrections, games, groups, hands, sheets
from companion.scorebook.states import state_of

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
# Wrong hands would change who is dealt into a pool, so test_pools.py corrects those.
RULES = {"indian": {"target": None}}


def any_hand(game, names, rng):
    return PRESETS[game].scoring.sample(names, rng.choice(names), rng)


def figures(game):
    lines = [line for _, _, line in sheets.standing_lines(game)]
    places = [(seat.total, seat.place, seat.bonuses) for seat in game.seats]
    return state_of(game).scores, places, lines, game.status, game.hand_count


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_fixing_striking_and_restoring_equal_having_entered_it_right(app, preset, seed):
    rng = random.Random(seed)
    names = PLAYERS[: PRESETS[preset].players[-1]]
    with app.app_context():
        group = groups.create_group("Fridays")
        clean, _ = games.start_game(group, preset, names, RULES.get(preset))
        right = []
        while len(right) < 12 and clean.status == "playing":
            right.append(any_hand(preset, names, rng))
            hands.add_hand(clean, right[-1])

        messy, _ = games.start_game(group, preset, names, RULES.get(preset))
        to_fix, to_strike = {}, []
        for hand in right:
            if rng.random() < 0.3:
                games.play_on(messy)
                to_strike.append(hands.add_hand(messy, any_hand(preset, names, rng))[0].number)
            games.play_on(messy)
            to_fix[hands.add_hand(messy, any_hand(preset, names, rng))[0].number] = hand
        for number in rng.sample(sorted(to_fix), len(to_fix)):
            corrections.fix_hand(messy, number, to_fix[number])
        for number in to_strike:
            corrections.set_struck(messy, number, True)
        corrections.set_struck(messy, min(to_fix), True)
        corrections.set_struck(messy, min(to_fix), False)
        for game in (clean, messy):
            games.finish(game)
        assert figures(messy) == figures(clean)
