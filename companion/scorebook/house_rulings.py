"""Recording what the table agreed, and taking it back.

A stored ruling changes one setting at most, so that each can lapse or be withdrawn alone. One
with neither a setting nor a note adopts the book's remedy for its topic.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field

from companion import rulebook
from companion.rules import PRESETS, Refusal, Rules
from companion.rules.running.state import Status
from companion.rules.scoring.presets import Preset
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.games import last_rules, remember_rules, require_playing
from companion.scorebook.groups import night_of
from companion.scorebook.kinds import played_as
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.rule_changes import change_rules
from companion.scorebook.rulings_in_force import Agreed, rulings_in_force
from companion.scorebook.states import settings_of, state_of
from companion.scorebook.text import LARGEST_ID, clean_text
from companion.store.database import db
from companion.store.models import Game, Group, HouseRuling, Json, Scope

# With these limits the rule card still prints on one page.
LONGEST_NOTE = 160
MOST_NOTES = 12
_WHAT_WAS_AGREED = ("scope", "topic", "changes", "replaced", "note", "night")


@dataclass(frozen=True)
class Proposal:
    topic: str
    scope: Scope
    settings: Mapping[str, object] = field(default_factory=dict)  # Changed or not.
    note: str = ""
    hand_number: int | None = None  # The hand that was open when the table agreed.


@dataclass(frozen=True)
class Sitting:
    """Who is ruling: a group, on one kind of game, perhaps in the middle of a game."""

    group: Group
    preset: Preset
    players: int
    game: Game | None = None

    @property
    def rules(self) -> Rules:
        if self.game:
            return state_of(self.game).hand_rules
        return last_rules(self.group, self.preset).at_table(self.players)

    @property
    def scopes(self) -> tuple[Scope, ...]:
        return tuple(Scope) if self.game else (Scope.ALWAYS,)

    def in_force(self) -> tuple[Agreed, ...]:
        return rulings_in_force(self.group, self.rules, self.game, self.preset)

    def settings_for(self, scope: Scope) -> Json:
        """The settings that a ruling for this long would replace."""
        if self.game is None or scope is Scope.ALWAYS:
            return self.preset.as_json(last_rules(self.group, self.preset))
        return settings_of(self.game) | (self.game.hand_rules if scope is Scope.HAND else {})

    @contextmanager
    def locked(self) -> Iterator[None]:
        with changing_group(self.group), changing(self.game) if self.game else nullcontext():
            if self.game:
                require_playing(self.game)
            yield


def sitting_for(
    group: Group, rules: Rules, game: Game | None, preset: Preset | None = None
) -> Sitting:
    """A ruling is for the game in view, if that is still being played. `preset` may be named."""
    preset = played_as(game) if game else preset or PRESETS[rules.game]
    playing = game if game and game.status is Status.PLAYING else None
    return Sitting(group, preset, rules.players, playing)


def record(sitting: Sitting, proposal: Proposal) -> None:
    """Earlier hands keep their scores. A ruling that is already in force is not added again."""
    topic = rulebook.topic(proposal.topic, sitting.rules)
    note = proposal.note.strip() and clean_text(proposal.note, "A note", LONGEST_NOTE, "note")
    with sitting.locked():
        _require_in_time(sitting, proposal)
        in_force = sitting.in_force()
        alike = [r for r in in_force if r.bears_on(topic) and r.scope is proposal.scope]
        changes = _changes(sitting, proposal)
        if not changes and any(r.note == note if note else r.setting for r in alike):
            return
        if not changes and not note:
            choose = "Choose a different rule, or write" if topic.settings else "Write"
            raise Refusal(f"There is nothing new to record. {choose} what the table agreed.")
        if note and sum(bool(ruling.note) for ruling in in_force) >= MOST_NOTES:
            raise Refusal(f"The rule card holds {MOST_NOTES} notes. Withdraw one first.", "note")
        for key in changes or [None]:
            db.session.add(_row(sitting, proposal, {key: changes[key]} if key else {}, note))
            note = ""  # It is said once, beside the first setting.
        _apply(sitting, changes, proposal.scope)


def adopt(sitting: Sitting, key: str) -> None:
    """Make the book's remedy on a topic the house's, for always. Twice is the same as once."""
    topic = rulebook.topic(key, sitting.rules)
    if not topic.remedy:
        raise Refusal(f"“{topic.title}” has no remedy to adopt.")
    with sitting.locked():
        agreed = [ruling for ruling in sitting.in_force() if ruling.topic == key]
        if any(ruling.note for ruling in agreed):
            raise Conflict("Your table has its own note on this. Withdraw that first.")
        if not any(ruling.is_remedy for ruling in agreed):
            db.session.add(_row(sitting, Proposal(key, Scope.ALWAYS), {}, ""))


def withdraw(sitting: Sitting, ruling_id: int) -> None:
    """Take a ruling back, and return to the rule that it replaced. Twice is the same as once."""
    with sitting.locked():
        row = db.session.get(HouseRuling, ruling_id) if ruling_id <= LARGEST_ID else None
        if row is None or row.group_id != sitting.group.id:
            raise NotFound("This group has no such ruling.")
        if row.withdrawn:
            return
        # A ruling for always may be set aside in this game, and still stand for later ones.
        for where in (sitting, Sitting(sitting.group, sitting.preset, sitting.players)):
            if any(ruling.id == row.id for ruling in where.in_force()):
                row.withdrawn = True
                _apply(where, row.replaced, row.scope)
                return
        raise Conflict("That ruling no longer holds, so there is nothing to withdraw.")


def pass_on(group: Group, source: Preset, named: Preset) -> None:
    """Give a newly named game its own copy of the rulings for always that it was played by."""
    rules = last_rules(group, named)
    if rulings_in_force(group, rules, preset=named):
        return  # It has been brought back, and has its own.
    for ruling in rulings_in_force(group, rules, preset=source):
        row = db.session.get_one(HouseRuling, ruling.id)
        said = {name: getattr(row, name) for name in _WHAT_WAS_AGREED}
        db.session.add(HouseRuling(group_id=group.id, preset=named.kind, **said))


def _require_in_time(sitting: Sitting, proposal: Proposal) -> None:
    if proposal.scope not in sitting.scopes:
        raise Conflict("No game is being played, so a ruling can only be for always.", "scope")
    for_one_hand = sitting.game if proposal.scope is Scope.HAND else None
    if for_one_hand and proposal.hand_number not in (None, for_one_hand.next_number):
        raise Conflict(
            f"That hand has been saved. Record this again if it holds for hand "
            f"{for_one_hand.next_number}.",
            "scope",
        )


def _changes(sitting: Sitting, proposal: Proposal) -> Json:
    """What differs from the rules in play, or is being made to last longer."""
    preset = sitting.preset
    checked = preset.as_json(preset.rules(proposal.settings))
    in_play, lasting = preset.as_json(sitting.rules), sitting.settings_for(proposal.scope)
    return {
        key: checked[key]
        for key in proposal.settings
        if not checked[key] == in_play[key] == lasting[key]
    }


def _row(sitting: Sitting, proposal: Proposal, changes: Json, note: str) -> HouseRuling:
    game, before = sitting.game, sitting.settings_for(proposal.scope)
    return HouseRuling(
        group_id=sitting.group.id,
        preset=sitting.preset.kind,
        game_id=game.id if game else None,
        hand_number=game.next_number if game and proposal.scope is Scope.HAND else None,
        scope=proposal.scope,
        topic=proposal.topic,
        changes=changes,
        replaced={key: before[key] for key in changes},
        note=note,
        night=night_of(sitting.group),
    )


def _apply(sitting: Sitting, changes: Json, scope: Scope) -> None:
    if not changes:
        return
    game, preset = sitting.game, sitting.preset
    if game is None:
        rules = preset.rules(sitting.settings_for(scope) | changes)
        preset.check_table(rules, sitting.players)
        remember_rules(sitting.group, preset, rules)
    else:
        preset.check_table(preset.rules(game.rules | game.hand_rules | changes), len(game.seating))
        change_rules(game, changes, scope)
