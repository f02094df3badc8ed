"""What the browser's keypad is told about the cards. The rules themselves stay in Python."""

from functools import lru_cache

from companion.rules import Rules
from companion.rules.cards.card import ACE, RANK_SYMBOLS, RANKS, Card, Suit, in_order
from companion.rules.melds.meld_rules import MeldRules

COLOURS = {"Red": (Suit.HEARTS, Suit.DIAMONDS), "Black": (Suit.SPADES, Suit.CLUBS)}


def pack_for_keypad(rules: Rules) -> dict[str, object]:
    joker, *points = rules.points_by_rank
    faces = [str(rank) for rank in RANKS] if rules.tiles else list(RANK_SYMBOLS[ACE:])
    wild = rules.wild_ranks if isinstance(rules, MeldRules) else ()
    return {
        "tiles": rules.tiles,
        "ranks": [(faces[rank - 1], points[rank - 1]) for rank in rules.ranks],
        "singles": _single_cards(rules),
        "wild": [faces[rank - 1] for rank in sorted(wild)],
        "suits": [{"word": s.word, "letter": s.letter, "symbol": s.symbol} for s in rules.suits],
        "joker": joker if rules.jokers_in_play else None,
        "fives": rules.counts_in_fives,
    }


@lru_cache(maxsize=64)
def packs_by_round(rules: Rules, rounds: tuple[int, ...]) -> tuple[dict[str, object], ...]:
    """One for each of these rounds, but the last stands for any after it that are alike."""
    packs = [pack_for_keypad(rules.in_round(number)) for number in rounds]
    while packs[1:] and packs[-2] == packs[-1]:
        packs.pop()
    return tuple(packs)


def _single_cards(rules: Rules) -> list[dict[str, object]]:
    """A key for each card with a value of its own; one for both of a colour that count alike."""
    values = rules.points_by_card
    keys: dict[str, list[Card]] = {}
    for card in in_order(values):
        colour = next(colour for colour, suits in COLOURS.items() if card.suit in suits)
        are_alike = all(values.get(Card(card.rank, s)) == values[card] for s in COLOURS[colour])
        keys.setdefault(f"{colour} {card.face}" if are_alike else str(card), []).append(card)
    return [
        {"label": label, "cards": list(map(str, cards)), "points": values[cards[0]]}
        for label, cards in keys.items()
    ]
