"""Ask the rulebook in plain words."""

from dataclasses import dataclass, replace

from companion.rulebook.candidates import Candidate, find_candidate
from companion.rulebook.contents import YES_OR_NO, Topic, topic
from companion.rulebook.leads import asks_whether, find_lead, verdict_lead
from companion.rulebook.search import Index, index_of
from companion.rules import PRESETS, Refusal, Rules, Verdict

LONGEST_QUESTION = 300
MOST_ANSWERS = 3


@dataclass(frozen=True)
class Answer:
    topic: Topic
    lead: str = ""  # "Yes" or "No" to the question as it was asked; empty unless that is certain.
    verdict: Verdict | None = None  # On the cards in the question.

    @property
    def statement(self) -> str:
        if self.verdict is None:
            return self.topic.answer
        return f"{self.verdict.reason} {self.verdict.fix}".strip()

    @property
    def text(self) -> str:
        return f"{self.lead}. {self.statement}" if self.lead else self.statement


def ask(question: str, rules: Rules) -> tuple[Answer, ...]:
    """The answers at this table, best first; none when nothing fits."""
    if len(question) > LONGEST_QUESTION:
        raise Refusal(f"That question is too long: {LONGEST_QUESTION} letters at most.", "question")
    index = index_of(rules.game)
    reading = index.vocabulary.read(question)
    first = None
    if PRESETS[rules.game].has_melds and (candidate := find_candidate(question, rules)):
        first = _ruling(candidate, question, index, rules)
        shown = index.vocabulary.idea("shown" + candidate.topic(rules).replace("_", ""))
        reading = replace(reading, features=reading.features | {shown})
    elif asks_whether(question) and (lead := find_lead(reading.ideas, rules)):
        key, yes = lead
        first = Answer(topic(key, rules), YES_OR_NO[yes])

    answers = [first] if first else []
    keys = [key for key in index.rank(reading) if not first or key != first.topic.key]
    answers += [Answer(topic(key, rules)) for key in keys[: MOST_ANSWERS - len(answers)]]
    if answers and not first and _is_its_question(reading.ideas, question, answers[0].topic, index):
        answers[0] = replace(answers[0], lead=answers[0].topic.lead)
    return tuple(answers)


def _is_its_question(ideas: tuple[str, ...], question: str, found: Topic, index: Index) -> bool:
    """Whether this is the very question that the topic's own Yes or No answers."""
    return asks_whether(question) and ideas == index.vocabulary.read(found.question).ideas


def _ruling(candidate: Candidate, question: str, index: Index, rules: Rules) -> Answer | None:
    """The engine's verdict, unless the cards are there to ask something else, like their worth."""
    rest, is_a = index.vocabulary.read(candidate.rest), index.vocabulary.is_a
    others = [idea for idea in rest.ideas if not is_a(idea, "aboutmelds")]
    doubtful = rest.strangeness >= 1 or (others and candidate.bare_numbers)
    if not candidate.alone or (doubtful and all(card.suit is None for card in candidate.cards)):
        return None
    verdict = candidate.verdict(rules)
    if verdict is None or any(is_a(idea, "beyondmelds") for idea in others):
        return None
    yes = verdict_lead(rest.ideas, verdict) if asks_whether(question) else None
    return Answer(topic(candidate.topic(rules), rules), YES_OR_NO[yes], verdict)
