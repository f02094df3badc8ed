"""Which house rulings hold at a table now.

The rules themselves are the authority. A ruling on a setting is in force only while the table
still plays by it, so nothing has to be marked when a hand is saved or the rules are changed.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import bindparam, select

from companion.rulebook import Topic, topics
from companion.rulebook.named_table import without_the_game
from companion.rulebook.search import index_of
from companion.rules import PRESETS, Rules
from companion.rules.cards.card import Card
from companion.rules.cards.notation import rank_named
from companion.rules.scoring.presets import Preset
from companion.scorebook.games import last_rules
from companion.scorebook.kinds import played_as
from companion.scorebook.states import settings_of
from companion.store.database import db
from companion.store.models import Game, Group, HouseRuling, Scope

# Ideas that are in too many questions to point at one note.
_COMMONPLACE = frozenset(
    ["may", "must", "not", "what", "when", "how", "who", "card", "play", "other", "from", "only"]
)
_IN_TIME = (HouseRuling.scope == Scope.GAME) | (HouseRuling.hand_number == bindparam("hand"))
_IN_GAME = (HouseRuling.game_id == bindparam("game_id")) & _IN_TIME  # Never true of no game.
_FOR_ALWAYS = (HouseRuling.scope == Scope.ALWAYS) & (HouseRuling.preset == bindparam("kind"))
_NEWEST_FIRST = (
    select(HouseRuling)
    .filter_by(group_id=bindparam("group_id"), withdrawn=False)
    .where(_FOR_ALWAYS | _IN_GAME)
    .order_by(HouseRuling.id.desc())
)


@dataclass(frozen=True)
class Agreed:
    """A house ruling that is in force."""

    id: int
    topic: str
    scope: Scope
    night: date
    setting: str | None  # None for a note alone, or for a remedy of the book's.
    sentence: str  # What the setting now says, or that remedy.
    note: str

    @property
    def is_remedy(self) -> bool:
        return not self.setting and not self.note

    def bears_on(self, topic: Topic) -> bool:
        return self.topic == topic.key or self.setting in topic.settings


def rulings_in_force(
    group: Group, rules: Rules, game: Game | None = None, preset: Preset | None = None
) -> tuple[Agreed, ...]:
    """For a game's open hand, or else for the group's next game by these rules. Oldest first."""
    preset = played_as(game) if game else preset or PRESETS[rules.game]
    in_play = preset.as_json(rules)
    found: list[Agreed] = []
    ruled_on: set[tuple[Scope, str]] = set()
    for row in _newest_first(group, preset, game):
        key = next(iter(row.changes), None)
        if key is not None:
            overruled = (row.scope, key) in ruled_on or any(each.setting == key for each in found)
            ruled_on.add((row.scope, key))
            kept = _settings_kept(row.scope, group, preset, game)
            if overruled or key not in kept or not kept[key] == in_play[key] == row.changes[key]:
                continue
        elif any((each.topic, each.note) == (row.topic, row.note) for each in found):
            continue  # Agreed again, for another length of time.
        sentence = in_words(key, rules) if key else ""
        found.append(Agreed(row.id, row.topic, row.scope, row.night, key, sentence, row.note))
    return tuple(_with_remedies(found[::-1], rules))


def _with_remedies(rulings: Sequence[Agreed], rules: Rules) -> Iterator[Agreed]:
    """Word each adopted remedy. The table's own note on its topic sets it aside."""
    noted = {ruling.topic for ruling in rulings if ruling.note}
    adopted = {ruling.topic for ruling in rulings if ruling.is_remedy} - noted
    remedies = {each.key: each.remedy for each in topics(rules)} if adopted else {}
    for ruling in rulings:
        if not ruling.is_remedy:
            yield ruling
        elif ruling.topic in adopted and remedies.get(ruling.topic):
            yield replace(ruling, sentence=remedies[ruling.topic])


def _newest_first(group: Group, preset: Preset, game: Game | None) -> Iterable[HouseRuling]:
    wanted = {
        "group_id": group.id,
        "kind": preset.kind,
        "game_id": game and game.id,
        "hand": game and game.next_number,
    }
    return db.session.scalars(_NEWEST_FIRST, wanted).all()


def _settings_kept(
    scope: Scope, group: Group, preset: Preset, game: Game | None
) -> Mapping[str, object]:
    """The settings that stand for exactly this long."""
    if game is None or scope is Scope.ALWAYS:
        return preset.as_json(last_rules(group, preset))
    if scope is Scope.HAND:
        return game.hand_rules
    settings = settings_of(game)
    return {key: settings[key] for key in game.rematch_rules}


def in_words(key: str, rules: Rules) -> str:
    """In one sentence, although the rule card may give a setting a list of lines, or none."""
    setting, value = PRESETS[rules.game].settings[key], getattr(rules, key)
    lines = setting.says(value).splitlines()
    return lines[0] if len(lines) == 1 else f"{setting.label}: {setting.brief(value)}."


def notes_about(question: str, rulings: Iterable[Agreed], rules: Rules) -> tuple[Agreed, ...]:
    """The notes that hold at least a third of a question's ideas, the closest first."""
    vocabulary = index_of(rules.game).vocabulary
    asked = set(vocabulary.read(without_the_game(question, rules)[0]).ideas)
    asked = asked - _COMMONPLACE or asked
    shared = {
        ruling: len(asked.intersection(vocabulary.read(ruling.note).ideas))
        for ruling in rulings
        if ruling.note
    }
    close = (ruling for ruling, count in shared.items() if count and 3 * count >= len(asked))
    return tuple(sorted(close, key=lambda ruling: -shared[ruling]))


def notes_on_wild(cards: Iterable[Card], rulings: Iterable[Agreed]) -> list[Agreed]:
    """The notes that may make one of these cards wild, and so turn any No into a Yes."""
    held, notes = {card.rank for card in cards}, []
    for ruling in rulings:
        words = re.findall(r"[^\W_]+", ruling.note.casefold())
        named = {rank for word in words if (rank := rank_named(word)) is not None}
        if any(word.startswith("wild") for word in words) and held & (named or held):
            notes.append(ruling)
    return notes
