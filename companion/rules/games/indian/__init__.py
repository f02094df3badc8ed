"""Indian rummy: thirteen cards, played as a pool or for so many deals."""

from companion.rules.games.indian.rulings import RULINGS
from companion.rules.games.indian.scoring import Indian
from companion.rules.games.indian.settings import HAND_SIZE, LONG_POOL, IndianRules
from companion.rules.scoring.presets import Offer, Preset, TableChoice

_POOLS = (Offer(f"Pool {total}", {"target": total, "hands": None}) for total in (101, LONG_POOL))
_DEALS = (Offer(f"{hands} deals", {"target": None, "hands": hands}) for hands in (2, 3, 6))

PRESETS = (
    Preset(
        title="Indian rummy",
        short="Indian",
        blurb="13 cards, pool or deals",
        scoring=Indian(),
        defaults=IndianRules(
            game="indian",
            target=101,
            ace="high_or_low",
            decks=2,
            deal=HAND_SIZE,
            jokers=2,
            wild_value=0,
            duplicate_suits=False,
            lay_off="none",
            last_discard=True,
        ),
        players=range(2, 7),
        meld_settings=(
            *("ace", "decks", "jokers", "wild", "duplicate_suits", "throw_back", "empty_stock"),
            *("card_values", "values", "wild_value"),
        ),
        choices=(TableChoice("Play", (*_POOLS, *_DEALS)),),
        rulings=RULINGS,
    ),
)
