import re
from collections import Counter
from functools import partial

import pytest

from companion.rules import PRESETS, Refusal, parse_cards, preset
from companion.rules.entry.cells import Cards, OneCard
from companion.rules.games import questions_for
from companion.rules.games.gin.rulings import least_deadwood
from companion.rules.rulings.inputs import Groups, HowMany, OneSuit, YesOrNo
from companion.rules.rulings.ruling import Mark
from tests.rules.melds import brute_force as slow
from tests.rules.rulings.asking import ask, marked


def test_a_meld_has_its_worth_and_its_joker_a_meaning():
    ruling = ask("meld", house={"jokers": 1}, cards="5H JK 7H")
    assert ruling.headline == "A run, worth 27"
    assert ruling.rows[0].cards[1].stands_for.code == "6H"


def test_a_low_ace_is_worth_one_in_500():
    assert ask("meld", "rummy500", cards="AH 2H 3H").headline == "A run, worth 6"


def test_queen_king_ace_is_no_run_when_aces_are_low():
    ruling = ask("meld", cards="QH KH AH")
    assert (ruling.yes, ruling.topic, marked(ruling, Mark.OFFENDING)) == (False, "ace_high", ["AH"])


def test_one_card_cannot_serve_two_melds():
    ruling = ask("together", melds="7H 8H 9H / 7H 7S 7D")
    assert (ruling.yes, ruling.topic) == (False, "one_meld_per_card")
    assert marked(ruling, Mark.OFFENDING) == ["7H", "7H"]
    assert ask("together", house={"decks": 2}, melds="7H 8H 9H\n7H 7S 7D").yes


def test_lay_offs_chain():
    ruling = ask("lay_off", cards="8H 7H", table="4H 5H 6H")
    assert ruling.reason == "They all fit, in this order: 7♥ 8♥."
    assert marked(ruling, Mark.ADDED) == ["7H", "8H"]


def test_a_lay_off_past_a_gap_is_told_what_it_needs():
    ruling = ask("lay_off", cards="8H", table="4H 5H 6H")
    assert (ruling.yes, ruling.fix) == (False, "The 8♥ needs the 7♥ there first.")


@pytest.mark.parametrize(
    ("game", "house", "texts", "cause"),
    [
        ("beginner", {}, {}, "nothing may be added"),
        ("straight", {"lay_off": "after_own_meld"}, {}, "meld of your own"),
        ("straight", {"lay_off_cap": 1}, {"holding": "3"}, "only 1 a turn"),
        ("gin", {}, {"against_gin": "yes"}, "against gin"),
    ],
)
def test_the_table_may_forbid_a_lay_off_that_fits(game, house, texts, cause):
    ruling = ask("lay_off", game, house, cards="7H 8H", table="4H 5H 6H", **texts)
    assert not ruling.yes
    assert cause in ruling.reason


def test_going_out_in_one_turn_is_rummy():
    assert ask("go_out", hand="4H 5H 6H KS", melded=False).topic == "going_rummy"
    assert ask("go_out", hand="4H 5H 6H KS", melded=True).headline == "You can go out"


def test_a_beginner_needs_a_card_to_discard():
    ruling = ask("go_out", "beginner", hand="4H 5H 6H")
    assert (ruling.yes, ruling.topic) == (False, "last_discard")


def test_you_cannot_go_out_by_throwing_back_the_card_you_took():
    ruling = ask("go_out", hand="4H 5H 6H KS", taken="KS", table="2C 3C 4C")
    assert (ruling.yes, ruling.topic) == (False, "discard_just_taken")


def test_a_joker_just_taken_is_melded_so_that_another_card_can_be_discarded():
    assert ask("go_out", "beginner", {"jokers": 1}, hand="5H 6H 7H JK", taken="JK").yes


def test_a_buried_discard_comes_with_the_cards_above_it():
    ruling = ask("take_discard", "rummy500", pile="2C 7H KS 8H", card="7H", hand="9H 3D")
    assert ruling.reason == "Take the K♠ and the 8♥ with it, and meld 7♥ 8♥ 9♥ at once."


def test_a_buried_discard_must_be_played():
    assert ask("take_discard", "rummy500", pile="7H KS", hand="KD KC", table=[]).yes is False
    assert ask("take_discard", "rummy500", pile="7H KS", hand="KD", table="4H 5H 6H").yes


def test_the_top_discard_may_be_kept_unless_the_table_says_otherwise():
    assert ask("take_discard", "rummy500", pile="7H", hand="KD").yes
    house = {"top_discard": "must_play"}
    assert ask("take_discard", "rummy500", house, pile="7H", hand="KD", table=[]).yes is False


