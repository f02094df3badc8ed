"""Counts that cannot be, which are refused, and those that are only odd."""

from collections import Counter
from collections.abc import Iterable, Mapping

from companion.rules.cards.card import Card
from companion.rules.games.canasta.books import (
    added,
    books_in_words,
    could_make,
    lacking,
    least_points,
    whole_pack,
)
from companion.rules.games.canasta.counts import (
    MELDED,
    Boxes,
    Hand,
    SideCount,
)
from companion.rules.games.canasta.settings import RED_THREES, THREE, Books
from companion.rules.refusal import Refusal
from companion.rules.words import counted


def _red(cards: Iterable[Card] | None) -> int:
    return sum(card in RED_THREES for card in cards or ())


def check_all_sides(hand: Hand, boxes: Boxes, counts: Mapping[int, SideCount]) -> None:
    """Refuse what the sides together have more of than the pack holds."""
    rules, pack = hand.rules, whole_pack(hand.rules)
    red = black = 0
    books = Books()
    for side, count in counts.items():
        if _red(count.melded.cards):
            apart = f"cannot meld a red three. Count it under {boxes.red_threes.label}."
            raise hand.refusal(MELDED, side, apart)
        if count.books.wild and rules.wild_bonus is None:
            sentence = f"This table does not allow a {rules.book_word} of wild cards."
            raise Refusal(sentence, boxes.books[-1].key, side)
        red += count.red_threes + _red(count.left.cards)
        cards = (*(count.melded.cards or ()), *(count.left.cards or ()))
        black += sum(card.rank == THREE for card in cards) - _red(cards)
        for colour, seen in (("red", red), ("black", black)):
            if seen > (most := rules.red_threes_in_play):
                field = boxes.red_threes if colour == "red" and count.red_threes else boxes.left
                sentence = f"That makes {seen} {colour} threes, and the pack holds {most}."
                raise Refusal(sentence, field.key, side)
        books = added((books, count.books))
        if not could_make(books, pack, rules):
            sentence = f"That makes {books_in_words(books, rules)}, more than the pack can hold."
            raise Refusal(sentence, boxes.books[count.books.index(max(count.books))].key, side)


def check_books(hand: Hand, boxes: Boxes, side: int, count: SideCount, went_out: bool) -> None:
    rules, books, melded = hand.rules, count.books, count.melded
    if went_out and (short := lacking(books, rules)):
        raise hand.refusal(boxes.books[0], side, f"cannot go out: {short} short.")
    made = books_in_words(books, rules)
    if melded.cards and not could_make(books, melded.cards, rules):
        sentence = f"cannot make {made} from these cards."
    elif melded.points < (least := least_points(books, rules)):
        sentence = f"melded {melded.points}, and {made} would count {least} or more."
    else:
        return
    raise hand.refusal(MELDED, side, f"{sentence} Count the cards in {rules.book_word}s too.")


def doubt_side(hand: Hand, side: int, count: SideCount, went_out: bool) -> None:
    rules, name, melded = hand.rules, hand.table.side_name(side), count.melded
    if went_out and not count.has_melded:
        hand.doubts.append(f"{name} went out, yet melded nothing.")
    if not (went_out or count.left.points or count.left.cards):
        hand.doubts.append(f"{name} held nothing, yet did not go out.")
    if not went_out and 0 < melded.points < (least := min(rules.openings_possible)):
        hand.doubts.append(f"{name} melded {melded.points}, and it takes {least} to open.")
    cards = melded.cards or ()
    by_rank = Counter(card.rank for card in cards if not rules.is_wild(card))
    if by_rank[THREE] and not (went_out and rules.meld_black_threes):
        hand.doubts.append(f"{name} melded black threes, and may not.")
    if lone := [c for c in cards if 0 < by_rank[c.rank] < rules.fewest_natural]:
        hand.doubts.append(f"{name} melded the {lone[0]}, with too few of its rank for a meld.")
    full = sum(held >= rules.book_size for held in by_rank.values())
    if full > sum(count.books) and not rules.closed_books:
        hand.doubts.append(f"{name} melded enough for {counted(full, rules.book_word)}.")
