"""From indices to cards. One card shows up to four, and two decks show two cards that are alike."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

import numpy as np

from companion.photo.indices import Index
from companion.rules.cards.card import JOKER, SUITS, Card

# From an index to the one diagonally opposite, across and down, in index lengths.
USUAL_DIAGONAL = (2.5, 3.4)
LOOSELY, CLOSELY = 0.55, 0.22  # How far off another may lie, as a share of that.
LEAST_CHANCE, SURE = 0.6, 0.88
MOST_JOKERS_A_DECK = 4

Diagonal = tuple[float, float]


@dataclass(frozen=True)
class SeenCard:
    card: Card
    chance: float  # That it is there, and of this rank.
    is_sure: bool  # Of its suit as well.
    indices: tuple[Index, ...]  # The clearest first.


def join(indices: Sequence[Index], decks: int) -> list[SeenCard]:
    """Each physical card once, the surest first."""
    names = [_seen([index]).card for index in indices]
    pairs = list(combinations(range(len(indices)), 2))
    alike = [(a, b) for a, b in pairs if names[a] == names[b]]
    diagonal, measured = _diagonal([(indices[a], indices[b]) for a, b in alike])
    links = []
    for a, b in pairs:
        off = _off_by(indices[a], indices[b], diagonal)
        if names[a] == names[b] and off < (2 * CLOSELY if measured else LOOSELY):
            links.append((off, a, b))
        elif measured and off < CLOSELY and _may_agree(indices[a], indices[b]):
            links.append((1 + off, a, b))
    cards = {at: [at] for at in range(len(indices))}
    for _, a, b in sorted(links):
        ours, theirs = cards[a], cards[b]
        others = ((indices[x], indices[y]) for x in ours for y in theirs)
        if ours is not theirs and all(_off_by(*pair, diagonal) < LOOSELY for pair in others):
            cards |= dict.fromkeys(ours + theirs, ours + theirs)
    seen = [_seen([indices[at] for at in card]) for card in {*map(tuple, cards.values())}]
    return list(_within(decks, sorted(seen, key=lambda each: (-each.chance, each.indices[0].pose))))


def _seen(indices: Sequence[Index]) -> SeenCard:
    """Each index is a vote, but no one of them can rule a card out."""
    ranks = np.prod([index.ranks + 0.003 for index in indices], axis=0)
    suits = np.prod([index.suits + 0.003 for index in indices], axis=0)
    exists = 1 - math.prod(1 - float(index.ranks.sum()) for index in indices)
    rank, chance = int(ranks.argmax()), exists * float(ranks.max() / ranks.sum())
    clearest = tuple(sorted(indices, key=lambda index: -index.chance))
    chance **= 2 - max(index.found for index in indices)  # Doubts grow if the finder had some too.
    if rank == JOKER.rank:
        return SeenCard(JOKER, chance, chance >= SURE, clearest)
    is_sure = chance * float(suits.max() / suits.sum()) >= SURE
    return SeenCard(Card(rank, SUITS[int(suits.argmax())]), chance, is_sure, clearest)


def _may_agree(one: Index, other: Index) -> bool:
    """A small club is easily taken for a spade, and a heart for a diamond."""
    suits = float(one.suits @ (other.suits + other.suits[::-1] / 10))
    return float(one.ranks @ other.ranks) * suits > 0.02


def _way(one: Index, other: Index) -> tuple[float, float, float]:
    """Inwards and down from one to the other, in lengths, and the angle between them."""
    right, down, growth, turn = one.pose.move_to(other.pose)
    scale = 2 / (1 + math.exp(growth))
    # Both lean a little under perspective, so the line between them is judged by their average.
    lean = math.remainder(turn, math.pi) / 2
    cos, sin = scale * math.cos(lean), scale * math.sin(lean)
    right, down = right * cos + down * sin, down * cos - right * sin
    return -right if one.is_right else right, down, abs(turn)


def _off_by(one: Index, other: Index, diagonal: Diagonal) -> float:
    """How far the two are from being corners of one card."""
    inwards, down, turn = _way(one, other)
    is_opposite, is_beside = turn > math.pi / 2, one.is_right != other.is_right
    if not (is_opposite or is_beside) or abs(math.log(one.pose.length / other.pose.length)) > 0.5:
        return math.inf
    wanted = 0 if is_opposite and is_beside else diagonal[0], diagonal[1] if is_opposite else 0
    askew = abs(math.remainder(turn, math.pi))
    return math.dist((inwards, down), wanted) / math.hypot(*diagonal) + askew / 3


def _diagonal(alike: Sequence[tuple[Index, Index]]) -> tuple[Diagonal, bool]:
    """This deck's, and whether any card showed it."""
    ways = [_way(one, other) for one, other in alike if one.is_right == other.is_right]
    across = [(x, y) for x, y, turn in ways if turn > 2.6 and 0.6 < x < 4.6 and 0.8 < y < 6.5]
    if not across:
        return USUAL_DIAGONAL, False
    return (median(x for x, _ in across), median(y for _, y in across)), True


def _within(decks: int, seen: Sequence[SeenCard]) -> Iterator[SeenCard]:
    """More of a card than the decks hold are corners that could not be joined."""
    times: Counter[Card] = Counter()
    for each in seen:
        times[each.card] += 1
        most = decks * (MOST_JOKERS_A_DECK if each.card.is_joker else 1)
        if each.chance >= LEAST_CHANCE and times[each.card] <= most:
            yield each