def test_first_melds_in_500_must_reach_the_minimum():
    first = partial(ask, game="rummy500", house={"opening_minimum": 30}, melded=False, table=[])
    assert first("take_discard", pile="AH KS", hand="2H 3H").topic == "opening"
    assert first("take_discard", pile="AH KS", hand="2H 3H KD KC").yes
    assert first("go_out", hand="AH 2H 3H").topic == "opening"
    assert first("go_out", hand="AH KH QH").yes
    assert first("lay_off", cards="JH", table="8H 9H 10H").topic == "opening"


@pytest.mark.parametrize(
    ("rest", "headline"),
    [
        ("", "Keep a card back"),
        ("KS", "You go out"),
        ("KS 2D", "That is a trap"),
        ("KS 2D 9C", "That is a trap"),
        ("KS 2D 9C JC", "That is safe"),
    ],
)
def test_a_beginner_is_warned_off_ending_a_turn_with_one_or_two_cards(rest, headline):
    assert (
        ask("safe_play", "beginner", hand=f"4H 5H 6H {rest}", melds="4H 5H 6H").headline == headline
    )


def test_laying_down_shows_the_melds_and_what_is_left():
    ruling = ask("lay_down", "beginner", hand="4H 5H 6H KS 2D")
    assert [row.label for row in ruling.rows] == ["Run", "Left"]
    assert "never go out" in ruling.warning


NINE_MELDED = "AH 2H 3H 7S 7D 7C KS KD KC"


@pytest.mark.parametrize(
    ("rest", "headline"),
    [("9D", "Knock with 9"), ("9D 5C", "Knock with 5"), ("4H QD", "Gin"), ("4H 5H", "Big gin")],
)
def test_a_knock_is_judged_after_the_best_discard(rest, headline):
    assert ask("knock", "gin", hand=f"{NINE_MELDED} {rest}").headline == headline


def test_the_upcard_sets_the_limit_in_oklahoma():
    ruling = ask("knock", "oklahoma", hand=f"{NINE_MELDED} 9D 5C", upcard="6S", discard="5C")
    assert (ruling.yes, ruling.fix) == (False, "Discard the 9♦ instead and your deadwood is 5.")
    assert not ask("knock", "oklahoma", hand=f"{NINE_MELDED} AD", upcard="AS").yes


def test_a_joker_opens_as_the_tile_it_stands_for():
    assert ask("opening", "rummikub", melds="r9 r10 JK").headline == "Opens with 30"
    assert not ask("opening", "rummikub", melds="r8 r9 JK").yes
    assert ask("can_open", "rummikub", rack="r8 r9 JK k1 b1 o1 k13").headline == "Opens with 30"


@pytest.mark.parametrize(
    ("after", "opened", "yes", "topic"),
    [
        ("r4 r5 r6 / r7 k7 b7", "yes", True, "rearrange"),
        ("r4 r5 r6 / r7 k7 b7", "no", False, "opening"),
        ("r4 r5 r6 r7 / k10 b10 o10", "no", True, "opening"),
        ("r4 r5 r6 r7 / k9 b9 o9", "no", False, "opening"),
        ("r4 r5 r6 r7", "yes", False, "rearrange"),
        ("r5 r6 r7 r8", "yes", False, "rearrange"),
        ("r4 r5 / r6 r7 r8", "yes", False, "run"),
    ],
)
def test_a_rummikub_turn_is_judged_by_the_table_before_and_after(after, opened, yes, topic):
    ruling = ask("turn", "rummikub", before="r4 r5 r6 r7", after=after, opened=opened)
    assert (ruling.yes, ruling.topic) == (yes, topic)


def test_some_tables_allow_using_the_table_on_the_opening_turn():
    turn = {"before": "r4 r5 r6", "after": "r4 r5 r6 r7 / k10 b10 o10"}
    assert ask("turn", "rummikub", **turn, opened=False).yes is False
    assert ask("turn", "rummikub", {"play_on_opening": True}, **turn).yes


def test_a_muddled_table_is_put_back():
    assert len(ask("put_back", "rummikub", tiles="r4 k7 / r5 b7 r6 r7").rows) == 2
    assert not ask("put_back", "rummikub", tiles="r4 k7 r5 b7 r6").yes


@pytest.mark.parametrize(
    ("game", "trick", "winner"),
    [
        ("spades", "KH AH 2H AD", "AH"),
        ("spades", "KH AH 2S AD", "2S"),
        ("euchre", "AH JD KH QH", "JD"),
        ("euchre", "JD AD JH", "JH"),
        ("euchre", "9C AS JC 10C", "JC"),
    ],
)
def test_the_highest_trump_or_the_highest_of_the_suit_led_takes_the_trick(game, trick, winner):
    assert marked(ask("trick", game, trick=trick, trump="hearts"), Mark.CHOSEN) == [winner]


