"""The solver beside its peers, on the same fresh hands.

Needs rlcard, open_spiel and rummikub-solver. Each side is given cards in its own form, made
before the clock starts, and every answer is checked against the peer's.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean
from time import perf_counter
from typing import Any

from benchmarks import slow_rulings
from benchmarks.serving import ms, show
from companion.rules import JOKER, Card, Rules, arrange, arrange_all, parse_cards, preset
from companion.rules.cards.card import COLOURS, RANKS

Row = tuple[str, float, str, float]  # The work, our seconds for one, the peer, and its seconds.

HANDS, TABLES, ROUNDS = 2000, 150, 5
HUNT_SECONDS = 0.7  # For each ruling of each game.

# By decks, the slowest hands that hill-climbing found. Each also holds four jokers.
HARDEST = {
    2: "AD AS AS 2D 2D 2H 3H 3S 4D 4D 4S 5D 5H 5S 6C 6D 6H 6S 6S 8C 8D 8S 9D 9S 10C 10H "
    "JC JD JH JS QC QC QD QH KD KS",
    3: "AC AD AD AH 2C 2C 2S 3C 3S 4C 4C 4D 5D 6C 6S 7C 7C 7D 7S 8C 8D 8S 9C 9S 9S 10D 10S "
    "JC JD QC QD QD QH QS KH KS",
}


def run(seed: int) -> list[Row]:
    rng = random.Random(seed)
    gin = preset("gin")
    pack = _pack(gin)
    return [
        *_ten_cards("Ten cards, random", [rng.sample(pack, 10) for _ in range(HANDS)], gin),
        *_ten_cards("Ten cards, meld-rich", [_meld_rich(rng, pack) for _ in range(HANDS)], gin),
        _whole_tables(rng),
    ]


def slowest(seed: int, tries: int = 150) -> Iterator[tuple[str, float]]:
    """The slowest of many large, awkward inputs, which no peer takes."""
    rng = random.Random(seed)
    for decks, repeats in ((2, False), (4, False), (4, True)):
        rules = preset("straight", decks=decks, jokers=4, ace="around", duplicate_suits=repeats)
        hands = [rng.sample(_pack(rules), 36) + [JOKER] * 4 for _ in range(tries)]
        work = f"40 cards from {decks} decks" + (", suits may repeat" if repeats else "")
        yield work, _longest(partial(arrange, rules=rules), hands)
    for decks, text in HARDEST.items():
        rules = preset("straight", decks=decks, jokers=4, ace="around")
        hand = [*parse_cards(text, rules), *[JOKER] * 4]
        yield (
            f"40 cards from {decks} decks, searched for",
            _longest(partial(arrange, rules=rules), [hand]),
        )
    for copies in (2, 3):
        rules = preset("rummikub", decks=copies)
        tables = [_table(rng, rules) for _ in range(tries)]
        work = f"A table from the {rules.cards_in_play}-tile box"
        yield work, _longest(partial(arrange_all, rules=rules), tables)


def with_wild_cards(seed: int) -> Iterator[tuple[str, float]]:
    """What the family's own rules add to the time for ten cards."""
    rng = random.Random(seed)
    tables: dict[str, dict[str, Any]] = {
        "plain": {},
        "the queen of spades 40": {"values": {"QS": 40}},
        "two jokers in the pack": {"jokers": 2},
        "jokers and twos wild": {"jokers": 2, "wild": ["2"]},
    }
    for name, house in tables.items():
        rules = preset("straight", **house)
        pack = _pack(rules) + [JOKER] * rules.jokers_in_play
        hands = [rng.sample(pack, 10) for _ in range(HANDS // 4)]
        times = (_timed(partial(arrange, rules=rules), hands)[0] for _ in range(ROUNDS))
        yield f"Ten cards, {name}", min(times)


def _pack(rules: Rules) -> list[Card]:
    return [Card(rank, suit) for rank in RANKS for suit in rules.suits] * rules.copies


def _meld_rich(rng: random.Random, pack: list[Card]) -> list[Card]:
    """Ten cards from four or five neighbouring ranks, where sets and runs compete."""
    width = rng.choice((4, 5))
    low = rng.randint(1, 14 - width)
    return rng.sample([card for card in pack if low <= card.rank < low + width], 10)


def _table(rng: random.Random, rules: Rules) -> list[Card]:
    """Tiles from a quarter of the box to all of it: half the time legal sets, else any at all."""
    box = _pack(rules)
    size = rng.randint(len(box) // 4, len(box))
    jokers = [JOKER] * rng.randint(0, rules.jokers_in_play)
    if rng.random() < 0.5:
        return rng.sample(box, size) + jokers
    tiles: list[Card] = []
    for _ in range(500):
        rank, colour = rng.choice(RANKS), rng.choice(COLOURS)
        meld = [Card(rank, each) for each in rng.sample(COLOURS, rng.randint(3, 4))]
        if rng.random() < 0.5:
            meld = [Card(rank + step, colour) for step in range(rng.randint(3, 6))]
        if len(tiles) < size and all(tile in box for tile in meld):
            tiles += meld
            for tile in meld:
                box.remove(tile)
    return tiles[len(jokers) :] + jokers


def _timed(solve: Callable[[Any], Any], inputs: Sequence[Any]) -> tuple[float, list[Any]]:
    start = perf_counter()
    answers = [solve(each) for each in inputs]
    return (perf_counter() - start) / len(inputs), answers


def _longest(solve: Callable[[Any], Any], inputs: Sequence[Any]) -> float:
    return max(_timed(solve, [each])[0] for each in inputs)


def _ten_cards(work: str, hands: list[list[Card]], rules: Rules) -> list[Row]:
    import pyspiel
    from rlcard.games.base import Card as TheirCard
    from rlcard.games.gin_rummy.utils.melding import get_best_meld_clusters
    from rlcard.games.gin_rummy.utils.utils import get_deadwood_count

    spiel = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    codes = [[card.code.replace("10", "T") for card in hand] for hand in hands]
    for_rlcard = [[TheirCard(suit, rank) for rank, suit in hand] for hand in codes]
    for_spiel = [[spiel.card_int(rank + suit.lower()) for rank, suit in hand] for hand in codes]
    ours, rlcard, open_spiel = [], [], []
    for _ in range(ROUNDS):  # In turn, so that a busy moment falls on all three.
        ours.append(_timed(partial(arrange, rules=rules), hands))
        rlcard.append(_timed(get_best_meld_clusters, for_rlcard))
        open_spiel.append(_timed(spiel.best_meld_group, for_spiel))

    for at, best in enumerate(ours[0][1]):
        cluster = next(iter(rlcard[0][1][at]), [])
        melded = sum(map(spiel.total_card_value, open_spiel[0][1][at]))
        theirs = (
            get_deadwood_count(for_rlcard[at], cluster),
            spiel.total_card_value(for_spiel[at]) - melded,
        )
        if theirs != (best.points, best.points):
            raise AssertionError(f"{hands[at]}: we leave {best.points}, the peers {theirs}")
    best_times = [min(seconds for seconds, _ in side) for side in (ours, rlcard, open_spiel)]
    return [
        (work, best_times[0], "RLCard", best_times[1]),
        (work, best_times[0], "OpenSpiel", best_times[2]),
    ]


def _whole_tables(rng: random.Random) -> Row:
    from rummikub_solver import RuleSet

    rules, peer = preset("rummikub"), RuleSet()
    their_tile = dict(zip(sorted(set(_pack(rules)), key=_by_colour), peer.tiles, strict=False))
    their_tile[JOKER] = peer.tiles[-1]
    ours, theirs = [], []
    warm_up = [_pack(rules), [*_pack(rules), JOKER]]  # Each side builds its lists of sets once.
    for tiles in warm_up + [_table(rng, rules) for _ in range(TABLES)]:
        state = peer.new_game().with_table(*(their_tile[tile] for tile in tiles))
        our_time, [melds] = _timed(partial(arrange_all, rules=rules), [tiles])
        their_time, [found] = _timed(peer.arrange_table, [state])
        # The peer may set jokers aside, and then it has not said whether they fit.
        if (melds is None) != (found is None) and not (found and found.free_jokers):
            raise AssertionError(f"{tiles}: we find {melds}, the peer {found}")
        ours.append(our_time)
        theirs.append(their_time)
    timed = slice(len(warm_up), None)
    return "A Rummikub table", fmean(ours[timed]), "rummikub-solver", fmean(theirs[timed])


def _by_colour(tile: Card) -> tuple[int, int]:
    return tile.suit or 0, tile.rank


def report(seed: int) -> None:
    for name, ours, peer, theirs in run(seed):
        times = f"{ours * 1e6:.1f} µs", f"{theirs * 1e6:.1f} µs", f"{theirs / ours:.2f}× as fast"
        show(f"{name}: ours, {peer}", *times)
    for name, longest in slowest(seed):
        show(f"{name}, slowest", ms(longest))
    for cards in (17, 40):
        trials = dict(slow_rulings.hunt(seed, cards, HUNT_SECONDS))
        for name in sorted(trials, key=lambda name: -trials[name].seconds)[:3]:
            refused = ["refused"] if trials[name].gave_up else []
            show(f"A ruling on {cards} cards, slowest: {name}", ms(trials[name].seconds), *refused)
    for name, ours in with_wild_cards(seed):
        show(name, f"{ours * 1e6:.1f} µs")
