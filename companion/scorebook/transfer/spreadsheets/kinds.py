"""Which game an imported sheet was, so that its scores add up with those played here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from companion.rules import PRESETS, Refusal
from companion.rules.scoring.base import Meaning
from companion.rules.scoring.presets import Preset
from companion.rules.settings import Choice
from companion.rules.words import listed, quoted
from companion.scorebook.games import last_rules
from companion.scorebook.history.results import PLAIN_SHEET
from companion.store.models import Group

LOWEST_WINS = " (lowest wins)"
MEANINGS = {"high": Meaning.POINTS, "low": Meaning.PENALTIES}


@dataclass(frozen=True)
class GameKind:
    key: str
    meaning: Meaning

    @property
    def wins(self) -> str:
        return "low" if self.meaning is Meaning.PENALTIES else "high"

    @property
    def has_pairs(self) -> bool:
        return PRESETS[self.key].pairs

    @property
    def words(self) -> str:
        """As the CSV export has it."""
        return PRESETS[self.key].title + (LOWEST_WINS if self.wins == "low" else "")


@cache
def _meanings(key: str) -> frozenset[Meaning]:
    """What the game's points can be, under any one house rule."""
    preset = PRESETS[key]
    variants = [
        preset.rules({name: option})
        for name, setting in preset.settings.items()
        if isinstance(setting, Choice)
        for option in setting.options
    ]
    return frozenset(map(preset.scoring.meaning, variants))


def can_win(key: str, wins: str) -> bool:
    return MEANINGS[wins] in _meanings(key)


def leaders(totals: Mapping[str, int], wins: str) -> list[str]:
    best = (min if wins == "low" else max)(totals.values())
    return [name for name, total in totals.items() if total == best]


def importable() -> list[Preset]:
    """The games whose usual scores are points or penalties, as a plain sheet's are."""
    return [p for p in PRESETS.values() if p.scoring.meaning(p.defaults) in MEANINGS.values()]


def kind_for(group: Group, key: str, wins: str | None) -> GameKind:
    """Unless `wins` says, the scores run the way that the group last played the game."""
    keys = [preset.key for preset in importable()]
    if key not in keys:
        raise Refusal(f"Scores cannot join {quoted(key)}; choose {listed(keys, 'or')}.", "game")
    preset = PRESETS[key]
    if wins is None:
        last = preset.scoring.meaning(last_rules(group, preset))
        is_habit = key != PLAIN_SHEET and last in MEANINGS.values()
        return GameKind(key, last if is_habit else preset.scoring.meaning(preset.defaults))
    return GameKind(key, MEANINGS[wins])


def kind_in_words(words: str) -> tuple[str, str | None] | None:
    """The game and the direction that a file's own words name, if they name one."""
    title = words.casefold().removesuffix(LOWEST_WINS)
    for preset in importable():
        wins = "high" if title == words.casefold() else "low"
        if title == preset.title.casefold():
            return preset.key, wins
        if title in (preset.key, preset.short.casefold()):
            return preset.key, None
    return None
