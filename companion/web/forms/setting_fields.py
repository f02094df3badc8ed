"""A form field for each kind of setting. Its `data` is the JSON that the setting checks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, SelectField, StringField

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.cards.card import RANKS, SUITS, Card
from companion.rules.settings import (
    SINGLE_CARDS,
    Choice,
    Number,
    Teams,
    YesNo,
)
from companion.web.forms import options


def number_in(text: str | None) -> int | str | None:
    """What is no number stays as it was typed, for the setting to refuse."""
    text = (text or "").strip()
    figures = re.sub("^[−–]", "-", text)
    return int(figures) if re.fullmatch(r"-?[0-9]{1,9}", figures) else text or None


class Editor(Field):
    """A setting that takes several inputs, each named `{name}` or `{name}-…`.

    `template` draws them, given `field`. A form that sends none of them changes nothing.
    """

    template: ClassVar[str]

    def __init__(self, setting: Any, rules: Rules, **binding: Any) -> None:
        super().__init__(setting.label, **binding)
        self.setting, self.rules = setting, rules

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.data, self.typed = data, MultiDict[str, str]()
        if formdata and any(name.partition("-")[0] == self.name for name in formdata):
            self.data, self.typed = self.read(formdata), formdata

    def read(self, typed: "MultiDict[str, str]") -> object:
        """The inputs as JSON. It refuses nothing, so that the form can show them again."""
        raise NotImplementedError

    def finished(self) -> object:
        """`data`, or a Refusal for what was left half done."""
        return self.data


class RanksEditor(Editor):
    template = "settings/ranks.html"
    cards = tuple(Card(rank) for rank in RANKS)

    def read(self, typed: "MultiDict[str, str]") -> list[str]:
        return [rank for rank in typed.getlist(self.name) if rank]


class RankRow(NamedTuple):
    symbol: str
    card: Card
    usual: int  # What it counts while its box is empty.
    by_counting: list[int]  # The same, under each way that cards can count.


class PointsEditor(Editor):
    template = "settings/points.html"
    suits: ClassVar = {suit: [Card(rank, suit) for rank in RANKS] for suit in SUITS}
    SPARE_ROWS = 4

    def read(self, typed: "MultiDict[str, str]") -> dict[str, object]:
        ranks = [(r, number_in(typed.get(f"{self.name}-{r}"))) for r in self.setting.ranks]
        return {key: worth for key, worth in (*ranks, *self._cards_in(typed)) if worth is not None}

    def _cards_in(self, typed: "MultiDict[str, str]") -> list[tuple[str, object]]:
        codes, points = typed.getlist(f"{self.name}-card"), typed.getlist(f"{self.name}-points")
        rows = zip(codes, map(number_in, points), strict=False)
        return [(code, worth) for code, worth in rows if worth is not None]

    def finished(self) -> object:
        for code, worth in self._cards_in(self.typed):
            if code not in SINGLE_CARDS:
                raise Refusal(f"Choose the card that counts {worth}.", self.name)
            if worth != self.data[code]:
                raise Refusal(f"The {SINGLE_CARDS[code]} has two values. Keep one.", self.name)
        return self.data

    def rank_rows(self) -> Iterator[RankRow]:
        def points_under(**changes: Any) -> tuple[int, ...]:
            changes[self.name] = ()
            return replace(self.rules, **changes).points_by_rank

        counting = PRESETS[self.rules.game].settings.get("card_values")
        ways = counting.options if isinstance(counting, Choice) else ()
        usual, others = points_under(), [points_under(card_values=way) for way in ways]
        for rank in (*self.rules.ranks, 0):
            card, symbol = Card(rank, numbered=self.rules.tiles), self.setting.ranks[rank]
            yield RankRow(symbol, card, usual[rank], [points[rank] for points in others])

    def card_rows(self) -> list[tuple[str, object]]:
        kept = [row for row in self.data.items() if row[0] in SINGLE_CARDS]
        return (self._cards_in(self.typed) or kept) + [("", None)] * self.SPARE_ROWS


class _NumberBox(StringField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist:
            number: Any = number_in(valuelist[0])
            self.data = number

    def _value(self) -> str:
        return _text(self.data)


def number_field(setting: Number, rules: Rules) -> Any:
    hints = {"placeholder": setting.unset.label if setting.unset else ""}
    # An iPhone's numeric keypad has no minus sign. Its keyboard for a number box has.
    hints |= {"type": "number"} if setting.least < 0 else {"inputmode": "numeric"}
    return _NumberBox(setting.label, render_kw=hints)


def choice_field(setting: Choice, rules: Rules) -> Any:
    labels = {value: option.label for value, option in setting.options.items()}
    return SelectField(setting.label, choices=options(labels))


def yes_no_field(setting: YesNo, rules: Rules) -> Any:
    return BooleanField(setting.label)


def teams_field(setting: Teams, rules: Rules) -> Any:
    tables = map(rules.at_table, PRESETS[rules.game].players)
    labels = {"": "By players"} | {str(count): words for count, words in setting.counts.items()}
    if not any(table.usual_teams for table in tables):  # None and 0 are then the same.
        labels[""] = labels["0"]
        del labels["" if rules.teams == 0 else "0"]
    return SelectField(
        setting.label, choices=options(labels), coerce=lambda value: number_in(_text(value))
    )


def _text(value: object) -> str:
    return "" if value is None else str(value)
