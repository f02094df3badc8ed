"""The engine's verdict on the cards in a question, and whether it is the answer."""

import re
from typing import NamedTuple

from companion.rulebook.book_files import book
from companion.rulebook.candidates import Candidate
from companion.rulebook.leads import Lead
from companion.rulebook.search import index_of
from companion.rulebook.wording import wording
from companion.rules import Rules, Verdict
from companion.rules.melds.meld_rules import MeldRules, with_melds
from companion.rules.rulings.melding import worth
from companion.rules.words import in_words, listed

# The topics that a verdict speaks to. Beside any other, the cards only set the scene.
_OF_SHAPES = {"set", "run", "ace_high", "wrap", "duplicate_suits", "melds_per_turn"}
_ASKS_IF_MELD = {"may", "other", "play", "make", "good", "meld", "set", "run", "open"}
_HARMLESS = _ASKS_IF_MELD | {"or", "not", "work", "minimum", "what", "about", "together", "count"}
_ASKS_TO_PLAY = re.compile(r"may (other )?(meld|play)\b")


class CardAnswer(NamedTuple):
    topic: str
    lead: Lead | None
    statement: str


def judge_cards(candidate: Candidate, likely: list[str], rules: Rules) -> CardAnswer | None:
    """None where the cards are there to ask something else, such as their worth."""
    if not (candidate.alone and candidate.verdicts):
        return None
    ideas = index_of(rules.game).vocabulary.read(candidate.rest).ideas
    of_shapes = _OF_SHAPES.intersection(likely[:1]) or likely[:1] == [candidate.topic]
    if not _HARMLESS.issuperset(ideas) and (candidate.bare_numbers or not of_shapes):
        return None

    verdicts, rules = candidate.verdicts, with_melds(rules)
    if faulty := next((verdict for verdict in verdicts if not verdict.legal), None):
        lead = Lead(candidate.topic, False, f"{_drawn(faulty)} is not a legal {_noun(rules)}")
        # Where what is wild changes from hand to hand.
        unless_wild = wording(rules).text(book(rules.game).get("unless_wild", ""))
        statement = " ".join(filter(None, (faulty.reason, faulty.fix, unless_wild)))
        # "Can I play 7H 8H?" may be about laying them off.
        is_meant = len(faulty.cards) >= rules.shapes.fewest or {"meld", "set", "run"} & {*ideas}
        is_sure = is_meant and _asks_if_meld(ideas)
        return CardAnswer(candidate.topic, lead if is_sure else None, statement)

    statement = " ".join(verdict.reason for verdict in verdicts)
    if "open" in ideas or _ASKS_TO_PLAY.match(" ".join(ideas)):
        if book(rules.game).get("melds_stay_in_hand"):
            return CardAnswer("melds_per_turn", None, f"{statement} It stays in your hand for now.")
        points = sum(worth(verdict.meld, rules) for verdict in verdicts if verdict.meld)
        least, most = min(rules.openings_possible), max(rules.openings_possible)
        if least <= points < most:
            needs = f"It counts {points}, and an opening needs from {least} to {most}."
            return CardAnswer("opening", None, f"{statement} {needs}")
        if points < least:
            short = f"an opening needs {least} and that counts {points}"
            lead = Lead("opening", False, short)
            if "open" in ideas and _asks_if_meld(ideas):
                return CardAnswer("opening", lead, statement)
            return CardAnswer(
                "opening", None, f"{statement} It is fine once you have opened, but {short}."
            )

    # "Is it a run?" of a good set: neither Yes nor No would do.
    fits = all({"set", "run"}.intersection(ideas) <= {verdict.kind} for verdict in verdicts)
    what = f"are {in_words(len(verdicts))} legal {_noun(rules)}s"
    what = what if len(verdicts) > 1 else f"is a legal {_noun(rules)}"
    lead = Lead(candidate.topic, True, f"{listed(map(_drawn, verdicts))} {what}")
    return CardAnswer(candidate.topic, lead if fits and _asks_if_meld(ideas) else None, statement)


def _asks_if_meld(ideas: tuple[str, ...]) -> bool:
    return bool(ideas) and _ASKS_IF_MELD.issuperset(ideas)


def _drawn(verdict: Verdict) -> str:
    return " ".join(map(str, verdict.cards))


def _noun(rules: MeldRules) -> str:
    return "set" if rules.tiles else "meld"
