"""Tables to read the rulebook at: every preset, with each of its settings changed in turn."""

from companion.rules import PRESETS, preset
from companion.rules.games.rounds.schedule import Rounds
from companion.rules.settings import Choice, Number, PointsByRank, Ranks, YesNo


def other_values(setting, usual):
    if isinstance(setting, Choice):
        values = list(setting.options)
    elif isinstance(setting, YesNo):
        values = [True, False]
    elif isinstance(setting, Number):
        values = [setting.least, setting.least + 1, min(setting.most, 17)]
        values += [None] if setting.unset else []
    elif isinstance(setting, Rounds):
        values = [[setting.as_json(usual)[-1] | {"deal": 14, "wild": "2"}]]
    elif isinstance(setting, Ranks):
        values = [["2"], ["A", "7"]]
    elif isinstance(setting, PointsByRank):
        values = [{"JK": 21, "7": 9}] + [{"QS": 40}] * setting.takes_cards
    return [
        value
        for value in dict(zip(map(str, values), values, strict=True)).values()
        if value != setting.as_json(usual)
    ]


def tables(game):
    usual = preset(game)
    yield from (usual.at_table(players) for players in PRESETS[game].players)
    for key, setting in PRESETS[game].settings.items():
        for value in other_values(setting, getattr(usual, key)):
            yield preset(game, **{key: value})
