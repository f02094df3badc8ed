import json
from pathlib import Path

import pytest

from companion.rulebook import LONGEST_QUESTION, ask, look_up, topics
from companion.rules import PRESETS, Refusal, preset
from tests.cases import load
from tests.rulebook.tables import tables

TUNING = Path(__file__).with_name("tune.jsonl").read_text(encoding="utf-8").splitlines()


def first(question, game="straight", **changes):
    return ask(question, preset(game, **changes))[0]


def test_the_questions_that_it_was_tuned_on_still_find_their_topics():
    cases = [*load("questions"), *map(json.loads, TUNING)]
    firsts, offers, guesses = [], [], []
    for case in cases:
        found = look_up(case["question"], preset(case["game"]))
        answered = [answer.topic.key in case["topics"] for answer in found.answers]
        if case["topics"]:
            firsts.append(any(answered[:1]))
            offers.append(any(answered) or any(t.key in case["topics"] for t in found.nearest))
        else:
            guesses.append(bool(answered))
    assert sum(firsts) / len(firsts) > 0.93
    assert sum(offers) / len(offers) > 0.97
    assert sum(guesses) / len(guesses) < 0.05


@pytest.mark.parametrize("must", [True, False])
def test_opposite_questions_get_opposite_leads(must):
    have_to = first("do i have to throw one to go out", last_discard=must)
    without = first("Can I go out without discarding?", last_discard=must)
    assert (have_to.lead, without.lead) == (("Yes", "No") if must else ("No", "Yes"))
    said = "Yes, you must" if must else "No, you need not"
    assert have_to.text == f"{said} discard to go out. {have_to.topic.answer}"


@pytest.mark.parametrize(
    ("game", "question", "lead"),
    [
        ("straight", "Can an ace be high?", "No"),
        ("rummy500", "Can an ace be high?", "Yes"),
        ("straight", "Are aces always low?", "Yes"),
        ("rummy500", "Are aces always low?", "No"),
        ("straight", "Are jokers wild?", "No"),
        ("beginner", "can I lay off", "No"),
        ("straight", "Can I add to someone else's run?", "Yes"),
        ("straight", "Do I have to lay off?", "No"),
        ("straight", "Does a run have to be all one suit?", "Yes"),
        ("straight", "Can a run have different suits?", "No"),
        ("gin", "Can I lay off against gin?", "No"),
        ("rummikub", "Can I split a run?", "Yes"),
        ("straight", "Can I split a run on the table?", "No"),
        ("spades", "Do I have to follow suit?", "Yes"),
        ("beginner", "Is a discard required to go out?", "Yes"),
        ("straight", "Can I finish without discarding?", "Yes"),
        ("straight", "Are aces high?", "No"),
        ("rummy500", "Can aces be high or low?", "Yes"),
        ("straight", "Does the dealer go first?", "No"),
        ("straight", "Does the lowest score win?", "Yes"),
        ("rummy500", "Does the lowest score win?", "No"),
        ("straight", "Can I take the whole discard pile?", "No"),
        ("rummy500", "Can I take the whole discard pile?", "Yes"),
        ("straight", "Can I lay off before I have melded?", "Yes"),
        ("rummikub", "Can I add to the table before opening?", "No"),
        ("straight", "Do I have to discard every turn?", "Yes"),
        ("rummikub", "Do I have to discard every turn?", "No"),
        ("straight", "Do we reshuffle the discards when the stock runs out?", "Yes"),
        ("gin", "Do we reshuffle the discards when the stock runs out?", "No"),
        ("gin", "Can the knocker lay off?", "No"),
    ],
)
def test_a_plain_question_leads_with_yes_or_no(game, question, lead):
    assert first(question, game).lead == lead


@pytest.mark.parametrize(
    "question",
    [
        "Can't I go out without discarding?",
        "Is it illegal to go out without discarding?",
        "Can I discard without going out?",
        "Why do I have to discard to go out?",
        "Do I have to discard twice to go out?",
        "Is the ace high or low?",
        "Can I lay off a joker?",
        "Do I have to use jokers?",
        "Is 4H 5H 6H illegal?",
        "Is 7H 7D 7S a run?",
        "Can I discard the card I just picked up?",
        "Are there two jokers?",
        "Can I lay off from my own run?",
        "Can I lay off any card?",
        "Can I just lay off?",
        "Can I also take the top discard?",
        "Can I keep his meld?",
        "Can I play 7H 8H?",
        "Can I lay off? Must I discard?",
        "Can I put 8H 9H on his run?",
        "Is 5H 6H 7H and 9C 9D 9S a run?",
        "Can I put down 5 6 7 and three kings?",
    ],
)
def test_a_question_whose_sense_is_uncertain_gets_the_plain_statement(question):
    assert not any(answer.lead for answer in ask(question, preset("straight")))


