"""The new-game form: who is playing, which game, and what the table must agree."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import HiddenField, RadioField, StringField
from wtforms.form import BaseForm

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.scoring.presets import Preset
from companion.rules.words import listed
from companion.scorebook.games import last_rules
from companion.scorebook.groups import UNNAMED
from companion.scorebook.kinds import base_of, find_kind, on_offer
from companion.scorebook.stakes import stake_in_words
from companion.store.models import Group, Json
from companion.web.forms import options
from companion.web.forms.game_options import GameOption, game_option

SEATS = max(preset.players[-1] for preset in PRESETS.values())
_IN_EVERY_FORM: dict[str, Any] = {
    **{name: HiddenField() for name in ("key", "time_zone", "after")},
    **{f"name-{n}": StringField(f"Player {n + 1}") for n in range(SEATS)},
    "game": StringField("Game"),
    "stake": RadioField("Play for", default=""),
    "save_as": StringField("Keep these rules under a name"),
}


class NewGameForm(BaseForm):
    """House rules that were typed for a game stay with the form, in place of those remembered."""

    def __init__(
        self,
        group: Group | None,
        typed: "MultiDict[str, str] | None" = None,
        data: Mapping[str, object] | None = None,
    ) -> None:
        self.group, self.typed = group, MultiDict(typed)
        self._kinds = list(on_offer(group)) if typed else []
        texts = {kind: text for kind in self._kinds if (text := self.typed.get(f"{kind}-house"))}
        self.house = {kind: rules for kind in texts if (rules := _rules_in(texts[kind], kind))}
        self.unreadable = texts.keys() - self.house.keys()
        kept: dict[str, Any] = {f"{kind}-house": HiddenField() for kind in self.house}
        super().__init__((_IN_EVERY_FORM | kept).items())
        self.process(self.typed, data=data)

    @property
    def preset(self) -> Preset:
        return find_kind(self.group, self["game"].data)

    def keeping(self, rules: Rules) -> "NewGameForm":
        """The same form with these house rules, which answer the game's questions afresh."""
        typed, preset = self.typed.copy(), self.preset
        for question in self.option(preset).questions:
            typed.poplist(question.name)
        typed[f"{preset.kind}-house"] = json.dumps(preset.changes(rules))
        return NewGameForm(self.group, typed)

    def option(self, preset: Preset) -> GameOption:
        rules = self.house.get(preset.kind) or last_rules(self.group, preset)
        return game_option(preset.kind, preset.title, rules, preset.kind in self.house)

    def answers(self, option: GameOption) -> tuple[str, ...]:
        """To each of a game's questions."""
        return tuple(
            self.typed[each.name]
            if self.typed and any(a.value == self.typed.get(each.name) for a in each.answers)
            else each.usual
            for each in option.questions
        )

    def rules(self) -> Rules:
        """The group's last rules for the chosen game, with the answers given here."""
        preset = self.preset
        if preset.kind in self.unreadable:
            raise Refusal("The house rules could not be read. Set them again, or deal without.")
        option = self.option(preset)
        settings = preset.as_json(option.rules)
        for choice, answer in zip(preset.choices, self.answers(option), strict=True):
            if answer.isdecimal():
                settings |= choice.offers[int(answer)].changes
        return preset.rules(settings)

    def carried(self) -> list[tuple[str, str]]:
        """What the house-rules screen must send again: all but its own inputs."""
        own = {*self._fields} - {"save_as"}
        return [
            (name, text)
            for name, text in self.typed.items()
            if name in own or (name.partition("-")[0] in self._kinds and name[-1].isdecimal())
        ]

    @property
    def hidden_fields(self) -> list[Any]:
        return [field for field in self if isinstance(field, HiddenField)]

    @property
    def name_fields(self) -> list[Any]:
        return [self[f"name-{n}"] for n in range(SEATS)]

    @property
    def filled(self) -> list[Any]:
        return [field for field in self.name_fields if (field.data or "").strip()]

    @property
    def names(self) -> list[str]:
        return [field.data for field in self.filled]

    @property
    def new_name(self) -> str:
        return str(self["save_as"].data or "").strip()

    @property
    def stake(self) -> Json:
        """As it was shown, and still to be checked."""
        amount, _, per = (self["stake"].data or "").partition(" a ")
        return {"per": per, "amount": amount} if amount else {}

    def offer_stake(self, lately: Json) -> None:
        """Only a table that has played for one is asked."""
        field: Any = self["stake"]
        if text := field.data or stake_as_text(lately):
            field.choices = options({text: text, "": "Nothing"})

    def refuse(self, refusal: Refusal) -> None:
        """Beside the name that it is about, or else at the top."""
        if refusal.field == "players" and refusal.seat is not None:
            self.filled[refusal.seat].errors = [str(refusal)]
        else:
            self.form_errors.append(str(refusal))


def stake_as_text(stake: Json) -> str:
    return stake_in_words(stake) if stake else ""


def _rules_in(text: str, kind: str) -> Rules | None:
    try:
        changes = json.loads(text)
        return base_of(kind).rules(changes) if isinstance(changes, dict) else None
    except (ValueError, RecursionError):
        return None


def group_name(names: Sequence[str]) -> str:
    """A first visit has no group form; its group is named after the table."""
    name = listed(" ".join(name.split()) for name in names)
    return name if 0 < len(name) <= 40 and name.isprintable() else UNNAMED
