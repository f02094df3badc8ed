"""What a side gives at the end of a hand: its canastas, its red threes and two counts."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.entry.cells import Count, Held, Steps
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import Each, Flag
from companion.rules.games.canasta.settings import Books, CanastaFamilyRules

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


def read_counts(hand: Hand, boxes: Boxes, out: int | None) -> dict[int, SideCount]:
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
