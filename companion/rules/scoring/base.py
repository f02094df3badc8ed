"""What a way of scoring must say, and what it may leave to the usual."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import ClassVar, Generic, TypeVar

from companion.rules.entry.award import Award, Situation
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import OUT, SAT_OUT, Entry, Field, Way, Who
from companion.rules.refusal import Refusal
from companion.rules.table import Table
from companion.rules.table_rules import Rules

R = TypeVar("R", bound=Rules)


class Meaning(StrEnum):
    """What a game's points are. Points of different meanings are never added together."""

    POINTS = "points"
    PENALTIES = "penalties"
    HANDS = "hands won"

    @property
    def sign(self) -> int:
        """Times a total, more is better."""
        return -1 if self is Meaning.PENALTIES else 1


@dataclass(frozen=True)
class Score:
    """One side's running score, with what the record book wants to know of it."""

    total: int = 0
    played: int = 0
    won: int = 0
    feats: int = 0  # Times gone rummy, gin and the like.
    best: int | None = None  # The most gained in one hand.
    behind: int = 0  # The furthest it has trailed the leader.
    carried: tuple[int, ...] = ()  # The scoring's own: bags, Hollywood's columns.


@dataclass(frozen=True)
class Posting:
    """How an award lands on one side's score."""

    points: int  # As the hand's row shows it.
    carried: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()  # What each column gains, on a sheet that has several.
    remark: str = ""
    restart: int | None = None  # The total that the points are added to, in place of its own.


@dataclass(frozen=True)
class Formula:
    """A hand's points as multiples of its boxes, so that a phone can pencil them in by itself."""

    own: Mapping[str, int] = field(default_factory=dict)  # By field: for the box's own player.
    opener: Mapping[str, int] = field(default_factory=dict)  # By field: for whoever went out.
    bonus: int = 0  # For whoever went out.
    mark: str = "out"
    if_nobody: bool = True  # Whether it also holds when nobody went out.


@dataclass(frozen=True)
class Bonus:
    label: str
    points: int


@dataclass(frozen=True)
class Settlement:
    """What the end of the game adds, and who wins whatever the totals say."""

    bonuses: Mapping[int, tuple[Bonus, ...]] = field(default_factory=dict)
    champion: int | None = None


@dataclass(frozen=True)
class Note:
    """A few words under a total."""

    text: str
    warning: bool = False


class Scoring(ABC, Generic[R]):
    opener: ClassVar[Who | None] = OUT  # The question that opens the pad.
    mixes_ways: ClassVar[bool] = False  # Each player of a hand may count in a way of their own.
    fewest_in_hand: ClassVar[int] = 2
    feats: ClassVar[frozenset[str]] = frozenset()  # The marks worth counting for good.
    feat_label: ClassVar[str] = ""
    remark_tag: ClassVar[str] = ""  # What its row says of a posting with a remark.
    column_labels: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def ways(self, rules: R) -> tuple[Way, ...]:
        """How a hand can be entered, the quickest first."""

    @abstractmethod
    def score(self, hand: EnteredHand[R]) -> Award:
        """The hand's award, or a Refusal."""

    @abstractmethod
    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        """A hand that could have happened, as the API takes it. It tends to go `lucky`'s way."""

    def fields(self, rules: R) -> tuple[Field, ...]:
        found = [self.opener, *(f for way in self.ways(rules) for f in way.fields), SAT_OUT]
        return tuple({f.key: f for f in found if f}.values())

    def opener_may_be_nobody(self, rules: R) -> bool:
        return True

    def fewest_at(self, table: Table) -> int:
        """No partner sits a hand out."""
        return len(table.order) if table.teams else self.fewest_in_hand

    def award(self, entry: Entry, table: Table, rules: R, situation: Situation) -> Award:
        hand = EnteredHand(entry, table, rules, situation)
        if len(hand.playing) < (fewest := self.fewest_at(table)):
            raise Refusal(f"Too many sat out: a hand needs at least {fewest}.", SAT_OUT.key)
        award = replace(self.score(hand), situation=situation)
        hand.doubt_more_than_the_pack()
        spreads = sorted(hand.spreads, key=lambda spread: table.order.index(spread.seat))
        return replace(award, doubts=hand.doubts, spreads=spreads, alternatives=hand.alternatives)

    def formula(self, rules: R, flags: Collection[str]) -> Formula | None:
        """How a hand with these flags set lands on the totals, if it is as simple as that.

        None where the points need a comparison, or depend on the round or on earlier hands.
        """
        return None

    def is_eliminated(self, score: Score, rules: R) -> bool:
        """Whether a side is dealt no more hands, while the others play on."""
        return False

    def reentry(self, at_table: Iterable[Score], rules: R) -> int | None:
        """The total at which an eliminated side would come back."""
        return None

    def allows_reentry(self, total: int, rules: R) -> bool:
        return True

    def playing_on(self, rules: R) -> R:
        """The rules that give the places once a table plays past the end."""
        return rules

    def meaning(self, rules: R) -> Meaning:
        return Meaning.POINTS

    def post(self, award: Award, side: int, scores: Sequence[Score], rules: R) -> Posting:
        return Posting(award.points[side])

    def rank(self, score: Score, rules: R) -> tuple[int, ...]:
        """Higher is better."""
        return (self.meaning(rules).sign * score.total,)

    def hands_counted(self, scores: Sequence[Score], hands: int) -> int:
        """How many of the hands on the sheet count toward a game of so many hands."""
        return hands

    def reaches_end(self, scores: Mapping[int, Score], last: Award | None, rules: R) -> bool:
        """Whether the target ends the game, given the sides that are still in it."""
        if not any(rules.at_target(score.total) for score in scores.values()):
            return False
        if self.meaning(rules) is Meaning.PENALTIES:
            return True
        if self.settle(scores, last, rules).champion is not None:
            return True
        ranks = [self.rank(score, rules) for score in scores.values()]
        return ranks.count(max(ranks)) == 1  # Level leaders play another hand.

    def settle(self, scores: Mapping[int, Score], last: Award | None, rules: R) -> Settlement:
        return Settlement()

    def columns(self, score: Score) -> tuple[int, ...]:
        return ()

    def note(self, score: Score, rules: R) -> Note | None:
        return None

    def progress(self, score: Score, rules: R) -> float | None:
        """How much of the way to the target a side is."""
        return score.total / rules.target if rules.target else None

    def seconds_a_turn(self, rules: R) -> int | None:
        """For the turn timer, in a game that has one."""
        return None

    def goal(self, rules: R) -> str:
        """How the game is won, in a few words."""
        low = self.meaning(rules) is Meaning.PENALTIES
        if rules.target:
            target = f"over {rules.target}" if rules.target_ends == "exceed" else rules.target
            return f"{target} {'loses' if low else 'wins'}"
        if self.meaning(rules) is Meaning.HANDS:
            return "most hands wins"
        return "lowest wins" if low else "highest wins"


def caught_with(names: Sequence[str], out: str, usually: int, luck: Random) -> dict[str, int]:
    """For a sample hand: what the others were left holding."""
    others = (name for name in names if name != out)
    return {name: round(luck.triangular(1, 3 * usually, usually / 2)) for name in others}
