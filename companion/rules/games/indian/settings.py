"""The settings of Indian rummy, as a pool or as so many deals."""

from dataclasses import dataclass, replace
from functools import lru_cache

from companion.rules.melds.meld_rules import MeldRules
from companion.rules.settings import Number, Option, YesNo, declare

HAND_SIZE = 13
LONG_POOL = 201


def _penalty(label: str, sentence: str, unset: str, topic: str) -> Number:
    return Number(label, 0, 1000, sentence, Option(unset, ""), topic=topic)


@dataclass(frozen=True, kw_only=True)
class IndianRules(MeldRules):
    ace_points = 10
    joker_points = 0

    cap: int = declare(
        80, Number("A hand counts at most", 1, 1000, "A hand counts {} at most.", topic="scoring")
    )
    first_drop: int | None = declare(
        None, _penalty("A first drop costs", "A first drop costs {}.", "20, or 25 at 201", "drop")
    )
    middle_drop: int | None = declare(
        None, _penalty("A middle drop costs", "A middle drop costs {}.", "40, or 50 at 201", "drop")
    )
    wrong_show: int | None = declare(
        None, _penalty("A wrong show costs", "A wrong show costs {}.", "The most", "wrong_show")
    )
    wild_discards: bool = declare(
        False,
        YesNo(
            "A discarded wild card may be taken",
            "A discarded joker or wild card may be taken like any card.",
            "Nobody may take a discarded joker or wild card.",
            topic="discarded_joker",
        ),
    )
    reentry: bool = declare(
        True,
        YesNo(
            "A player who is out may re-enter",
            "Someone who is out may re-enter, one above the highest total still in.",
            "Nobody who is out may re-enter.",
            topic="reentry",
        ),
    )
    reentry_limit: int | None = declare(
        None,
        Number(
            "No re-entry once anyone still in is over",
            0,
            1_000_000,
            "Re-entry closes once anyone still in is over {}.",
            Option("79, or 174 at 201", ""),
            topic="reentry",
        ),
    )

    @property
    def _usual_drop(self) -> int:
        return 25 if self.target == LONG_POOL else 20

    @property
    def first_drop_points(self) -> int:
        return self._usual_drop if self.first_drop is None else self.first_drop

    @property
    def middle_drop_points(self) -> int:
        return 2 * self._usual_drop if self.middle_drop is None else self.middle_drop

    @property
    def wrong_show_points(self) -> int:
        return self.cap if self.wrong_show is None else self.wrong_show

    @property
    def highest_safe_total(self) -> int | None:
        """The most that a player can have and still be in; None where it is not a pool."""
        return self.target and self.target - self.at_target(self.target)

    @property
    def highest_for_reentry(self) -> int | None:
        """The most that anyone still in may have. Usually the newcomer can just afford a drop."""
        if not (self.reentry and self.target):
            return None
        usual = self.target - self._usual_drop - 2
        limit = usual if self.reentry_limit is None else self.reentry_limit
        limit = min(limit, self.target - 2)  # Nobody comes back already out.
        return limit if limit >= 0 else None


@lru_cache(maxsize=64)
def with_cut(rules: IndianRules, rank: str) -> IndianRules:
    """The rules of a hand in which a card of this rank was cut. A joker makes aces wild."""
    return replace(rules, wild=(*rules.wild, "A" if rank == "JK" else rank))
