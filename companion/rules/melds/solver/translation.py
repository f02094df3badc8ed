"""Cards as the solver sees them, and its plays as melds again.

Every wild card counts as the one item `WILD`. It also keeps an item of its own, free to leave,
which a play takes as well when it needs that very card: as itself, or for what it is worth.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from companion.rules.cards.card import KING, Card, without
from companion.rules.cards.pack import find_surplus, need_suits
from companion.rules.melds.meld import Meld
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.shapes import MeldShapes
from companion.rules.melds.solver.catalogue import WILD, Play
from companion.rules.refusal import Refusal

OWN_JOKER = WILD + 1


def own_item(card: Card) -> int:
    return OWN_JOKER if card.is_joker else card.index


def items_of(cards: Iterable[Card], wild_ranks: frozenset[int] = frozenset()) -> tuple[int, ...]:
    """What a play takes: each card as itself, and any wild card for a joker."""
    items = [card.index for card in cards]
    if wild_ranks:
        items += [WILD for item in items if item < WILD and item % KING + 1 in wild_ranks]
    return tuple(items)


def count_items(cards: Sequence[Card], rules: MeldRules) -> tuple[bytearray, bool]:
    """How many there are of each item, and whether the hand is plain: no joker and no card twice.

    Cards that lack a suit or cannot exist together are refused.
    """
    hand = bytearray(WILD + 1)
    try:
        for card in cards:
            hand[card.index] += 1
    except (IndexError, ValueError):  # A card has no suit, or is here hundreds of times.
        need_suits(cards, rules)
    if not hand[WILD] and hand.count(1) == len(cards):
        return hand, True
    too_many = hand[WILD] > rules.jokers_in_play or max(hand[:WILD]) > rules.copies
    if too_many and (surplus := find_surplus(cards, rules)):
        raise Refusal(surplus.reason)
    return hand, False


def with_wild_cards(plays: Sequence[Play], wild: Sequence[Card], rules: MeldRules) -> list[Play]:
    """The plays with these wild cards in their places.

    Spare ones go wherever there is room, and those that come last are left over.
    """
    themselves = [card for play in plays for card in added_by(play) if not card.is_joker]
    named = [card for play in plays for card in play.named]
    free = list(reversed(without(wild, themselves + named)))
    filled = [_filled(play, free) for play in plays]
    for at, play in enumerate(filled):
        if play.meld is not None and play.room and free:
            meld = play.meld
            for _ in range(min(play.room, len(free))):
                meld = meld.ends_with(free.pop(), rules)[0]
            filled[at] = play._replace(meld=meld)
    return filled


def _filled(play: Play, free: list[Card]) -> Play:
    if play.is_loose_wild and not play.named:
        return play._replace(named=(free.pop(),))
    if play.meld is None or WILD not in play.takes:
        return play
    named, cards = list(play.named), list(play.meld)
    for at, card in enumerate(cards):
        if card.is_joker and at not in play.was:
            cards[at] = (named or free).pop()
    return play._replace(meld=replace(play.meld, cards=tuple(cards)))


def added_by(play: Play) -> list[Card]:
    """The cards that it puts on the table, working outwards from any that were there."""
    cards = list(play.meld or ())
    return cards[play.was.stop :] + cards[: play.was.start][::-1]


def new_melds(plays: Iterable[Play], shapes: MeldShapes) -> tuple[Meld, ...]:
    """The melds that plays make: those asked for by name, then the rest joined up, low to high."""
    whole: list[Meld] = []
    pieces: list[Meld] = []
    for play in plays:
        if play.meld is not None and play.onto is None:
            (pieces if play.joins else whole).append(play.meld)
    if len(pieces) < 2:
        return (*whole, *pieces)
    joined: list[Meld] = []
    for meld in sorted(pieces, key=attrgetter("rank")):
        for at, low in enumerate(joined):
            if low.suit == meld.suit and (longer := _joined(low, meld, shapes)):
                joined[at] = longer
                break
        else:
            joined.append(meld)
    return (*whole, *joined)


def _joined(low: Meld, high: Meld, shapes: MeldShapes) -> Meld | None:
    """Two runs of a suit that meet end to end, or two sets of a rank, as one."""
    if low.rank + (len(low.cards) if low.kind == "run" else 0) != high.rank:
        return None
    cards = low.cards + high.cards
    if low.kind == "run":
        fits = len(cards) in shapes.runs
    else:
        fits = shapes.set_fits(len(cards), (card for card in cards if card.rank == low.rank))
    longer = Meld(low.kind, cards, low.rank, low.suit)
    return longer if fits and longer.within_wild_limit(shapes) else None
