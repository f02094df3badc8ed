"""Yes or No, for the question as it was asked.

A topic is easy to find and a question's sense is not, so a lead needs more than a search: the
whole question, idea for idea and in order, must be one of the forms in a book's `leads`. One word
more, such as "not", "just" or "twice", and there is no lead. A lead says what it answers, so that
a table can tell when it was misheard.
"""

import re
from functools import cache
from typing import NamedTuple

from companion.rulebook.book_files import book
from companion.rulebook.contents import topic
from companion.rulebook.search import index_of
from companion.rulebook.vocabulary import words_of
from companion.rulebook.wording import wording
from companion.rules import Rules

_ASKS_WHETHER = {"can", "could", "may", "must", "do", "does", "is", "are", "am", "would", "will"}
_WORD = re.compile("[a-z0-9]+")
_IF_YES_OR_NO = re.compile(r"\[([^]|]*)\|([^]]*)\]")  # "you [must|need not] discard"


class Lead(NamedTuple):
    topic: str
    yes: bool
    understood: str  # Follows "Yes," or "No,". Empty where the topic's answer says just that.


def asks_whether(question: str) -> bool:
    """Whether it opens as a yes-no question does, and asks only one."""
    return not _ASKS_WHETHER.isdisjoint(words_of(question)[:1]) and question.count("?") <= 1


def find_lead(ideas: tuple[str, ...], likely: list[str], rules: Rules) -> Lead | None:
    """The answer, if these ideas are a known form or a likely topic's own question."""
    spelled = "".join(f"{idea} " for idea in ideas)
    for key, form, condition, says, only_if in _forms(rules.game):
        if form.fullmatch(spelled) and all(map(wording(rules).holds, only_if)):
            yes = wording(rules).holds(condition)
            chosen = _IF_YES_OR_NO.sub(r"\1" if yes else r"\2", says)
            return Lead(key, yes, wording(rules).text(chosen))
    for key in likely:
        page = topic(key, rules)
        if page.question and ideas == index_of(rules.game).vocabulary.read(page.question).ideas:
            return Lead(key, page.lead == "Yes", "")
    return None


@cache
def _forms(game: str) -> list[tuple[str, re.Pattern[str], str | bool, str, list[str]]]:
    """A form is a regular expression in which each word stands for a whole idea.

    A lead may end with a condition, without which the form does not say enough for a Yes or No.
    """
    idea = index_of(game).vocabulary.idea
    forms = []
    for key, leads in book(game).get("leads", {}).items():
        if key in book(game)["topics"]:
            for form, condition, says, *only_if in leads:
                pattern = _WORD.sub(lambda m: f"(?:{'_'.join(idea(m[0]))}_)", form)
                compiled = re.compile(pattern.replace(" ", "").replace("_", " "))
                forms.append((key, compiled, condition, says, only_if))
    return forms
