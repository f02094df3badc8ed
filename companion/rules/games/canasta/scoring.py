"""Canasta and Hand and Foot: a side's bonuses, plus what it melded, minus what it holds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.rules.cards.card import Card, spelled
from companion.rules.entry.award import Award, only_best
from companion.rules.entry.cells import Count, Held, Steps
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import OUT, Each, Field, Flag, Way
from companion.rules.games.canasta.books import (
    added,
    could_make,
    in_words,
    lacking,
    least_points,
    whole_pack,
)
from companion.rules.games.canasta.settings import RED_THREES, THREE, Books, CanastaFamilyRules
from companion.rules.refusal import Refusal
from companion.rules.scoring.base import Note, Score, Scoring
from companion.rules.words import counted, signed

Hand = EnteredHand[CanastaFamilyRules]

CONCEALED = Flag("concealed", "Concealed")
MELDED = Each("melded", "Melded", Held(), by_side=True)
BOOK_KEYS = ("natural", "mixed", "wild_books")  # As in `Books`.


class Boxes(NamedTuple):
    """The fields that depend on the pack, or on there being partners."""

    books: tuple[Each[int], ...]
    red_threes: Each[int]
    left: Each[Count]

    @classmethod
    def under(cls, rules: CanastaFamilyRules) -> "Boxes":
        def stepper(key: str, label: str, most: int) -> Each[int]:
            return Each(key, label, Steps(most), needs="nobody", by_side=True)

        most = rules.cards_in_play // rules.book_size
        kinds = zip(BOOK_KEYS, rules.kind_words, strict=True)
        return cls(
            tuple(stepper(key, kind.capitalize(), most) for key, kind in kinds),
            stepper("red_threes", "Red 3s", rules.red_threes_in_play),
            # A partner still holds cards when their side goes out.
            Each(
                "left", "Held", Held(), asks="all" if rules.team_count else "others", by_side=True
            ),
        )


@dataclass(frozen=True)
class SideCount:
    books: Books
    red_threes: int
    melded: Count
    left: Count

    @property
    def has_melded(self) -> bool:
        return bool(self.melded.points or self.melded.cards or any(self.books))


class Canasta(Scoring[CanastaFamilyRules]):
    feats = frozenset({"concealed"})
    feat_label = "Out concealed"

    def ways(self, rules: CanastaFamilyRules) -> tuple[Way, ...]:
        boxes = Boxes.under(rules)
        books = boxes.books[:-1] if rules.wild_bonus is None else boxes.books
        fields = (CONCEALED, *books, boxes.red_threes, MELDED, boxes.left)
        return (Way("count", "The count", fields),)

    def fields(self, rules: CanastaFamilyRules) -> tuple[Field, ...]:
        """A program may say that there were no wild canastas, even where there can be none."""
        return tuple(dict.fromkeys((*super().fields(rules), *Boxes.under(rules).books)))

    def score(self, hand: Hand) -> Award:
        seat, concealed = hand.who(OUT, required=False), hand.flag(CONCEALED)
        if concealed and seat is None:
            raise Refusal("Nobody went out, so nobody went out concealed.", CONCEALED.key)
        out = None if seat is None else hand.table.side(seat)
        boxes = Boxes.under(hand.rules)
        counts = _read(hand, boxes, out)
        _check_pack(hand, boxes, counts)
        points, working = {}, {}
        for side, count in counts.items():
            _check_books(hand, boxes, side, count, side == out)
            _doubt_side(hand, side, count, side == out)
            parts = _parts(count, hand.rules, side == out, concealed)
            points[side] = sum(worth for _, worth in parts)
            steps = ", ".join(f"{label} {worth:+}".replace("-", "−") for label, worth in parts)
            working[side] = f"{steps}: {signed(points[side])}"
        return Award(
            points,
            working,
            marks={} if out is None else {out: "concealed" if concealed else "out"},
            winner=only_best(points),
            loser=min(points, key=points.__getitem__),
        )

    def note(self, score: Score, rules: CanastaFamilyRules) -> Note:
        return Note(f"{rules.opening_for(score.total)} to open")

    def goal(self, rules: CanastaFamilyRules) -> str:
        if rules.round_count and not rules.target:
            return f"highest after {counted(min(rules.hands or 99, rules.round_count), 'round')}"
        return super().goal(rules)

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        teams = 2 if len(names) in (4, 6) else len(names)
        out = names[names.index(lucky) % teams]
        sides = names[:teams]
        natural = {name: luck.randint(name == out, 1) for name in sides}
        mixed = {name: luck.randint(name == out, 2) for name in sides}
        melded = {n: 5 * luck.randint(30, 40) + 40 * (natural[n] + mixed[n]) for n in sides}
        left = {n: 5 * luck.randint(2, 16) for n in sides if n != out or teams < len(names)}
        return {
            "out": lucky,
            "natural": natural,
            "mixed": mixed,
            "red_threes": dict(Counter(luck.choices(sides, k=luck.randint(2, 4)))),
            "melded": melded,
            "left": left,
        }


def _parts(
    count: SideCount, rules: CanastaFamilyRules, went_out: bool, concealed: bool
) -> list[tuple[str, int]]:
    """Each line of a side's score."""
    kinds = zip(count.books, rules.kind_words, rules.book_bonuses, strict=True)
    parts = [(f"{number} {kind}", number * each) for number, kind, each in kinds if number]
    if count.red_threes:
        label = counted(count.red_threes, "red three")
        worth = count.red_threes * rules.red_three_bonus
        if count.red_threes == rules.red_threes_in_play:
            worth += rules.all_red_threes_bonus
        parts.append((label, worth) if count.has_melded else (f"{label} and no meld", -worth))
    if went_out:
        parts.append(
            ("out concealed", rules.concealed_bonus) if concealed else ("out", rules.out_bonus)
        )
    parts.append((_with_cards("melded", count.melded), count.melded.points))
    if count.left.points:
        parts.append((_with_cards("held", count.left), -count.left.points))
    return parts