@pytest.mark.parametrize(
    ("game", "question", "legal", "key"),
    [
        ("straight", "is Q K A of hearts ok", False, "ace_high"),
        ("rummy500", "is Q K A of hearts ok", True, "ace_high"),
        ("straight", "Can I play queen king ace?", False, "ace_high"),
        ("straight", "is QKA legal", False, "ace_high"),
        ("rummy500", "does K-A-2 count as a run?", False, "wrap"),
        ("straight", "is 4h 5h 6h a run", True, "run"),
        ("straight", "can I play 4♥5♥6♥ as a run", True, "run"),
        ("straight", "is as 2s 3s ok", True, "run"),
        ("straight", "is a 2 3 of clubs a run", True, "run"),
        ("straight", "can I meld two kings and a joker", False, "jokers"),
        ("rummikub", "can I play r10 b10 k10", True, "set"),
        ("rummikub", "is red 7 8 9 ok", True, "run"),
        ("rummikub", "is r12 r13 r1 a run", False, "wrap"),
    ],
)
def test_cards_in_a_question_get_the_engines_verdict(game, question, legal, key):
    answer = first(question, game)
    (verdict,) = answer.verdicts
    assert (verdict.legal, answer.topic.key, len(verdict.cards)) == (legal, key, 3)
    assert answer.text.startswith(f"{'Yes' if legal else 'No'}, {verdict.cards[0]} ")
    assert verdict.reason in answer.text


@pytest.mark.parametrize(
    "question",
    [
        "can 2 3 4 people play",
        "is a king a ten",
        "our scores are 7 7 7, who wins",
        "what are KH QH JH worth",
        "do J Q K count 10",
        "can I add 7H to 4H 5H 6H",
        "can I use three jokers",
        "do we deal 6, 7 or 10",
    ],
)
def test_ordinary_words_and_numbers_are_not_judged_as_a_meld(question):
    assert not any(answer.verdicts for answer in ask(question, preset("straight")))


@pytest.mark.parametrize(
    ("game", "question", "key"),
    [
        ("straight", "who deels frist", "dealer"),
        ("straight", "how many cards in a book", "set"),
        ("spades", "who wins the book", "turn"),
        ("rummikub", "nothing left in the bag", "empty_stock"),
        ("spades", "what is a bag", "bags"),
    ],
)
def test_typos_and_each_games_family_words_are_understood(game, question, key):
    assert first(question, game).topic.key == key


@pytest.mark.parametrize("game", PRESETS)
@pytest.mark.parametrize(
    "question", ["", "?!", "the", "can I", "7", "how do I set an alarm", "♥ \x00 {{ 7 }}"]
)
def test_nothing_answers_what_is_not_about_the_game(game, question):
    assert ask(question, preset(game)) == ()


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="too long"):
        ask("x" * (LONGEST_QUESTION + 1), preset("straight"))


@pytest.mark.parametrize("game", PRESETS)
def test_a_topics_own_question_never_gets_the_opposite_lead(game):
    for rules in tables(game):
        for each in topics(rules):
            for answer in ask(each.question, rules):
                assert answer.lead in ("", each.lead), each.question


def test_a_topics_own_question_gets_its_lead():
    answer = first("Is there a reward for going out all at once?")
    assert (answer.topic.key, answer.lead) == ("going_rummy", "Yes")


def test_a_small_meld_gets_no_yes_where_it_might_be_too_small_to_open():
    question = "Can I come down with 4H 4D 4S?"
    assert first(question, "rummy500").lead == "Yes"
    assert first(question, "rummy500", opening_minimum=30).lead == ""


@pytest.mark.parametrize(
    ("game", "question", "key", "words"),
    [
        ("gin", "What does deadwood mean?", "knock", "Deadwood is"),
        ("oklahoma", "What does deadwood mean?", "knock", "Deadwood is"),
        ("straight", "What does deadwood mean?", "scoring", "deadwood"),
        ("rummy500", "What does floating mean?", "last_discard", "floats"),
        ("gin", "She knocked over the limit", "knock", "over the limit"),
        ("euchre", "We both trumped, who wins it?", "turn", "highest trump takes"),
    ],
)
def test_a_standard_topic_settles_the_matters_that_are_part_of_it(game, question, key, words):
    answer = first(question, game)
    assert answer.topic.key == key
    assert words in answer.text


@pytest.mark.parametrize("case", load("disputes"), ids=lambda case: case["question"])
def test_a_question_that_was_once_answered_wrongly(case):
    answer = first(case["question"], case["game"])
    if "topic" in case:
        assert answer.topic.key == case["topic"]
    else:
        assert not answer.text.startswith(case["never"])


