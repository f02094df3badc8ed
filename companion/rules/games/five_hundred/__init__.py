"""500 rummy, in its two versions."""

from companion.rules.games.five_hundred.rulings import RULINGS
from companion.rules.games.five_hundred.scoring import FiveHundred
from companion.rules.games.five_hundred.settings import DeepDrawRules, FiveHundredRules
from companion.rules.scoring.presets import (
    IN_TEAMS,
    LAY_OFF_CAP,
    MELD_SETTINGS,
    Offer,
    Preset,
    TableChoice,
)

WILD_CARDS = TableChoice(
    "Wild cards",
    (
        Offer("None", {"jokers": 0, "wild": []}),
        Offer("Jokers", {"jokers": None, "wild": []}),
        Offer("Twos", {"jokers": 0, "wild": ["2"]}),
        Offer("Both", {"jokers": None, "wild": ["2"]}),
    ),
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
        rulings=RULINGS,
        meld_settings=MELD_SETTINGS + LAY_OFF_CAP,
        choices=(
            TableChoice(
                "Cards count",
                (
                    Offer("Face value, aces 15", {"card_values": "pip", "values": {}}),
                    Offer("In fives", {"card_values": "fives", "values": {}}),
                    Offer("Face value, aces 1", {"card_values": "pip", "values": {"A": 1}}),
                ),
            ),
            WILD_CARDS,
            IN_TEAMS,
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
        rulings=RULINGS,
        meld_settings=MELD_SETTINGS + LAY_OFF_CAP,
        choices=(WILD_CARDS,),
    ),
)
