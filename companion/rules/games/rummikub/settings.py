"""Rummikub's settings, and its box of tiles."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.cards.card import RANKS
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.settings import (
    Choice,
    Number,
    Option,
    PointsByRank,
    RankPoints,
    YesNo,
    declare,
)


@dataclass(frozen=True, kw_only=True)
class RummikubRules(MeldRules):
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
        (),
        PointsByRank(
            "Special tile values", ("JK", *map(str, RANKS)), takes_cards=False, topic="card_values"
        ),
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
    def points_to_open(self) -> int:
        return self.opening_minimum

    @property
    def copies(self) -> int:
        return self.decks or (3 if self.players >= 5 else 2)

    @property
    def jokers_in_play(self) -> int:
        return 4 if self.copies == 3 else 2