@pytest.mark.parametrize(
    ("game", "question", "opening"),
    [
        ("straight", "can I put down three kings and three fours", "Yes, K K K and 4 4 4 are two"),
        ("straight", "Can I play KH 4H KD 4D KS 4S?", "Yes, 4♦ 4♥ 4♠ and K♦ K♥ K♠ are two"),
        ("straight", "Can I meld 5H 6H and 7H and three nines", "Yes, 5♥ 6♥ 7♥ and 9 9 9 are two"),
        ("straight", "Can I put down three kings and 4H 5H 7H?", "No, 4♥ 5♥ 7♥ is not"),
        ("straight", "Can I put down three kings and two fours?", "No, 4 4 K K K is not"),
        ("straight", "Can I put down 7H 8H 9H and 7H 7D 7S?", "No, "),
        ("straight", "Is Q-K-A in spades a run?", "No, Q♠ K♠ A♠ is not"),
        ("gin", "Is 7H 8H 9H a run?", "Yes, 7♥ 8♥ 9♥ is"),
        ("gin", "Can I put down 7H 8H 9H?", "A run from 7♥ to 9♥. It stays in your hand"),
        ("rummikub", "Can I open with red 1 2 3 and blue 9 10 11?", "Yes, "),
        ("rummikub", "Can I open with red 7 8 9?", "No, an opening needs 30 and that counts 24."),
        ("rummikub", "Can I play r7 b7 k7?", "A group of three 7s. It is fine once you have"),
        ("rummy500", "Can I take a card from the middle of the pile?", "Yes, you may dig, taking"),
        ("rummy500", "Can I take just the card in the middle?", "No, you must take every card"),
    ],
)
def test_a_lead_says_what_was_understood(game, question, opening):
    assert first(question, game).text.startswith(opening)


@pytest.mark.parametrize(
    ("question", "players", "opening"),
    [
        ("How many cards for 5 players", 2, "With 5 players, shuffle 2 decks and deal 6"),
        ("there are three of us, how many cards each", 6, "With 3 players, shuffle 1 deck"),
        ("how many cards do we deal for four?", 2, "With 4 players"),
        ("how many cards each for 9 people", 2, "Straight rummy takes 2 to 6 players, not 9."),
        ("do we deal 7 cards each", 2, "With 2 players"),
    ],
)
def test_the_deal_is_for_the_players_that_the_question_names(question, players, opening):
    assert ask(question, preset("straight").at_table(players))[0].text.startswith(opening)


def test_an_unsure_search_offers_the_nearest_topics_and_answers_nothing():
    found = look_up("grandma's funny thing with the queen", preset("straight"))
    assert not found.answers
    assert 1 <= len(found.nearest) <= 3


@pytest.mark.parametrize(
    ("game", "changes", "question", "wrong"),
    [
        ("straight", {}, "Can I play cards on both melds?", "No"),
        ("straight", {}, "Can I discard a card and draw from the stock?", "Yes"),
        ("straight", {}, "Is a pair too small?", "No"),
        ("straight", {}, "Is it enough to open?", "No"),
        ("straight", {"jokers": 2}, "Can I substitute a joker?", "No"),
        ("beginner", {}, "Can I add a set to the table?", "No"),
        ("rummy500", {}, "Can I draw a second card?", "Yes"),
        ("gin", {}, "Can I undercut with gin?", "No"),
        ("rummikub", {}, "Can I play tiles on two runs?", "No"),
        ("rummikub", {}, "Do I get a second turn?", "Yes"),
        ("rummikub", {}, "Can I hide my tiles?", "Yes"),
        ("euchre", {"stick_the_dealer": True}, "Does the dealer have to pick it up?", "Yes"),
        ("euchre", {"stick_the_dealer": True}, "Does the dealer have to turn it down?", "Yes"),
    ],
)
def test_a_question_that_only_resembles_a_known_one_does_not_get_its_lead(
    game, changes, question, wrong
):
    assert wrong not in {answer.lead for answer in ask(question, preset(game, **changes))}


@pytest.mark.parametrize(
    ("game", "question", "key"),
    [
        ("straight", "she took her hand off the card", "take_back"),
        ("straight", "do I have to say last card", "card_count"),
        ("gin", "I've got 11 cards, is it a misdeal?", "misdeal"),
        ("euchre", "Can I ask what the dealer picked up?", "table_talk"),
    ],
)
def test_a_quarrel_finds_its_remedy(game, question, key):
    assert first(question, game).topic.key == key


@pytest.mark.parametrize(
    ("question", "usually", "in_the_last"),
    [
        ("do I have to discard to go out?", "Yes", "No"),
        ("can I go out without a discard?", "No", "Yes"),
        ("can I go out by discarding my last card?", "Yes", "No"),
        ("can I lay off?", "Yes", "No"),
        ("Can I add to a meld on the table?", "Yes", "No"),
    ],
)
def test_a_round_of_the_whole_hand_has_no_discard_or_lay_off(question, usually, in_the_last):
    rules = preset("contract", last_discard=True)
    assert [ask(question, rules.in_round(n))[0].lead for n in (6, 7)] == [usually, in_the_last]


def test_a_discard_that_must_be_played_is_not_thrown_back():
    rules = preset("rummy500", throw_back=True, top_discard="must_play")
    answer = ask("Can I discard the card that I just took from the discard pile?", rules)[0]
    assert answer.text.startswith("No. Even the top discard must be played")


def test_an_answer_on_wild_cards_starts_with_the_familys_own():
    assert ask("are twos wild?", preset("rummy500", wild=["2"]))[0].text.startswith("Twos are wild")


def test_a_no_in_three_thirteen_names_the_round_that_it_is_for():
    answer = ask("is 5H 9C 7H a run?", preset("three_thirteen"))[0]
    assert answer.text.endswith("That is for round 1, with threes wild.")
