import pytest

from companion.rulebook import ask, look_up
from companion.rulebook.named_table import without_the_game
from companion.rules import preset
from tests.cases import load

NAMES = {
    "beginner": ["rummy", "basic rummy"],
    "straight": ["rummy", "Straight Rummy"],
    "rummy500": ["rummy", "500", "500 rummy", "Rummy 500"],
    "rummy500_simple": ["500 rummy", "simple 500"],
    "gin": ["rummy", "gin", "Gin Rummy"],
    "oklahoma": ["gin rummy", "Oklahoma gin"],
    "hollywood": ["gin", "Hollywood"],
    "rummikub": ["Rummikub", "rummy cube"],
    "spades": ["Spades"],
    "euchre": ["euchre"],
    "shanghai": ["Shanghai", "contract rummy"],
    "three_thirteen": ["3-13", "Three Thirteen"],
    "indian": ["Indian rummy", "pool rummy"],
    "hand_and_foot": ["Hand & Foot", "canasta"],
}
PLACES = (
    "{question} in {name}?",
    "In {name}, {question}",
    "{name}: {question}",
    "{name} rules - {question}",
    "When playing {name} {question}",
    "{question} ({name})",
    "{question} in a game of {name}",
)


@pytest.mark.parametrize("game", NAMES)
def test_naming_the_tables_game_never_changes_the_answer(game):
    rules = preset(game)
    questions = [case["question"].rstrip("?") for case in load("questions")]
    for at, question in enumerate(questions):
        plain = [answer.text for answer in ask(question, rules)]
        for turn, name in enumerate(NAMES[game]):
            named = PLACES[(at + turn) % len(PLACES)].format(question=question, name=name)
            assert [answer.text for answer in ask(named, rules)] == plain, named


@pytest.mark.parametrize(
    ("game", "question"),
    [
        ("straight", "What do I get for going rummy?"),
        ("rummy500", "Can I call rummy on a discard?"),
        ("rummy500", "Do we stop at 500?"),
        ("straight", "Is a run in spades worth more?"),
        ("gin", "Can I lay off against gin?"),
        ("gin", "What is big gin?"),
        ("canasta", "How many wild cards can go in a canasta?"),
        ("spades", "When can I play spades?"),
        ("euchre", "How many points for a euchre?"),
    ],
)
def test_a_move_a_suit_or_a_score_is_not_a_games_name(game, question):
    assert without_the_game(question, preset(game)) == (question, preset(game))


def test_another_games_name_gets_that_games_answer_and_says_so():
    found = look_up("Is Q K A of hearts a run in 500?", preset("straight"))
    assert (found.rules.game, found.answers[0].lead) == ("rummy500", "Yes")
    assert "usual rule in 500 rummy, not this table's game" in found.answers[0].text


def test_the_tables_own_name_keeps_its_house_rules():
    rules = preset("rummy500_simple", ace="around")
    assert ask("In 500 rummy, is KH AH 2H a run?", rules)[0].lead == "Yes"


def test_a_game_that_no_book_covers_gets_no_answer():
    assert ask("Can I lay off in kalooki?", preset("straight")) == ()


@pytest.mark.parametrize(
    ("game", "question", "key"),
    [
        ("euchre", "What are the rules of euchre?", "turn"),
        ("gin", "What is Oklahoma Gin?", "upcard"),
    ],
)
def test_a_question_that_only_names_a_game_gets_the_heart_of_it(game, question, key):
    assert ask(question, preset(game))[0].topic.key == key
