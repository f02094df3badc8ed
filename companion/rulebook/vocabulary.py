"""Read a question as ideas: "chuck it away" and "discrad" are both `discard`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from companion.rulebook.shelf import Page

LONGEST_PHRASE = 5
SHORTEST_TYPO = 4
NAME_OR_TYPO = 0.4  # How strange either is, where an unknown word is 1.
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed)$|(?<=\w\w[^su])s$")
_TAIL = re.compile(r"(?<=\w{3})e$|(?<=(\D))\1$")
# Stemming would turn "sevens", which are cards, into "seven", which may be a count.
_PLURAL_RANK = re.compile(r"\b(?:two|three|four|five|sixe|seven|eight|nine|ten|\d\d?)s\b")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+(?:['’]s)?")
_MINUS = re.compile(r"(?<!\S)[-−](?=\d)")
_CAPITAL_ACE = re.compile(r"(?<=[a-zKQ][ ,-])A\b")  # Not the article that starts a sentence.


@dataclass(frozen=True)
class Reading:
    ideas: tuple[str, ...]  # In the order of the question.
    features: frozenset[str]  # The ideas, their kinds, and neighbours joined as `a+b`.
    strangeness: float  # How many words the rulebook has no use for.


def words_of(text: str) -> list[str]:
    plain = re.sub("['’]", "", text.casefold())
    return re.findall(r"[^\W_]+", _PLURAL_RANK.sub("pips", plain))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Crude, but the same for the books and the questions."""
    return _TAIL.sub("", _ENDING.sub("", word))


def entries(text: str) -> list[str]:
    """The items of a list that a book writes with commas."""
    return [entry.strip() for entry in text.split(",") if entry.strip()]


class Vocabulary:
    """One game's words. A later layer's meaning wins: in spades, a book is a trick."""

    def __init__(self, layers: Sequence[Page]) -> None:
        self._fillers: set[str] = set()
        self._meanings: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._kinds: dict[str, set[str]] = {}
        self._classes: set[tuple[str, str]] = set()  # For the code to ask about; not features.
        self._ideas = {"digit", "hundreds"}
        self._known: set[str] = set()
        self._spellings: dict[str, set[str]] = {}  # By first letter, which typos seldom touch.
        for layer in layers:
            self._fillers.update(layer.get("fillers", "").split())
            self.learn(layer.get("ordinary", ""))
            for ideas, phrases in layer.get("words", {}).items():
                self._ideas.update(ideas.split())
                self.learn(phrases)
                for phrase in entries(phrases):
                    self._meanings[self._stems(words_of(phrase))] = tuple(ideas.split())
        for idea in self._ideas:
            self._meanings.setdefault((stem(idea),), (idea,))
        for layer in layers:
            for name, members in layer.get("classes", {}).items():
                self.learn(members)
                self._classes.update((self.idea(member), name) for member in members.split())
            for kind, members in layer.get("kinds", {}).items():
                self._ideas.add(kind)
                self.learn(members)
                for member in members.split():
                    self._kinds.setdefault(self.idea(member), set()).add(kind)

    def learn(self, text: str) -> None:
        """Words that are neither typos nor signs of another subject."""
        for word in words_of(text):
            self._known.add(stem(word))
            self._spellings.setdefault(word[0], set()).add(word)

    def idea(self, word: str) -> str:
        """What one word of a cue stands for."""
        if word in self._ideas:
            return word
        return "+".join(self._meanings.get((stem(word),), (stem(word),)))

    def ideas(self, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(self._translate(self._stems(words)))

    def features(self, ideas: Sequence[str]) -> frozenset[str]:
        features: set[str] = set()
        before: set[str] = set()
        for idea in ideas:
            names = {idea, *self._kinds.get(idea, ())}
            if idea.isdigit():
                names.add("hundreds" if len(idea) > 2 else "digit")
            features |= names | {f"{first}+{second}" for first in before for second in names}
            before = names
        return frozenset(features)

    def is_a(self, idea: str, kind: str) -> bool:
        return (idea, kind) in self._classes

    def read(self, question: str) -> Reading:
        words, strangeness = [], 0.0
        names = self._names(question)
        for word in words_of(_MINUS.sub("minus ", _CAPITAL_ACE.sub("ace", question))):
            if word.isdigit() or word in self._fillers or stem(word) in self._known:
                words.append(word)
            elif word in names:
                words.append("someone")
                strangeness += NAME_OR_TYPO
            elif meant := self._respelled(word):
                words.append(meant)
                strangeness += NAME_OR_TYPO
            else:
                words.append(word)
                strangeness += 1
        ideas = self.ideas(words)
        return Reading(ideas, self.features(ideas), strangeness)

    def _names(self, question: str) -> set[str]:
        """Words that are probably players. The first has its capital anyway, and may be a typo."""
        first = "".join(words_of(question)[:1])
        names = set(words_of(" ".join(_CAPITALISED.findall(question))))
        return names - {first} if first in names and self._respelled(first) else names

    def _stems(self, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(stem(word) for word in words if word not in self._fillers)

    def _respelled(self, word: str) -> str | None:
        if len(word) < SHORTEST_TYPO - 1:
            return None
        spellings = self._spellings.get(word[0], ())
        near = sorted(known for known in spellings if abs(len(known) - len(word)) <= 1)
        shuffled = [known for known in near if sorted(known) == sorted(word)]
        cutoff = 0.8 if len(word) > SHORTEST_TYPO else 0.85
        return next(iter(shuffled or get_close_matches(word, near, 1, cutoff)), None)

    def _translate(self, stems: tuple[str, ...]) -> Iterator[str]:
        """The longest phrase at each place wins."""
        at = 0
        while at < len(stems):
            phrases = (stems[at : at + size] for size in range(LONGEST_PHRASE, 0, -1))
            phrase = next((each for each in phrases if each in self._meanings), stems[at : at + 1])
            yield from self._meanings.get(phrase, phrase)
            at += len(phrase)
