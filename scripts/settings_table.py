"""Rewrites the tables of games and settings in docs/rules.md from the code.

Run it after changing a game or a setting: `python scripts/settings_table.py`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from companion.rules import PRESETS
from companion.rules.settings import Choice, Setting

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"


def games_table() -> str:
    rows = []
    for key, preset in PRESETS.items():
        fewest, most = preset.players[0], preset.players[-1]
        players = str(most) if fewest == most else f"{fewest} to {most}"
        rows.append((f"`{key}`", preset.title, players, preset.blurb))
    return _table(("Preset", "Game", "Players", "In short"), rows)


def settings_table() -> str:
    """A key has one row, unless some game gives it another label or other values."""
    defaults: dict[tuple[str, str, str], dict[str, list[str]]] = {}
    for game, preset in PRESETS.items():
        for key, default in preset.as_json(preset.defaults).items():
            setting = preset.settings[key]
            row = (f"`{key}`", setting.label, _values(setting))
            defaults.setdefault(row, defaultdict(list))[json.dumps(default)].append(game)
    rows = [(*row, _defaults(by_value)) for row, by_value in defaults.items()]
    return _table(("Key", "Label", "Values", "Default, by preset"), sorted(rows))


def _values(setting: Setting) -> str:
    if isinstance(setting, Choice):
        return "<br>".join(f"`{value}`: {each.label}" for value, each in setting.options.items())
    return setting.allowed


def _defaults(by_value: dict[str, list[str]]) -> str:
    return "<br>".join(
        f"`{value}`: {'all' if len(games) == len(PRESETS) else ', '.join(games)}"
        for value, games in by_value.items()
    )


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (headings, ("---",) * len(headings), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def brought_up_to_date(page: str) -> str:
    for name, table in (("games", games_table()), ("settings", settings_table())):
        before, opening, _, closing, after = re.split(f"(<!-- /?{name} -->)", page)
        page = f"{before}{opening}\n{table}\n{closing}{after}"
    return page


if __name__ == "__main__":
    PAGE.write_text(brought_up_to_date(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
