from random import Random

import pytest

from companion.rules import GameState, Refusal
from companion.rules.cards.card import spelled
from companion.rules.games.canasta.books import added, whole_pack
from companion.rules.games.canasta.melds import Makeup
from companion.rules.games.canasta.plays import Holding
from companion.rules.games.canasta.settings import RED_THREES, Books
from companion.rules.running.draft import Draft

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
USUAL = {
    "out": "Ann",
    "mixed": {"Ann": 1},
    "melded": {"Ann": 200, "Bo": 100},
    "left": {"Ann": 20, "Bo": 50},
}


def start(game="canasta", players=4, **settings):
    return GameState.start(game, NAMES[:players], **settings)


def award(game, **changes):
    return game.award(game.entry(USUAL | changes))


def nobody_out(ann, bo):
    return {"out": None, "melded": {"Ann": ann, "Bo": bo}, "left": {"Ann": 50, "Bo": 50}}


def test_the_working_has_every_line_of_the_score():
    scored = award(
        start(), natural={"Cy": 1}, red_threes={"Ann": 1, "Di": 2}, left={"Ann": 35, "Bo": "JK 3"}
    )
    assert scored.working == {
        0: "1 natural +500, 1 mixed +300, 1 red three +100, out +100, melded +200, held −35: 1165",
        1: "2 red threes +200, melded +100, held (joker 3) −55: 245",
    }


@pytest.mark.parametrize(
    ("game", "settings", "changes", "points"),
    [
        ("canasta", {}, {"red_threes": {"Bo": 4}}, (580, 850)),
        ("canasta", {}, {"red_threes": {"Bo": 3}, "melded": {"Ann": 200, "Bo": 0}}, (580, -350)),
        ("canasta", {"decks": 3}, {"red_threes": {"Bo": 4}}, (580, 450)),
        ("canasta", {}, {"concealed": True}, (680, 50)),
        ("canasta", {}, {"out": None}, (480, 50)),
        ("canasta", {}, {"left": {"Bo": 50}, "wild_books": {"Ann": 0}}, (600, 50)),
        ("canasta", {"wild_bonus": 1000}, {"wild_books": {"Ann": 1}}, (1580, 50)),
        ("canasta", {"values": {"3": 25}}, {"left": {"Ann": "3 3S", "Bo": "3D"}}, (550, 0)),
        ("canasta", {"wild_value": 25, "out_bonus": 0}, {"left": {"Bo": "2 JK"}}, (500, 25)),
        ("hand_and_foot", {}, {"red_threes": {"Bo": 10}}, (580, 1050)),
        ("hand_and_foot", {}, {"mixed": {}}, (280, 50)),
        ("hand_and_foot", {"red_three_held": 300}, {"left": {"Bo": "3H 3"}}, (600, -205)),
    ],
)
def test_a_side_scores_its_bonuses_and_melds_less_what_it_holds(game, settings, changes, points):
    assert tuple(award(start(game, **settings), **changes).points.values()) == points


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        (start(), {"mixed": {"Bo": 1}}, "Ann & Cy cannot go out: 1 canasta short."),
        (start(players=2), {"left": {"Bo": 5}}, "Ann cannot go out: 1 canasta short."),
        (start("hand_and_foot", natural_to_go_out=2), {}, "2 clean books short"),
        (start(), {"out": None, "concealed": True}, "nobody went out concealed"),
        (start(), {"red_threes": {"Ann": 3, "Bo": 2}}, "5 red threes, and the pack holds 4"),
        (start(), {"red_threes": {"Ann": 4}, "left": {"Bo": "3H"}}, "5 red threes"),
        (start(), {"left": {"Ann": "3 3 3", "Bo": "3 3S"}}, "5 black threes"),
        (start(), {"melded": {"Ann": 45, "Bo": 0}}, "1 mixed canasta would count 50 or more"),
        (start(), {"melded": {"Ann": "K K K K K K K", "Bo": 0}}, "cannot make 1 mixed canasta"),
        (start(), {"melded": {"Ann": 200, "Bo": "K K K 3H"}}, "cannot meld a red three"),
        (start(), {"wild_books": {"Ann": 1}}, "does not allow a canasta of wild cards"),
        (start(), {"natural": {"Ann": 6, "Bo": 6}}, "more than the pack can hold"),
        (start(), {"melded": {"Ann": 100, "Cy": 100, "Bo": 0}}, "once for Ann & Cy"),
        (start(), {"left": {"Ann": 20}}, "Bo & Di has no entry for held"),
        (start(players=2), {"mixed": {"Ann": 2}}, "went out, so cannot have cards left"),
    ],
)
def test_what_cannot_be_is_refused(game, changes, words):
    with pytest.raises(Refusal, match=words):
        award(game, **changes)


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("canasta", {"left": {"Bo": 52}}, "Bo & Di has 52, and this table counts in fives"),
        ("canasta", {"left": {"Bo": 0}}, "held nothing, yet did not go out"),
        ("canasta", {"melded": {"Ann": 200, "Bo": "3 3 3 A A A"}}, "melded black threes"),
        ("canasta", {"melded": {"Ann": 200, "Bo": "A A A K"}}, "melded the K"),
        ("canasta", {"melded": {"Ann": 200, "Bo": "9 9 9 9 9 9 9"}}, "enough for 1 canasta"),
        ("hand_and_foot", {"melded": {"Ann": 200, "Bo": 45}}, "it takes 50 to open"),
        ("hand_and_foot", {"mixed": {}, "melded": {"Ann": 0, "Bo": 50}}, "yet melded nothing"),
    ],
)
def test_what_is_only_odd_is_doubted(game, changes, words):
    (doubt,) = award(start(game), **changes).doubts
    assert words in doubt


