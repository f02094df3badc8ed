"""A hand as a scoring function reads it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from companion.rules.cards.card import ACE, Card
from companion.rules.cards.pack import find_surplus
from companion.rules.entry.award import Alternative, Situation, Spread
from companion.rules.entry.cells import Count
from companion.rules.entry.fields import REJOINED, SAT_OUT, Each, Entry, Field, Flag, One, Who
from companion.rules.refusal import Refusal
from companion.rules.table import Table
from companion.rules.table_rules import Rules
from companion.rules.words import counted

R = TypeVar("R", bound=Rules, covariant=True)
T = TypeVar("T")


class EnteredHand(Generic[R]):
    """Reads an entry's fields, refusing what is missing or cannot be."""

    def __init__(self, entry: Entry, table: Table, rules: R, situation: Situation) -> None:
        self.entry = entry
        self.table = table
        self.rules = rules
        self.situation = situation
        self.rejoined: Sequence[int] = entry.get(REJOINED.key, ())
        # Why each is not in this hand.
        self._absent = dict.fromkeys(entry.get(SAT_OUT.key, ()), "sat this hand out")
        self._absent |= {s: "is out" for s in situation.eliminated if s not in self.rejoined}
        self.playing = tuple(seat for seat in table.order if seat not in self._absent)
        self.doubts: list[str] = []
        self.spreads: list[Spread] = []
        self.alternatives: list[Alternative] = []
        self._seen: list[Card] = []
        self._points_used: dict[tuple[str, int], int] = {}  # By field and seat.

    def name(self, seat: int) -> str:
        return self.table.names[seat]

    def owner(self, source: Field, seat: int) -> str:
        """Whose box it is."""
        shared = isinstance(source, Each) and source.by_side
        return self.table.side_name(seat) if shared else self.name(seat)

    @property
    def sides(self) -> tuple[int, ...]:
        """Those that play this hand."""
        return tuple(dict.fromkeys(map(self.table.side, self.playing)))

    def has(self, wanted: Field) -> bool:
        return wanted.key in self.entry

    def flag(self, flag: Flag) -> bool:
        return bool(self.entry.get(flag.key))

    def who(self, who: Who, *, required: bool = True) -> int | None:
        if required and not self.has(who):
            raise Refusal(f"{who.label} Give “{who.key}” a name, or null for nobody.", who.key)
        seat: int | None = self.entry.get(who.key)
        if seat is not None and seat in self._absent:
            raise Refusal(f"{self.name(seat)} {self._absent[seat]}, so it cannot be them.", who.key)
        return seat

    def one(self, one: One[T]) -> T:
        if not self.has(one):
            raise Refusal(f"{one.label} is missing.", one.key)
        try:
            return one.cell.read(self.entry[one.key], self.rules)
        except Refusal as refusal:
            raise Refusal(f"{one.label}: {refusal}", one.key) from None

    def each(self, each: Each[T], needed: Iterable[int] = ()) -> dict[int, T]:
        """Every value that was given, in seat order. Those `needed` must be among them."""
        given = self.entry.get(each.key, {})
        values = {}
        for seat in self.table.order:
            if str(seat) not in given:
                continue
            if seat in self._absent:
                raise self.refusal(each, seat, f"{self._absent[seat]}, so has nothing to enter.")
            try:
                values[seat] = each.cell.read(given[str(seat)], self.rules)
            except Refusal as refusal:
                raise Refusal(f"{self.owner(each, seat)}: {refusal}", each.key, seat) from None
            self._points_used[each.key, seat] = each.cell.points_used(values[seat])
        for seat in needed:
            if seat not in values:
                raise self.refusal(each, seat, f"has no entry for {each.label.lower()}.")
        return values

    def counts(self, each: Each[Count], needed: Iterable[int] = ()) -> dict[int, Count]:
        """Like `each`, and the cards must exist beside all others in this hand."""
        counts = self.each(each, needed)
        for seat, count in counts.items():
            self.take_from_pack(count.cards or (), each, seat)
            if count.ace_may_be_low:
                self.doubt_high_ace(seat)
            if count.cards is None:
                self.doubt_unless_fives(count.points, self.owner(each, seat))
            elif count.cards:
                groups = list(count.on_table) or [count.cards]
                self.spreads.append(Spread(seat, each.label, groups))
        return counts

    def leftovers(
        self, left: Each[Count], out: int | None, among: Iterable[int] | None = None
    ) -> dict[int, Count]:
        """What everyone but the player who went out was caught with."""
        seats = self.playing if among is None else among
        counts = self.counts(left, (seat for seat in seats if seat != out))
        if out is not None and (own := counts.pop(out, None)) and (own.points or own.cards):
            raise self.refusal(left, out, f"went out, so cannot have {self.rules.piece}s left.")
        return counts

    def take_from_pack(self, cards: Iterable[Card], source: Field, seat: int) -> None:
        self._seen += cards
        if surplus := find_surplus(self._seen, self.rules):
            raise Refusal(surplus.reason, source.key, seat)

    def doubt_more_than_the_pack(self) -> None:
        """Each count is possible, and the table may have added a deck without saying so."""
        used, rules = sum(self._points_used.values()), self.rules
        if used > rules.points_in_play:
            self.doubts.append(
                f"These counts take {used} points of {rules.piece}s, and all the {rules.piece}s "
                f"in play add up to {rules.points_in_play}."
            )

    def check_sizes(
        self, source: Field, counts: Mapping[int, Count], cards: int, got: str = "dealt"
    ) -> None:
        """No hand has more than so many cards. But tables often deal more than their rules say,
        so a count is only doubted until it is beyond everyone's cards together.
        """
        most = self.rules.most_points(cards)
        for seat, count in counts.items():
            if len(count.cards or ()) > cards:
                self.doubts.append(f"{self.name(seat)} has more cards than the {cards} {got}.")
            elif count.points > most:
                self.doubts.append(
                    f"{self.name(seat)} has {count.points}; {cards} cards make {most} at most."
                )
            self.require_held(source, seat, count, cards * len(self.playing))

    def require_held(self, source: Field, seat: int, count: Count, cards: int) -> None:
        """Refuse a count that a hand of so many cards cannot make."""
        if (given := len(count.cards or ())) > cards:
            raise self.refusal(source, seat, f"has {given} cards here, and can hold only {cards}.")
        if count.points > (most := self.rules.most_points(cards)):
            limit = f"{counted(cards, 'card')} can make {most} at most"
            raise self.refusal(source, seat, f"has {count.points}, and {limit}.")

    def doubt_high_ace(self, seat: int) -> None:
        high, low = self.rules.points_by_rank[ACE], self.rules.low_ace_points
        self.doubts.append(
            f"{self.name(seat)}'s ace counts {high}; below a 2, as Low A or 1, it would be {low}."
        )

    def doubt_unless_fives(self, points: int, whose: str) -> None:
        if points % 5 and all(value % 5 == 0 for value in self.rules.points_of_pack):
            self.doubts.append(f"{whose} has {points}, and this table counts in fives.")

    def refusal(self, source: Field, seat: int, predicate: str) -> Refusal:
        return Refusal(f"{self.owner(source, seat)} {predicate}", source.key, seat)
