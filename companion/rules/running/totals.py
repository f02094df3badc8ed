"""How an award lands on the scores, and the places that scores give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rules.entry.award import Award, only_best
from companion.rules.games import scoring_of
from companion.rules.scoring.base import Bonus, Meaning, Posting, Score
from companion.rules.table import Table
from companion.rules.table_rules import Rules


@dataclass(frozen=True)
class Place:
    total: int  # With the bonuses.
    place: int  # Level sides share one.
    bonuses: tuple[Bonus, ...] = ()


def add_hand(
    scores: Sequence[Score], award: Award, rules: Rules
) -> tuple[tuple[Score, ...], dict[int, Posting]]:
    """Every side's score after a hand, and what it posted to those who played."""
    scoring = scoring_of(rules)
    sign = scoring.meaning(rules).sign
    postings = {side: scoring.post(award, side, scores, rules) for side in award.points}
    totals = {
        side: (scores[side].total if posting.restart is None else posting.restart)
        + (sum(posting.columns) if posting.columns else posting.points)
        for side, posting in postings.items()
    }
    award = as_posted(award, {side: posting.points for side, posting in postings.items()})
    leading = max(sign * total for total in totals.values())
    after = list(scores)
    for side, posting in postings.items():
        before = scores[side]
        gains = [before.best, _gain(side, posting, award, scoring.meaning(rules))]
        after[side] = Score(
            total=totals[side],
            played=before.played + 1,
            won=before.won + (side == award.winner),
            feats=before.feats + (award.marks.get(side) in scoring.feats),
            best=max((gain for gain in gains if gain is not None), default=None),
            behind=max(before.behind, leading - sign * totals[side]),
            carried=posting.carried,
        )
    return tuple(after), postings


def as_posted(award: Award, points: Mapping[int, int]) -> Award:
    """Where the sheet changes a hand's points, as a bag penalty does, the row says who won it."""
    if points == award.points:
        return award
    return replace(award, winner=only_best(points), loser=min(points, key=points.__getitem__))


def _gain(side: int, posting: Posting, award: Award, meaning: Meaning) -> int | None:
    """How good a hand was for a side. Where points are penalties, it is what the others took."""
    if meaning is Meaning.POINTS:
        return posting.points
    if meaning is Meaning.PENALTIES and side == award.winner:
        return sum(award.points.values()) - posting.points
    return None


def places(
    scores: Sequence[Score], last: Award | None, table: Table, rules: Rules, *, over: bool
) -> tuple[Place, ...]:
    """Every side's total and place. Those who have left come after those who stayed."""
    scoring = scoring_of(rules)
    playing = {side: scores[side] for side in table.sides}
    settlement = scoring.settle(playing, last, rules) if over else None
    bonuses = settlement.bonuses if settlement else {}
    final = [
        replace(score, total=score.total + sum(b.points for b in bonuses.get(side, ())))
        for side, score in enumerate(scores)
    ]
    ranks = [
        (side in playing, bool(settlement and side == settlement.champion), scoring.rank(s, rules))
        for side, s in enumerate(final)
    ]
    return tuple(
        Place(score.total, 1 + sum(rank > ranks[side] for rank in ranks), bonuses.get(side, ()))
        for side, score in enumerate(final)
    )
