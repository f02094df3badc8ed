"""Canasta's melds: sets of one rank, with few wild cards."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.cards.card import RANK_WORDS, Card
from companion.rules.games.canasta.settings import RED_THREES, THREE, Books, CanastaFamilyRules
from companion.rules.melds.meld import Meld
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.verdicts import Verdict, verdict_on
from companion.rules.words import counted, in_words, plural

ALL_WILD = 0  # As the rank of a meld.
FEWEST = 3


class Makeup(NamedTuple):
    """All that matters about a meld."""

    rank: int
    natural: int = 0
    wild: int = 0

    @classmethod
    def of(cls, cards: Sequence[Card], rules: MeldRules) -> "Makeup":
        natural = [card for card in cards if not rules.is_wild(card)]
        rank = natural[0].rank if natural else ALL_WILD
        return cls(rank, len(natural), len(cards) - len(natural))

    @property
    def size(self) -> int:
        return self.natural + self.wild

    def plus(self, natural: int, wild: int = 0) -> "Makeup":
        return Makeup(self.rank, self.natural + natural, self.wild + wild)

    def is_legal(self, rules: CanastaFamilyRules) -> bool:
        """Black threes are, though only for someone who is going out."""
        if self.size < FEWEST or (rules.closed_books and self.size > rules.book_size):
            return False
        if self.rank == ALL_WILD:
            return rules.wild_bonus is not None
        if self.rank == THREE:
            return rules.meld_black_threes and not self.wild
        return self.natural >= rules.fewest_natural and self.wild <= rules.most_wild

    def books(self, rules: CanastaFamilyRules) -> Books:
        """The canasta that it is, if it is one."""
        if self.size < rules.book_size or self.rank == THREE:
            return Books()
        if self.rank == ALL_WILD:
            return Books(wild=1)
        return Books(mixed=1) if self.wild else Books(natural=1)

    def name(self, rules: CanastaFamilyRules) -> str:
        """Such as "meld" or "natural canasta"."""
        if not any(books := self.books(rules)):
            return "meld"
        return f"{rules.kind_words[books.index(1)]} {rules.book_word}"


def as_meld(cards: Sequence[Card], rules: MeldRules) -> Meld:
    """With its wild cards last."""
    return Meld("set", tuple(sorted(cards, key=rules.is_wild)), Makeup.of(cards, rules).rank)


@verdict_on.register
def judge(rules: CanastaFamilyRules, cards: Sequence[Card]) -> Verdict:
    meld, makeup = as_meld(cards, rules), Makeup.of(cards, rules)
    natural, wild = meld.cards[: makeup.natural], meld.cards[makeup.natural :]

    def refused(reason: str, topic: str, offending: Sequence[Card] = (), fix: str = "") -> Verdict:
        return Verdict(False, reason, topic, meld.cards, tuple(offending), fix)

    if red := [card for card in cards if card in RED_THREES]:
        return refused("A red three is never melded.", "red_threes", red, "Lay it down by itself.")
    if len(ranks := Counter(card.rank for card in natural)) > 1:
        ((rank, times),) = ranks.most_common(1)
        if times == 1:
            return refused("A meld is all of one rank: this game has no runs.", "run")
        odd = [card for card in natural if card.rank != rank]
        reason = f"A meld is all of one rank, and the {odd[0]} does not match the rest."
        return refused(reason, "set", odd)
    if len(cards) < FEWEST:
        return refused(f"A meld needs at least three cards, and this is {len(cards)}.", "set")
    if makeup.rank == THREE:
        if not rules.meld_black_threes:
            return refused("Black threes are never melded at this table.", "black_threes", natural)
        if wild:
            return refused("Black threes take no wild card.", "black_threes", wild)
        return refused("Black threes are melded only when going out.", "black_threes")
    if rules.closed_books and len(cards) > rules.book_size:
        reason = f"A {rules.book_word} is closed at {in_words(rules.book_size)} cards."
        return refused(reason, "lay_off", meld.cards[rules.book_size :])
    if makeup.is_legal(rules):
        topic = "canasta" if any(makeup.books(rules)) else "set" if natural else "wild_books"
        reason = _described(makeup, rules.points(cards), rules)
        return Verdict(True, reason, topic, meld.cards, meld=meld)
    if not natural:
        return refused("Wild cards may not be melded alone at this table.", "wild_books", wild)
    if (short := rules.fewest_natural - len(natural)) > 0:
        reason = f"A meld needs at least {in_words(rules.fewest_natural)} natural cards."
        more = counted(short, f"more {RANK_WORDS[makeup.rank]}")
        return refused(reason, "set", wild, f"It needs {more}.")
    extra = wild[rules.most_wild :]
    reason = (
        f"A meld holds {counted(rules.most_wild, 'wild card')} at most, and this has {len(wild)}."
    )
    return refused(reason, "jokers", extra, f"Keep {in_words(len(extra))} back.")


def _described(makeup: Makeup, points: int, rules: CanastaFamilyRules) -> str:
    if any(books := makeup.books(rules)):
        bonus = rules.book_bonuses[books.index(1)]
        return f"A {makeup.name(rules)} scores {bonus}, and these cards {points} more."
    cards = plural(RANK_WORDS[makeup.rank]) if makeup.natural else "wild cards"
    if makeup.natural and makeup.wild:
        cards += f" with {counted(makeup.wild, 'wild card')}"
    short = in_words(rules.book_size - makeup.size)
    return f"A meld of {cards}, {short} short of a {rules.book_word}."
