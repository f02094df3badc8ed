"""A game can give its melds other shapes, and say what is wild, and all that melds follows."""

import pytest

from companion.rules import judge_meld, parse_cards, preset
from companion.rules.melds.lay_offs import place_all
from companion.rules.melds.shapes import NO_RUNS, THREE_OR_MORE, MeldShapes
from companion.rules.melds.solver.search import FORBIDDEN
from companion.rules.melds.turn_plans import TurnPlan
from tests.rules.melds.brute_force import Shaped


def shaped(**shapes):
    shapes = MeldShapes("low", repeat_suits=True, **shapes)
    return Shaped(game="straight", decks=2, jokers=4, wild=("2",), shapes=shapes)


LONG = shaped(sets=range(3, 7), runs=range(4, 14))
LIMITED = shaped(most_wild=(0, 0, 0, 1, 1, 2, 2, 3))
SETS = shaped(sets=THREE_OR_MORE, runs=NO_RUNS, wild_is_itself=False)
DEUCES = preset("straight", wild=["2"], jokers=2)
HIGH = preset("gin", ace="high")


@pytest.mark.parametrize(
    ("rules", "cards", "reason"),
    [
        (LONG, "4H 5H 6H", "Not a run: a run has four cards at least."),
        (LONG, "4H 5H 6H 7H", "A run from 4♥ to 7♥."),
        (LONG, "9H 9H 9S 9D 9C", "A set of five nines."),
        (LONG, "9H 9H 9S 9S 9D 9D 9C", "Not a set: it holds six cards at most."),
        (DEUCES, "7H 2S 9H", "A run from 7♥ to 9♥, with the 2♠ standing for the 8♥."),
        (DEUCES, "7H 2S 7D JK", "A set of four sevens, with the 2♠ and the joker filling in."),
        (DEUCES, "2H 2S 2D", "A set of three twos."),
        (DEUCES, "2H 2S JK", "A set of three twos, with the joker filling in."),
        (DEUCES, "4H 3H 2H", "A run from 2♥ to 4♥."),
        (DEUCES, "5H 9H 2S", "Not a run: 3 are missing, and a wild card fills only one place."),
        (LIMITED, "7H 8H JK 2S", "A meld of four cards may hold only one wild card."),
        (LIMITED, "2H 3H JK", "A run from 2♥ to 4♥, with the joker standing for the 4♥."),
        (SETS, "7H 8H 9H", "Not a meld: this game has no runs, and a set is all of one rank."),
        (SETS, "2H 2S 2D", "A meld needs at least one real card."),
        (HIGH, "AH 2H 3H", "Not a run: aces are high at this table."),
        (HIGH, "AH KH QH", "A run from Q♥ to A♥."),
    ],
)
def test_a_verdict_follows_the_games_shapes_and_wild_cards(rules, cards, reason):
    assert judge_meld(parse_cards(cards, rules), rules).reason == reason


def test_a_wild_card_bridges_a_lay_off():
    placing = place_all(parse_cards("JH 2S", DEUCES), [parse_cards("7H 8H 9H", DEUCES)], DEUCES)
    assert [card.code for card in placing.melds[0]] == ["7H", "8H", "9H", "2S", "JH"]


def test_a_wild_card_may_go_on_with_the_card_that_makes_room_for_it():
    table = [parse_cards("5H JK 7H JK 9H", LIMITED)]
    assert not place_all(parse_cards("JK", LIMITED), table, LIMITED)
    assert place_all(parse_cards("JK JH", LIMITED), table, LIMITED)


def test_a_game_can_ask_for_melds_by_kind_and_size():
    plan = TurnPlan(parse_cards("7H 7S 3C 4C 6C 2D JK 2S KD", LONG), LONG)
    plan.price_cards(LONG.points_of)
    for kind, size in (("set", 3), ("run", 4)):
        wanted = plan.token(price=FORBIDDEN)
        for meld in plan.melds(kind, size):
            plan.allow(meld, [wanted])
    turn = plan.best()
    assert sorted((meld.kind, len(meld)) for meld in turn.melds) == [("run", 4), ("set", 3)]
    assert LONG.points(turn.left) == 12  # The K♦ and a two.
