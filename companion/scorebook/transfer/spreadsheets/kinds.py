"""Which game an imported sheet was, so that its scores add up with those played here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from companion.rules import PRESETS, Refusal
from companion.rules.scoring.base import Meaning
from companion.rules.scoring.presets import Preset
from companion.rules.settings import Choice
from companion.rules.table import name_key
from companion.rules.words import listed, quoted
from companion.scorebook.games import last_rules
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.kinds import base_of, called, named_in
from companion.store.models import Group

LOWEST_WINS = " (lowest wins)"
MEANINGS = {"high": Meaning.POINTS, "low": Meaning.PENALTIES}


@dataclass(frozen=True)
class GameKind:
    preset: Preset
    meaning: Meaning

    @property
    def key(self) -> str:
        return self.preset.kind

    @property
    def wins(self) -> str:
        return "low" if self.meaning is Meaning.PENALTIES else "high"

    @property
    def has_pairs(self) -> bool:
        return self.preset.pairs

    @property
    def words(self) -> str:
        """As the CSV export has it."""
        return self.preset.title + (LOWEST_WINS if self.wins == "low" else "")


@cache
def _meanings(key: str) -> frozenset[Meaning]:
    """What the game's points can be, under any one house rule."""
    preset = base_of(key)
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


def importable(group: Group | None) -> dict[str, Preset]:
    """By kind, the games whose usual scores are points or penalties, as a plain sheet's are."""
    games = {**named_in(group), **PRESETS, **named_in(group, removed=True)}
    return {k: p for k, p in games.items() if p.scoring.meaning(p.defaults) in MEANINGS.values()}


def kind_for(group: Group, key: str, wins: str | None) -> GameKind:
    """Unless `wins` says, the scores run the way that the group last played the game."""
    games = importable(group)
    if named := key not in games and called(group, key):
        key = named.kind
    if key not in games:
        keys = (quoted(each.title) if each.named_kind else each.key for each in games.values())
        raise Refusal(f"Scores cannot join {quoted(key)}; choose {listed(keys, 'or')}.", "game")
    preset = games[key]
    if wins is None:
        last = preset.scoring.meaning(last_rules(group, preset))
        is_habit = key != PLAIN_SHEET and last in MEANINGS.values()
        return GameKind(preset, last if is_habit else preset.scoring.meaning(preset.defaults))
    return GameKind(preset, MEANINGS[wins])


def wins_in(words: str) -> str:
    """As the CSV export says it."""
    return "low" if words.casefold().endswith(LOWEST_WINS) else "high"


def kind_in_words(group: Group, words: str) -> tuple[str, str | None] | None:
    """The game and the direction that a file's own words name, if they name one."""
    title = name_key(words).removesuffix(LOWEST_WINS)
    for kind, preset in importable(group).items():
        if title == name_key(preset.title):
            return kind, wins_in(words)
        if title in (kind, name_key(preset.short)):
            return kind, None
    return None
