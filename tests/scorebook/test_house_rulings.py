import pytest

from companion import rulebook
from companion.rules import PRESETS, Refusal
from companion.scorebook import games, groups
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.hands import add_hand
from companion.scorebook.house_rulings import (
    LONGEST_NOTE,
    MOST_NOTES,
    Proposal,
    adopt,
    record,
    sitting_for,
    withdraw,
)
from companion.scorebook.rematches import play_again
from companion.scorebook.rule_changes import change_rules
from companion.scorebook.rulings_in_force import notes_about, rulings_in_force
from companion.scorebook.states import state_of
from companion.store.models import Scope

HAND, GAME, ALWAYS = Scope.HAND, Scope.GAME, Scope.ALWAYS
STRAIGHT = PRESETS["straight"]


@pytest.fixture
def group(app, api):
    with app.app_context():
        yield groups.find_link(api.tokens["host"]).group


@pytest.fixture
def game(group):
    return games.start_game(group, "straight", ["Ann", "Bo"])[0]


def at(game):
    return sitting_for(game.group, state_of(game).hand_rules, game)


def rule(game, scope, topic="ace_high", note="", **settings):
    record(at(game), Proposal(topic, scope, settings, note))


def in_force(game):
    return rulings_in_force(game.group, state_of(game).hand_rules, game)


def scopes(game):
    return [ruling.scope for ruling in in_force(game)]


def ace(game):
    return state_of(game).hand_rules.ace


def play(game, cards="K 2"):
    add_hand(game, {"out": "Ann", "left": {"Bo": cards}})


def test_a_ruling_for_this_hand_scores_it_and_then_lapses(game):
    play(game)
    rule(game, HAND, "card_values", "Just once", card_values="fives")
    assert scopes(game) == [HAND]
    play(game)
    assert in_force(game) == ()
    play(game)
    assert game.seats[1].total == 12 + 15 + 12


@pytest.mark.parametrize("ruling", [{"ace": "around"}, {"note": "Aces go anywhere"}])
@pytest.mark.parametrize(("scope", "in_rematch"), [(GAME, []), (ALWAYS, [ALWAYS])])
def test_only_a_ruling_for_always_reaches_the_rematch(game, ruling, scope, in_rematch):
    rule(game, scope, **ruling)
    play(game)
    assert scopes(game) == [scope]
    rematch = play_again(game)
    assert scopes(rematch) == in_rematch
    assert ace(rematch) == (ruling.get("ace", "low") if in_rematch else "low")


def test_a_ruling_between_games_reaches_the_rematch_and_leaves_the_finished_game(game):
    games.finish(game)
    rule(game, ALWAYS, ace="around")
    assert (ace(game), scopes(game)) == ("low", [])
    rematch = play_again(game)
    assert (ace(rematch), scopes(rematch)) == ("around", [ALWAYS])


def test_a_ruling_before_any_game_is_for_that_preset_alone(group):
    sitting = sitting_for(group, STRAIGHT.defaults, None)
    record(sitting, Proposal("ace_high", ALWAYS, {"ace": "around"}))
    assert games.last_rules(group, STRAIGHT).ace == "around"
    assert len(sitting.in_force()) == 1
    assert rulings_in_force(group, PRESETS["gin"].defaults) == ()
    with pytest.raises(Conflict, match="only be for always"):
        record(sitting, Proposal("ace_high", GAME, {"ace": "low"}))


@pytest.mark.parametrize("scope", Scope)
def test_a_change_of_rules_overrides_a_ruling(game, scope):
    rule(game, scope, ace="around", note="Gran's way")
    change_rules(game, {"ace": "high_or_low"})
    assert in_force(game) == ()


@pytest.mark.parametrize("scope", Scope)
def test_a_later_ruling_overrides_an_earlier_one_until_it_is_withdrawn(game, scope):
    rule(game, scope, ace="around")
    [first] = in_force(game)
    rule(game, scope, ace="high_or_low")
    [second] = in_force(game)
    assert "high or low" in second.sentence
    with pytest.raises(Conflict, match="no longer holds"):
        withdraw(at(game), first.id)
    withdraw(at(game), second.id)
    withdraw(at(game), second.id)
    assert (ace(game), in_force(game)) == ("around", (first,))
    withdraw(at(game), first.id)
    assert (ace(game), in_force(game)) == ("low", ())
    assert ace(play_again(game)) == "low"


def test_a_short_ruling_sets_a_long_one_aside_for_its_time(game):
    rule(game, ALWAYS, ace="around")
    rule(game, GAME, ace="high_or_low")
    rule(game, HAND, ace="low")
    assert (ace(game), scopes(game)) == ("low", [HAND])
    play(game)
    assert (ace(game), scopes(game)) == ("high_or_low", [GAME])
    rematch = play_again(game)
    assert (ace(rematch), scopes(rematch)) == ("around", [ALWAYS])


def test_withdrawing_a_ruling_that_is_set_aside_changes_only_later_games(game):
    rule(game, ALWAYS, ace="around")
    [always] = in_force(game)
    rule(game, GAME, ace="high_or_low")
    withdraw(at(game), always.id)
    assert ace(game) == "high_or_low"
    assert ace(play_again(game)) == "low"


@pytest.mark.parametrize("note", ["", "Gran's way"])
@pytest.mark.parametrize("scope", [HAND, GAME])
def test_a_ruling_can_be_made_to_last_longer(game, scope, note):
    rule(game, scope, ace="around")
    rule(game, ALWAYS, ace="around", note=note)
    assert [(ruling.scope, ruling.note) for ruling in in_force(game)] == [(ALWAYS, note)]
    assert ace(play_again(game)) == "around"


