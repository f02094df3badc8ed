"""A hunt for the slowest ruling: random hands that are rich in wild cards, then hill-climbing."""

import gc
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from time import process_time

from companion.rules import JOKER, PRESETS, Card, Refusal, Rules, judge_meld
from companion.rules.cards.card import KING, RANK_SYMBOLS, RANKS, without
from companion.rules.entry.cells import Cards, OneCard
from companion.rules.melds.solver.candidates import pack_catalogue, pieces_of
from companion.rules.melds.solver.search import TooTangled
from companion.rules.rulings.inputs import Groups, Input, TableMelds
from companion.rules.rulings.question import Question
from companion.rules.scoring.presets import Preset

GAMES = "straight rummy500 gin rummikub contract shanghai three_thirteen indian canasta"
HOUSE_RULES: dict[str, tuple[object, ...]] = {
    "ace": ("low", "high", "high_or_low", "around"),
    "decks": (2, 3, 4),
    "jokers": (4, 16),
    "wild": ([], ["2"], ["A"], ["2", "7", "J", "K"]),
    "values": ({}, {"QS": 40, "2H": 30, "JK": 50}),
    "duplicate_suits": (True, False),
    "lay_off": ("any", "after_own_meld"),
    "last_discard": (True, False),
    "floating": (True, False),
    "opening_minimum": (0, 30, 100, 200),
}
FIXED_HANDS = {"knock": 11, "show": 13, "count": 13}
MOST_ON_TABLE = 5
TOO_TANGLED = str(TooTangled())


@dataclass(frozen=True)
class Trial:
    rules: Rules
    hand: tuple[Card, ...]
    table: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    seconds: float = 0
    gave_up: bool = False


def hunt(seed: int, cards: int, seconds: float) -> Iterator[tuple[str, Trial]]:
    """Each ruling's slowest trial on so many cards, after so many seconds of looking."""
    rng = random.Random(seed)
    for game in GAMES.split():
        for question in PRESETS[game].rulings:
            worst = _slowest(rng, PRESETS[game], question, cards, seconds)
            yield f"{game} {question.key}", worst


def _slowest(
    rng: random.Random, preset: Preset, question: Question, cards: int, seconds: float
) -> Trial:
    end = process_time() + seconds
    worst = None
    while worst is None or (left := end - process_time()) > 0:
        if worst and worst.stock and left < seconds / 2:
            trial = _timed(question, _with_one_card_changed(rng, worst))
        else:
            trial = _timed(question, _dealt(rng, preset, FIXED_HANDS.get(question.key, cards)))
        if worst is None or trial.seconds > worst.seconds:
            worst = trial
    return min(worst, _timed(question, worst), key=lambda trial: trial.seconds)  # Not by a fluke.


def _dealt(rng: random.Random, preset: Preset, cards: int) -> Trial:
    changes: dict[str, object] = {}
    for key, values in HOUSE_RULES.items():
        with suppress(Refusal):  # Not every game has every setting.
            change = {key: rng.choice(values)}
            preset.rules(changes | change)
            changes |= change
    rules = preset.rules(changes)
    rules = rules.in_round(rng.randint(1, rules.round_count) if rules.round_count else None)
    pack = [Card(rank, suit) for rank in RANKS for suit in rules.suits] * rules.copies
    rng.shuffle(pack)
    if rng.random() < 0.5:  # Cards that lie close together have the most ways to meld.
        low = rng.randrange(KING)
        pack.sort(key=lambda card: (card.rank - low) % KING > 5)
    pack += [JOKER] * rules.jokers_in_play
    table = []
    for _ in range(rng.randint(0, MOST_ON_TABLE)):
        meld = _three_or_four(rng, rules)
        if not without(meld, pack) and judge_meld(meld, rules).legal:
            table.append(meld)
            for card in meld:
                pack.remove(card)
    wild = list(filter(rules.is_wild, pack))
    wild = rng.sample(wild, min(len(wild), rng.choice((1, 2, 3, 4, 6, 8, 12, 16))))
    hand = [*wild, *(card for card in pack if not rules.is_wild(card))][:cards]
    rng.shuffle(hand)
    return Trial(rules, tuple(hand), tuple(table), without(pack, hand))


def _three_or_four(rng: random.Random, rules: Rules) -> tuple[Card, ...]:
    rank, suit, size = rng.randint(2, 10), rng.choice(rules.suits), rng.choice((3, 4))
    run = [Card(rank + step, suit) for step in range(size)]
    meld = run if rng.random() < 0.6 else [Card(rank, suit) for suit in rules.suits[:size]]
    if rng.random() < 0.3:
        meld[rng.randrange(size)] = JOKER
    return tuple(meld)


def _with_one_card_changed(rng: random.Random, trial: Trial) -> Trial:
    hand, stock = list(trial.hand), list(trial.stock)
    out, back = rng.randrange(len(hand)), rng.randrange(len(stock))
    hand[out], stock[back] = stock[back], hand[out]
    return replace(trial, hand=tuple(hand), stock=tuple(stock))


def _timed(question: Question, trial: Trial) -> Trial:
    """As a first call, which has its catalogue still to build."""
    inputs = question.inputs_for(trial.rules)
    given = {asked.key: _answer(asked, trial, {each.key for each in inputs}) for asked in inputs}
    pack_catalogue.cache_clear()
    pieces_of.cache_clear()
    gc.disable()
    start, gave_up = process_time(), False
    try:
        question.rule(trial.rules, given)
    except Refusal as refusal:
        gave_up = str(refusal) == TOO_TANGLED
    seconds = process_time() - start
    gc.enable()
    return replace(trial, seconds=seconds, gave_up=gave_up)


def _answer(asked: Input, trial: Trial, keys: set[str]) -> object:
    """What is optional is left out, so that the referee tries it every way."""
    hand = [card.code for card in trial.hand]
    taken = 3 if "pile" in keys else 1 if "top" in keys else 0
    if isinstance(asked.cell, TableMelds) or (isinstance(asked.cell, Groups) and "hand" in keys):
        return [[card.code for card in meld] for meld in trial.table]
    if asked.key in ("pile", "top"):
        return " ".join(hand[:taken])
    if asked.key == "hand" or (isinstance(asked.cell, Cards | Groups) and not asked.optional):
        return " ".join(hand[taken:])
    if asked.optional:
        return None
    return hand[0] if isinstance(asked.cell, OneCard) else RANK_SYMBOLS[trial.stock[0].rank]
