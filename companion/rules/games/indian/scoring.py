"""Indian rummy's sheet: the losers' counts, who is out of a pool, and who comes back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from companion.rules.cards.card import Card, spelled
from companion.rules.entry.award import Award, Spread
from companion.rules.entry.cells import Count
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import OUT, REJOINED, Each, Field, One, Way
from companion.rules.games.indian.cells import DROP, MIDDLE_DROP, WRONG_SHOW, CutRank, Loss
from companion.rules.games.indian.least_count import least_count
from companion.rules.games.indian.settings import HAND_SIZE, IndianRules, with_cut
from companion.rules.refusal import Refusal
from companion.rules.scoring.base import Meaning, Note, Posting, Score, Scoring
from companion.rules.words import counted

LEFT = Each("left", "Count", Loss(), asks="others")
WILD = One("wild", "Wild rank", CutRank(), required=False, with_cards=True)
ROOMY_TABLE = 4  # With more players, a column fits fewer words.
Hand = EnteredHand[IndianRules]


class Indian(Scoring[IndianRules]):
    """A side carries the last hand that it began under the target, counted over the whole game.

    An award in which someone re-enters carries 1 for them, and 0 for everyone else at the table.
    """

    remark_tag = "re-entry"

    def meaning(self, rules: IndianRules) -> Meaning:
        return Meaning.PENALTIES

    def ways(self, rules: IndianRules) -> tuple[Way, ...]:
        return (Way("left", "Count", (WILD, LEFT), draws=True),)

    def fields(self, rules: IndianRules) -> tuple[Field, ...]:
        return *super().fields(rules), REJOINED

    def opener_may_be_nobody(self, rules: IndianRules) -> bool:
        return rules.empty_stock == "end_hand"

    def score(self, hand: Hand) -> Award:
        _check_reentry(hand)
        out = hand.who(OUT)
        losses = hand.each(LEFT, (seat for seat in hand.playing if seat != out))
        if out is not None and losses.pop(out, 0):
            raise hand.refusal(LEFT, out, "went out, so has nothing to count.")
        if hand.has(WILD):
            hand.one(WILD)  # Perhaps not needed, but never stored unchecked.

        points, working = dict.fromkeys(hand.playing, 0), {}
        marks = {} if out is None else {out: "show"}
        for seat, loss in losses.items():
            if isinstance(loss, str):
                points[seat], marks[seat] = _price_of(loss, hand.rules)
                working[seat] = f"{Loss.words[loss].lower()}: {points[seat]}"
                continue
            count, working[seat] = _counted(hand, seat, loss)
            points[seat] = min(count, hand.rules.cap)
            if count > hand.rules.cap:
                working[seat] += f", capped at {hand.rules.cap}"
        carries = {seat: int(seat in hand.rejoined) for seat in hand.table.order if hand.rejoined}
        loser = max(losses, key=points.__getitem__)
        return Award(points, working, marks, carries, winner=out, loser=loser)

    def post(self, award: Award, side: int, scores: Sequence[Score], rules: IndianRules) -> Posting:
        points, score = award.points[side], scores[side]
        this_hand = (1 + max(map(_last_hand_in, scores)),)
        if not self.is_eliminated(score, rules):
            return Posting(points, this_hand)  # After a correction, a re-entry may not be needed.
        if not award.carries.get(side):
            return Posting(points, score.carried)
        at_table = (scores[other] for other in award.carries)
        restart = self.reentry(at_table, rules) or award.situation.reentry
        return Posting(points, this_hand, remark=f"re-entered at {restart}", restart=restart)

    def is_eliminated(self, score: Score, rules: IndianRules) -> bool:
        return rules.at_target(score.total)

    def reentry(self, at_table: Iterable[Score], rules: IndianRules) -> int | None:
        still_in = (each for each in at_table if not self.is_eliminated(each, rules))
        return max((each.total + 1 for each in still_in), default=None)

    def allows_reentry(self, total: int, rules: IndianRules) -> bool:
        limit = rules.highest_for_reentry
        return limit is not None and total - 1 <= limit

    def reaches_end(
        self, scores: Mapping[int, Score], last: Award | None, rules: IndianRules
    ) -> bool:
        return sum(not self.is_eliminated(score, rules) for score in scores.values()) < 2

    def rank(self, score: Score, rules: IndianRules) -> tuple[int, ...]:
        """Those still in; then the later out; then, out in one hand, the lower total."""
        if self.is_eliminated(score, rules):
            return 0, _last_hand_in(score), -score.total
        return 1, 0, -score.total

    def playing_on(self, rules: IndianRules) -> IndianRules:
        return replace(rules, target=None)  # Everyone is in again, so the lowest total leads.

    def note(self, score: Score, rules: IndianRules) -> Note | None:
        safe, drop = rules.highest_safe_total, rules.first_drop_points
        if safe is None or score.total > safe or not drop:
            return None
        drops = (safe - score.total) // drop
        words = counted(drops, "drop") if drops else "no drop"
        return Note(f"{words} left" if rules.players <= ROOMY_TABLE else words, warning=not drops)

    def goal(self, rules: IndianRules) -> str:
        if rules.highest_safe_total is None:
            return super().goal(rules)
        return f"out at {rules.highest_safe_total + 1}"

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        def loss() -> object:
            count = round(luck.triangular(2, 70, 8))
            return luck.choices((count, DROP, MIDDLE_DROP), (14, 5, 1))[0]

        return {"out": lucky, "left": {name: loss() for name in names if name != lucky}}


def _last_hand_in(score: Score) -> int:
    return score.carried[0] if score.carried else 0


def _check_reentry(hand: Hand) -> None:
    limit = hand.rules.highest_for_reentry
    for seat in hand.rejoined:
        if seat not in hand.situation.eliminated:
            raise hand.refusal(REJOINED, seat, "is not out, so cannot re-enter.")
        if hand.situation.reentry is None:
            why = "this table allows none" if limit is None else f"someone still in is over {limit}"
            raise hand.refusal(REJOINED, seat, f"cannot re-enter: {why}.")
        if seat not in hand.playing:
            raise hand.refusal(REJOINED, seat, "cannot re-enter and sit out the same hand.")


def _price_of(word: str, rules: IndianRules) -> tuple[int, str]:
    """With its word on the sheet."""
    return {
        DROP: (rules.first_drop_points, "drop"),
        MIDDLE_DROP: (rules.middle_drop_points, "middle"),
        WRONG_SHOW: (rules.wrong_show_points, "wrong"),
    }[word]


def _counted(hand: Hand, seat: int, loss: int | tuple[Card, ...]) -> tuple[int, str]:
    """Before the cap, with the working."""
    if isinstance(loss, int):
        hand.require_held(LEFT, seat, Count(loss), HAND_SIZE)
        return loss, str(loss)
    hand.take_from_pack(loss, LEFT, seat)
    if not hand.has(WILD):
        raise Refusal(f"Which rank is wild? {hand.name(seat)}'s count depends on it.", WILD.key)
    layout = least_count(loss, with_cut(hand.rules, str(hand.one(WILD))))
    lacks = "no second run" if layout.melds else "no pure run"
    why = "" if layout.has_both_runs else f"{lacks}: "
    groups = [*(meld.cards for meld in layout.melds), layout.left]
    label = f"{why}counts {min(layout.points, hand.rules.cap)}".capitalize()
    hand.spreads.append(Spread(seat, label, list(filter(None, groups))))
    steps = f"{why}{spelled(layout.left)} = {layout.points}" if layout.left else "all melded: 0"
    return layout.points, steps
