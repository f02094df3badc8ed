from functools import cache
from itertools import combinations
from random import Random

import pytest

from companion.rules import Refusal, arrange, judge_meld, parse_cards, preset
from companion.rules.games import find_question
from tests.rules.rulings.asking import ask

FOOT = "hand_and_foot"
KINGS = "K K K K K K K"


@pytest.mark.parametrize(
    ("game", "cards", "legal", "topic"),
    [
        ("canasta", "KH KH KS", True, "set"),
        ("canasta", "K K 2 2 JK", True, "set"),
        ("canasta", "K K K K 2 2 JK", True, "canasta"),
        ("canasta", f"{KINGS} K 2", True, "canasta"),
        ("canasta", "K 2 JK", False, "set"),
        ("canasta", "K K K 2 2 2 JK", False, "jokers"),
        ("canasta", "4H 5H 6H", False, "run"),
        ("canasta", "K K Q", False, "set"),
        ("canasta", "K K", False, "set"),
        ("canasta", "2 2 2", False, "wild_books"),
        ("canasta", "3 3 3", False, "black_threes"),
        ("canasta", "3H 3D 3H", False, "red_threes"),
        (FOOT, "2 2 JK", True, "wild_books"),
        (FOOT, f"{KINGS} K", False, "lay_off"),
    ],
)
def test_a_meld_is_one_rank_with_few_wild_cards(game, cards, legal, topic):
    verdict = judge_meld(parse_cards(cards, preset(game)), preset(game))
    assert (verdict.legal, verdict.topic) == (legal, topic)


def test_a_canasta_is_named_with_its_bonus():
    ruling = ask("meld", "canasta", cards=KINGS)
    assert ruling.headline == "A natural canasta"
    assert "scores 500, and these cards 70 more" in ruling.reason
    assert "wild book scores 1500" in ask("meld", FOOT, cards="2 2 2 2 2 JK JK").reason


def test_black_threes_are_a_meld_only_when_going_out():
    assert ask("meld", "canasta", cards="3 3 3").headline == "Only when going out"
    assert ask("meld", "canasta", cards="3 3 2").headline == "Not a meld"
    assert ask("meld", FOOT, cards="3 3 3").headline == "Not a meld"


def test_the_best_arrangement_leaves_threes_and_runs():
    best = arrange(parse_cards("3 3 3 4H 5H 6H K K 2", preset("canasta")), preset("canasta"))
    assert ([len(meld) for meld in best.melds], best.points) == ([3], 30)


@pytest.mark.parametrize(
    ("game", "cards", "known", "yes"),
    [
        ("canasta", "K K K / 4 4 4 4", {"total": 1495}, True),
        ("canasta", "K K K / 4 4 4 4", {"total": 1500}, False),
        ("canasta", "4 4 4", {"total": -5}, True),
        ("canasta", "4 4 4 4 4 4 4", {"total": 0}, False),
        ("canasta", "K K K / K K JK", {"total": 0}, False),
        ("canasta", "K K K / A JK 2", {"total": 0}, False),
        ("canasta", "3H 3 3 3 K K K 9 A", {"total": 0}, False),
        ("canasta", "9 A 7 A JK 4", {"total": 2000}, True),
        ("canasta", "A A A", {}, None),
        ("canasta", "A A JK JK", {}, True),
        (FOOT, "A A JK", {"round": 2}, True),
        (FOOT, "A A JK", {"round": 3}, False),
        (FOOT, "A A JK", {}, None),
    ],
)
def test_an_opening_is_held_to_the_sides_minimum(game, cards, known, yes):
    assert ask("opening", game, cards=cards, **known).yes is yes


def test_in_a_game_the_referee_asks_whose_opening_it_is_only_if_that_matters():
    rules = preset("canasta")
    question = find_question("opening", rules).in_game({"Ann & Cy": 1620, "Bo & Di": 400})
    assert question.rule(rules, {"cards": "A A JK"}).yes
    assert question.rule(rules, {"cards": "K K K"}).yes is False
    choices = question.rule(rules, {"cards": "A A A"}).needs.choices
    assert choices == (("Ann & Cy", "1620"), ("Bo & Di", "400"))


