"""The shapes that a meld may take."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.cards.card import ACE, KING, Card

THREE_OR_MORE, NO_RUNS = range(3, 200), range(0)


class MeldShapes(NamedTuple):
    """All that decides which cards go together. The solver keeps a catalogue for each."""

    ace: str
    repeat_suits: bool  # In a set.
    sets: range = range(3, 5)  # Their sizes.
    runs: range = range(3, KING + 1)
    # How many cards may stand for others, by the meld's size; the last goes for any larger meld.
    most_wild: tuple[int, ...] = ()
    wild_is_itself: bool = True  # Whether a card of a wild rank may also be played as itself.

    @property
    def fewest(self) -> int:
        return min(sizes[0] for sizes in (self.sets, self.runs) if sizes)

    def wild_limit(self, size: int) -> int:
        """How many cards may stand for others in a meld of this size. One is always itself."""
        if not self.most_wild:
            return size - 1
        return min(size - 1, self.most_wild[min(size, len(self.most_wild) - 1)])

    def run_fits(self, start: int, length: int) -> bool:
        """Whether a run may cover this stretch of positions."""
        if length >= self.runs.stop:
            return False
        bottom = ACE + 1 if self.ace == "high" else ACE
        top = KING if self.ace == "low" else KING + 1
        return self.ace == "around" or (start >= bottom and start + length - 1 <= top)

    def set_fits(self, size: int, real: Iterable[Card]) -> bool:
        """Whether a set is small enough, and its cards that are not wild different enough."""
        suits = [card.suit for card in real if card.suit is not None]
        return size in self.sets and (self.repeat_suits or len(set(suits)) == len(suits))
