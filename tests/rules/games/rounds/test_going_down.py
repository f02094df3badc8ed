from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from companion.rules import parse_cards, preset
from companion.rules.cards.card import JOKER, RANKS, SUITS, Card
from companion.rules.games import find_question
from companion.rules.games.rounds.going_down import best_attempt
from tests.cases import load


def ruling(hand, number, game="contract", **changes):
    rules = preset(game, **changes).in_round(number)
    return find_question("contract", rules).rule(rules, {"hand": hand})


def test_the_worked_cases():
    wrong = [c for c in load("contract") if ruling(c["hand"], c["round"]).yes is not c["yes"]]
    assert wrong == []


# A brute force that shares nothing with the solver: every choice of cards for each meld.


def places(cards, kind, rules):
    """Where these cards can lie as one meld: a run's suit, start and end, or None for a set."""
    size = len(cards)
    limit = {
        "none": size - 1,
        "by_length": 1 + (size >= 5) + (size >= 7) + (size >= 10),
        "half": size // 2,
        "one": 1,
    }[rules.joker_limit]
    tame = [card for card in cards if not rules.is_wild(card)]
    if kind == "set":
        for rank in {card.rank for card in cards} - {0}:
            itself = sum(card.rank == rank for card in cards)
            if all(card.rank == rank for card in tame) and size - itself <= limit:
                yield None
        return
    for suit in {card.suit for card in tame or cards} - {None}:
        for start in range(1, 16 - size):
            wanted = {Card((at - 1) % 13 + 1, suit) for at in range(start, start + size)}
            fits = len(set(tame)) == len(tame) and wanted.issuperset(tame)
            if fits and size - len(wanted.intersection(cards)) <= limit:
                yield suit, start, start + size


def holds(hand, slots, rules, runs=()):
    whole = rules.this_round.whole_hand
    if not slots:
        follow = any(a[0] == b[0] and a[2] == b[1] for a, b in permutations(runs, 2))
        return not follow and not (whole and hand)
    (kind, least), *rest = slots
    for size in range(least, len(hand) - sum(n for _, n in rest) + 1 if whole else least + 1):
        for cards in set(combinations(hand, size)):
            tame = [card for card in cards if not rules.is_wild(card)]
            if len({card.suit if kind == "run" else card.rank for card in tame}) > 1:
                continue
            left = list((Counter(hand) - Counter(cards)).elements())
            for place in set(places(cards, kind, rules)):
                if holds(left, rest, rules, (*runs, place) if place else runs):
                    return True
    return False


def by_brute_force(hand, rules):
    this = rules.this_round
    return holds(hand, [("run", n) for n in this.runs] + [("set", n) for n in this.sets], rules)


def crowded_hand(luck, size):
    """Few ranks and suits, so that melds want the same cards."""
    low = luck.randint(1, 7)
    ranks = {(rank - 1) % 13 + 1 for rank in range(low, low + luck.randint(5, 9))}
    pack = [Card(rank, suit) for rank in sorted(ranks) for suit in SUITS[: luck.randint(1, 2)]] * 2
    jokers = luck.randint(0, 3)
    return luck.sample(pack, size - jokers) + [JOKER] * jokers


CONTRACTS = (
    {"sets": [3, 3]},
    {"sets": [3], "runs": [4]},
    {"runs": [4, 4]},
    {"sets": [3], "runs": [5]},
    {"runs": [4, 4], "whole_hand": True},
)


@pytest.mark.parametrize("limit", ["none", "by_length"])
@pytest.mark.parametrize("contract", CONTRACTS, ids=str)
def test_it_agrees_with_brute_force(contract, limit):
    luck, answers = Random(str(contract)), set()
    for _ in range(25):
        this = {"deal": 10, "wild": luck.choice((None, "7")), **contract}
        rules = preset("contract", rounds=[this], joker_limit=limit)
        hand = crowded_hand(luck, 9)
        attempt = best_attempt(hand, rules)
        assert (not attempt.missing) == by_brute_force(hand, rules), (hand, this)
        answers.add(not attempt.missing)
        shown = [card for meld in attempt.melds for card in meld] + list(attempt.left)
        assert Counter(shown) == Counter([*hand, *attempt.missing])
    assert answers == {True, False}


