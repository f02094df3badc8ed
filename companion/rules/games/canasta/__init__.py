"""Canasta, and Hand and Foot."""

from companion.rules.games.canasta.rulings import RULINGS
from companion.rules.games.canasta.scoring import Canasta
from companion.rules.games.canasta.settings import CanastaRules, HandAndFootRules
from companion.rules.scoring.presets import Offer, Preset, TableChoice

_MELD_SETTINGS = (
    *("decks", "deal", "jokers", "wild", "last_discard", "floating", "values", "wild_value"),
)


def _books_to_go_out(label: str, natural: int, mixed: int, wild: int = 0) -> Offer:
    needed = {"natural_to_go_out": natural, "mixed_to_go_out": mixed, "wild_to_go_out": wild}
    return Offer(label, needed)


PRESETS = (
    Preset(
        title="Canasta",
        short="Canasta",
        blurb="Seven of a kind, to 5,000",
        family="Canasta",
        scoring=Canasta(),
        defaults=CanastaRules(game="canasta", players=4, target=5000, jokers=4, wild=("2",)),
        players=range(2, 5),
        meld_settings=_MELD_SETTINGS,
        rulings=RULINGS,
    ),
    Preset(
        title="Hand and Foot",
        short="Hand and Foot",
        blurb="Two packets each, four rounds",
        family="Canasta",
        scoring=Canasta(),
        defaults=HandAndFootRules(
            game="hand_and_foot",
            players=4,
            jokers=None,
            wild=("2",),
            closed_books=True,
            meld_black_threes=False,
            pile_needs_pair=True,
            pile_cards=7,
            wild_bonus=1500,
            all_red_threes_bonus=0,
        ),
        players=range(2, 7),
        meld_settings=_MELD_SETTINGS,
        rulings=RULINGS,
        choices=(
            TableChoice(
                "Books to go out",
                (
                    _books_to_go_out("Not checked", 0, 0),
                    _books_to_go_out("1 clean, 1 dirty", 1, 1),
                    _books_to_go_out("2 clean, 2 dirty, 1 wild", 2, 2, 1),
                ),
            ),
        ),
    ),
)
