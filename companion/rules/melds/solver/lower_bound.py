"""A share of the bill for each item, such that no play and no card left costs less than its shares.

The shares then add up to a floor under every answer. The highest floor is that of the same hand
with plays allowed in fractions, a linear program, which the simplex method solves here. It has
at most a hundred rows, and loading a library for it would take longer than solving it.
"""

from collections.abc import Sequence
from math import floor

from companion.rules.cards.card import KING
from companion.rules.melds.solver.catalogue import WILD, Play

PARTS = 1000  # Shares are whole numbers of this fraction of a point, so the search stays exact.
MOST_PIVOTS = 1500
BATCH = 60  # Columns looked at before the best of them is brought in.
TINY = 1e-7

Column = tuple[tuple[int, ...], int]  # The rows that it takes from, and its cost.


def with_set_limits(plays: list[Play], hand: bytearray) -> tuple[list[Play], bytearray]:
    """Five cards of a rank make one set without jokers, but in fractions they would make more.

    A token for each such rank, which its sets must take, says so.
    """
    fives = [rank for rank in range(KING) if sum(hand[rank:WILD:KING]) == 5]
    limited = []
    for play in plays:
        ranks = [item % KING for item in play.takes if item < WILD]
        if len(ranks) > 5 / 2 and len(set(ranks)) == 1 and ranks[0] in fives:
            play = play.also_taking(len(hand) + fives.index(ranks[0]))
        limited.append(play)
    return limited, hand + bytes([1] * len(fives))


def fair_shares(
    plays: Sequence[Play], prices: Sequence[int], hand: bytearray, *, save_jokers: bool
) -> list[int]:
    """Each item's share. Where nothing may be paid at all, `save_jokers` counts jokers instead."""
    rows = [item for item, count in enumerate(hand) if count and not (save_jokers and item == WILD)]
    row_of = {item: row for row, item in enumerate(rows)}
    # A joker may be spare for nothing, so its share is never above zero.
    columns: list[Column] = [((row_of[i],), 0 if i == WILD else prices[i]) for i in rows]
    for play in plays:
        takes = tuple(row_of[item] for item in play.takes if item in row_of)
        columns.append((takes, play.cost + len(play.takes) - len(takes)))

    shares = [0] * len(hand)
    if duals := _simplex(columns, [hand[item] for item in rows]):
        shares[WILD] = -PARTS if save_jokers else 0
        for item, dual in zip(rows, duals, strict=True):
            shares[item] = floor(dual * PARTS - 0.01)  # Rounding errors must fall short.
    return shares


def _simplex(columns: list[Column], counts: list[int]) -> list[float] | None:
    """The dual values of the cheapest exact cover. The first columns are one for each row."""
    size = len(counts)
    inverse = [[float(row == at) for at in range(size)] for row in range(size)]
    amounts = [
        count + 1e-4 * (row * 37 % 101) / 101 for row, count in enumerate(counts)
    ]  # No ties.
    duals = [float(cost) for _, cost in columns[:size]]
    stride = len(columns) // BATCH + 1
    batches = [columns[first::stride] for first in range(stride)]
    fruitless = 0
    for turn in range(MOST_PIVOTS):
        dual_of = duals.__getitem__
        batch = batches[turn % stride]
        gain, takes = max((sum(map(dual_of, takes)) - cost, takes) for takes, cost in batch)
        if gain < TINY:
            fruitless += 1
            if fruitless == stride:
                return duals
            continue
        fruitless = 0
        rates = [sum(map(line.__getitem__, takes)) for line in inverse]
        step, out = min((amounts[r] / rate, r) for r, rate in enumerate(rates) if rate > TINY)
        pivot = [(at, value / rates[out]) for at, value in enumerate(inverse[out]) if value]
        rates[out] -= 1
        for row, rate in enumerate(rates):
            if abs(rate) > TINY:
                amounts[row] -= step * rate
                line = inverse[row]
                for at, value in pivot:
                    line[at] -= rate * value
        for at, value in pivot:
            duals[at] -= gain * value
    return None
