"""The rulebook, opened at one table: what all of its pages need."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import render_template, url_for

from companion import rulebook
from companion.rulebook import Findings, Step, Topic
from companion.rules import Card, Refusal, Rules
from companion.rules.scoring.presets import Preset
from companion.scorebook.rulings_in_force import (
    Agreed,
    notes_about,
    notes_on_wild,
    rulings_in_force,
)
from companion.web.table_in_view import TableInView


def urls_for(endpoint: str, parameter: str, keys: Iterable[str], **values: Any) -> dict[str, str]:
    """An address for each key, which needs no escaping. It is built once: a page may list forty."""
    placeholder: dict[str, Any] = {parameter: "\0"}
    address = url_for(endpoint, **values, **placeholder)
    return {key: address.replace("%00", key) for key in keys}


@dataclass(frozen=True)
class DecidingRule:
    topic: str
    sentence: str
    house: bool
    agreed: tuple[Agreed, ...]  # The group's own rulings on the topic.


@dataclass(frozen=True)
class TableRulebook:
    table: TableInView

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def preset(self) -> Preset:
        return self.table.preset

    @property
    def whose(self) -> str:
        if self.table.game:
            return "This game's rules"
        if self.table.changes:
            return "The rules you chose"
        is_usual = not self.preset.changes(self.rules) and not self.rulings
        return "The usual rules" if is_usual else "Your group's rules"

    @cached_property
    def rulings(self) -> tuple[Agreed, ...]:
        group = self.table.group
        return rulings_in_force(group, self.rules, self.table.game, self.preset) if group else ()

    def rulings_on(self, topic: Topic) -> list[Agreed]:
        """With the notes on any topic that the very same settings decide, as for the ace."""
        if not self.rulings:
            return []
        settings = topic.settings
        twins = {key for key, each in self.topics.items() if settings and each.settings == settings}
        return [r for r in self.rulings if r.bears_on(topic) or (r.note and r.topic in twins)]

    def notes_on(self, topic: Topic) -> list[Agreed]:
        return [ruling for ruling in self.rulings_on(topic) if ruling.note]

    def rulings_in(self, step: Step) -> list[Agreed]:
        """Those on a step's topic, and the notes on any other rule that it states."""
        notes = (note for key in step.also for note in self.notes_on(self.topics[key]))
        return list(dict.fromkeys((*self.rulings_on(self.topics[step.topic]), *notes)))

    def settings_behind(self, ruling: Agreed) -> list[str]:
        """The labels of the settings that a note speaks of and nobody has ruled on since."""
        topic = self.topics.get(ruling.topic)
        if topic is None or not ruling.note:
            return []
        if any(each.setting and each.id >= ruling.id for each in self.rulings_on(topic)):
            return []
        return [self.preset.settings[key].label for key in topic.settings]

    def deciding_rule(self, key: str, refused: Iterable[Card] = ()) -> DecidingRule:
        """The rule card's words on a topic, or the rulebook's where the card has none."""
        page = rulebook.topic(key, self.rules)
        agreed = tuple(
            dict.fromkeys((*self.rulings_on(page), *notes_on_wild(refused, self.rulings)))
        )
        lines = [line for line in rulebook.rule_card(self.rules) if line.topic == key]
        if not lines:
            return DecidingRule(key, page.answer, page.house, agreed)
        sentence = " ".join(line.text for line in lines)
        return DecidingRule(key, sentence, any(line.house for line in lines), agreed)

    def rulings_for(
        self, question: str, found: Findings
    ) -> tuple[dict[str, list[Agreed]], list[Agreed]]:
        """The rulings beside each topic that answers a question, and the notes to lead with.

        Each shows once. A note that fits the question is never left under a lesser answer.
        """
        verdicts = (verdict for answer in found.answers for verdict in answer.verdicts)
        refused = [card for verdict in verdicts if not verdict.legal for card in verdict.cards]
        about = notes_about(question, self.rulings, self.rules)
        fitting = dict.fromkeys((*about, *notes_on_wild(refused, self.rulings)))
        topics = [answer.topic for answer in found.answers]
        notes = [note for note in fitting if not (topics and note.bears_on(topics[0]))]
        beside, shown = {}, set(notes)
        for topic in topics or found.nearest:
            beside[topic.key] = [each for each in self.rulings_on(topic) if each not in shown]
            shown.update(beside[topic.key])
        return beside, notes

    @cached_property
    def topics(self) -> dict[str, Topic]:
        return {topic.key: topic for topic in rulebook.topics(self.rules)}

    @property
    def sections(self) -> list[str]:
        return list(dict.fromkeys(topic.section for topic in self.topics.values()))

    @cached_property
    def table_sizes(self) -> list[int]:
        """The numbers of players that these rules have enough cards for."""
        sizes = []
        for players in self.preset.players:
            with suppress(Refusal):
                self.preset.check_table(self.rules, players)
                sizes.append(players)
        return sizes

    def url(self, endpoint: str, **values: Any) -> str:
        """An address that stays with this table."""
        return url_for(endpoint, **{**self.table.query, **values})

    def topic_urls(
        self, endpoint: str = "rulebook.topic", parameter: str = "key"
    ) -> dict[str, str]:
        return urls_for(endpoint, parameter, self.topics, **self.table.query)

    def render(self, page: str, **context: object) -> str:
        return render_template(page, book=self, table_query=self.table.query, **context)