def honest_hand(game, luck, as_cards):
    """The whole pack shared out, and each side's share melded as far as it goes."""
    rules, sides = game.hand_rules, game.table.sides
    pack = whole_pack(rules)
    luck.shuffle(pack)
    hand = {key: {} for key in ("natural", "mixed", "wild_books", "red_threes", "melded", "left")}
    for side in sides:
        kept, *share = pack[side :: len(sides)]
        cards = Holding(share[:45], rules)
        melds, left = cards.lay_out(max(cards.plays(), key=lambda play: play.points))
        melded = [card for meld, _ in melds for card in meld]
        left = [kept, *(card for card in (*left, *share[45:]) if card not in RED_THREES)]
        books = added([Books(), *(Makeup.of(meld.cards, rules).books(rules) for meld, _ in melds)])
        counts = [spelled(each) if as_cards else rules.points(each) for each in (melded, left)]
        red = sum(card in RED_THREES for card in share)
        for key, value in zip(hand, (*books, red, *counts), strict=True):
            hand[key][NAMES[side]] = value
    return hand | {"out": None}


@pytest.mark.parametrize("as_cards", [False, True])
@pytest.mark.parametrize("game", [start(), start(players=3), start("hand_and_foot", 6)])
def test_an_honest_hand_is_neither_refused_nor_doubted(game, as_cards):
    luck = Random(4)
    for _ in range(3):
        assert not game.award(game.entry(honest_hand(game, luck, as_cards))).doubts


@pytest.mark.parametrize(
    ("total", "needed"), [(-5, 15), (0, 50), (1495, 50), (1500, 90), (2995, 90), (3000, 120)]
)
def test_the_opening_minimum_follows_the_total(total, needed):
    game = start().with_start(0, total)
    assert game.scoring.note(game.scores[0], game.hand_rules).text == f"{needed} to open"


def test_hand_and_foot_is_four_rounds_each_with_its_minimum():
    game, notes = start("hand_and_foot"), []
    while not game.over:
        notes.append(game.scoring.note(game.scores[0], game.hand_rules).text)
        game = game.play(USUAL)
    assert notes == [f"{needed} to open" for needed in (50, 90, 120, 150)]
    assert game.winners == ["Ann", "Cy"]


def test_level_leaders_play_on():
    game = start(target=500).play(nobody_out(600, 600))
    assert not game.over
    assert game.play(nobody_out(60, 65)).winners == ["Bo", "Di"]


@pytest.mark.parametrize(
    ("game", "players", "teams", "decks", "jokers", "dealt"),
    [
        ("canasta", 2, 0, 2, 4, 15),
        ("canasta", 3, 0, 2, 4, 13),
        ("canasta", 4, 2, 2, 4, 11),
        ("hand_and_foot", 4, 2, 5, 10, 22),
        ("hand_and_foot", 5, 0, 6, 12, 22),
        ("hand_and_foot", 6, 2, 7, 14, 22),
    ],
)
def test_the_pack_and_the_sides_follow_the_players(game, players, teams, decks, jokers, dealt):
    rules = start(game, players).rules
    found = rules.team_count, rules.copies, rules.jokers_in_play, rules.hand_size
    assert found == (teams, decks, jokers, dealt)


@pytest.mark.parametrize(("teams", "boxes"), [(None, 4), (0, 7)])
def test_the_pad_asks_what_is_held_of_a_side_that_went_out_only_with_partners(teams, boxes):
    assert len(Draft(start(teams=teams), {"opener": "0"}).blanks) == boxes
