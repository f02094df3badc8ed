import re
from importlib.resources import files

import pytest

from companion.rulebook import first_game, rule_card, setup, topic, topics
from companion.rulebook.book_files import layers
from companion.rules import PRESETS, Refusal, Suit, judge_meld, preset
from companion.rules.cards.card import spelled
from companion.rules.cards.pack import find_surplus
from companion.rules.games import find_question
from tests.rulebook.tables import other_values, tables

EVERY_GAME = """deal dealer turn scoring game_end tie misdeal out_of_turn take_back wrong_score
    joining_late"""
SLIPS = "wrong_count exposed_card look_back"
RUMMY = f"""set run ace_high wrap one_meld_per_card duplicate_suits jokers joker_swap lay_off
    rearrange melds_per_turn hold_melds draw discard_just_taken last_discard empty_stock card_values
    unplayed_melds going_rummy opening illegal_meld drew_two card_count {SLIPS}"""
CARDS = f"{RUMMY} forgot_discard"
FIVE_HUNDRED = f"{CARDS} deep_draw top_discard lay_off_points call_rummy negative_score failed_dig"
GIN = f"{CARDS} knock gin big_gin undercut boxes shutout upcard"
OWN_TOPICS = {
    "beginner": CARDS,
    "straight": CARDS,
    "rummy500": FIVE_HUNDRED,
    "rummy500_simple": FIVE_HUNDRED,
    "gin": GIN,
    "oklahoma": GIN,
    "hollywood": GIN,
    "rummikub": f"{RUMMY} time_limit failed_turn joker_value joker_last",
    "spades": f"{SLIPS} bidding failed_bid nil bags leading renege trick blind_bids negative_score",
    "euchre": f"""{SLIPS} bowers naming_trump going_alone leading renege table_talk trick
        dealer_discard""",
}

# These are about totals, conduct or things that the table lacks. The deal has its own diagram.
NOTHING_TO_DRAW = f"""deal game_end tie misdeal out_of_turn joining_late house_rules boxes shutout
    table_talk time_limit bags failed_bid take_back forgot_discard card_count blind_bids wrong_score
    {SLIPS}"""
NOTHING_TO_DRAW_IN = {
    **dict.fromkeys(("beginner", "straight", "rummy500_simple"), "joker_swap"),
    **dict.fromkeys(("rummy500", "gin", "oklahoma", "hollywood"), "joker_swap empty_stock"),
    **dict.fromkeys(("spades", "euchre"), "jokers scoring negative_score"),
    "rummikub": "discard_just_taken going_rummy drew_two",
}

# A setting that matters only beside another is tried with that other.
NEEDS = {
    "target_ends": {"target": 50},
    "going_rummy": {"scoring": "penalty"},
    "flat_bonus": {"scoring": "penalty", "going_rummy": "flat"},
    "wild_value": {"wild": ["2"]},
    "lay_off_cap_at": {"lay_off_cap": 1},
}
SETTINGS = [(game, key) for game in PRESETS for key in PRESETS[game].settings]


@pytest.mark.parametrize("game", PRESETS)
def test_each_game_has_its_topics(game):
    keys = {each.key for each in topics(preset(game))}
    assert keys >= {*EVERY_GAME.split(), *OWN_TOPICS.get(game, "").split()}
    assert keys >= {line.topic for line in rule_card(preset(game))}


def test_a_topic_of_another_game_is_refused():
    with pytest.raises(Refusal, match="Spades has no topic called “knock”"):
        topic("knock", preset("spades"))


def test_every_book_belongs_to_a_game():
    folder = files("companion.rulebook") / "books"
    assert {path.name for path in folder.iterdir() if path.is_file()} == {
        f"{g}.toml" for g in PRESETS
    }


@pytest.mark.parametrize("game", PRESETS)
def test_a_game_has_leads_only_for_its_own_topics(game):
    own = layers(game)[-1]
    assert own.get("leads", {}).keys() <= {each.key for each in topics(preset(game))}


@pytest.mark.parametrize("game", PRESETS)
def test_every_slip_has_a_short_remedy_that_is_read_first_and_says_whose_it_is(game):
    for each in topics(preset(game)):
        assert each.remedy or each.section != "After a slip", each.key
        if each.remedy:
            assert each.answer.startswith(f"{each.remedy} This follows {each.source}.")
            assert len(each.remedy.split()) <= 50, each.key


@pytest.mark.parametrize("game", PRESETS)
def test_a_remedy_never_inherits_the_source_of_the_one_that_it_replaces(game):
    for layer in layers(game):
        for key, page in layer.get("topics", {}).items():
            assert ("remedy" in page) == ("source" in page), key
            assert bool(page.get("remedy")) == bool(page.get("source")), key


