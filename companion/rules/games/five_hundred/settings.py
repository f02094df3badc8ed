"""The settings of both versions of 500."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.melds.meld_rules import MeldRules
from companion.rules.settings import Choice, Number, Option, YesNo, declare
from companion.rules.table_rules import TEAMS


@dataclass(frozen=True, kw_only=True)
class DeepDrawRules(MeldRules):
    """The settings that both versions of 500 have."""

    teams: int | None = declare(None, TEAMS)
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
            "A wild card on the table may be swapped for the card that it stands for.",
            "A wild card stays where it was played.",
            topic="joker_swap",
        ),
    )

    @property
    def points_to_open(self) -> int:
        return self.opening_minimum

    @property
    def hands_grow(self) -> bool:
        return True

    @property
    def may_throw_back(self) -> bool:
        return self.throw_back and self.top_discard == "keep"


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
        return 5 if self.counts_in_fives else 1

    @property
    def hand_size(self) -> int:
        return self.deal or (13 if self.players == 2 else 7)
