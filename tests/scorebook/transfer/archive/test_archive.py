"""The whole group as JSON, there and back."""

import copy
import json
import random
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from companion.rules import PRESETS, Refusal
from companion.scorebook import corrections, games, groups, hands, rule_changes, seating
from companion.scorebook.demo import add_demo
from companion.scorebook.history.past_games import add_paper_game
from companion.scorebook.house_rulings import Proposal, Sitting, record
from companion.scorebook.pads import drafts
from companion.scorebook.players import enrol
from companion.scorebook.rematches import play_again
from companion.store.database import db, writing
from companion.store.models import Game, Hand, Role, Scope, Seat
from tests.cases import games_of
from tests.clients import Api, Phone
from tests.scorebook.transfer.helpers import bring, export, refusal, send, sums

KEPT = Path(__file__).with_name("version-1.json")
DEEDS = ("hand",) * 5 + (
    *("fix", "strike", "restore", "join", "leave", "rescore", "rule", "note", "draft"),
    *("finish", "abandon", "play-on", "again", "delete", "merge"),
)


def do(deed, game, hand, draw):
    number = draw.randint(1, game.next_number)
    setting = draw.choice(list(PRESETS[game.preset].settings.items()))
    changes = {setting[0]: draw.choice([*getattr(setting[1], "options", ()), 2, True])}
    sitting = Sitting(game.group, PRESETS[game.preset], len(game.seating), game)
    match deed:
        case "hand":
            hands.add_hand(game, hand, by="Ann", key=f"k{game.next_number}")
        case "fix":
            corrections.fix_hand(game, number, hand, by="Bo")
        case "strike" | "restore":
            corrections.set_struck(game, number, deed == "strike")
        case "join":
            seating.join(game, "Zoë", left_of=game.dealer, start=7)
        case "leave":
            seating.leave(game, game.seating[-1])
        case "rescore":
            rule_changes.rescore(game, changes)
        case "rule" | "note":
            note = "Winner makes tea" if deed == "note" else ""
            record(sitting, Proposal("dealer", draw.choice(list(Scope)), changes, note))
        case "draft":
            drafts.share(game, game.next_number, {"opener": "0"})
        case "again":
            play_again(game)
        case "delete":
            games.set_deleted(game, True)
        case "merge":
            with writing():
                (twin,) = enrol(game.group, ["Annie"])
                if twin.name == "Annie":
                    twin.merged_into_id, twin.retired = game.seats[0].player_id, True
        case _:
            games.TABLES_WORD[deed](game)


def play(api, preset, deeds, draw):
    cases = games_of(preset)
    case = draw.choice(cases)
    with api.app.app_context():
        group = groups.find_link(api.tokens["host"]).group
        game, _ = games.start_game(group, preset, case["players"], case["rules"])
        for deed in ("hand", *deeds):
            hand = draw.choice(case["hands"] if deed == "hand" else draw.choice(cases)["hands"])
            with suppress(Refusal):
                do(deed, game, hand, draw)


def worked_out(api):
    """What is stored but not exported, since it follows from the hands."""
    with api.app.app_context():
        ours = Game.group_id == groups.find_link(api.tokens["host"]).group_id
        scores = (c for c in Seat.__table__.c if c.name not in ("game_id", "player_id"))
        seats = (
            select(Game.status, Game.hand_count, *scores).join(Seat).order_by(Game.id, Seat.number)
        )
        lines = select(Hand.line).join(Game).where(~Hand.struck).order_by(Game.id, Hand.number)
        return [db.session.execute(query.where(ours)).all() for query in (seats, lines)]


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(DEEDS), min_size=4, max_size=16), st.integers())
def test_export_import_export_gives_the_same_data(app, preset, deeds, seed):
    source, target = Api.for_new_group(app, "Fridays"), Api.for_new_group(app, "Empty")
    play(source, preset, deeds, random.Random(seed))
    first = export(source)
    bring(target, first)
    assert export(target) == first
    assert worked_out(target) == worked_out(source)


def test_the_sample_group_comes_back_with_the_same_standings(app, api):
    with app.app_context():
        group = add_demo(nights=6)
        add_paper_game(group, "gin", date(1900, 1, 1), [("Gran", 110), ("Gus", 45)])
        sample = Api(app, {"host": groups.link_for(group, Role.HOST).token})
    bring(api, export(sample))
    assert export(api) == export(sample)
    here, there = (each.call("GET", "/standings").json["players"] for each in (api, sample))
    assert [p | {"id": 0, "url": ""} for p in here] == [p | {"id": 0, "url": ""} for p in there]


@pytest.fixture
def kept():
    return json.loads(KEPT.read_bytes())