@pytest.mark.parametrize(
    ("game", "key", "changes", "words"),
    [
        ("straight", "forgot_discard", {"last_discard": True}, "you are not out"),
        ("beginner", "illegal_meld", {"lay_off": "any"}, "wrong lay-off"),
        ("rummy500", "failed_dig", {"top_discard": "must_play"}, "top discard that you cannot"),
        ("rummikub", "illegal_meld", {"opening_minimum": 50}, "short of 50"),
        ("spades", "blind_bids", {"nil_bonus": 60}, "loses 120"),
    ],
)
def test_what_to_do_after_a_slip_follows_the_settings(game, key, changes, words):
    assert words in topic(key, preset(game, **changes)).answer
    assert words not in topic(key, preset(game)).answer


def test_oklahoma_has_no_knock_limit_but_the_upcards():
    assert "10" not in topic("knock", preset("oklahoma")).answer
    with pytest.raises(ValueError, match="no setting called “knock_limit”"):
        preset("oklahoma", knock_limit=7)


@pytest.mark.parametrize("game", OWN_TOPICS)
def test_every_topic_that_cards_can_show_has_a_drawn_example(game):
    bare = {each.key for each in topics(preset(game)) if not each.examples}
    assert bare <= {*NOTHING_TO_DRAW.split(), *NOTHING_TO_DRAW_IN.get(game, "").split()}


@pytest.mark.parametrize(("game", "key"), SETTINGS)
def test_changing_a_setting_changes_its_topics_answer(game, key):
    setting, beside = PRESETS[game].settings[key], NEEDS.get(key, {})
    usual = preset(game, **beside)
    before = topic(setting.topic, usual)
    # A number that the table would have had anyway changes nothing.
    same = {"decks": usual.copies, "low_ace_value": usual.low_ace_points}.get(key, "nothing")
    for value in other_values(setting, getattr(usual, key)):
        after = topic(setting.topic, preset(game, **beside, **{key: value}))
        assert (after.answer != before.answer) == (value != same)
        assert key in after.settings
        assert after.house


@pytest.mark.parametrize("game", PRESETS)
def test_every_table_gets_whole_sentences(game):
    for rules in tables(game):
        texts = [text for each in topics(rules) for text in (each.answer, each.elsewhere)]
        texts += [each.text for each in (*rule_card(rules), *first_game(rules))]
        for text in texts:
            assert re.fullmatch(r"[A-Z0-9].*[.”]", text), text
            assert not re.search(r"[{}_]|None|False| [.,]|\.\.|\. [a-z]", text), text


@pytest.mark.parametrize("game", PRESETS)
def test_the_engine_agrees_with_every_example(game):
    for rules in tables(game):
        for page in (*topics(rules), *first_game(rules)):
            for example in page.examples:
                assert set(example.marked) <= set(example.cards)
                if example.legal is None:
                    assert not find_surplus(example.cards, rules), example
                else:
                    melds = all(judge_meld(group, rules).legal for group in example.groups)
                    assert example.legal == (melds and not find_surplus(example.cards, rules)), (
                        example
                    )


def test_examples_are_counted_by_the_tables_values():
    def points(**changes):
        return [e.points for e in topic("card_values", preset("rummy500", **changes)).examples]

    assert points() == [45, 6, 17]
    assert points(card_values="fives") == [45, 15, 15]


def test_a_yes_or_no_follows_the_table():
    assert topic("last_discard", preset("beginner")).lead == "Yes"
    assert topic("last_discard", preset("straight")).lead == "No"
    assert topic("deal", preset("straight")).lead == ""


@pytest.mark.parametrize(
    ("game", "players", "hand", "decks", "stock"),
    [
        ("straight", 2, 10, 1, 31),
        ("straight", 5, 6, 2, 73),
        ("rummy500", 2, 13, 1, 25),
        ("rummikub", 4, 14, 2, 50),
        ("rummikub", 6, 14, 3, 76),
        ("spades", 4, 13, 1, 0),
        ("euchre", 4, 5, 1, 3),
    ],
)
def test_the_setup_follows_the_size_of_the_table(game, players, hand, decks, stock):
    facts = setup(preset(game).at_table(players))
    assert (facts.hand_size, facts.decks, facts.stock_size) == (hand, decks, stock)


def test_a_plain_sheet_has_no_setup_and_an_impossible_deal_is_refused():
    assert setup(preset("tally")) is None
    with pytest.raises(Refusal, match="too few"):
        setup(preset("straight", deal=25).at_table(4))


def test_the_first_game_gives_the_advice_that_beginners_need():
    steps = {step.key: step for step in first_game(preset("beginner"))}
    assert "by rank" in steps["sorting"].text
    assert "one or two cards" in steps["last_discard"].text
    assert "nothing extra" in steps["going_rummy"].text
    assert steps["discarding"].examples


@pytest.mark.parametrize(("game", "trump"), [("spades", Suit.SPADES), ("euchre", Suit.HEARTS)])
def test_the_engine_gives_each_example_trick_to_the_marked_card(game, trump):
    examples = topic("trick", preset(game)).examples
    rules = preset(game)
    tricks = [{"trick": spelled(each.cards), "trump": trump.word} for each in examples]
    rulings = [find_question("trick", rules).rule(rules, trick).headline for trick in tricks]
    assert rulings == [f"The {example.marked[0]} takes it" for example in examples] != []
