import pytest

from companion.rulebook import first_game, rule_card
from companion.rules import PRESETS, preset


def read_aloud(rules):
    return " ".join(line.text for line in rule_card(rules) if line.topic != "rounds")


@pytest.mark.parametrize("game", PRESETS)
def test_a_presets_card_is_short_and_has_no_house_rules(game):
    assert 10 < len(read_aloud(preset(game)).split()) < 230
    assert not any(line.house for line in rule_card(preset(game)))


def test_only_the_changed_line_is_a_house_rule():
    (line,) = [line for line in rule_card(preset("straight", jokers=2)) if line.house]
    assert (line.text, line.topic, line.heading) == ("2 jokers are wild.", "jokers", "Deal")


def test_the_deal_follows_the_size_of_the_table():
    assert "10 cards each from 1 deck" in read_aloud(preset("straight"))
    assert "6 cards each from 2 decks" in read_aloud(preset("straight").at_table(5))


def test_beginners_are_warned_of_the_trap_only_while_it_exists():
    assert "Never leave yourself one or two cards" in read_aloud(preset("beginner"))
    assert "Never leave yourself one card" in read_aloud(preset("beginner", last_discard=False))
    assert "Never leave" not in read_aloud(preset("beginner", lay_off="any"))


@pytest.mark.parametrize(
    ("game", "idle", "enabling"),
    [
        ("straight", {"flat_bonus": 25}, {"going_rummy": "flat"}),
        ("straight", {"duplicate_suits": False}, {"decks": 2}),
        ("straight", {"lay_off_cap_at": 5}, {"lay_off_cap": 1}),
        ("beginner", {"card_values": "fives"}, {"scoring": "penalty"}),
        ("beginner", {"target_ends": "exceed"}, {"target": 5}),
        ("rummy500", {"joker_swap": True}, {"jokers": 2}),
    ],
)
def test_a_setting_is_read_out_only_when_it_has_an_effect(game, idle, enabling):
    assert rule_card(preset(game, **idle)) == rule_card(preset(game))
    assert read_aloud(preset(game, **idle, **enabling)) != read_aloud(preset(game, **enabling))


def test_the_guide_to_500_teaches_a_familys_wild_cards_and_values():
    def taught(**rules):
        return " ".join(step.text for step in first_game(preset("rummy500", **rules)))

    own = taught(wild=["2"], values={"QS": 40})
    assert "Twos are wild" in own
    assert "the Q♠ counts 40" in own
    assert "wild" not in taught()
