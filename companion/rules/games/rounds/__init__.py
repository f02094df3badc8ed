"""The games of rounds: Contract rummy and its kin, and Three Thirteen."""

from dataclasses import replace

from companion.rules.cards.card import KING, RANK_SYMBOLS
from companion.rules.games.rounds.contract_rulings import ADD_TO_A_MELD, GO_DOWN
from companion.rules.games.rounds.schedule import Round
from companion.rules.games.rounds.scoring import Contract, CountedRound
from companion.rules.games.rounds.settings import ContractRules, ThreeThirteenRules
from companion.rules.games.rounds.three_thirteen_rulings import GO_OUT, LEAST_COUNT
from companion.rules.rulings.melding import IS_MELD
from companion.rules.scoring.presets import Offer, Preset, TableChoice

_SEVEN_ROUNDS = (
    Round(10, sets=(3, 3)),
    Round(10, sets=(3,), runs=(4,)),
    Round(10, runs=(4, 4)),
    Round(12, sets=(3, 3, 3)),
    Round(12, sets=(3, 3), runs=(4,)),
    Round(12, sets=(3,), runs=(4, 4)),
    Round(12, runs=(4, 4, 4), whole_hand=True),
)
_TEN_ROUNDS = (
    *(replace(each, deal=11, buys=3) for each in _SEVEN_ROUNDS[:4]),
    Round(11, sets=(3,), runs=(7,), buys=3),
    Round(11, sets=(3, 3), runs=(5,), buys=3),
    Round(11, runs=(4, 4, 4), buys=3),
    Round(11, sets=(3,), runs=(10,), buys=3),
    Round(11, sets=(3, 3, 3), runs=(5,), buys=4),
    Round(11, runs=(5, 5, 5), buys=4),
)
_THREES_TO_KINGS = tuple(Round(rank, wild=RANK_SYMBOLS[rank]) for rank in range(3, KING + 1))

_SETTINGS = (
    *("ace", "decks", "jokers", "wild", "duplicate_suits", "throw_back", "empty_stock"),
    *("card_values", "values", "wild_value"),
)
_WILD_CARDS = TableChoice(
    "Wild cards", (Offer("Jokers", {"wild": []}), Offer("Jokers and twos", {"wild": ["2"]}))
)
_SCORED_AS = TableChoice(
    "Score it as",
    (
        Offer(
            "Three Thirteen", {"card_values": "pip", "wild_value": None, "jokers": 0, "values": {}}
        ),
        Offer(
            "Five Crowns",
            {"card_values": "rank", "wild_value": 20, "jokers": 6, "values": {"JK": 50}},
        ),
    ),
)

_RULES = ContractRules(
    game="contract", rounds=_SEVEN_ROUNDS, jokers=None, ace="high_or_low", lay_off="after_own_meld"
)
_CONTRACT = Preset(
    title="Contract rummy",
    short="Contract",
    blurb="Seven contracts",
    scoring=Contract(),
    defaults=_RULES,
    players=range(2, 9),
    meld_settings=(*_SETTINGS, "last_discard", "floating"),
    choices=(_WILD_CARDS,),
    rulings=(GO_DOWN, IS_MELD, ADD_TO_A_MELD),
    banner="rounds",
    family="Rounds and contracts",
)
PRESETS = (
    _CONTRACT,
    replace(
        _CONTRACT,
        title="Shanghai rummy",
        short="Shanghai",
        blurb="Ten contracts, few buys",
        defaults=replace(
            _RULES,
            game="shanghai",
            rounds=_TEN_ROUNDS,
            card_values="fives",
            joker_limit="by_length",
            all_at_once_bonus=25,
            no_joker_bonus=50,
        ),
    ),
    replace(
        _CONTRACT,
        title="Liverpool rummy",
        short="Liverpool",
        blurb="50 off for an exact cut",
        defaults=replace(_RULES, game="liverpool", cut_bonus=50),
    ),
    replace(
        _CONTRACT,
        title="Three Thirteen",
        short="Three Thirteen",
        blurb="Or Five Crowns",
        scoring=CountedRound("Cards in no meld"),
        defaults=ThreeThirteenRules(
            game="three_thirteen", rounds=_THREES_TO_KINGS, lay_off="none", last_discard=True
        ),
        meld_settings=_SETTINGS,
        choices=(_SCORED_AS,),
        rulings=(GO_OUT, LEAST_COUNT, IS_MELD),
    ),
)