def with_newer_settings(group):
    """Those that its games have gained since, each at its usual value."""

    def filled(key, settings):
        return PRESETS[key].as_json(PRESETS[key].defaults) | settings

    remembered = group["group"]["last_rules"]
    remembered |= {key: filled(key, settings) for key, settings in remembered.items()}
    for game in group["games"]:
        game["rules"] = filled(game["preset"], game["rules"])
        game["rule_sets"] = [filled(game["preset"], each) for each in game["rule_sets"]]
    return group


def test_an_export_of_the_first_version_always_opens(api, kept):
    bring(api, KEPT.read_bytes())
    assert export(api) == with_newer_settings(kept)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_opens_after_an_editor_has_saved_it(api, kept, encoding):
    bring(api, json.dumps(kept, indent=2, sort_keys=True, ensure_ascii=False).encode(encoding))
    assert export(api) == with_newer_settings(kept)


def test_an_export_holds_no_token(api, kept):
    bring(api, kept)
    assert not any(token in json.dumps(export(api)) for token in api.tokens.values())


def test_a_restored_group_still_knows_its_spreadsheets(app, api):
    bring(api, "Ann,Bo\n80,15")
    other = Api.for_new_group(app)
    bring(other, export(api))
    assert bring(other, "Ann,Bo\n80,15", 200) == []


def test_a_groups_own_export_adds_nothing_and_says_what_has_moved_on(api):
    game = api.start("tally", ["Ann", "Bo"])
    earlier = export(api)
    assert send(api, earlier).json == {"games": []}
    game.play(points={"Ann": 5, "Bo": 10})
    assert "1 game" in send(api, earlier).json["notes"][0]
    assert sums(api) == {"Ann": 5, "Bo": 10}


def test_a_group_that_has_played_gains_the_games_and_keeps_its_own_table(app, api, phone):
    other = Api.for_new_group(app, "Sundays")
    for each in (api, other):
        each.call("POST", "/games", {"game": "tally", "players": ["Ann", "Bo"], "key": "1"})
    opens_on = phone.get("/").request.path
    assert len(bring(api, export(other))) == 1
    assert bring(api, export(other), 200) == []
    assert (export(api)["group"]["name"], phone.get("/").request.path) == ("Fridays", opens_on)


def test_what_is_not_a_whole_export_is_refused_by_name(api, kept):
    assert "format version “2”" in refusal(api, kept | {"version": 2, "clubs": []})
    for other in ('{"scores": []}', '[{"Ann": 5}]', '{"version": "1.2"}', '{"a": 1}\n{"a": 2}'):
        assert "not a group exported" in (sentence := refusal(api, other))
        assert "save the scores there as CSV" in sentence
    assert "damaged" in refusal(api, KEPT.read_bytes()[:-40])
    assert "damaged" in refusal(api, '{"format":"rummy-companion","a":' + "[" * 100_000)
    assert "damaged" in refusal(api, b"// Ours\n" + KEPT.read_bytes())
    assert "of its" in refusal(api, kept | {"hands": kept["hands"][1:]})
    kept["hands"][0]["award"]["points"]["1"] += 1
    assert "add up to" in refusal(api, kept)


def places_in(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inside:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from places_in(each, (*path, key))


GONE = object()
DAMAGE = (
    *(GONE, GONE, None, True, 0, 1, 2, 3, 23, -1, 2**70, 1.5, "", "x", "gin", "\0", "\ud800"),
    *("0001-01-01", "9999-12-31T23:59:59", "1899-01-01", [], [0], [[1]], {}, {"0": 1}, {"9": []}),
)


def damage(kept, path, value):
    damaged = inside = copy.deepcopy(kept)
    for key in path[:-1]:
        inside = inside[key]
    if value is GONE:
        del inside[path[-1]]
    else:
        inside[path[-1]] = value
    return damaged


def visit_pages(api, archive, game_ids, path):
    """The group's pages, and those of the game that was damaged."""
    phone = Phone(api.app, api.tokens["host"])
    pages = ["/", "/history", "/standings", "/import", "/new", "/rules", "/api/standings"]
    position = {"games": lambda: path[1], "hands": lambda: archive["hands"][path[1]]["game"] - 1}
    for game_id in [game_ids[position[path[0]]()]] if path[0] in position and path[2:] else ():
        endings = ("", "/print", "/rules", "/players", "/hands/new", "/hands/1", "/hands/2")
        pages += [f"/games/{game_id}{ending}" for ending in endings]
    for page in pages:
        assert phone.get(page).status_code < 500, (page, path)
    export(api)


def test_no_damage_to_a_file_breaks_the_import_or_a_later_page(app, kept):
    draw, places, opened = random.Random(1), list(places_in(kept)), 0
    for _ in range(120):
        path, api = draw.choice(places), Api.for_new_group(app)
        damaged = damage(kept, path, draw.choice(DAMAGE))
        response = send(api, damaged)
        assert response.status_code in (201, 422), path
        if response.status_code == 201:
            opened += 1
            visit_pages(api, damaged, response.json["games"], path)
    assert 0 < opened < 60