def test_the_left_bower_belongs_to_trumps():
    assert not ask("renege", "euchre", led="AH", played="9C", hand="JD", trump="♥").yes
    assert ask("renege", "euchre", led="AD", played="9C", hand="JD", trump="♥").yes
    assert ask("renege", "spades", led="AD", played="9S", hand="JD").headline == "A renege"


@pytest.mark.parametrize(
    ("key", "game", "texts", "field"),
    [
        ("meld", "straight", {}, "cards"),
        ("meld", "straight", {"cards": "7H banana"}, "cards"),
        ("knock", "straight", {}, "ruling"),
        ("knock", "gin", {"hand": "AH 2H"}, "hand"),
        ("lay_off", "straight", {"cards": "7H", "table": "4H 6H 9S"}, "table"),
        ("lay_off", "straight", {"cards": "6H", "table": "4H 5H 6H"}, "cards"),
        ("go_out", "straight", {"hand": "7H", "taken": "8H"}, "taken"),
        ("go_out", "straight", {"hand": "7H", "melded": "perhaps"}, "melded"),
        ("trick", "euchre", {"trick": "2H 9H AH", "trump": "clubs"}, "trick"),
        ("trick", "euchre", {"trick": "KH 9H AH", "trump": "green"}, "trump"),
        ("put_back", "rummikub", {"tiles": "r7 r7 r7"}, "tiles"),
    ],
)
def test_a_refusal_names_its_input(key, game, texts, field):
    with pytest.raises(Refusal) as refused:
        ask(key, game, **texts)
    assert refused.value.field == field


def test_every_ruling_is_offered_somewhere_and_a_tally_has_none():
    offered = {question.key for game in PRESETS for question in questions_for(preset(game))}
    assert offered == {question.key for game in PRESETS.values() for question in game.rulings}
    assert not questions_for(preset("tally"))


def any_rules(rng):
    rules = preset(rng.choice([game for game in PRESETS if PRESETS[game].rulings]))
    return rules.in_round(rng.randint(1, rules.round_count)) if rules.round_count else rules


def any_value(rng, asked, pack, rules):
    if asked.optional and rng.random() < 0.4:
        return ""
    if isinstance(asked.cell, Groups):
        groups = slow.deal_table(rng, pack, rules, 2)
    else:
        groups = [
            pack[-(1 if isinstance(asked.cell, OneCard) else rng.choice([1, 3, 4, 10, 11])) :]
        ]
        del pack[-len(groups[0]) :]
    cards = " / ".join(" ".join(card.code for card in group) for group in groups)
    return {YesOrNo: True, HowMany: 4, OneSuit: "clubs"}.get(type(asked.cell), cards)


def test_any_cards_get_a_sentence_or_a_refusal_that_names_an_input():
    for rng in slow.seeded(300):
        rules = any_rules(rng)
        question, pack = rng.choice(questions_for(rules)), slow.close_pack(rng, rules)
        texts = {each.key: any_value(rng, each, pack, rules) for each in question.inputs_for(rules)}
        try:
            assert question.rule(rules, texts).reason.endswith(".")
        except Refusal as refusal:
            field = refusal.field
        else:
            continue
        assert field in texts


PLAYED = ("Run", "Pure run", "Set", "Group", "Lay off", "Discard", "Deadwood")
PLAYED += ("Meld", "Natural canasta", "Mixed canasta", "Clean book", "Dirty book", "Wild book")


def test_no_ruling_shows_the_table_a_card_that_stays_in_the_hand():
    hidden = 0
    for rng in slow.seeded(1200):
        rules = any_rules(rng)
        private = [q for q in questions_for(rules) if any(each.private for each in q.inputs)]
        question, pack = rng.choice(private), slow.close_pack(rng, rules)
        texts = {each: any_value(rng, each, pack, rules) for each in question.inputs_for(rules)}
        try:
            ruling = question.rule(rules, {each.key: text for each, text in texts.items()})
        except Refusal:
            continue
        in_hand, in_view = Counter(), Counter()
        for each, text in texts.items():
            if isinstance(each.cell, Cards | OneCard | Groups):
                cards = parse_cards(text.replace("/", ""), rules)
                (in_hand if each.private else in_view).update(cards)
        played = [r for r in ruling.rows if ruling.yes and r.label in PLAYED]
        if question.decide is least_deadwood:
            played = []
        secret = set(in_hand) - set(in_view) - {shown.card for r in played for shown in r.cards}
        public = ruling.without_the_hand()
        said = " ".join((public.headline, public.reason, public.fix, public.warning))
        assert not secret & {shown.card for r in public.rows for shown in r.cards}, public
        assert not [card for card in secret if re.search(rf"\b{card}(?!\d)", said)], public
        hidden += bool(secret)
    assert hidden > 200
