"""The rules of melds tried out the slow way, sharing no logic with the package."""

import random
from collections import Counter
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from itertools import combinations, product

from companion.rules import JOKER, Card, preset
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.shapes import NO_RUNS, THREE_OR_MORE, MeldShapes

OTHER_SHAPES = (
    {"sets": THREE_OR_MORE},
    {"sets": THREE_OR_MORE, "runs": range(4, 14)},
    {"sets": THREE_OR_MORE, "runs": range(4, 14), "most_wild": (0, 0, 0, 1, 1, 2, 2, 3)},
    {"most_wild": (1,)},
    {"sets": THREE_OR_MORE, "runs": NO_RUNS},
    {"sets": THREE_OR_MORE, "runs": NO_RUNS, "most_wild": (0, 0, 0, 1, 2), "wild_is_itself": False},
)


@dataclass(frozen=True, kw_only=True)
class Shaped(MeldRules):
    shapes: MeldShapes = MeldShapes("low", repeat_suits=True)


def is_wild(card, rules):
    return not card.rank or bool(rules.wild and card.face in rules.wild)


def _wild_allowed(size, rules):
    limits = rules.shapes.most_wild or (size,)
    return min(size - 1, limits[min(size, len(limits) - 1)])


def _fills(cards, places, rules, themselves=0, size=None):
    """Whether the cards go into these places, in a meld of `size` that has others `themselves`."""
    own = [c for c in cards if not is_wild(c, rules) or rules.shapes.wild_is_itself]
    free = [place.index for place in places]
    for card in own:
        if card.index in free:
            free.remove(card.index)
            themselves += 1
        elif not is_wild(card, rules):
            return False
    size = size or len(cards)
    return size - themselves <= _wild_allowed(size, rules)


@cache
def _of_rank(rank, suits):
    return [Card(rank, suit) for suit in suits]


def _is_set(cards, rank, rules):
    copies = len(cards) if rules.shapes.repeat_suits else 1
    places = _of_rank(rank, rules.suits) * copies
    return len(cards) in rules.shapes.sets and _fills(cards, places, rules)


@cache
def _runs(size, suit, ace):
    ladder = list(range(1, 14))
    ladder += {"low": [], "high": [1], "high_or_low": [1], "around": ladder[: size - 1]}[ace]
    starts = range(ace == "high", len(ladder) - size + 1)
    return [tuple(Card(rank, suit) for rank in ladder[start : start + size]) for start in starts]


def _readings(cards, rules):
    """Each is the rank of a set, or the cards that a run stands for."""
    real = [card for card in cards if not is_wild(card, rules)]
    if real and real[0].rank != real[-1].rank and real[0].suit != real[-1].suit:
        return
    for card in real[:1] or set(cards) - {JOKER}:
        if all(other.rank == card.rank for other in real) and _is_set(cards, card.rank, rules):
            yield card.rank
        if len(cards) in rules.shapes.runs and all(other.suit == card.suit for other in real):
            for run in _runs(len(cards), card.suit, rules.shapes.ace):
                if card in run and _fills(cards, run, rules):
                    yield run


def is_meld(cards, rules):
    return any(_readings(cards, rules))


def minus(cards, taken):
    return tuple((Counter(cards) - Counter(taken)).elements())


def subsets(cards, smallest=0):
    for size in range(smallest, len(cards) + 1):
        yield from dict.fromkeys(combinations(cards, size))


def leftovers(cards, rules):
    """Every choice of cards that melding can leave."""

    @cache
    def after(cards):
        found = {cards}
        for meld in subsets(cards, 3):
            if is_meld(meld, rules):
                found |= after(minus(cards, meld))
        return found

    return after(tuple(sorted(cards, key=lambda card: card.code)))


def melded_points(cards, rules):
    """For every choice of cards that melding can leave, the most that the melds can count."""

    def worth(meld, way):
        first = None if isinstance(way, int) else way[0]
        is_low = first in meld and first.rank == 1 and not is_wild(first, rules)
        if is_low and first.code not in dict(rules.values):
            return rules.points(meld) - rules.points([first]) + rules.low_ace_points
        return rules.points(meld)

    @cache
    def after(cards):
        found = {cards: 0}
        for meld in subsets(cards, 3):
            if worths := [worth(meld, way) for way in _readings(meld, rules)]:
                for left, points in after(minus(cards, meld)).items():
                    found[left] = max(found.get(left, 0), points + max(worths))
        return found

    return after(tuple(sorted(cards, key=lambda card: card.code)))


