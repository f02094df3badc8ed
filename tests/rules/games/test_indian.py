from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from companion.rulebook import look_up
from companion.rules import JOKER, Card, GameState, Refusal, parse_cards, preset
from companion.rules.cards.card import RANK_SYMBOLS, RANKS, SUITS
from companion.rules.games.indian.least_count import is_pure, least_count
from companion.rules.games.indian.settings import with_cut
from companion.rules.rulings.ruling import Mark
from companion.rules.running.draft import Draft
from tests.cases import load
from tests.rules.rulings.asking import ask, marked

RULES = preset("indian")
VALID = "3H 4H 5H 9S 10S 7D QS 6C 6D 6S KC KD KH"  # With sevens wild.
ONE_RUN = "2H 3H 4H 8S 8C 8D 2C 3D 5D 5S 6C 9H KC"
LADDERS = {
    "low": [*RANKS],
    "high": [*RANKS[1:], 1],
    "high_or_low": [*RANKS, 1],
    "around": [*RANKS, *RANKS],
}


def test_known_hands_have_their_count_and_verdict():
    game = GameState.start("indian", ["Ann", "Bo"])
    for case in load("indian"):
        after = game.play({"out": "Ann", "wild": case["wild"], "left": {"Bo": case["hand"]}})
        assert after.totals["Bo"] == case["count"], case
        assert ask("show", "indian", wild=case["wild"], hand=case["hand"]).yes is case["valid"], (
            case
        )


def kinds_of(cards, rules):
    """What these cards can be, found without the package's melds."""
    fixed = [card for card in cards if not rules.is_wild(card)]
    own = [fixed] if fixed else [[card] for card in cards if card != JOKER]
    kinds, ladder = set(), LADDERS[rules.ace]
    for real in own:
        ranks, suits = {card.rank for card in real}, {card.suit for card in real}
        if (
            len(cards) <= 4
            and len(ranks) == 1
            and (rules.duplicate_suits or len(suits) == len(real))
        ):
            kinds.add("set")
        if len(suits) == 1 and len(ranks) == len(real):
            for start in range(len(ladder) - len(cards) + 1):
                run = {Card(rank, real[0].suit) for rank in ladder[start : start + len(cards)]}
                if run.issuperset(real):
                    kinds |= {"run", "pure"} if run == set(cards) else {"run"}
    return kinds


def by_brute_force(cards, rules):
    """The least count, and whether it is a valid show."""
    places = range(len(cards))
    wild = [at for at in places if rules.is_wild(cards[at])]
    groups = {(cards[at].rank, None) for at in places} | {(None, suit) for suit in SUITS}
    melds = {}
    for rank, suit in groups:
        alike = {at for at in places if cards[at].rank == rank or cards[at].suit == suit}
        for size in places[2:]:
            for chosen in combinations(sorted(alike.union(wild)), size + 1):
                if kinds := kinds_of([cards[at] for at in chosen], rules):
                    melds[sum(1 << at for at in chosen)] = kinds

    def points(left):
        return rules.points(cards[at] for at in places if left >> at & 1)

    @cache
    def least(left, needs_run):
        first = left & -left
        if not left:
            return (1000, 0) if needs_run else (0, 0)
        rest = least(left ^ first, needs_run)
        ways = [(rest[0] + points(first), rest[1] + 1)]
        for meld, kinds in melds.items():
            if meld & first and meld & left == meld:
                ways.append(least(left ^ meld, needs_run and "run" not in kinds))
        return min(ways)

    everything = (1 << len(cards)) - 1
    rests = [everything ^ meld for meld, kinds in melds.items() if "pure" in kinds]
    with_both = [least(rest, True) for rest in rests]
    counts = [points(everything), *map(points, rests), *(count for count, _ in with_both)]
    return min(counts), (0, 0) in with_both


@pytest.mark.parametrize(
    "house",
    [
        {},
        {"ace": "low", "jokers": 4},
        {"ace": "high", "duplicate_suits": True},
        {"ace": "around", "wild_value": None, "values": {"JK": 20, "3": 0, "QS": 40}},
    ],
)
def test_the_least_count_is_that_of_brute_force(house):
    luck, table = Random(4), preset("indian", **house)
    for _ in range(10):
        low = luck.randrange(13)
        ranks = [(low + step) % 13 + 1 for step in range(luck.randint(5, 9))]
        pack = [Card(rank, suit) for rank in ranks for suit in SUITS] * 2 + [JOKER] * table.jokers
        cards, rules = luck.sample(pack, 13), with_cut(table, RANK_SYMBOLS[luck.choice(ranks)])
        layout = least_count(cards, rules)
        assert (layout.points, layout.is_valid_show) == by_brute_force(cards, rules), cards
        laid_out = [*(card for meld in layout.melds for card in meld), *layout.left]
        assert Counter(laid_out) == Counter(cards)
        assert all(meld.kind in kinds_of(meld.cards, rules) for meld in layout.melds)
        assert not layout.melds or is_pure(layout.melds[0])


