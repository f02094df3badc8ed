"""The ways to meld a hand, beside what its side has on the table.

With no runs, ranks meet only in sharing the wild cards. So each rank's choices are listed by
what they use and what they make, and are combined as in a knapsack.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from companion.rules.cards.card import Card, without
from companion.rules.games.canasta.melds import ALL_WILD, FEWEST, Makeup, as_meld
from companion.rules.games.canasta.settings import RED_THREES, THREE, Books, CanastaFamilyRules
from companion.rules.melds.arrangements import Arrangement, arrangement_of
from companion.rules.melds.meld import Meld
from companion.rules.rulings.checks import CardList, MeldList, all_of


class Step(NamedTuple):
    """Cards for one meld."""

    onto: CardList  # Empty for a new one.
    rank: int
    natural: int
    wild: int


class Play(NamedTuple):
    points: int  # Of the cards played.
    kept: int  # How many are not.
    books: Books  # The side's afterwards, counted only as far as was asked.
    steps: tuple[Step, ...]


class Holding:
    """A player's cards, sorted by rank."""

    def __init__(self, cards: CardList, rules: CanastaFamilyRules, table: MeldList = ()) -> None:
        self.cards, self.rules = cards, rules
        dearest_first = sorted(cards, key=rules.points_of, reverse=True)
        self._wild = list(filter(rules.is_wild, dearest_first))
        self._natural: dict[int, list[Card]] = {ALL_WILD: []}
        self._table: dict[int, list[CardList]] = {}
        for meld in table:
            self._table.setdefault(rank := Makeup.of(meld, rules).rank, []).append(meld)
            self._natural.setdefault(rank, [])
        for card in dearest_first:
            if not (rules.is_wild(card) or card in RED_THREES):
                self._natural.setdefault(card.rank, []).append(card)

    def plays(self, *, top: Card | None = None) -> list[Play]:
        """For each number of cards kept, the dearest plays. A `top` goes down with a pair."""
        if top is not None:
            self._natural[top.rank].sort(key=lambda card: card != top)
        return self._combined(Books(), len(self.cards), top=top)

    def last_plays(self, most_kept: int, *, books_matter: bool) -> list[Play]:
        """As `plays`, for someone going out."""
        rules = self.rules
        needed = Books(*(max(n, rules.any_books_to_go_out) for n in rules.books_to_go_out))
        return self._combined(needed if books_matter else Books(), most_kept, with_threes=True)

    def lay_out(self, play: Play) -> tuple[list[tuple[Meld, CardList]], CardList]:
        """Each meld that is made or grows, with the cards that it takes; then the cards kept."""
        natural = {rank: iter(cards) for rank, cards in self._natural.items()}
        wild = iter(self._wild)
        melds: list[tuple[Meld, CardList]] = []
        for step in play.steps:
            added = [next(natural[step.rank]) for _ in range(step.natural)]
            added += [next(wild) for _ in range(step.wild)]
            melds.append((as_meld([*step.onto, *added], self.rules), added))
        return melds, without(self.cards, all_of([added for _, added in melds]))

    def _combined(
        self, enough: Books, most_kept: int, with_threes: bool = False, top: Card | None = None
    ) -> list[Play]:
        wilds, red = len(self._wild), sum(card in RED_THREES for card in self.cards)
        # By wild cards used, cards kept and canastas made: the most points, and how.
        best: dict[tuple[int, int, Books], tuple[int, tuple[Step, ...]]] = {
            (0, red, Books()): (0, ())
        }
        for rank, held in self._natural.items():
            worth, before, best = self._running_points(held), best, {}
            choices = self._choices(rank, enough, with_threes or rank != THREE)
            for (natural, wild, made), steps in choices.items():
                if top is not None and rank == top.rank and natural < FEWEST:
                    continue
                for (used, kept, books), (points, so_far) in before.items():
                    now_kept = kept + len(held) - natural
                    if used + wild <= wilds and now_kept <= most_kept:
                        key = (used + wild, now_kept, _up_to(enough, books, made))
                        if key not in best or best[key][0] < points + worth[natural]:
                            best[key] = (points + worth[natural], so_far + steps)
        worth = self._running_points(self._wild)
        return [
            Play(points + worth[used], kept + wilds - used, books, steps)
            for (used, kept, books), (points, steps) in best.items()
            if kept + wilds - used <= most_kept
        ]

    def _running_points(self, cards: Sequence[Card]) -> list[int]:
        return list(accumulate(map(self.rules.points_of, cards), initial=0))

    def _choices(
        self, rank: int, enough: Books, may_start: bool
    ) -> dict[tuple[int, int, Books], tuple[Step, ...]]:
        """What can be done with one rank, by natural cards used, wild ones used and canastas."""
        rules, held, wilds = self.rules, len(self._natural[rank]), len(self._wild)
        melds = list(self._table.get(rank, ()))
        if may_start and rules.closed_books:
            melds += [()] * (held // rules.fewest_natural if rank else wilds // FEWEST)
        elif may_start and not melds:
            melds.append(())
        choices: dict[tuple[int, int, Books], tuple[Step, ...]] = {(0, 0, Books()): ()}
        for meld in melds:
            before, choices = choices, {}
            for step, made in self._additions(meld, rank):
                taken = (step,) if step.natural or step.wild else ()
                for (natural, wild, books), steps in before.items():
                    if natural + step.natural <= held and wild + step.wild <= wilds:
                        key = (
                            natural + step.natural,
                            wild + step.wild,
                            _up_to(enough, books, made),
                        )
                        if key not in choices or len(choices[key]) > len(steps + taken):
                            choices[key] = steps + taken
        return choices

    def _additions(self, meld: CardList, rank: int) -> Iterator[tuple[Step, Books]]:
        rules = self.rules
        makeup = Makeup.of(meld, rules)._replace(rank=rank)
        most_wild = min(len(self._wild), rules.most_wild) if rank else len(self._wild)
        for natural, wild in product(range(len(self._natural[rank]) + 1), range(most_wild + 1)):
            grown = makeup.plus(natural, wild)
            if grown == makeup or grown.is_legal(rules):
                yield Step(meld, rank, natural, wild), grown.books(rules)


def _up_to(enough: Books, books: Books, more: Books) -> Books:
    if not any(more):
        return books
    return Books(*(min(most, a + b) for most, a, b in zip(enough, books, more, strict=True)))


@arrangement_of.register
def _arrangement(rules: CanastaFamilyRules, cards: tuple[Card, ...]) -> Arrangement:
    hand = Holding(cards, rules)
    melds, kept = hand.lay_out(max(hand.plays(), key=lambda play: play.points))
    left = tuple(sorted(kept, key=cards.index))
    return Arrangement(tuple(meld for meld, _ in melds), left, rules.points(left))
