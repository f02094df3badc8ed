"""Counting canastas: how many some cards could make, and how many a side still needs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.rules.cards.card import JOKER, RANKS, SUITS, Card
from companion.rules.games.canasta.settings import THREE, Books, CanastaFamilyRules
from companion.rules.words import counted, listed


def added(several: Iterable[Books]) -> Books:
    return Books(*map(sum, zip(*several, strict=True)))


def books_in_words(books: Books, rules: CanastaFamilyRules) -> str:
    """Such as "2 natural canastas and 1 mixed canasta"."""
    kinds = zip(books, rules.kind_words, strict=True)
    return listed(counted(number, f"{kind} {rules.book_word}") for number, kind in kinds if number)


def lacking(books: Books, rules: CanastaFamilyRules) -> str:
    """What a side with these must still make before it may go out; empty if nothing."""
    if (short := rules.any_books_to_go_out - sum(books)) > 0:
        return counted(short, rules.book_word)
    pairs = zip(rules.books_to_go_out, books, strict=True)
    return books_in_words(Books(*(max(0, needed - made) for needed, made in pairs)), rules)


def whole_pack(rules: CanastaFamilyRules) -> list[Card]:
    deck = [Card(rank, suit) for rank in RANKS for suit in SUITS]
    return deck * rules.copies + [JOKER] * rules.jokers_in_play


def _split(cards: Sequence[Card], rules: CanastaFamilyRules) -> tuple[list[Card], list[Card]]:
    """The natural cards that a canasta can hold, and the wild ones."""
    natural = [card for card in cards if card.rank != THREE and not rules.is_wild(card)]
    return natural, list(filter(rules.is_wild, cards))


def could_make(books: Books, cards: Sequence[Card], rules: CanastaFamilyRules) -> bool:
    """Whether these cards are enough for so many canastas."""
    natural, wild = _split(cards, rules)
    size, by_rank = rules.book_size, Counter(card.rank for card in natural).values()
    fewest_in_mixed = max(rules.fewest_natural, size - rules.most_wild)
    return (
        len(natural) + len(wild) >= size * sum(books)
        and len(wild) >= books.mixed + size * books.wild
        and sum(held // size for held in by_rank) >= books.natural
        and sum(held // fewest_in_mixed for held in by_rank) >= books.natural + books.mixed
    )


def least_points(books: Books, rules: CanastaFamilyRules) -> int:
    """What the cheapest cards that could fill so many canastas count."""
    natural, wild = (sorted(map(rules.points_of, c)) for c in _split(whole_pack(rules), rules))
    size, fewest_wild = rules.book_size, books.mixed + rules.book_size * books.wild
    most_wild = fewest_wild + books.mixed * (rules.most_wild - 1)
    return min(
        sum(wild[:wilds]) + sum(natural[: size * sum(books) - wilds])
        for wilds in range(fewest_wild, most_wild + 1)
    )
