"""One game on the new-game screen: what it asks, and what it says of the rules remembered."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.rules import Rules
from companion.rules.scoring.presets import Preset, TableChoice
from companion.rules.words import counted
from companion.scorebook.kinds import preset_called
from companion.scorebook.rulings_in_force import in_words

AS_BEFORE = "before"
MOST_SENTENCES = 4


class Answer(NamedTuple):
    value: str
    label: str
    detail: str = ""
    teams: str | None = None  # Where it decides them: see `teams_by_players`.


class Question(NamedTuple):
    name: str
    label: str
    answers: tuple[Answer, ...]
    usual: str  # The answer that leaves the rules as they are.


@dataclass(frozen=True, eq=False)
class GameOption:
    """`game_option` keeps each, so that it is worked out and drawn once for any number of pages."""

    kind: str
    title: str
    rules: Rules
    are_typed: bool  # On the house-rules screen just now, rather than remembered.

    @cached_property
    def preset(self) -> Preset:
        return preset_called(self.kind, self.title)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        asked = enumerate(self.preset.choices)
        return tuple(self._question(f"{self.kind}-{at}", choice) for at, choice in asked)

    def _question(self, name: str, choice: TableChoice) -> Question:
        """The offer that the group last took is chosen already; house rules get their own."""
        preset, answers, usual = self.preset, [], AS_BEFORE
        settings = preset.as_json(self.rules)
        for at, offer in enumerate(choice.offers):
            rules = preset.rules({**settings, **offer.changes})
            teams = self.teams_by_players(rules) if "teams" in offer.changes else None
            answers.append(Answer(str(at), offer.label, teams=teams))
            if rules == preset.rules(settings) and usual == AS_BEFORE:
                usual = str(at)
        if usual == AS_BEFORE:
            keys = [key for key in preset.changes(self.rules) if key in _settings_of(choice)]
            detail = " ".join(in_words(key, self.rules) for key in keys)
            answers.append(
                Answer(usual, "House rule" if self.are_typed else "As last time", detail)
            )
        return Question(name, choice.label, tuple(answers), usual)

    @property
    def unasked(self) -> str:
        """The house rules that no question shows."""
        asked = {key for choice in self.preset.choices for key in _settings_of(choice)}
        keys = [key for key in self.preset.changes(self.rules) if key not in asked]
        said = [in_words(key, self.rules) for key in keys]
        if len(said) > MOST_SENTENCES:
            more = counted(len(said) - MOST_SENTENCES + 1, "more house rule")
            said[MOST_SENTENCES - 1 :] = [f"And {more}."]
        return " ".join(said)

    def teams_by_players(self, rules: Rules) -> str:
        """A digit for each number of players from 0: "00002" is two teams, for four only."""
        seats = self.preset.players
        counts = (rules.at_table(n).team_count if n in seats else 0 for n in range(seats.stop))
        return "".join(map(str, counts)).rstrip("0")


@lru_cache(maxsize=512)
def game_option(kind: str, title: str, rules: Rules, are_typed: bool) -> GameOption:
    return GameOption(kind, title, rules, are_typed)


def _settings_of(choice: TableChoice) -> set[str]:
    return {key for offer in choice.offers for key in offer.changes}
