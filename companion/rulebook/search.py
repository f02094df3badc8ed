"""Which topics a question is about.

A book lists cues for each topic. A cue is ideas that must all be in the question: `a b` is both,
`a|b` either, `a+b` side by side and `-a` absent. `digit` and `hundreds` are small and large
numbers, and `shownrun`, `shownwrap` and the like are cards in the question that raise that topic.
A topic scores its best cue, a little for its next best, and its likeness to the question. Words
from outside the game count against answering at all.
"""

import re
from dataclasses import dataclass
from functools import cache

from companion.rulebook.likeness import Likeness
from companion.rulebook.shelf import Page, book, layers
from companion.rulebook.vocabulary import Reading, Vocabulary, entries, words_of

STRENGTHS = {"sure": 7.0, "likely": 4.5, "maybe": 2.0}
PER_TERM = 0.5  # Of two cues, the more particular is the better.
FURTHER_CUES = 0.25  # What each cue is worth beside the one before it.
LIKENESS = 28.0  # For a perfect likeness; a good one is about 0.4.
PER_GAME_WORD, PER_OTHER_SUBJECT = 3.0, 14.0
ALL_STRANGE = 38.0  # For a question of nothing but strange words; a share of it for fewer.
LEAST_SCORE, LEAST_CONFIDENCE = 4.0, 7.0
BROAD = 0.9  # What is left of the score of a topic that the book calls broad.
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
        self._broad = frozenset(book(game)["broad"])
        self.vocabulary = Vocabulary(layers(game))
        self._cues: dict[str, list[Cue]] = {key: [] for key in pages}
        texts = {key: [_prose(page)] for key, page in pages.items()}
        for layer in layers(game):
            for key in layer.get("cues", {}).keys() & pages.keys():
                self._cues[key] += self._read_cues(layer["cues"][key])
            for key in layer.get("wordings", {}).keys() & pages.keys():
                texts[key] += entries(layer["wordings"][key])
        wordings = {key: [self._read_wording(text) for text in texts[key]] for key in pages}
        self._likeness = Likeness(wordings)

    def rank(self, reading: Reading) -> list[str]:
        """The topics that fit, best first; none if the question seems to be about other things."""
        if not any(self._is_table_talk(idea) for idea in reading.ideas):
            return []
        likeness = self._likeness.scores(reading.features)
        scores = {
            key: self._cued(key, reading) + LIKENESS * likeness.get(key, 0) for key in self._cues
        }
        best = max(scores.values())
        if best < LEAST_SCORE or best + self._at_home(reading) < LEAST_CONFIDENCE:
            return []
        fitting = (key for key, score in scores.items() if score >= best * RUNNER_UP_SHARE)
        return sorted(fitting, key=lambda key: -scores[key] * (BROAD if key in self._broad else 1))

    def _cued(self, key: str, reading: Reading) -> float:
        strengths = [cue.strength for cue in self._cues[key] if cue.fits(reading.features)]
        strengths.sort(reverse=True)
        return sum(strength * FURTHER_CUES**place for place, strength in enumerate(strengths))

    def _is_table_talk(self, idea: str) -> bool:
        """Whether it says anything: "how are you today" is nothing but small talk."""
        return not self.vocabulary.is_a(idea, "smalltalk") and (len(idea) > 1 or not idea.isdigit())

    def _at_home(self, reading: Reading) -> float:
        """Above zero when the words are those of a card table."""
        ideas, is_a = set(reading.ideas), self.vocabulary.is_a
        return (
            PER_GAME_WORD * sum(is_a(idea, "gameword") for idea in ideas)
            - PER_OTHER_SUBJECT * sum(is_a(idea, "othersubject") for idea in ideas)
            - ALL_STRANGE * reading.strangeness / len(reading.ideas)
        )

    def _read_wording(self, text: str) -> frozenset[str]:
        self.vocabulary.learn(text)
        return self.vocabulary.features(self.vocabulary.ideas(words_of(text)))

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


def _prose(page: Page) -> str:
    return _JINJA_TAG.sub(" ", f"{page['title']} {page.get('question', '')} {page['answer']}")


@cache
def index_of(game: str) -> Index:
    return Index(game)