def _with_cards(label: str, count: Count) -> str:
    return f"{label} ({spelled(count.cards)})" if count.cards else label


def _read(hand: Hand, boxes: Boxes, out: int | None) -> dict[int, SideCount]:
    books = [hand.each(kind) for kind in boxes.books]
    red_threes = hand.each(boxes.red_threes)
    melded = hand.counts(MELDED, hand.sides)
    left = hand.counts(boxes.left, (side for side in hand.sides if side != out))
    if out in left and not hand.table.teams and (left[out].points or left[out].cards):
        raise hand.refusal(boxes.left, out, "went out, so cannot have cards left.")
    return {
        side: SideCount(
            Books(*(kind.get(side, 0) for kind in books)),
            red_threes.get(side, 0),
            melded[side],
            left.get(side, Count(0)),
        )
        for side in hand.sides
    }


def _red(cards: Iterable[Card] | None) -> int:
    return sum(card in RED_THREES for card in cards or ())


def _check_pack(hand: Hand, boxes: Boxes, counts: Mapping[int, SideCount]) -> None:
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
            sentence = f"That makes {in_words(books, rules)}, more than the pack can hold."
            raise Refusal(sentence, boxes.books[count.books.index(max(count.books))].key, side)


def _check_books(hand: Hand, boxes: Boxes, side: int, count: SideCount, went_out: bool) -> None:
    rules, books, melded = hand.rules, count.books, count.melded
    if went_out and (short := lacking(books, rules)):
        raise hand.refusal(boxes.books[0], side, f"cannot go out: {short} short.")
    if melded.cards and not could_make(books, melded.cards, rules):
        sentence = f"cannot make {in_words(books, rules)} from these cards."
    elif melded.points < (least := least_points(books, rules)):
        sentence = (
            f"melded {melded.points}, and {in_words(books, rules)} would count {least} or more."
        )
    else:
        return
    raise hand.refusal(MELDED, side, f"{sentence} Count the cards in {rules.book_word}s too.")


def _doubt_side(hand: Hand, side: int, count: SideCount, went_out: bool) -> None:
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
        hand.doubts.append(
            f"{name} melded black threes, which this table's rules do not allow here."
        )
    if lone := [c for c in cards if 0 < by_rank[c.rank] < rules.fewest_natural]:
        hand.doubts.append(f"{name} melded the {lone[0]}, with too few of its rank for a meld.")
    full = sum(held >= rules.book_size for held in by_rank.values())
    if full > sum(count.books) and not rules.closed_books:
        hand.doubts.append(f"{name} melded enough for {counted(full, rules.book_word)}.")
