from collections import Counter
from dataclasses import replace
from itertools import chain, product
from math import prod

from companion.rules import JOKER, preset
from companion.rules.cards.card import spelled
from companion.rules.games import find_question
from companion.rules.games.five_hundred.rulings import can_take_discard
from companion.rules.games.rummikub.rulings import best_opening
from companion.rules.rulings.going_out import can_go_out
from companion.rules.rulings.melding import worth
from companion.rules.rulings.position import Position
from companion.rules.rulings.unknowns import MOST_CASES
from tests.rules.melds import brute_force as slow


def house_rules(rng, game):
    return slow.random_rules(
        rng,
        game,
        lay_off=rng.choice(["any", "any", "after_own_meld", "none"]),
        lay_off_cap=rng.choice([None, None, 0, 1]),
        lay_off_cap_at=rng.choice([3, 6]),
        last_discard=rng.random() < 0.5,
        floating=rng.random() < 0.2,
        throw_back=rng.random() < 0.3,
    )


def endings(hand, table, rules, melded, lying=None):
    """Every choice of cards that a legal turn can leave before its discard."""
    capped = rules.lay_off_cap is not None and len(hand) <= rules.lay_off_cap_at
    for left in slow.leftovers(hand, rules):
        may = rules.lay_off == "any" or (
            rules.lay_off == "after_own_meld" and (melded or len(left) < len(hand))
        )
        for laid in slow.subsets(left) if may else [()]:
            if not (capped and len(laid) > rules.lay_off_cap) and slow.can_lay_off(
                laid, table, rules, lying
            ):
                yield slow.minus(left, laid)


def check_turn(turn, hand, table, rules):
    """Every card is used once, in melds whose wild cards lie where they may."""
    for meld in (*turn.melds, *turn.table):
        assert slow.is_meld(meld.cards, rules), turn
        standing = [card for at, card in enumerate(meld) if meld.stands_for(at)]
        assert len(standing) < len(meld), turn
        assert all(slow.is_wild(card, rules) for card in standing), turn
    after = [*chain(*turn.melds, *turn.table), *turn.left, *filter(None, [turn.discard])]
    assert Counter(after) == Counter(chain(hand, *table)), turn


def test_going_out_equals_brute_force():
    answers = []
    for rng in slow.seeded(600):
        rules = slow.in_any_shapes(rng, house_rules(rng, "straight"))
        pack = slow.close_pack(rng, rules)
        table, hand = slow.deal_table(rng, pack, rules, 2), pack[: rng.randint(1, 6)]
        if not hand:
            continue
        melded, taken = rng.random() < 0.5, rng.choice([None, hand[0]])
        discards = hand[1:] if taken and not rules.throw_back else hand
        expected = any(
            (not left and not (rules.last_discard or rules.floating))
            or (len(left) == 1 and left[0] in discards)
            for left in endings(hand, table, rules, melded)
        )
        ruling = can_go_out(rules, hand, table, melded, taken)
        assert ruling.yes == expected, (hand, table, melded, taken, rules)
        if expected:
            check_turn(Position(rules, hand, table, melded, taken).way_out(), hand, table, rules)
        answers.append(expected)
    assert 100 < sum(answers) < len(answers) - 100


def test_it_depends_exactly_when_the_cases_not_told_differ():
    answers = Counter()
    for rng in slow.seeded(300):
        lay_off = rng.choice(["any", "after_own_meld"])
        rules = slow.random_rules(rng, jokers=4, decks=1, deal=3, lay_off=lay_off)
        pack = slow.close_pack(rng, rules)
        table, hand = slow.deal_table(rng, pack, rules, 2), pack[: rng.choice([2, 3, 3])]
        ways = [slow.ways_to_lie(meld, rules) for meld in table]
        if not (table and hand) or 2 * prod(map(len, ways)) > MOST_CASES:
            continue
        cases = {
            any(len(left) <= 1 for left in endings(hand, table, rules, melded, lying))
            for melded in ([True] if len(hand) < 3 else [True, False])
            for lying in product(*ways)
        }
        expected = cases.pop() if len(cases) == 1 else None
        given = {"hand": spelled(hand), "table": list(map(spelled, table))}
        question = find_question("go_out", rules)
        ruling = question.rule(rules, given)
        assert ruling.yes is expected, (given, rules)
        if expected is None:
            assert ruling == replace(question, slow_to_explain=False).rule(rules, given)
        answers[expected] += 1
    assert min(answers[answer] for answer in (True, False, None)) > 20


def test_taking_a_buried_discard_equals_brute_force():
    for rng in slow.seeded(150):
        rules = house_rules(rng, "rummy500")
        pack = slow.close_pack(rng, rules)
        table, cards = slow.deal_table(rng, pack, rules, 2), pack[: rng.randint(3, 6)]
        if len(cards) < 3:
            continue
        melded = rng.random() < 0.5
        expected = any(
            left.count(cards[0]) < cards.count(cards[0])
            and (left or rules.floating or not rules.last_discard)
            for left in endings(cards, table, rules, melded)
        )
        ruling = can_take_discard(rules, cards[:2], cards[2:], table=table, melded=melded)
        assert ruling.yes == expected, (cards, table, melded, rules)


def test_going_out_with_an_opening_minimum_equals_brute_force():
    opened = 0
    for rng in slow.seeded(300):
        rules = replace(house_rules(rng, "rummy500"), lay_off="any", lay_off_cap=None)
        pack = slow.close_pack(rng, rules)
        table, hand = slow.deal_table(rng, pack, rules, 2), pack[: rng.randint(3, 6)]
        keeps = (1,) if rules.last_discard or rules.floating else (0, 1)
        most = 0
        for left, points in slow.melded_points(hand, rules).items():
            laid = (some for some in slow.subsets(left) if len(left) - len(some) in keeps)
            if points > most and any(slow.can_lay_off(some, table, rules) for some in laid):
                most = points
        if most:
            opened += 1
            turn = Position(replace(rules, opening_minimum=most), hand, table, False).way_out()
            assert turn, (hand, table, most, rules)
            assert sum(meld.points(rules) for meld in turn.melds) == most, (turn, rules)
            check_turn(turn, hand, table, rules)
        beyond = Position(replace(rules, opening_minimum=most + 1), hand, table, False)
        assert not beyond.way_out(), (hand, table, most, rules)
    assert opened > 100


def most_points(rack, rules):
    """The best opening, by trying every set with every tile that its jokers could be."""
    best = 0
    for meld in slow.subsets(rack, 3):
        if slow.is_meld(meld, rules):
            real, size = [tile for tile in meld if tile != JOKER], len(meld)
            ranks = {tile.rank for tile in real}
            top = min(13, min(ranks) + size - 1)
            as_run = sum(range(top - size + 1, top + 1)) if len(ranks) == len(real) else 0
            as_group = size * min(ranks) if len(ranks) == 1 and size <= 4 else 0
            best = max(best, max(as_run, as_group) + most_points(slow.minus(rack, meld), rules))
    return best


def test_the_best_opening_equals_brute_force():
    rules = preset("rummikub", decks=3)
    for rng in slow.seeded(60):
        rack = [tile for tile in slow.close_pack(rng, rules) if tile != JOKER][:5]
        rack += [JOKER] * rng.randint(0, 4)
        points = sum(worth(meld, rules) for meld in best_opening(rack, rules))
        assert points == most_points(rack, rules), rack
