"""The least that a hand counts, given that melds only help behind a pure run and a second run.

There are three ways to count: every card; every card outside one pure run; or, with both runs, the
cards in no meld. The last is a question for the solver, with a token for each of the two runs that
must be played.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.cards.card import Card, in_order, without
from companion.rules.games.indian.settings import HAND_SIZE, IndianRules
from companion.rules.melds.meld import Meld
from companion.rules.melds.solver.search import FORBIDDEN
from companion.rules.melds.turn_plans import TurnPlan

SHORT_RUNS = range(3, 6)  # Any longer is two runs.
POINT = 16  # More than the cards in a hand, so that of two equal counts the fewer cards left wins.


@dataclass(frozen=True)
class Layout:
    melds: tuple[Meld, ...]  # Those that count for nothing, the pure run first.
    left: tuple[Card, ...]
    points: int  # Before the cap.
    discard: Card | None = None

    @property
    def has_both_runs(self) -> bool:
        return len(self.melds) > 1

    @property
    def is_valid_show(self) -> bool:
        return self.has_both_runs and not self.left

    @property
    def cost(self) -> tuple[int, bool, int]:
        """The lower the better. Leftover wild cards count nothing, but spoil a show."""
        return self.points, not self.has_both_runs, len(self.left)


def is_pure(meld: Meld) -> bool:
    return meld.kind == "run" and not meld.stood_for


def least_count(cards: Sequence[Card], rules: IndianRules) -> Layout:
    """`rules` are those of the hand, with its wild rank. A fourteenth card is discarded."""
    plan = TurnPlan(cards, rules)
    runs = [run for size in SHORT_RUNS for run in plan.melds("run", size)]
    options = [(), *((run,) for run in runs if is_pure(run))]
    if len(options) > 1:
        options.append(_with_both_runs(plan, runs))
    layouts = (_layout(cards, melds, rules) for melds in options)
    return min(layouts, key=lambda layout: layout.cost)


def _layout(cards: Sequence[Card], melds: tuple[Meld, ...], rules: IndianRules) -> Layout:
    left, discard = without(cards, (card for meld in melds for card in meld)), None
    if len(cards) > HAND_SIZE:
        discard = max(left, key=rules.points_of)
        left = without(left, [discard])
    return Layout(melds, in_order(left), rules.points(left), discard)


def _with_both_runs(plan: TurnPlan, runs: Sequence[Meld]) -> tuple[Meld, ...]:
    """The best melds that include both runs, or none. The second run takes any spare wild cards."""
    plan.price_cards(lambda card: POINT * plan.rules.points_of(card) + 1)
    plan.allow_melds()
    if len(plan.cards) > HAND_SIZE:
        plan.allow_discard(plan.cards, required=True)
    pure_run, second_run = plan.token(price=FORBIDDEN), plan.token(price=FORBIDDEN)
    for run in runs:
        if is_pure(run):
            plan.allow(run, [pure_run])
        if len(run) == SHORT_RUNS[0] or (run.cards[0].rank and run.cards[-1].rank):
            plan.allow(run, [second_run], grows=True)
    turn = plan.best()
    return tuple(sorted(turn.melds, key=lambda m: (not is_pure(m), m.kind))) if turn else ()
