"""Named games, seasons, notes and stakes go through exports, and merge between two copies."""

import json
from datetime import date

import pytest
from sqlalchemy import select

from companion.rules import PRESETS, Refusal
from companion.scorebook import games, groups, hands, named_games
from companion.scorebook.edits import edit
from companion.scorebook.house_rulings import Proposal, record, sitting_for
from companion.scorebook.kinds import kind_of, named_in
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.rulings_in_force import rulings_in_force
from companion.scorebook.stakes import set_stake
from companion.scorebook.transfer.staging import unseen_group
from companion.scorebook.transfer.undoing import undo_import
from companion.store.database import db, writing
from companion.store.import_models import Import
from companion.store.models import Scope, Season
from tests.clients import Api
from tests.scorebook.transfer.archive.test_back_and_forth import exported, games_of, take
from tests.scorebook.transfer.helpers import bring, download, export

TALLY, FIRST = PRESETS["tally"], "the first game of all"


@pytest.fixture
def copies(app):
    with app.app_context():
        home, away = (groups.create_group("Fridays", "UTC") for _ in range(2))
        games.start_game(home, "tally", ["Ann", "Bo"], key=FIRST)
        take(away, exported(home))
        yield home, away


def name(group, title="Hearts", **rules):
    return named_games.save(group, title, TALLY, TALLY.rules(rules))


def play(group, named):
    game, _ = games.start_game(group, named.kind, ["Ann", "Bo"])
    hands.add_hand(game, {"points": {"Ann": 1, "Bo": 25}})
    return game


def add_season(group, key="s.1"):
    with writing():
        nights = {"first": date(2026, 1, 1), "last": date(2026, 12, 31)}
        db.session.add(season := Season(group_id=group.id, key=key, name="2026", **nights))
    return season


def seasons(group):
    db.session.expire_all()
    return db.session.scalars(select(Season).filter_by(group_id=group.id)).all()


def titles(group):
    return [each.title for each in named_in(group).values()]


def swap(home, away):
    take(away, exported(home))
    take(home, exported(away))


def undo_last(group):
    last = db.session.scalar(select(Import).filter_by(group_id=group.id).order_by(Import.id.desc()))
    undo_import(group, last.id, last.at)


def test_an_export_fills_a_new_group_with_all_of_it(copies):
    home, _ = copies
    game = play(home, name(home, wins="low"))
    set_stake(game, {"per": "game", "amount": "2"})
    with changing(game):
        game.note = "Bo shot the moon"
    add_season(home)
    take(new := groups.create_group("New", "UTC"), exported(home))
    assert json.loads(exported(new)) == json.loads(exported(home))
    assert b"shot the moon" in exported(new)
    undo_last(new)
    assert (titles(new), seasons(new)) == ([], [])


def test_filling_a_group_keeps_what_it_had_named(copies):
    name(new := groups.create_group("New", "UTC"), "Whist", target=5)
    add_season(new)
    take(new, exported(copies[0]))
    assert (titles(new), len(seasons(new))) == (["Whist"], 1)


def test_each_copy_gains_the_others_changes_and_then_there_is_nothing_new(copies):
    home, away = copies
    hearts, season = name(home, wins="low"), add_season(home)
    assert "The game “Hearts” is added." in take(away, exported(home)).notes
    named_games.rename(away, hearts.kind, "Black Lady")
    named_games.save(home, "Hearts", hearts, TALLY.rules({"wins": "low", "target": 100}))
    with changing_group(home):
        edit(season, last=date(2026, 6, 30))
    with changing_group(away):
        edit(seasons(away)[0], name="Spring")
    set_stake(games_of(away)[FIRST], {"per": "game", "amount": "2"})
    named_games.name_game(games_of(away)[FIRST], "Black Lady")
    swap(home, away)
    for group in copies:
        game = games_of(group)[FIRST]
        assert (kind_of(game).title, game.stake["amount"]) == ("Black Lady", "2.00")
        assert games.last_rules(group, hearts).target == 100
        assert [(each.name, each.last.month) for each in seasons(group)] == [("Spring", 6)]
    assert not take(home, exported(away)).is_new


