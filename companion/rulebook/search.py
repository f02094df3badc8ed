"""Which topics a question is about.

A book lists cues for each topic. A cue is ideas that must all be in the question: `a b` is both,
`a|b` either, `a+b` side by side and `-a` absent. A topic scores its best cue, a little for its
next best, and a little for rare words that it shares with the question. Words from outside the
game count against answering at all.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from companion.rulebook.shelf import Page, book, layers
from companion.rulebook.vocabulary import Reading, Vocabulary, entries, words_of

STRENGTHS = {"sure": 7.0, "likely": 4.5, "maybe": 2.0}
PER_TERM = 0.5  # Of two cues, the more particular is the better.
FURTHER_CUES = 0.25  # What each cue is worth beside the one before it.
PER_SHARED_WORD = 0.15
PER_GAME_WORD, PER_STRANGE_WORD, PER_OTHER_SUBJECT = 2.0, 2.5, 8.0
LEAST_SCORE, LEAST_CONFIDENCE = 1.5, 3.5
RUNNER_UP_SHARE = 0.2  # Of the best score; anything weaker is noise.

_JINJA_TAG = re.compile(r"\{[{%].*?[%}]\}", re.DOTALL)


@dataclass(frozen=True)
class Cue:
    needs: tuple[frozenset[str], ...]
    forbids: frozenset[str]
    strength: float

    def fits(self, features: frozenset[str]) -> bool:
        return self.forbids.isdisjoint(features) and not any(map(features.isdisjoint, self.needs))


class Index:
    def __init__(self, game: str) -> None:
        pages = book(game)["topics"]
        self.vocabulary = Vocabulary(layers(game))
        self._cues: dict[str, list[Cue]] = {key: [] for key in pages}
        for layer in layers(game):
            for key in layer.get("cues", {}).keys() & pages.keys():
                self._cues[key] += self._read_cues(layer["cues"][key])
        self._ideas = {key: self._read_page(page) for key, page in pages.items()}
        spread = Counter(idea for ideas in self._ideas.values() for idea in ideas)
        self._rarity = {idea: math.log(len(pages) / count) for idea, count in spread.items()}

    def rank(self, reading: Reading) -> list[str]:
        """The topics that fit, best first; none if the question seems to be about other things."""
        scores = {key: self._score(key, reading) for key in self._cues}
        best = max(scores.values())
        if best < LEAST_SCORE or best + self._at_home(reading) < LEAST_CONFIDENCE:
            return []
        fitting = (key for key, score in scores.items() if score >= best * RUNNER_UP_SHARE)
        return sorted(fitting, key=lambda key: -scores[key])

    def _score(self, key: str, reading: Reading) -> float:
        strengths = [cue.strength for cue in self._cues[key] if cue.fits(reading.features)]
        strengths.sort(reverse=True)
        cued = sum(strength * FURTHER_CUES**place for place, strength in enumerate(strengths))
        shared = math.fsum(self._rarity[idea] for idea in self._ideas[key] & reading.features)
        return cued + PER_SHARED_WORD * shared

    def _at_home(self, reading: Reading) -> float:
        """Above zero when the words are those of a card table."""
        ideas, is_kind = set(reading.ideas), self.vocabulary.is_kind
        return (
            PER_GAME_WORD * sum(is_kind(idea, "gameword") for idea in ideas)
            - PER_OTHER_SUBJECT * sum(is_kind(idea, "othersubject") for idea in ideas)
            - PER_STRANGE_WORD * reading.strangeness
        )

    def _read_page(self, page: Page) -> frozenset[str]:
        text = _JINJA_TAG.sub(" ", f"{page['title']} {page.get('question', '')} {page['answer']}")
        self.vocabulary.learn(text)
        return frozenset(self.vocabulary.ideas(words_of(text)))

    def _read_cues(self, written: Page) -> list[Cue]:
        cues = []
        for grade, text in written.items():
            self.vocabulary.learn(text)
            for entry in entries(text):
                terms = entry.split()
                needs = tuple(self._choices(term) for term in terms if term[0] != "-")
                forbids = self._choices("|".join(term[1:] for term in terms if term[0] == "-"))
                cues.append(Cue(needs, forbids, STRENGTHS[grade] + PER_TERM * (len(needs) - 1)))
        return cues

    def _choices(self, term: str) -> frozenset[str]:
        choices = (choice.split("+") for choice in term.split("|") if choice)
        return frozenset("+".join(map(self.vocabulary.idea, words)) for words in choices)


@cache
def index_of(game: str) -> Index:
    return Index(game)
