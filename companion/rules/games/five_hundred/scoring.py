"""500 rummy: what you have melded, minus what you hold."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from companion.rules.cards.card import ACE, Card, spelled
from companion.rules.entry.award import Award, Spread, only_best
from companion.rules.entry.cells import Count, Held, LaidOff, Melded, Net, table_points
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import Each, Way, Who
from companion.rules.games.five_hundred.settings import DeepDrawRules
from companion.rules.melds.lay_offs import joker_in_the_way, place_all
from companion.rules.refusal import Refusal
from companion.rules.scoring.base import Formula, Score, Scoring, Settlement
from companion.rules.words import signed

OUT = Who("out", "Who went out?", nobody="Just the scores")
POINTS = Each("points", "Score", Net())
MELDED = Each("melded", "Melded", Melded(), nothing="Melded nothing")
LAID_OFF = Each("laid_off", "Laid off", LaidOff(), needs="nobody")
LEFT = Each("left", "Held", Held(), asks="others")

FEW_LAY_OFFS = 8


class FiveHundred(Scoring[DeepDrawRules]):
    opener = OUT
    mixes_ways = True

    def ways(self, rules: DeepDrawRules) -> tuple[Way, ...]:
        return (
            Way("net", "Net score", (POINTS,)),
            Way("melded", "Melded and held", (MELDED, LEFT, LAID_OFF)),
        )

    def score(self, hand: EnteredHand[DeepDrawRules]) -> Award:
        out = hand.who(OUT, required=False)
        counted_up = any(map(hand.has, (MELDED, LEFT, LAID_OFF)))
        points, working = _as_called(hand, out, () if counted_up else hand.playing)
        if counted_up:
            more_points, more_working = _melded_minus_held(hand, out, called=points)
            points = {seat: (points | more_points)[seat] for seat in hand.playing}
            working |= more_working
        if hand.table.teams:
            points, working = _partners_together(hand, points, working)
        out = None if out is None else hand.table.side(out)
        return Award(
            points,
            working,
            marks={} if out is None else {out: "out"},
            # Net scores often come without who went out, and the deal may depend on a winner.
            winner=only_best(points) if out is None and hand.has(POINTS) else out,
            loser=min(points, key=points.__getitem__),
        )

    def formula(self, rules: DeepDrawRules, flags: Collection[str]) -> Formula:
        return Formula(own={POINTS.key: 1, MELDED.key: 1, LAID_OFF.key: 1, LEFT.key: -1})

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        points = {name: round(luck.gauss(40, 35)) for name in names}
        return {"out": lucky, "points": points | {lucky: luck.randint(55, 135)}}

    def settle(
        self, scores: Mapping[int, Score], last: Award | None, rules: DeepDrawRules
    ) -> Settlement:
        if rules.both_over == "went_out" and last:
            for side in last.marks:
                if side in scores and rules.at_target(scores[side].total):
                    return Settlement(champion=side)
        return Settlement()


Scored = tuple[dict[int, int], dict[int, str]]


def _partners_together(
    hand: EnteredHand[DeepDrawRules], points: Mapping[int, int], working: Mapping[int, str]
) -> Scored:
    partners = {side: hand.table.seats_of(side) for side in hand.sides}
    sums = {side: sum(points[seat] for seat in seats) for side, seats in partners.items()}
    return sums, {
        side: f"{'; and '.join(working[seat] for seat in seats)}; together {signed(sums[side])}"
        for side, seats in partners.items()
    }


def _as_called(hand: EnteredHand[DeepDrawRules], out: int | None, needed: Sequence[int]) -> Scored:
    points = hand.each(POINTS, needed)
    for seat, net in points.items():
        hand.doubt_unless_fives(net, hand.name(seat))
    if out is not None and points.get(out, 0) < 0:
        hand.doubts.append(f"{hand.name(out)} went out, yet has a score below zero.")
    return points, {seat: signed(net) for seat, net in points.items()}


def _melded_minus_held(
    hand: EnteredHand[DeepDrawRules], out: int | None, called: Collection[int]
) -> Scored:
    """For those who have not called a net score."""
    for field in (MELDED, LEFT, LAID_OFF):
        for seat in called:
            if str(seat) in hand.entry.get(field.key, ()):
                raise hand.refusal(
                    POINTS, seat, "needs a net score, or melded and held, but not both."
                )
    counting = [seat for seat in hand.playing if seat not in called]
    melded = hand.counts(MELDED, counting)
    laid_off = _laid_off(hand, melded)
    left = hand.leftovers(LEFT, out, counting)
    points, working = {}, {}
    for seat in counting:
        laid, held = laid_off.get(seat), left.get(seat)
        played = melded[seat].points + (laid.points if laid else 0)
        if 0 < played < hand.rules.opening_minimum:
            hand.doubts.append(
                f"{hand.name(seat)} played {played}, and it takes "
                f"{hand.rules.opening_minimum} to open."
            )
        points[seat] = played - (held.points if held else 0)
        parts = {"melded": melded[seat], "laid off": laid, "less held": held}
        steps = ", ".join(f"{label} {count}" for label, count in parts.items() if count)
        working[seat] = f"{steps}: {signed(points[seat])}" if laid or held else steps
    return points, working


def _laid_off(hand: EnteredHand[DeepDrawRules], melded: Mapping[int, Count]) -> dict[int, Count]:
    """Each player's lay-offs, checked against the table when every meld on it is known."""
    rules = hand.rules
    by_seat = {seat: cards for seat, cards in hand.each(LAID_OFF).items() if cards}
    for seat, cards in by_seat.items():
        hand.take_from_pack(cards, LAID_OFF, seat)
        hand.spreads.append(Spread(seat, LAID_OFF.label, [cards]))
        if rules.lay_off == "none":
            raise hand.refusal(LAID_OFF, seat, "cannot lay off: this table does not allow it.")
        if rules.lay_off == "after_own_meld" and melded[seat].melds == ():
            raise hand.refusal(LAID_OFF, seat, "cannot lay off before making a meld.")

    played = [(seat, card) for seat, cards in by_seat.items() for card in cards]
    values = [table_points(card, rules) for _, card in played]
    if played and sum(count.melds is not None for count in melded.values()) == len(hand.playing):
        table = [meld for count in melded.values() for meld in count.on_table]
        low_aces = _place(hand, played, table)
        values = [
            rules.points_when_low(card) if at in low_aces else rules.points_of(card)
            for at, (_, card) in enumerate(played)
        ]
    elif rules.low_ace_differs:
        for seat, cards in by_seat.items():
            if any(rules.differs_when_low(card) and not card.numbered for card in cards):
                hand.doubt_high_ace(seat)
    return {
        seat: Count(sum(v for (by, _), v in zip(played, values, strict=True) if by == seat), cards)
        for seat, cards in by_seat.items()
    }