def test_the_best_discard_is_as_good_as_trying_each():
    luck, rules = Random(5), with_cut(RULES, "7")
    pack = [Card(rank, suit) for rank in range(3, 11) for suit in SUITS] * 2 + [JOKER] * 2
    for _ in range(12):
        cards = luck.sample(pack, 14)
        each = (least_count(cards[:at] + cards[at + 1 :], rules).cost for at in range(14))
        assert least_count(cards, rules).cost == min(each), cards


@pytest.mark.parametrize(
    ("wild", "hand", "points", "valid"),
    [
        ("7", "6H 7H 8H 9S 10S JK QS 2C 2D 2S KC KD KH", 0, True),  # The 7♥ is itself.
        ("7", "6H 7S 8H 9S 10S JK QS 2C 2D 2S KC KD KH", 79, False),
        ("7", "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH", 0, True),  # One long run is two.
        (
            "7",
            "2H 3H 4H 7C 7C 7D 7D 7H 7H 7S 7S JK JK",
            0,
            True,
        ),  # A seven is itself in the second.
        ("JK", "2H 3H 4H 9S AD JS 5C 5D 5S KC KD KH KS", 0, True),
        ("7", "2H 3H 4H 9S 10S JS 5C 5C 5S KC KD KH KS", 15, False),  # A suit twice.
        ("7", "KH AH 2H 9S JK JS 5C 5D 5S KC KD KH KS", 96, False),  # Round the corner.
    ],
)
def test_hands_that_are_easily_misjudged(wild, hand, points, valid):
    layout = least_count(parse_cards(hand, RULES), with_cut(RULES, wild))
    assert (layout.points, layout.is_valid_show) == (points, valid)


def test_a_hand_that_counts_nothing_may_still_lack_a_second_run():
    rules = with_cut(preset("indian", jokers=10), "7")
    layout = least_count(parse_cards("2H 3H 4H" + " JK" * 10, rules), rules)
    assert (layout.points, layout.is_valid_show) == (0, False)


def test_a_valid_show_is_drawn_with_its_pure_run_first():
    ruling = ask("show", "indian", wild="7S", hand=VALID)
    assert [row.label for row in ruling.rows] == ["Pure run", "Run", "Set", "Set"]
    assert [str(each.stands_for) for each in ruling.rows[1].cards if each.stands_for] == ["J♠"]


@pytest.mark.parametrize(
    ("hand", "topic", "why", "count"),
    [
        (ONE_RUN, "show", "no second run", "64"),
        (VALID.replace("KH", "2C"), "show", "are in no meld", "22"),
        ("AH 2H 3H 4S 5S 6S 9C 9C 9H KS KD KC KH", "show", "two 9♣s and the 9♥ are in no", "27"),
        (VALID.replace("4H", "JK"), "pure_run", "no pure run", "85, capped at 80"),
    ],
)
def test_a_failed_show_says_why_and_what_it_counts(hand, topic, why, count):
    ruling = ask("show", "indian", wild="7", hand=hand)
    assert (ruling.yes, ruling.topic) == (False, topic)
    assert why in ruling.reason
    assert ruling.reason.endswith(f"As a losing hand it counts {count}. A wrong show costs 80.")
    assert sum(len(row.cards) for row in ruling.rows) == 13
    hidden = ruling.without_the_hand()
    assert not hidden.rows
    assert not set(hidden.reason + hidden.fix) & set("♣♦♥♠")


def test_a_failed_show_draws_the_melds_that_wait_for_a_pure_run():
    ruling = ask("show", "indian", wild="7", hand=VALID.replace("4H", "JK"))
    assert all(row.label.endswith(", but counts") for row in ruling.rows)
    assert ruling.fix == "The 4♥, 5♦, 8♦, 8♠ or J♠ would make a pure run."


@pytest.mark.parametrize(
    ("hand", "says"),
    [
        (VALID[3:], "Give 13 cards; this is 12"),
        (f"{VALID} 2C", "without the discard"),
        (VALID.replace("KC KD", "KH KH"), "K♥ is here 3 times"),
    ],
)
def test_a_show_that_cannot_be_is_refused(hand, says):
    with pytest.raises(Refusal, match=says) as refused:
        ask("show", "indian", wild="7", hand=hand)
    assert refused.value.field == "hand"


