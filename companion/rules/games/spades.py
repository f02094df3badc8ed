"""Spades: partners add their bids, and extra tricks pile up as bags."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from companion.rules.cards.card import ACE, RANKS, Suit
from companion.rules.entry.award import Award, only_best
from companion.rules.entry.cells import Pick
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import Each, Way
from companion.rules.refusal import Refusal
from companion.rules.rulings.tricks import Ranking, trick_rulings
from companion.rules.scoring.base import Note, Posting, Score, Scoring
from companion.rules.scoring.presets import Preset
from companion.rules.settings import Choice, Number, Option, YesNo, bonus, declare
from companion.rules.table_rules import Rules
from companion.rules.words import counted, signed

TRICKS_IN_HAND = 13
BAG_WARNING = 3  # So many short of the limit.

_NUMBERS: dict[int | str, str] = {n: str(n) for n in range(1, TRICKS_IN_HAND + 1)}
_NILS: dict[int | str, str] = {"nil": "Nil", "blind_nil": "Blind nil"}
BIDS = Each("bids", "Bid", Pick(_NUMBERS | _NILS, "a bid from 1 to 13, nil or blind nil"))
TRICKS = Each("tricks", "Tricks", Pick({0: "0"} | _NUMBERS, "0 to 13 tricks"))


@dataclass(frozen=True, kw_only=True)
class SpadesRules(Rules):
    ranks = (*RANKS[1:], ACE)

    lose_at: int | None = declare(
        None,
        Number(
            "A side loses on falling to",
            -10_000,
            -1,
            "A side that falls to {} loses.",
            Option("No limit", ""),
            topic="game_end",
        ),
    )
    bag_limit: int = declare(
        10, Number("Bags before a penalty", 1, 50, "Bags are paid for at {}.", topic="bags")
    )
    bag_penalty: int = declare(
        100, bonus("Penalty for too many bags", "Reaching the bag limit costs {}.", topic="bags")
    )
    failed_bid: Literal["minus", "zero"] = declare(
        "minus",
        Choice(
            "A failed bid scores",
            {
                "minus": Option("Minus the bid", "A failed bid loses 10 for each trick bid."),
                "zero": Option("Nothing", "A failed bid scores nothing."),
            },
            topic="failed_bid",
        ),
    )
    nil_bonus: int = declare(
        100, bonus("Nil bonus", "Nil wins or loses {}, and blind nil twice that.", topic="nil")
    )
    nil_tricks_help: bool = declare(
        False,
        YesNo(
            "A failed nil's tricks help the partner",
            "A failed nil's tricks count toward the partner's bid.",
            "A failed nil's tricks are bags, and do not help the partner.",
            topic="nil",
        ),
    )


@dataclass(frozen=True)
class _Result:
    points: int
    bags: int
    working: str
    mark: str


class Spades(Scoring[SpadesRules]):
    """A side carries its bags."""

    opener = None
    feats = frozenset({"nil"})
    feat_label = "Nil made"
    remark_tag = "bag penalty"

    def ways(self, rules: SpadesRules) -> tuple[Way, ...]:
        return (Way("bids", "Bids and tricks", (BIDS, TRICKS), rounds=("Bids", "Tricks")),)

    def score(self, hand: EnteredHand[SpadesRules]) -> Award:
        bids = hand.each(BIDS)  # An impossible bid is refused before the rest are in.
        for side in hand.table.sides:
            seats = hand.table.seats_of(side)
            if (bid := _contract(bids, seats)) > TRICKS_IN_HAND:
                pair = hand.table.side_name(side)
                raise Refusal(f"{pair} bid {bid}, and there are only 13.", BIDS.key, seats[-1])
        hand.each(BIDS, hand.playing)
        tricks = {seat: int(n) for seat, n in hand.each(TRICKS, hand.playing).items()}
        if (taken := sum(tricks.values())) != TRICKS_IN_HAND:
            raise Refusal(f"The tricks add up to {taken}, not 13.", TRICKS.key)
        results = {
            side: _score_pair(hand.table.seats_of(side), bids, tricks, hand.rules)
            for side in hand.table.sides
        }
        points = {side: result.points for side, result in results.items()}
        return Award(
            points,
            working={side: result.working for side, result in results.items()},
            marks={side: result.mark for side, result in results.items() if result.mark},
            carries={side: result.bags for side, result in results.items()},
            winner=only_best(points),
            loser=min(points, key=points.__getitem__),
        )

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        taken = Counter(luck.choices([*names, lucky], k=TRICKS_IN_HAND))
        bids: dict[str, int | str] = {}
        for name in names:
            bids[name] = min(6, max(1, taken[name] + luck.choice((-1, -1, 0, 0, 0, 0, 1))))
            if taken[name] == 0 or (taken[name] == 1 and luck.random() < 0.1):
                bids[name] = "nil"
        return {"bids": bids, "tricks": {name: taken[name] for name in names}}

    def post(self, award: Award, side: int, scores: Sequence[Score], rules: SpadesRules) -> Posting:
        times, bags = divmod(sum(scores[side].carried) + award.carries[side], rules.bag_limit)
        penalty = times * rules.bag_penalty
        remark = f"{penalty} off for {counted(times * rules.bag_limit, 'bag')}" if penalty else ""
        return Posting(award.points[side] - penalty, (bags,), remark=remark)

    def reaches_end(
        self, scores: Mapping[int, Score], last: Award | None, rules: SpadesRules
    ) -> bool:
        low, high = sorted(score.total for score in scores.values())
        has_fallen = rules.lose_at is not None and low <= rules.lose_at and low < high
        return has_fallen or super().reaches_end(scores, last, rules)

    def note(self, score: Score, rules: SpadesRules) -> Note:
        bags = sum(score.carried)
        short = max(1, rules.bag_limit - bags)
        if bags and short <= BAG_WARNING and rules.bag_penalty:
            return Note(f"{counted(bags, 'bag')}: {short} from −{rules.bag_penalty}", warning=True)
        return Note(counted(bags, "bag"))


def _contract(bids: Mapping[int, int | str], seats: Sequence[int]) -> int:
    return sum(bid for seat in seats if isinstance(bid := bids.get(seat), int))


def _score_pair(
    seats: Sequence[int],
    bids: Mapping[int, int | str],
    tricks: Mapping[int, int],
    rules: SpadesRules,
) -> _Result:
    nils = [seat for seat in seats if bids[seat] in _NILS]
    contract = _contract(bids, seats)
    wasted = 0 if rules.nil_tricks_help else sum(tricks[seat] for seat in nils)
    taken = sum(tricks[seat] for seat in seats) - wasted
    made = taken >= contract
    bags = wasted + (taken - contract if made else 0)

    parts: list[tuple[str, int]] = []
    if contract:
        failed = -10 * contract if rules.failed_bid == "minus" else 0
        parts.append((f"bid {contract}, took {taken}", 10 * contract if made else failed))
    for seat in nils:
        stake = rules.nil_bonus * (2 if bids[seat] == "blind_nil" else 1)
        name = _NILS[bids[seat]].lower()
        parts.append((f"{name} failed", -stake) if tricks[seat] else (f"{name} made", stake))
    if bags:
        parts.append((counted(bags, "bag"), bags))
    mark = "nil" if any(tricks[seat] == 0 for seat in nils) else "" if made else "set"
    working = "; ".join(f"{label}: {signed(points)}" for label, points in parts)
    return _Result(sum(points for _, points in parts), bags, working, mark)


PRESETS = (
    Preset(
        title="Spades",
        short="Spades",
        blurb="Pairs bid for tricks",
        family="Other games",
        scoring=Spades(),
        defaults=SpadesRules(game="spades", target=500, players=4, teams=2, deal=13),
        players=range(4, 5),
        rulings=trick_rulings(lambda: Ranking(Suit.SPADES)),
    ),
)
