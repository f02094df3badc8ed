"""Canasta and Hand and Foot: a side's bonuses, plus what it melded, minus what it holds."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from companion.rules.cards.card import spelled
from companion.rules.entry.award import Award, only_best
from companion.rules.entry.cells import Count
from companion.rules.entry.fields import OUT, Field, Way
from companion.rules.games.canasta.checks import check_all_sides, check_books, doubt_side
from companion.rules.games.canasta.counts import (
    CONCEALED,
    MELDED,
    Boxes,
    Hand,
    SideCount,
    read_counts,
)
from companion.rules.games.canasta.settings import CanastaFamilyRules
from companion.rules.refusal import Refusal
from companion.rules.scoring.base import Note, Score, Scoring
from companion.rules.words import counted, signed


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
        counts = read_counts(hand, boxes, out)
        check_all_sides(hand, boxes, counts)
        points, working = {}, {}
        for side, count in counts.items():
            check_books(hand, boxes, side, count, side == out)
            doubt_side(hand, side, count, side == out)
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
