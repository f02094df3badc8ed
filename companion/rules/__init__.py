"""The rules of the games, in plain Python."""

from companion.rules.arrangements import Arrangement, arrange, arrange_all
from companion.rules.cards import JOKER, Card, Suit
from companion.rules.games import PRESETS, preset
from companion.rules.melds import Meld
from companion.rules.notation import parse_cards
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules
from companion.rules.verdicts import Verdict, judge_meld

__all__ = [
    "JOKER",
    "PRESETS",
    "Arrangement",
    "Card",
    "Meld",
    "Refusal",
    "Rules",
    "Suit",
    "Verdict",
    "arrange",
    "arrange_all",
    "judge_meld",
    "parse_cards",
    "preset",
]
