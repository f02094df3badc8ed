"""The table after the deal, as facts for a diagram."""

from dataclasses import dataclass
from functools import lru_cache

from companion.rulebook.book_files import book
from companion.rulebook.examples import Groups, parse_groups
from companion.rules import PRESETS, Rules


@dataclass(frozen=True)
class Setup:
    players: int
    pairs: bool
    piece: str  # "card" or "tile".
    decks: int  # Copies of each card or tile.
    jokers: int
    in_play: int
    hand_size: int
    stock_size: int  # Face down, once any card has been turned up.
    stock_name: str  # Empty where everything is dealt.
    turned_up_name: str  # Empty where nothing is turned up.
    melds: Groups  # Samples, where melds go on the table during play.


@lru_cache(maxsize=64)
def setup(rules: Rules) -> Setup | None:
    """The layout for `rules.players`; None where the game is not known.

    A table that the game or its pack cannot seat is refused.
    """
    if rules.hand_size is None:
        return None
    preset, page = PRESETS[rules.game], book(rules.game).get("setup", {})
    preset.check_table(rules, rules.players)
    turned_up = page.get("turned_up", "")
    return Setup(
        players=rules.players,
        pairs=rules.team_count == 2 and rules.players == 4,
        piece=rules.piece,
        decks=rules.copies,
        jokers=rules.jokers_in_play,
        in_play=rules.cards_in_play,
        hand_size=rules.hand_size,
        stock_size=rules.cards_in_play - rules.players * rules.hand_size - bool(turned_up),
        stock_name=page.get("stock", ""),
        turned_up_name=turned_up,
        melds=parse_groups(page.get("melds", ""), rules),
    )
