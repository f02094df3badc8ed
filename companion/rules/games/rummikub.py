"""Rummikub: the losers' racks go to the winner, so every row adds to zero."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from companion.rules.cards import RANKS
from companion.rules.cells import Count, Held
from companion.rules.fields import Each, Way, Who
from companion.rules.hand import Award, Hand
from companion.rules.presets import Offer, Preset, Question
from companion.rules.refusal import Refusal
from companion.rules.scoring import Note, Score, Scoring
from companion.rules.settings import (
    Choice,
    Number,
    Option,
    PointsByRank,
    RankPoints,
    YesNo,
    declare,
)
from companion.rules.table_rules import Rules
from companion.rules.words import counted, listed

OUT = Who("out", "Who went out?", nobody="Blocked")
RACK = Each("left", "Rack", Held(), asks="others")
TAKEN_BY = Who("taken_by", "If the lowest racks tie, who takes it?")


@dataclass(frozen=True, kw_only=True)
class RummikubRules(Rules):
    tiles = True
    joker_points = 30

    decks: int | None = declare(
        None,
        Number(
            "Copies of each tile",
            2,
            3,
            "We use the box with {} of each tile.",
            Option("By players", ""),
            topic="deal",
        ),
    )
    values: RankPoints = declare(
        (), PointsByRank("Special tile values", ("JK", *map(str, RANKS)), topic="card_values")
    )
    opening_minimum: int = declare(
        30,
        Number(
            "Points needed to open",
            0,
            200,
            "You open with {} points from your own rack.",
            special={0: "Any set from your own rack opens."},
            topic="opening",
        ),
    )
    play_on_opening: bool = declare(
        False,
        YesNo(
            "The table may be used on the opening turn",
            "You may use the table in the turn that you open.",
            "You may use the table only from the turn after you open.",
            topic="opening",
        ),
    )
    turn_seconds: int | None = declare(
        60,
        Number(
            "Seconds for a turn",
            5,
            3600,
            "A turn lasts {} seconds at most.",
            Option("No limit", "Turns are not timed."),
            topic="time_limit",
        ),
    )
    overall: Literal["points", "wins"] = declare(
        "points",
        Choice(
            "The overall winner has",
            {
                "points": Option("Most points", "The most points wins overall."),
                "wins": Option("Most wins", "The most games won wins overall, then points."),
            },
            topic="game_end",
        ),
    )

    @property
    def copies(self) -> int:
        return self.decks or (3 if self.players >= 5 else 2)

    @property
    def jokers_in_play(self) -> int:
        return 4 if self.copies == 3 else 2


class Rummikub(Scoring[RummikubRules]):
    opener = OUT

    def ways(self, rules: RummikubRules) -> tuple[Way, ...]:
        return (Way("racks", "Racks", (RACK, TAKEN_BY)),)

    def score(self, hand: Hand[RummikubRules]) -> Award:
        out = hand.who(OUT)
        racks = hand.leftovers(RACK, out)
        winner = _lowest_rack(hand, racks) if out is None else out
        lowest = racks[winner].points if out is None else 0
        lost = {seat: rack.points - lowest for seat, rack in racks.items() if seat != winner}
        points = {seat: -lost.get(seat, -sum(lost.values())) for seat in hand.playing}
        less = f", less the winner's {lowest}" if lowest else ""
        working = {seat: f"rack {racks[seat]}{less}" for seat in lost}
        working[winner] = " + ".join(map(str, lost.values()))
        working[winner] += f" = {points[winner]}" if len(lost) > 1 else ""
        marks = {winner: "lowest" if out is None else "out"}
        return Award(points, working, marks, winner=winner, loser=max(lost, key=lost.__getitem__))

    def rank(self, score: Score, rules: RummikubRules) -> tuple[int, ...]:
        return (score.won, score.total) if rules.overall == "wins" else (score.total,)

    def note(self, score: Score, rules: RummikubRules) -> Note | None:
        return Note(counted(score.won, "win")) if rules.overall == "wins" else None

    def seconds_a_turn(self, rules: RummikubRules) -> int | None:
        return rules.turn_seconds

    def goal(self, rules: RummikubRules) -> str:
        return "most wins" if rules.overall == "wins" else super().goal(rules)


def _lowest_rack(hand: Hand[RummikubRules], racks: Mapping[int, Count]) -> int:
    lowest = min(rack.points for rack in racks.values())
    level = [seat for seat, rack in racks.items() if rack.points == lowest]
    taken_by = level[0] if len(level) == 1 else hand.who(TAKEN_BY, required=False)
    if taken_by is None or taken_by not in level:
        names = listed(map(hand.name, level))
        raise Refusal(f"{names} tie for the lowest rack. Say which takes it.", TAKEN_BY.key)
    return taken_by


PRESETS = (
    Preset(
        title="Rummikub",
        short="Rummikub",
        blurb="Tiles and racks",
        scoring=Rummikub(),
        defaults=RummikubRules(
            game="rummikub",
            deal=14,
            duplicate_suits=False,
            lay_off="after_own_meld",
            empty_stock="end_hand",
            card_values="rank",
        ),
        players=range(2, 7),
        card_settings=("decks", "values"),
        questions=(
            Question(
                "The overall winner has",
                (
                    Offer("Most points", {"overall": "points"}),
                    Offer("Most wins", {"overall": "wins"}),
                ),
            ),
        ),
        featured=True,
    ),
)
