import pytest

from companion.rules import parse_cards, preset
from companion.rules.melds.lay_offs import place_all
from tests.rules.melds import brute_force as slow


def test_lay_offs_equal_brute_force():
    placed = 0
    for rng in slow.seeded(800):
        rules = slow.in_any_shapes(rng, slow.random_rules(rng))
        pack = slow.close_pack(rng, rules)
        table, cards = slow.deal_table(rng, pack, rules, 3), pack[: rng.randint(1, 4)]
        placing = place_all(cards, table, rules)
        assert bool(placing) == slow.can_lay_off(cards, table, rules), (cards, table, rules)
        if placing:
            placed += 1
            assert sorted(lay.card for lay in placing.lay_offs) == list(range(len(cards)))
            assert all(slow.is_meld(meld.cards, rules) for meld in placing.melds)
    assert placed > 50


@pytest.mark.parametrize(("ace", "low"), [("AH", False), ("1H", True)])
def test_an_ace_that_fits_both_ways_goes_high_unless_written_as_one(ace, low):
    rules = preset("rummy500")
    table = [parse_cards(meld, rules) for meld in ("2H 3H 4H", "JH QH KH")]
    assert place_all(parse_cards(ace, rules), table, rules).lay_offs[0].low_ace == low


@pytest.mark.parametrize(("last", "fits"), [("2S", True), ("KC", False)])
def test_twenty_six_lay_offs_from_four_decks_are_decided(last, fits):
    rules = preset("rummy500", decks=4, jokers=4)
    table = [parse_cards(f"5{suit} 6{suit} 7{suit}", rules) for suit in "HHHHDDDDSSSS"]
    text = "8H 4H 9H 8D 4D 8S 4S " * 3 + "JK " * 4 + last
    assert bool(place_all(parse_cards(text, rules), table, rules)) == fits