def _place(
    hand: EnteredHand[DeepDrawRules], played: list[tuple[int, Card]], table: list[tuple[Card, ...]]
) -> set[int]:
    """Which of the lay-offs are low aces. A card that fits nowhere is refused."""
    cards = [card for _, card in played]
    try:
        placing = place_all(cards, table, hand.rules)
        # Finding the one card at fault tries each, which is quick only for a usual number.
        tried = () if placing or len(cards) > FEW_LAY_OFFS else range(len(cards))
        faults = (at for at in tried if place_all(cards[:at] + cards[at + 1 :], table, hand.rules))
        at_fault = next(faults, None)
    except Refusal as refusal:
        raise Refusal(str(refusal), LAID_OFF.key, played[0][0]) from None
    if placing:
        return {lay.card for lay in placing.lay_offs if lay.low_ace and cards[lay.card].rank == ACE}
    suspects = cards if at_fault is None else [cards[at_fault]]
    hints = (joker_in_the_way(card, table, hand.rules) for card in suspects)
    hint = next(filter(None, hints), "")
    if at_fault is not None:
        seat, card = played[at_fault]
        predicate = f"cannot lay off the {card}: it fits no meld. {hint}"
        raise hand.refusal(LAID_OFF, seat, predicate.strip())
    sentence = f"{spelled(cards)} do not all fit the melds on the table. {hint}"
    raise Refusal(sentence.strip(), LAID_OFF.key, played[0][0])