def test_the_referee_counts_thirteen_cards_and_finds_the_discard_among_fourteen():
    assert ask("count", "indian", wild="7", hand=ONE_RUN).headline == "Counts 64"
    assert ask("count", "indian", {"cap": 60}, wild="7", hand=ONE_RUN).headline == "Counts 60"
    ruling = ask("count", "indian", wild="7", hand=f"JH {VALID}")
    assert (ruling.headline, marked(ruling, Mark.CHOSEN)) == ("Counts 0", ["JH"])


@pytest.mark.parametrize(
    ("cards", "wild", "yes", "headline"),
    [
        ("6H 7H 8H", None, True, "A pure run"),
        ("6H 7H 8H", "7", True, "A pure run"),
        ("QS KS AS", "JK", True, "A pure run"),
        ("6H JK 8H", None, True, "A run, but not pure"),
        ("6H 7S 8H", "7", True, "A run, but not pure"),
        ("6H 7S 8H", "2", False, "Not a meld"),
        ("6H 7S 8H", None, None, "It depends"),
        ("2H 7S JD", None, False, "Not a meld"),
        ("7H 7S 7D", "7", True, "A set"),
        ("9H 9H 9S", "2", False, "Not a meld"),
    ],
)
def test_a_meld_is_told_apart_from_a_pure_one(cards, wild, yes, headline):
    ruling = ask("meld", "indian", cards=cards, wild=wild)
    assert (ruling.yes, ruling.headline) == (yes, headline)


def test_a_set_that_is_also_a_run_is_said_to_be():
    assert "second run" in ask("meld", "indian", cards="9H JK JK").fix
    assert "second run" not in ask("meld", "indian", cards="9H 9S JK").fix


def test_a_count_is_shown_to_the_table_without_its_cards():
    hidden = ask("count", "indian", wild="7", hand=ONE_RUN).without_the_hand()
    assert (hidden.headline, hidden.rows) == ("Counts 64", ())


def played(left, wild=None, **house):
    game = GameState.start("indian", ["Ann", "Bo"], **house)
    return game.play({"out": "Ann", "wild": wild, "left": {"Bo": left}}).last


@pytest.mark.parametrize(
    ("left", "house", "points"),
    [
        ("drop", {"target": None, "hands": 3}, 20),
        ("drop", {"target": 201, "first_drop": 10}, 10),
        ("middle_drop", {"middle_drop": 0}, 0),
        ("wrong_show", {"cap": 100}, 100),
        ("wrong_show", {"wrong_show": 60}, 60),
        (130, {"cap": 100}, 100),
        (0, {}, 0),
    ],
)
def test_every_price_is_a_setting(left, house, points):
    assert played(left, **house).points == {0: 0, 1: points}


@pytest.mark.parametrize(
    ("left", "wild", "says"),
    [
        (ONE_RUN, None, "Which rank is wild"),
        (ONE_RUN, "Z", "Wild rank: "),
        (12, "Z", "Wild rank: "),
        ("KH 9C", "7", "all 13 cards"),
        ("2 3 4 8 8 8 2 3 5 5 6 9 K", "7", "needs its suit"),
        (131, None, "13 cards can make 130"),
        (-1, None, "below zero"),
        (True, None, "not a whole number"),
    ],
)
def test_a_count_that_cannot_be_is_refused(left, wild, says):
    with pytest.raises(Refusal, match=says):
        played(left, wild)


def test_two_hands_cannot_hold_more_than_the_pack():
    game = GameState.start("indian", ["Ann", "Bo", "Cy"])
    left = {"Bo": ONE_RUN.replace("2H", "KC"), "Cy": ONE_RUN}
    with pytest.raises(Refusal, match="K♣ is here 3 times"):
        game.play({"out": "Ann", "wild": "7", "left": left})


def test_cards_are_laid_out_with_those_that_count_last():
    award = played(ONE_RUN, "7")
    (spread,) = award.spreads
    assert spread.label == "No second run: counts 64"
    assert [len(group) for group in spread.groups] == [3, 10]
    assert award.working[1].startswith("no second run: 2♣ 3♦")


@pytest.mark.parametrize("wild", ["7", 7, "7h", "JK", "joker", "10"])
def test_a_stored_hand_goes_back_onto_the_pad_however_its_cut_card_was_given(wild):
    game = GameState.start("indian", ["Ann", "Bo", "Cy"])
    entry = game.entry({"out": "Ann", "wild": wild, "left": {"Bo": ONE_RUN, "Cy": "middle_drop"}})
    assert game.award(Draft.of(entry, game).entry()).points == game.award(entry).points


def test_a_question_about_cards_is_told_that_the_cut_may_change_its_answer():
    assert "rank that was cut" in look_up("is 6H 7S 8H a run?", RULES).answers[0].text