def test_every_card_that_is_said_to_complete_a_hand_does():
    luck, tried = Random(3), 0
    pack = [Card(rank, suit) for rank in RANKS for suit in SUITS] * 2 + [JOKER] * 2
    for number in [*range(1, 8)] * 8:
        rules = preset("shanghai").in_round(number)
        hand = luck.sample(pack, 15)
        decided = ruling(" ".join(card.code for card in hand), number, "shanghai")
        if decided.headline == "Not yet: one short":
            named = decided.fix.removeprefix("Drawing ").removesuffix(" would do it.")
            for name in named.replace(" or ", ", ").split(", "):
                kind, word = name.split()
                card = parse_cards(f"{word} of clubs" if kind == "another" else word, rules)[0]
                assert not best_attempt([*hand, card], rules).missing, (hand, name)
                tried += 1
    assert tried > 20


@pytest.mark.parametrize(
    ("hand", "yes"),
    [
        ("3H 4H 5H 6H 6H 7H 8H 9H", True),
        ("3H 4H 5H 6H 8H 9H 10H JH", True),
        ("3H 4H 5H 6H 7H 8H 9H 10H", False),
        ("3H 4H 5H 6H 7H 8H 9H JK", True),
        ("AH 2H 3H 4H 10H JH QH KH", True),
        ("QH KH AH 2H 5S 6S 7S 8S", False),
    ],
)
def test_two_runs_may_overlap_or_leave_a_gap_but_not_follow_on(hand, yes):
    assert ruling(hand, 3).yes is yes


def test_the_rule_that_stands_in_the_way_is_named():
    eight = "3H 4H 5H 6H 7H 8H 9H 10H"
    assert ruling(eight, 3).topic == "follow_on"
    assert ruling(eight, 3, follow_on=True).yes
    assert ruling("9C JK JK 4H 4S 4D", 1).yes
    assert ruling("9C JK JK 4H 4S 4D", 1, "shanghai").reason.startswith("A meld of 3 or 4")


def test_what_is_missing_is_drawn_and_named():
    decided = ruling("7C 7D 7S 9H 10H JH 2S", 2)
    assert decided.headline == "Not yet: one short"
    assert decided.fix == "Drawing the 8♥, the Q♥ or a joker would do it."
    missing = [each.card for row in decided.rows for each in row.cards if each.mark == "missing"]
    assert missing in ([Card(8, SUITS[2])], [Card(12, SUITS[2])])
    assert decided.without_the_hand().rows == ()


def test_the_attempt_is_the_nearer_way_round_two_runs_that_would_follow_on():
    house = {"rounds": [{"deal": 12, "runs": [4, 4, 4], "wild": "7"}]}
    hand = "7D 10C 3C 9C 5D 5C 7C 10C 6C JK JK JK"
    assert ruling(hand, 1, **house).headline == "Not yet: one short"


def test_in_the_last_round_every_card_must_go_down():
    runs = "2C 3C 4C 5C 7D 8D 9D 10D 9S 10S JS QS"
    assert ruling(f"{runs} JD", 7).headline == "You go down and out"
    assert ruling(f"{runs} JK KS 6C", 7).yes
    stuck = ruling(f"{runs} 2H", 7)
    assert not stuck.yes
    assert stuck.fix.endswith("in place of the 2♥.")


def test_shanghais_run_of_ten_holds_four_jokers_and_no_more():
    run = "2H 3H 5H 7H 9H JH JK JK JK JK"
    assert ruling(f"{run} KS KS KD", 8, "shanghai").yes
    assert not ruling(f"{run} KS KS KD".replace("3H", "JK"), 8, "shanghai", jokers=6).yes


@pytest.mark.parametrize("hand", ["JK", "7H", "JK JK JK JK", "2C 5D 8H JS"])
@pytest.mark.parametrize("number", [1, 7])
def test_a_hand_that_is_still_being_entered_is_far_from_it(hand, number):
    assert ruling(hand, number).yes is False