OPEN = {"opened": True, "frozen": False, "table": []}
FROZEN = OPEN | {"frozen": True}
UNOPENED = {"opened": False, "total": 0}


@pytest.mark.parametrize(
    ("game", "top", "hand", "known", "yes"),
    [
        ("canasta", "9", "9 9 K 4", FROZEN, True),
        ("canasta", "9", "9 2 K 4", OPEN, True),
        ("canasta", "9", "9 2 K 4", FROZEN, False),
        ("canasta", "9", "2 JK K 4", OPEN, False),
        ("canasta", "9", "K 4", OPEN | {"table": "9 9 9 9 9 9 2"}, True),
        ("canasta", "9", "9 K 4", FROZEN | {"table": "9 9 9"}, False),
        ("canasta", "9", "9 2 A A A", UNOPENED, False),
        ("canasta", "9", "9 9 K 4", UNOPENED, False),
        ("canasta", "9", "9 9 2 4 K", UNOPENED, True),
        ("canasta", "9", "9 9 2 4 K", {"opened": False}, None),
        ("canasta", "9", "9 2 K 4", {"opened": True}, None),
        ("canasta", "9", "K 4", {"opened": True, "frozen": False}, None),
        ("canasta", "3", "3 3 K", OPEN, False),
        ("canasta", "2", "2 2 K", OPEN, False),
        (FOOT, "9", "9 2 K 4", {"opened": True}, False),
        (FOOT, "9", "9 9 JK 4", {"opened": False, "round": 1}, True),
        (FOOT, "9", "9 9 JK 4", {"opened": False, "round": 2}, False),
    ],
)
def test_the_pile_goes_to_whoever_can_meld_its_top_card(game, top, hand, known, yes):
    assert ask("take_pile", game, top=top, hand=hand, **known).yes is yes


def test_one_card_in_hand_is_warned_off_a_pile_of_one():
    ruling = ask("take_pile", "canasta", top="9", hand="K", table="9 9 9", frozen=False)
    assert "pile of one" in ruling.warning


@pytest.mark.parametrize(
    ("game", "house", "hand", "known", "yes", "words"),
    [
        ("canasta", {}, "3 3 3 9", {"table": KINGS}, True, "discard the 9"),
        ("canasta", {}, "Q Q Q 9", {"table": "K K K"}, False, "1 canasta short"),
        ("canasta", {}, "K 2 9", {"table": "K K K K K"}, True, "discard the 9"),
        ("canasta", {}, "4 9", {"table": KINGS}, False, "2 cards for one discard"),
        ("canasta", {}, "3H", {"table": KINGS}, False, "red three"),
        ("canasta", {}, f"{KINGS} 9", {"table": []}, True, "discard the 9"),
        ("canasta", {}, "9", {}, None, "your side's melds"),
        ("canasta", {"last_discard": True}, "Q Q Q", {"table": KINGS}, False, "with a discard"),
        (FOOT, {}, "9", {"table": KINGS, "in_foot": False}, False, "foot"),
        (FOOT, {}, "K 9", {"table": KINGS, "in_foot": True}, False, "2 cards"),
        (FOOT, {"mixed_to_go_out": 1}, "9", {"table": KINGS}, False, "1 dirty book short"),
    ],
)
def test_going_out_takes_an_empty_hand_and_the_canastas(game, house, hand, known, yes, words):
    ruling = ask("go_out", game, house, hand=hand, **known)
    assert ruling.yes is yes
    assert words in ruling.reason


