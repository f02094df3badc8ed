"""500 rummy: what you have melded, minus what you hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from companion.rules.cards import ACE, Card, spelled
from companion.rules.cells import Cards, Count, Held, Melded, Net, table_points
from companion.rules.fields import Each, Way, Who
from companion.rules.hand import Award, Hand, Spread, only_best
from companion.rules.lay_offs import place_all
from companion.rules.presets import LAY_OFF_CAP, MELD_SETTINGS, Offer, Preset, Question
from companion.rules.refusal import Refusal
from companion.rules.scoring import Score, Scoring, Settlement
from companion.rules.settings import Choice, Number, Option, YesNo, declare
from companion.rules.table_rules import Rules
from companion.rules.words import signed

OUT = Who("out", "Who went out?", nobody="Just the scores")
POINTS = Each("points", "Score", Net())
MELDED = Each("melded", "Melded", Melded())
LAID_OFF = Each("laid_off", "Laid off", Cards(), needs="nobody")
LEFT = Each("left", "Held", Held(), asks="others")

FEW_LAY_OFFS = 8


@dataclass(frozen=True, kw_only=True)
class DeepDrawRules(Rules):
    """The settings that both versions of 500 have."""

    top_discard: Literal["keep", "must_play"] = declare(
        "keep",
        Choice(
            "Taking only the top discard",
            {
                "keep": Option("You may keep it", "The top discard may be taken and kept."),
                "must_play": Option(
                    "You must play it", "Even the top discard must be played when it is taken."
                ),
            },
            topic="top_discard",
        ),
    )
    both_over: Literal["higher", "went_out"] = declare(
        "higher",
        Choice(
            "If several reach the target",
            {
                "higher": Option("Highest wins", "If several reach the target, the highest wins."),
                "went_out": Option(
                    "Who went out wins",
                    "If several reach the target and one of them went out, that player wins.",
                ),
            },
            topic="game_end",
        ),
    )
    opening_minimum: int = declare(
        0,
        Number(
            "Points needed to open",
            0,
            200,
            "Your first play of a hand must be worth {} points.",
            special={0: "Any meld may be your first."},
            topic="opening",
        ),
    )
    call_rummy: bool = declare(
        False,
        YesNo(
            "Anyone may call “Rummy!” on a playable discard",
            "Anyone else may call “Rummy!” on a playable discard and play it.",
            "Nobody may claim a discard out of turn.",
            topic="call_rummy",
        ),
    )
    joker_swap: bool = declare(
        False,
        YesNo(
            "A joker may be swapped for the real card",
            "A joker on the table may be swapped for the card that it stands for.",
            "A joker stays where it was played.",
            topic="joker_swap",
        ),
    )


@dataclass(frozen=True, kw_only=True)
class FiveHundredRules(DeepDrawRules):
    ace_points = 15

    low_ace_value: int | None = declare(
        None,
        Number(
            "An ace melded below a 2",
            0,
            1000,
            "An ace melded below a 2 counts {}.",
            Option("1, or 5 in fives", ""),
            topic="card_values",
        ),
    )

    @property
    def low_ace_points(self) -> int:
        if self.low_ace_value is not None:
            return self.low_ace_value
        return 5 if self.card_values == "fives" else 1

    @property
    def hand_size(self) -> int:
        return self.deal or (13 if self.players == 2 else 7)


class FiveHundred(Scoring[DeepDrawRules]):
    opener = OUT

    def ways(self, rules: DeepDrawRules) -> tuple[Way, ...]:
        return (
            Way("net", "Net score", (POINTS,)),
            Way("melded", "Melded and held", (MELDED, LEFT, LAID_OFF)),
        )

    def score(self, hand: Hand[DeepDrawRules]) -> Award:
        out = hand.who(OUT, required=False)
        counted_up = any(map(hand.has, (MELDED, LEFT, LAID_OFF)))
        if counted_up and hand.has(POINTS):
            raise Refusal("Give net scores, or what was melded and held, but not both.", POINTS.key)
        points, working = _melded_minus_held(hand, out) if counted_up else _as_called(hand, out)
        return Award(
            points,
            working,
            marks={} if out is None else {out: "out"},
            # Net scores often come without who went out, and the deal may depend on a winner.
            winner=only_best(points) if out is None and not counted_up else out,
            loser=min(points, key=points.__getitem__),
        )

    def settle(
        self, scores: Mapping[int, Score], last: Award | None, rules: DeepDrawRules
    ) -> Settlement:
        if rules.both_over == "went_out" and last:
            for side in last.marks:
                if side in scores and rules.at_target(scores[side].total):
                    return Settlement(champion=side)
        return Settlement()


Scored = tuple[dict[int, int], dict[int, str]]


def _as_called(hand: Hand[DeepDrawRules], out: int | None) -> Scored:
    points = hand.each(POINTS, hand.playing)
    for seat, net in points.items():
        hand.doubt_unless_fives(net, seat)
    if out is not None and points[out] < 0:
        hand.doubts.append(f"{hand.name(out)} went out, yet has a score below zero.")
    return points, {seat: signed(net) for seat, net in points.items()}


def _melded_minus_held(hand: Hand[DeepDrawRules], out: int | None) -> Scored:
    melded = hand.counts(MELDED, hand.playing)
    laid_off = _laid_off(hand, melded)
    left = hand.leftovers(LEFT, out)
    points, working = {}, {}
    for seat in hand.playing:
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


def _laid_off(hand: Hand[DeepDrawRules], melded: Mapping[int, Count]) -> dict[int, Count]:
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
    if played and all(count.melds is not None for count in melded.values()):
        table = [meld.cards for count in melded.values() for meld in count.melds or ()]
        low_aces = _place(hand, played, table)
        values = [
            rules.low_ace_points if at in low_aces else rules.points([card])
            for at, (_, card) in enumerate(played)
        ]
    return {
        seat: Count(sum(v for (by, _), v in zip(played, values, strict=True) if by == seat), cards)
        for seat, cards in by_seat.items()
    }


def _place(
    hand: Hand[DeepDrawRules], played: list[tuple[int, Card]], table: list[tuple[Card, ...]]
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
    if at_fault is not None:
        seat, card = played[at_fault]
        raise hand.refusal(LAID_OFF, seat, f"cannot lay off the {card}: it fits no meld.")
    raise Refusal(
        f"{spelled(cards)} do not all fit the melds on the table.", LAID_OFF.key, played[0][0]
    )


PRESETS = (
    Preset(
        title="500 rummy",
        short="500",
        blurb="Melded minus held",
        scoring=FiveHundred(),
        defaults=FiveHundredRules(
            game="rummy500",
            target=500,
            ace="high_or_low",
            duplicate_suits=False,
            empty_stock="end_hand",
        ),
        players=range(2, 9),
        card_settings=MELD_SETTINGS + LAY_OFF_CAP,
        questions=(
            Question(
                "Cards count",
                (
                    Offer("Face value, aces 15", {"card_values": "pip", "values": {}}),
                    Offer("In fives", {"card_values": "fives", "values": {}}),
                    Offer("Face value, aces 1", {"card_values": "pip", "values": {"A": 1}}),
                ),
            ),
        ),
        featured=True,
    ),
    Preset(
        title="Simple 500",
        short="Simple 500",
        blurb="Aces low and worth 1",
        scoring=FiveHundred(),
        defaults=DeepDrawRules(game="rummy500_simple", target=500),
        players=range(2, 7),
        card_settings=MELD_SETTINGS + LAY_OFF_CAP,
    ),
)
