from functools import cache
from itertools import combinations
from random import Random

import pytest

from companion.rules import Refusal, judge_meld, parse_cards, preset
from companion.rules.cards.card import JOKER, SUITS, Card
from companion.rules.games import find_question


def ask(key, game, number, house=None, **given):
    rules = preset(game, **house or {}).in_round(number)
    return find_question(key, rules).rule(rules, given)


@pytest.mark.parametrize(
    ("game", "cards", "legal"),
    [
        ("contract", "7H 8H 9H", False),
        ("contract", "JH QH KH AH", True),
        ("contract", "7H 7H 7S 7C 7D JK", True),
        ("contract", "7H JK JK JK", True),
        ("shanghai", "7H 8H JK JK", False),
        ("shanghai", "7H 8H 9H JK JK", True),
        ("shanghai", "7H 8H 9H JK JK JK", False),
        ("shanghai", "6H 7H 8H 9H JK JK JK", True),
        ("three_thirteen", "7H 3S 9H", True),
        ("three_thirteen", "7H 4S 9H", False),
        ("three_thirteen", "QH KH AH", False),
    ],
)
def test_each_game_has_its_own_melds(game, cards, legal):
    rules = preset(game).in_round(1)
    assert judge_meld(parse_cards(cards, rules), rules).legal is legal


@pytest.mark.parametrize(
    ("game", "number", "cards", "melded", "yes"),
    [
        ("contract", 1, "9D 9C JK", True, True),
        ("contract", 1, "9D", False, False),
        ("contract", 1, "9D", None, None),
        ("contract", 7, "9D", True, False),
        ("shanghai", 1, "JK", True, False),
        ("shanghai", 1, "JK 9D", True, True),
    ],
)
def test_laying_off_waits_for_going_down_and_keeps_to_the_limit(game, number, cards, melded, yes):
    assert ask("lay_off", game, number, cards=cards, table="9H 9S JK", melded=melded).yes is yes


@pytest.mark.parametrize(("game", "key"), [("contract", "contract"), ("three_thirteen", "count")])
def test_the_round_is_asked_for_and_never_guessed(game, key):
    with pytest.raises(Refusal, match="which round") as refused:
        ask(key, game, None, hand="7H 8H 9H")
    assert refused.value.field == "round"


def test_going_out_needs_a_discard_that_was_not_just_taken():
    assert ask("go_out", "three_thirteen", 1, hand="7H 8H 9H KC").yes
    stuck = ask("go_out", "three_thirteen", 1, hand="7H 8H 9H KC", taken="KC")
    assert (stuck.yes, stuck.fix[-9:]) == (False, "count 25.")
    with pytest.raises(Refusal, match="5 cards, or 6"):
        ask("go_out", "three_thirteen", 3, hand="7H 8H 9H")


def test_a_card_that_counts_nothing_must_still_be_melded():
    house = {"values": {"K": 0}}
    assert not ask("go_out", "three_thirteen", 2, house, hand="7H 8H 9H KC KD").yes


def least_by_brute_force(hand, rules):
    @cache
    def least(left):
        if not left:
            return 0
        first, *rest = left
        ways = [rules.points_of(hand[first]) + least(tuple(rest))]
        for size in range(2, len(left)):
            for some in combinations(rest, size):
                if judge_meld([hand[at] for at in (first, *some)], rules).legal:
                    ways.append(least(tuple(at for at in rest if at not in some)))
        return min(ways)

    return min(map(least, combinations(range(len(hand)), len(hand) - 1)))


def test_the_least_count_agrees_with_brute_force():
    luck, house = Random(1), {"jokers": 2, "wild_value": 20, "values": {"JK": 50}}
    pack = [Card(rank, suit) for rank in range(3, 11) for suit in SUITS[:3]] * 2 + [JOKER] * 2
    for number in (1, 2, 3, 4) * 10:
        rules = preset("three_thirteen", **house).in_round(number)
        hand = luck.sample(pack, rules.hand_size + 1)
        found = ask("count", "three_thirteen", number, house, hand=[card.code for card in hand])
        assert found.headline == f"It counts {least_by_brute_force(hand, rules)}", hand
