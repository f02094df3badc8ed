from collections import Counter

import pytest

from companion.rules import (
    JOKER,
    Card,
    Refusal,
    arrange,
    arrange_all,
    judge_meld,
    parse_cards,
    preset,
)
from companion.rules.melds.solver import search
from tests.cases import load
from tests.rules.melds import brute_force as slow


def cards_of(melds):
    return [card for meld in melds for card in meld]


@pytest.fixture(params=[search.QUICK_STEPS, 0], ids=["as usual", "with shares from the start"])
def _either_search(request, monkeypatch):
    monkeypatch.setattr(search, "QUICK_STEPS", request.param)


@pytest.mark.usefixtures("_either_search")
def test_known_deadwood():
    rules = preset("gin")
    for case in load("deadwood"):
        assert arrange(parse_cards(" ".join(case["hand"]), rules), rules).points == case["deadwood"]


def test_known_rummikub_tables():
    rules = preset("rummikub")
    for case in load("rummikub"):
        tiles = parse_cards(" ".join(case["tiles"]), rules)
        melds = arrange_all(tiles, rules)
        assert (melds is not None) == case["arrangeable"], tiles
        if melds:
            assert Counter(cards_of(melds)) == Counter(tiles)
            assert all(slow.is_meld(meld.cards, rules) for meld in melds)


def test_verdicts_equal_brute_force():
    for rng in slow.seeded(1500):
        rules = slow.in_any_shapes(rng, slow.random_rules(rng))
        cards = slow.close_pack(rng, rules)[: rng.randint(2, 5)]
        assert judge_meld(cards, rules).legal == slow.is_meld(cards, rules), (cards, rules)


@pytest.mark.usefixtures("_either_search")
def test_arrangements_equal_brute_force():
    for rng in slow.seeded(400):
        rules = slow.in_any_shapes(rng, slow.random_rules(rng))
        rules = rules if rng.random() < 0.85 else preset("rummikub", decks=3)
        cards = slow.close_pack(rng, rules)[: rng.randint(3, 9)]
        leftovers = slow.leftovers(cards, rules)
        best = arrange(cards, rules)
        assert best.points == min(map(rules.points, leftovers)), (cards, rules)
        assert best.points == rules.points(best.left)
        assert Counter([*cards_of(best.melds), *best.left]) == Counter(cards)
        assert all(slow.is_meld(meld.cards, rules) for meld in best.melds)
        whole = arrange_all(cards, rules)
        assert (whole is not None) == (() in leftovers), (cards, rules)
        assert whole is None or Counter(cards_of(whole)) == Counter(cards)


def test_large_hands_cost_the_same_with_and_without_shares(monkeypatch):
    for rng in slow.seeded(25):
        rules = slow.random_rules(rng)
        pack = [Card(rank, suit) for rank in range(1, 14) for suit in rules.suits] * rules.copies
        cards = rng.sample(pack, 24) + [JOKER] * rules.jokers
        points = set()
        for steps in (0, 10**9):
            monkeypatch.setattr(search, "QUICK_STEPS", steps)
            best = arrange(cards, rules)
            points |= {best.points, rules.points(best.left)}
        assert len(points) == 1, (cards, rules)


@pytest.mark.parametrize("copies", [2, 3])
def test_the_whole_box_goes_into_sets(copies):
    rules = preset("rummikub", decks=copies)
    box = [Card(rank, suit) for rank in range(1, 14) for suit in rules.suits] * copies
    box += [JOKER] * rules.jokers_in_play
    assert Counter(cards_of(arrange_all(box, rules))) == Counter(box)


def test_a_long_run_is_shown_as_one():
    rules = preset("straight")
    assert len(arrange(parse_cards("2H 3H 4H 5H 6H 7H 8H 9H", rules), rules).melds) == 1


def test_a_joker_is_never_a_fifth_card_in_a_set():
    rules = preset("straight", jokers=1)
    assert arrange_all(parse_cards("7H 7S 7D 7C JK", rules), rules) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [("7H 7H", "twice"), ("7 8 9", "suit"), ("JK", "no jokers"), ("7H " * 41, "at most 40")],
)
def test_a_hand_that_cannot_be_arranged_is_refused(text, cause):
    rules = preset("straight")
    with pytest.raises(Refusal, match=cause):
        arrange(parse_cards(text, rules), rules)