def ways_to_lie(meld, rules):
    """Each is a set's rank, or a run and how many of its cards are themselves.

    A wild card stays where it is written, if it can be there.
    """
    ways = set(_readings(meld, rules))
    sets = [way for way in ways if isinstance(way, int)]
    loose = [(run, len(set(run) & set(meld))) for run in ways.difference(sets)]
    in_set = {rank: sum(card.rank == rank for card in meld) for rank in sets}
    if sets and max(in_set.values()) >= max([2, *(themselves for _, themselves in loose)]):
        return [rank for rank in sets if in_set[rank] == max(in_set.values())]
    written = []
    for (run, _), row in product(loose, (meld, meld[::-1])):
        standing = [card for card, place in zip(row, run, strict=True) if card != place]
        few = len(standing) <= _wild_allowed(len(meld), rules)
        if few and all(is_wild(card, rules) for card in standing):
            written.append((run, len(meld) - len(standing)))
    return sets + written or loose


@lru_cache(maxsize=1)
def _ways_of(table, rules):
    return [ways_to_lie(meld, rules) for meld in table]


def can_lay_off(cards, table, rules, lying=None):
    """Whether the cards can all be added to the melds, `lying` so, or else in any way they may."""
    ways = [[way] for way in lying] if lying else _ways_of(tuple(map(tuple, table)), rules)
    for targets in product(range(len(table)), repeat=len(cards)):
        added = [
            [c for c, to in zip(cards, targets, strict=True) if to == at]
            for at in range(len(table))
        ]
        if all(
            any(_grows(meld, way, more, rules) for way in each)
            for meld, each, more in zip(table, ways, added, strict=True)
        ):
            return True
    return False


def _grows(meld, way, more, rules):
    real = [card for card in more if not is_wild(card, rules)]
    if isinstance(way, int):
        return all(card.rank == way for card in real) and _is_set([*meld, *more], way, rules)
    (run, themselves), size = way, len(meld) + len(more)
    if not more or any(card.suit != run[0].suit for card in real):
        return not more
    for whole in _runs(size, run[0].suit, rules.shapes.ace) if size in rules.shapes.runs else ():
        inside = any(whole[at : at + len(run)] == run for at in range(len(more) + 1))
        if inside and _fills(more, set(whole) - set(run), rules, themselves, size):
            return True
    return False


def random_rules(rng, game="straight", **changes):
    settings = {
        "ace": rng.choice(["low", "high", "high_or_low", "around"]),
        "decks": rng.choice([1, 2, 4]),
        "jokers": rng.choice([0, 1, 2, 4, 16]),
        "wild": rng.choice([[], [], ["2"], ["A"], ["2", "K"], ["A", "3", "J", "K"]]),
        "wild_value": rng.choice([None, None, 0, 20]),
        "duplicate_suits": rng.random() < 0.5,
        "card_values": rng.choice(["pip", "fives", "rank"]),
        "values": rng.choice(
            [{}, {"JK": 0}, {"A": 15, "JK": 50}, {"A": 0, "K": 0}, {"QS": 40, "2H": 30, "AD": 3}]
        ),
    }
    return preset(game, **settings | changes)


def in_any_shapes(rng, rules):
    """The same rules, half the time with the melds of some other game."""
    if rng.random() < 0.5:
        return rules
    settings = {field.name: getattr(rules, field.name) for field in fields(MeldRules)}
    return Shaped(**settings, shapes=rules.shapes._replace(**rng.choice(OTHER_SHAPES)))


def close_pack(rng, rules):
    """A shuffled part of the pack in which melds are likely, often around the ace."""
    low, width = rng.choice([10, 11, 12, rng.randrange(13)]), rng.randint(3, 7)
    suits = rng.sample(rules.suits, rng.randint(2, 4))
    pack = [Card((low + step) % 13 + 1, suit) for step in range(width) for suit in suits]
    pack = pack * rules.copies + [JOKER] * rules.jokers_in_play
    rng.shuffle(pack)
    return pack


def deal_table(rng, pack, rules, melds):
    """Take up to this many legal melds out of the pack."""
    table = []
    for _ in range(300):
        meld = rng.sample(pack, min(len(pack), rng.choice([3, 3, 4])))
        if len(table) < melds and is_meld(meld, rules):
            table.append(meld)
            for card in meld:
                pack.remove(card)
    return table


def seeded(count):
    return (random.Random(seed) for seed in range(count))
