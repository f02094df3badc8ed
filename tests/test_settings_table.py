"""The tables in docs/rules.md, read as a user reads them and tried on the app."""

import json
import re

import pytest

from companion.rules import PRESETS, Refusal, preset
from scripts.settings_table import PAGE, brought_up_to_date
from tests.clients import words

TEXT = PAGE.read_text(encoding="utf-8")


def rows_of(table):
    lines = TEXT.split(f"<!-- {table} -->")[1].split(f"<!-- /{table} -->")[0].strip().splitlines()
    return [line.replace("`", "").strip("| ").split(" | ") for line in lines[2:]]


def numbers_in(text):
    return [int(number.replace(",", "")) for number in re.findall(r"-?\d[\d,]*", text)]


def settings_of(game):
    """The key, label, values and default of each row that lists this game."""
    for key, label, values, defaults in rows_of("settings"):
        for default, games in (line.rsplit(": ", 1) for line in defaults.split("<br>")):
            if games == "all" or game in games.split(", "):
                yield key, label, values, json.loads(default)


def choices_in(values):
    return dict(re.findall(r"(?:^|<br>)(\w+): ([^<]+)", values))


def promised_by(values, default):
    """Some values that a cell allows, and some that it rules out."""
    if values == "true or false":
        return [True, False], [None, 2]
    if values.startswith("a whole number"):
        least, most = numbers_in(values)
        allowed, refused = [least, most], [least - 1, most + 1, least + 0.5]
        (allowed if values.endswith("or none") else refused).append(None)
        return allowed, refused
    if by_rank := re.fullmatch(r"ranks \((.+?)\)(?: or .+ (\w+)\))? with (.+) points each", values):
        ranks = [*by_rank[1].split(), *filter(None, [by_rank[2]])]
        least, most = numbers_in(by_rank[3])
        allowed = [dict.fromkeys(ranks, least), dict.fromkeys(ranks, most)]
        return allowed, [{ranks[0]: least - 1}, {ranks[0]: most + 1}, {"Z": least}]
    if some := re.fullmatch(r"a list of up to (\d+) ranks \((.+)\)", values):
        most, ranks = int(some[1]), some[2].split()
        return [[], ranks[:most], ranks[-most:]], [ranks[: most + 1], ["Z"], ranks[0]]
    if "rounds, each with" in values:
        least, most = numbers_in(values)
        lists = [default[:1] * count for count in (least, most, least - 1, most + 1)]
        return lists[:2], lists[2:]
    return list(choices_in(values)), ["no such choice"]


def start(api, game, players):
    names = [f"Player {number}" for number in range(players)]
    return api.call("POST", "/games", {"game": game, "players": names})


def test_the_script_would_change_nothing():
    assert brought_up_to_date(TEXT) == TEXT, "Run: python scripts/settings_table.py"


def test_every_game_is_listed_and_seats_the_players_shown(api, phone):
    assert {game for game, *_ in rows_of("games")} == set(PRESETS)
    for game, title, players, _ in rows_of("games"):
        fewest, most = min(numbers_in(players)), max(numbers_in(players))
        answers = [start(api, game, count) for count in (fewest - 1, fewest, most, most + 1)]
        assert [answer.status_code for answer in answers] == [422, 201, 201, 422], game
        assert title in words(phone.get(answers[1].json["url"]))


@pytest.mark.parametrize("game", PRESETS)
def test_a_new_game_has_exactly_the_defaults_labels_and_choices_shown(api, phone, game):
    sheet = start(api, game, PRESETS[game].players[0]).json
    assert sheet["rules"] == {key: default for key, _, _, default in settings_of(game)}
    page = phone.get(f"{sheet['url']}/rules")
    for key, label, values, _ in settings_of(game):
        assert label in words(page)
        menu = "".join(re.findall(rf'<select[^>]* name="{key}".*?</select>', page.text, re.S))
        # Each alone is 0, or else the game's usual.
        choices = ["2", "3", "4"] if key == "teams" else list(choices_in(values))
        assert re.findall(r'value="(?!0")(\w+)"', menu) == choices, key


@pytest.mark.parametrize("game", PRESETS)
def test_a_setting_takes_the_values_shown_and_no_others(game):
    for key, _, values, default in settings_of(game):
        allowed, refused = promised_by(values, default)
        for value in allowed:
            assert PRESETS[game].as_json(preset(game, **{key: value}))[key] == value
        for value in refused:
            with pytest.raises(Refusal):
                preset(game, **{key: value})