@pytest.mark.parametrize("table", ["K K Q", "K K K / K K 2", "3 3 3"])
def test_melds_that_cannot_be_a_sides_are_refused(table):
    with pytest.raises(Refusal) as refused:
        ask("go_out", "canasta", hand="9", table=table)
    assert refused.value.field == "table"


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("opening", {"cards": "A A A J", "total": 0}),
        ("opening", {"cards": "K K K J", "total": 0}),
        ("opening", {"cards": "A A A J"}),
        ("take_pile", {"top": "9", "hand": "9 9 J 4", **FROZEN}),
        ("take_pile", {"top": "9", "hand": "9 J 4", **FROZEN}),
        ("take_pile", {"top": "9", "hand": "9 9 J J J", **UNOPENED, "total": 3000}),
        ("go_out", {"hand": "J 4", "table": KINGS}),
    ],
)
def test_the_other_players_never_see_a_card_that_stays_in_the_hand(key, given):
    shown = ask(key, "canasta", **given).without_the_hand()
    assert "J" not in [each.card.code for row in shown.rows for each in row.cards]
    assert "J" not in f"{shown.reason} {shown.fix} {shown.warning}"


WILD = {"2", "JK"}
POINTS = {"JK": 50, "2": 20, "A": 20, "K": 10, "4": 5, "3": 5}


def is_meld(cards, game, going_out):
    natural = [card for card in cards if card not in WILD]
    wild = len(cards) - len(natural)
    if len(cards) < 3 or len(set(natural)) > 1 or (game == FOOT and len(cards) > 7):
        return False
    if not natural:
        return game == FOOT
    if natural[0] == "3":
        return game != FOOT and going_out and not wild
    return len(natural) >= 2 and wild <= 3


@cache
def every_play(hand, table, game, going_out):
    """Each table that playing some of the hand can lead to, with the cards that are kept."""
    found = {(table, hand)}
    lots = {lot for size in (1, 3) for lot in combinations(hand, size)}
    for lot in lots:
        rest = list(hand)
        for card in lot:
            rest.remove(card)
        for at, meld in enumerate((*table, ())):
            after = (*table[:at], tuple(sorted(meld + lot)), *table[at + 1 :])
            ranks = [set(each) - WILD for each in after]
            repeats = game != FOOT and ranks.count(ranks[at]) > 1
            if is_meld(after[at], game, going_out) and not repeats:
                found |= every_play(tuple(rest), tuple(sorted(after)), game, going_out)
    return found


def random_hand(luck):
    pool = ["K", "K", "K", "4", "4", "4", "A", "A", "A", "3", "3", "3", "2", "2", "2", "JK"]
    return tuple(sorted(luck.sample(pool, luck.randint(1, 9))))


@pytest.mark.parametrize("game", ["canasta", FOOT])
def test_openings_agree_with_brute_force(game):
    luck, answers = Random(1), set()
    for _ in range(120):
        hand, minimum = random_hand(luck), luck.choice((50, 90, 120))
        known = {"total": {50: 0, 90: 1500, 120: 3000}[minimum]}
        if game == FOOT:
            known = {"round": {50: 1, 90: 2, 120: 3}[minimum]}
        tables = (table for table, _ in every_play(hand, (), game, False))
        most = max(sum(POINTS[card] for meld in table for card in meld) for table in tables)
        yes = ask("opening", game, cards=" ".join(hand), **known).yes
        assert yes == (most >= minimum), hand
        answers.add(yes)
    assert answers == {True, False}


@pytest.mark.parametrize("must_discard", [False, True])
@pytest.mark.parametrize("game", ["canasta", FOOT])
def test_going_out_agrees_with_brute_force(game, must_discard):
    def has_books(table):
        books = [set(meld) for meld in table if len(meld) >= 7]
        are_dirty = {bool(book & WILD) for book in books if book - WILD}
        return len(are_dirty) >= (2 if game == FOOT else 1)

    house = {"natural_to_go_out": 1, "mixed_to_go_out": 1} if game == FOOT else {}
    house |= {"last_discard": must_discard}
    luck, answers = Random(2), set()
    for _ in range(120):
        hand = random_hand(luck)
        table = (("4",) * luck.randint(4, 5), ("2",) * luck.randint(0, 2) + ("K",) * 5)
        plays = every_play(hand, table, game, True)
        can = any(must_discard <= len(kept) <= 1 and has_books(after) for after, kept in plays)
        melds = [" ".join(meld) for meld in table]
        yes = ask("go_out", game, house, hand=" ".join(hand), table=melds, in_foot=True).yes
        assert yes == can, (hand, table)
        answers.add(yes)
    assert answers == {True, False}