def test_an_older_file_brings_back_nothing_that_was_removed(copies):
    home, _ = copies
    hearts, older = name(home), exported(home)
    named_games.set_removed(home, hearts.kind, True)
    take(home, older)
    assert titles(home) == []


def test_copies_that_each_save_hearts_have_one_and_other_namesakes_are_told_apart(copies):
    home, away = copies
    for group in copies:
        play(group, name(group))
    name(home, "Whist")
    named_games.rename(away, name(away, "Wist").kind, "Whist")
    swap(home, away)
    assert titles(home) == titles(away) == ["Hearts", "Whist", "Whist (2)"]


def test_another_groups_games_bring_their_names_and_rulings_but_not_its_seasons(copies):
    home, other = copies[0], groups.create_group("Others", "UTC")
    hearts = name(other, wins="low")
    game, rules = play(other, hearts), games.last_rules(other, hearts)
    record(sitting_for(other, rules, game), Proposal("house_rules", Scope.ALWAYS, note="No moon"))
    add_season(other)
    notes = take(home, exported(other)).notes
    assert "The season “2026” is another group’s, and is left out." in notes
    assert (titles(home), seasons(home), games.last_rules(home, hearts)) == (["Hearts"], [], rules)
    assert [each.note for each in rulings_in_force(home, rules, preset=hearts)] == ["No moon"]


def test_undoing_takes_back_only_what_nobody_has_used_or_changed(copies):
    home, away = copies
    _, played, renamed = (name(home, each, target=9) for each in ("Unused", "Played", "Renamed"))
    add_season(home)
    take(away, exported(home))
    play(away, played)
    named_games.rename(away, renamed.kind, "Ours")
    undo_last(away)
    assert (titles(away), seasons(away)) == (["Ours", "Played"], [])
    assert games.last_rules(away, renamed).target == 9
    assert take(groups.create_group("New", "UTC"), exported(away)).is_new


DAMAGE = [
    (b'"named_games":{"tally', b'"named_games":{"poker', "“poker” is not a game"),
    (b'"kind":"tally~', b'"kind":"gin~', "is not a game"),
    (b'"name":"Hearts"', b'"name":" "', "cannot be empty"),
    (b'"last":"2026', b'"last":"2025', "ends before it begins"),
    (b'"amount":"2.00"', b'"amount":"-2"', "above 0"),
]


def test_a_damaged_file_is_refused(copies):
    home, away = copies
    set_stake(play(home, name(home)), {"per": "game", "amount": "2"})
    add_season(home)
    for old, new, cause in DAMAGE:
        with pytest.raises(Refusal, match=cause):
            take(away, exported(home).replace(old, new))


def test_a_staged_group_goes_with_its_seasons(app):
    with app.app_context():
        with unseen_group() as group:
            add_season(group)
        assert db.session.scalars(select(Season)).all() == []


def hearts_in(api, title="Hearts"):
    body = {"name": title, "game": "tally", "rules": {"wins": "low"}}
    return api.call("POST", "/named-games", body).json["game"]


def kinds_in(api):
    return [(game["kind"], game["meaning"]) for game in export(api)["games"]]


def test_a_csv_export_comes_back_to_its_name_or_else_to_a_plain_sheet(app, api, phone):
    hearts_in(api, "=Hearts")
    api.start("=Hearts", ["Ann", "Bo"]).play(points={"Ann": 3, "Bo": 23})
    file = download(phone, "/export/scores.csv")
    assert b'"\'=Hearts (lowest wins)"' in file
    knows, stranger = (Api.for_new_group(app) for _ in range(2))
    kind = hearts_in(knows, "=Hearts")
    for group in (knows, stranger):
        bring(group, file)
    assert kinds_in(knows) + kinds_in(stranger) == [(kind, "penalties"), ("tally", "penalties")]


@pytest.mark.parametrize(
    ("heading", "cell", "answers"),
    [("Game", "hearts", {}), ("Type", "Hearts", {}), ("Notes", "fun", {"game": "Hearts"})],
)
def test_a_sheet_whose_game_is_called_hearts_joins_it(api, heading, cell, answers):
    kind = hearts_in(api)
    bring(api, f"{heading},Ann,Bo,Cy\n{cell},3,20,3\n{cell},13,4,9\n", **answers)
    assert kinds_in(api) == [(kind, "penalties")]