def test_always_covers_every_setting_shown_and_not_only_the_one_that_changed(game):
    rule(game, GAME, "lay_off", lay_off="after_own_meld")
    rule(game, ALWAYS, "lay_off", lay_off="after_own_meld", lay_off_cap=1)
    rules = state_of(play_again(game)).rules
    assert (rules.lay_off, rules.lay_off_cap) == ("after_own_meld", 1)


def test_a_note_that_is_made_to_last_longer_is_said_once(game):
    rule(game, GAME, note="Gran's way")
    rule(game, ALWAYS, note="Gran's way")
    assert scopes(game) == [ALWAYS]


def test_a_remedy_is_adopted_once_for_always_and_can_be_withdrawn(game):
    adopt(at(game), "drew_two")
    adopt(at(game), "drew_two")
    rematch = play_again(game)
    [adopted] = in_force(rematch)
    assert adopted.sentence == rulebook.topic("drew_two", STRAIGHT.defaults).remedy
    withdraw(at(rematch), adopted.id)
    assert in_force(rematch) == ()
    with pytest.raises(Refusal, match="no remedy"):
        adopt(at(rematch), "ace_high")


def test_a_note_sets_an_adopted_remedy_aside_for_its_time(game):
    adopt(at(game), "drew_two")
    rule(game, HAND, "drew_two", "Keep both")
    assert [ruling.note for ruling in in_force(game)] == ["Keep both"]
    with pytest.raises(Conflict, match="its own note"):
        adopt(at(game), "drew_two")
    play(game)
    assert [ruling.is_remedy for ruling in in_force(game)] == [True]


@pytest.mark.parametrize("scope", Scope)
@pytest.mark.parametrize(
    "ruling", [{"ace": "around"}, {"note": "x"}, {"ace": "around", "note": "x"}]
)
def test_the_same_ruling_twice_is_one(game, scope, ruling):
    rule(game, scope, **ruling)
    once = in_force(game)
    rule(game, scope, **ruling)
    assert in_force(game) == once
    assert len(once) == 1


def test_each_setting_of_a_ruling_stands_alone(game):
    rule(game, GAME, "lay_off", lay_off="after_own_meld", lay_off_cap=1, lay_off_cap_at=3)
    change_rules(game, {"lay_off": "none"})
    assert [ruling.setting for ruling in in_force(game)] == ["lay_off_cap"]


def test_a_value_that_the_rule_card_leaves_unsaid_still_has_a_sentence(game):
    change_rules(game, {"hands": 5})
    rule(game, GAME, "game_end", hands=None)
    assert in_force(game)[0].sentence == "Hands in a game: no limit."


@pytest.mark.parametrize(
    ("proposal", "sentence"),
    [
        (Proposal("ace_high", GAME, {"ace": "low"}), "nothing new"),
        (Proposal("misdeal", GAME, note=" "), "nothing new"),
        (Proposal("misdeal", GAME, note="x" * (LONGEST_NOTE + 1)), "160 letters at most"),
        (Proposal("misdeal", GAME, note="a\0b"), "control characters"),
        (Proposal("bowers", GAME, note="x"), "no topic"),
        (Proposal("ace_high", GAME, {"ace": "middle"}), "will not do"),
        (Proposal("game_end", HAND, {"target": 50}), "one hand only"),
        (Proposal("scoring", GAME, {"scoring": "collect"}), "totals so far"),
        (Proposal("ace_high", HAND, {"ace": "around"}, hand_number=1), "has been saved"),
    ],
)
def test_a_ruling_that_cannot_stand_is_refused_and_changes_nothing(game, proposal, sentence):
    play(game)
    version = game.version
    with pytest.raises(Refusal, match=sentence):
        record(at(game), proposal)
    assert (game.version, in_force(game)) == (version, ())


def test_the_card_holds_only_so_many_notes(game):
    for number in range(MOST_NOTES):
        rule(game, GAME, "misdeal", f"Note {number}")
    with pytest.raises(Refusal, match="Withdraw one first"):
        rule(game, GAME, "misdeal", "One more")
    adopt(at(game), "drew_two")
    assert len(in_force(game)) == MOST_NOTES + 1


def test_another_groups_ruling_is_neither_seen_nor_withdrawn(game):
    rule(game, ALWAYS, note="Ours")
    strangers = groups.create_group("Strangers", "UTC")
    theirs = sitting_for(strangers, STRAIGHT.defaults, None)
    assert theirs.in_force() == ()
    with pytest.raises(NotFound):
        withdraw(theirs, in_force(game)[0].id)


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("who makes the tea", ["The loser makes the tea"]),
        ("tea", ["The loser makes the tea"]),
        ("what if a card falls on the floor?", ["A card on the floor is shuffled back in"]),
        ("are phones allowed", ["No phones at the table"]),
        ("can I play a card on a run", []),
        ("can an ace be high", []),
        ("", []),
    ],
)
def test_a_note_is_found_by_its_words(game, question, found):
    rule(game, GAME, "house_rules", "The loser makes the tea")
    rule(game, GAME, "house_rules", "A card on the floor is shuffled back in")
    rule(game, GAME, "house_rules", "No phones at the table")
    notes = notes_about(question, in_force(game), STRAIGHT.defaults)
    assert [ruling.note for ruling in notes] == found
