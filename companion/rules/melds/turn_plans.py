"""A whole turn solved at once: new melds, lay-offs on the table, and the discard."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.rules.cards.card import JOKER, Card, in_order, without
from companion.rules.melds.meld import Meld, as_laid, built_on
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.solver.candidates import Candidates, pieces_of, room_in
from companion.rules.melds.solver.catalogue import MOST_OF_AN_ITEM, WILD, Catalogue, Play
from companion.rules.melds.solver.extensions import Extension, extensions
from companion.rules.melds.solver.search import FORBIDDEN, TooTangled, cheapest
from companion.rules.melds.solver.translation import (
    added_by,
    count_items,
    items_of,
    new_melds,
    own_item,
    with_wild_cards,
)

MOST_STEPS = 6000
MOST_PLAYS = 6000


@dataclass(frozen=True)
class Turn:
    melds: tuple[Meld, ...]
    table: tuple[Meld, ...]  # Each table meld with what it took.
    lay_offs: tuple[tuple[Card, int], ...]  # Each card and its meld's index, in order of play.
    discard: Card | None
    left: tuple[Card, ...]

    @property
    def laid_off(self) -> tuple[Card, ...]:
        return tuple(card for card, _ in self.lay_offs)


class TurnPlan:
    """The plays open to a hand. Price its cards, allow and require things, then ask for the `best`.

    The table's melds must be legal. Work is limited: past it, the question is refused.
    """

    def __init__(
        self, cards: Sequence[Card], rules: MeldRules, table: Sequence[Sequence[Card]] = ()
    ) -> None:
        self.cards, self.rules = tuple(cards), rules
        self.wild = list(filter(rules.is_wild, self.cards))  # The cheapest first, once priced.
        self.wild_ranks = frozenset(card.rank for card in self.wild if not card.is_joker)
        self.hand, _ = count_items(self.cards, rules)
        self.hand.append(self.hand[WILD])  # The jokers' own item.
        self.hand[WILD] = len(self.wild)
        self.table = [as_laid(meld, rules) for meld in table]
        self.prices = [0] * len(self.hand)
        self.plays: list[Play] = []
        self._price_of: dict[Card, int] = dict.fromkeys(self.cards, 0)
        self._may_swap = True  # Whether a wild card can go wherever another would have gone.
        self._has_melds = False

    def price_cards(self, price: Callable[[Card], int]) -> None:
        """What it costs to be left with each card."""
        self._price_of = {card: price(card) for card in self.cards}
        self.wild.sort(key=self._price_of.__getitem__)
        for card in self.cards:
            if not self.rules.is_wild(card):
                self.prices[card.index] = self._price_of[card]
        self.prices[WILD] = self._price_of[self.wild[-1]] if self.wild else 0

    def token(self, count: int = 1, price: int = 0) -> int:
        """Something for plays to take, `count` times at most. Each one left costs `price`."""
        self.hand.append(count)
        self.prices.append(price)
        return len(self.hand) - 1

    def melds(self, kind: Literal["set", "run"], size: int) -> Iterator[Meld]:
        """Every such meld in the hand. A joker marks a place for any wild card."""
        candidates = self._candidates(wild_as_itself=True)
        return candidates.sets(size) if kind == "set" else candidates.runs(size)

    def allow(
        self, meld: Meld, tokens: Iterable[int] = (), *, cost: int = 0, grows: bool = False
    ) -> None:
        """One of the `melds`, laid just so; or if it `grows`, with whatever else can join it."""
        takes = (*items_of(meld, self.wild_ranks), *tokens)
        room = room_in(meld, self.rules.shapes) if grows else 0
        self.plays.append(Play(takes, meld, cost=cost, room=room, joins=grows))
        self._may_swap = False

    def allow_melds(self, *, at_table_value: bool = False) -> None:
        """Any melds. `at_table_value`, an ace costs whatever of its price it fails to count."""
        shapes, real = self.rules.shapes, len(self.cards) - len(self.wild)
        self._has_melds = True
        self.plays += pieces_of(self._candidates(wild_as_itself=bool(shapes.most_wild)))
        # Without a limit, a wild card gains by being itself only if the others cannot carry it.
        if not shapes.most_wild and len(self.wild) > (shapes.fewest - 1) * real:
            self._allow_wild_melds()
        if at_table_value and (aces := set(filter(self.rules.differs_when_low, self.cards))):
            self._value_aces(aces)

    def _allow_wild_melds(self) -> None:
        """The shortest set and run in which one wild card is itself."""
        shapes = self.rules.shapes
        ranked = [card for card in dict.fromkeys(self.wild) if not card.is_joker]
        for card in ranked if shapes.wild_is_itself else ():
            for size in {*shapes.sets[:1], *shapes.runs[:1]}:
                for meld in built_on([card], [JOKER] * (size - 1), shapes)[:2]:
                    self.allow(meld, grows=True)

    def _value_aces(self, aces: set[Card]) -> None:
        """Where a meld is cut, or its wild cards go, decides whether an ace is low."""
        suits = {ace.suit for ace in aces}
        in_suit = (card for card in self.cards if card.suit in suits)
        for meld in self._candidates(wild_as_itself=False, only=in_suit).about_the_ace():
            if not aces.isdisjoint(meld):
                self.allow(meld, grows=True)
        for at, play in enumerate(self.plays):
            if play.meld and not aces.isdisjoint(play.meld):
                ace = next(card for card in play.meld if card in aces)  # They all count alike.
                is_low = play.meld.has_low_ace
                worth = self.rules.points_when_low(ace) if is_low else self.rules.points_of(ace)
                count = sum(card in aces for card in play.meld)
                self.plays[at] = play._replace(cost=(self._price_of[ace] - worth) * count)

    def _candidates(
        self, *, wild_as_itself: bool, only: Iterable[Card] | None = None
    ) -> Candidates:
        hand = bytearray(WILD + 1)
        wild_as_itself = wild_as_itself and self.rules.shapes.wild_is_itself
        for card in self.cards if only is None else only:
            if wild_as_itself or not self.rules.is_wild(card):
                hand[card.index] = self.hand[card.index]
        hand[WILD] = len(self.wild)
        wild_ranks = self.wild_ranks if wild_as_itself else frozenset()
        return Candidates(bytes(hand), self.rules.suits, self.rules.shapes, wild_ranks)

    def allow_worth(self, melds: Iterable[Meld], worth: Callable[[Meld], int]) -> None:
        """Some of the `melds`, each costing whatever of its cards' prices it is not worth."""
        best: dict[tuple[int, ...], Play] = {}
        for meld in melds:
            takes = tuple(sorted(items_of(meld, self.wild_ranks)))
            cost = sum(self.prices[item] for item in takes) - worth(meld)
            if takes not in best or cost < best[takes].cost:
                best[takes] = Play(takes, meld, cost=cost, joins=True)
        self.plays += best.values()

    def allow_lay_offs(self, cap: int | None = None, *, count: bool = True) -> None:
        """Unless they `count`, cards that are laid off cost as much as cards that are kept."""
        allowance = () if cap is None else (self.token(cap),)
        limited = bool(self.rules.shapes.most_wild)
        held = self._candidates(wild_as_itself=limited).hand
        room = self.token(0)  # Places on the table for wild cards that bridge nothing.
        plays = [Play((WILD, room, *allowance), is_loose_wild=True)]
        for onto, options in enumerate(self.table):
            ways = [
                way
                for meld in options
                for way in extensions(meld, held, self.rules, self._short_chains)
            ]
            plays += self._on_one_meld(onto, ways, room, allowance)
            if len(plays) > MOST_PLAYS:
                raise TooTangled
        if count or self._all_free:
            self.plays += plays
        else:
            self._may_swap = False
            self.plays += (priced for play in plays for priced in self._unrewarded(play))

    @property
    def _short_chains(self) -> bool:
        """Whether a longer chain of lay-offs could as well be a new meld."""
        return self._has_melds and not self.rules.shapes.most_wild

    def _on_one_meld(
        self, onto: int, ways: Sequence[Extension], room: int, allowance: tuple[int, ...]
    ) -> Iterable[Play]:
        """Each way takes the meld's one turn, and as much of the table's `room` as it gives up."""
        rooms = [min(room_in(way.meld, self.rules.shapes), len(self.wild)) for way in ways]
        most = max(rooms)
        self.hand[room] = min(self.hand[room] + most, MOST_OF_AN_ITEM)
        untouched = any(
            not way.added and left == most for way, left in zip(ways, rooms, strict=True)
        )
        turn = self.token(price=0 if untouched else FORBIDDEN)
        plays: dict[tuple[int, ...], Play] = {}
        for way, left in zip(ways, rooms, strict=True):
            if way.added or not untouched:
                cards = sorted(items_of(way.added, self.wild_ranks))
                takes = (*cards, turn, *[room] * (most - left), *allowance * len(way.added))
                plays.setdefault(takes, Play(takes, way.meld, onto, was=way.was))
        return plays.values()

    def _unrewarded(self, play: Play) -> Iterator[Play]:
        """The play at the price of its cards, with each choice of wild cards that could be best."""
        cost = self._price(card for card in added_by(play) if not card.is_joker)
        if not (blanks := _blanks(play)):
            yield play._replace(cost=cost)
            return
        # The cheapest wild cards are the ones to spend, so each play can take neighbours in price.
        starts = range(len(self.wild) - blanks + 1)
        for spent in dict.fromkeys(tuple(self.wild[at : at + blanks]) for at in starts):
            takes = (*play.takes, *map(own_item, spent))
            yield play._replace(takes=takes, cost=cost + self._price(spent), named=spent)

    def allow_discard(self, cards: Iterable[Card], *, required: bool, count: bool = True) -> None:
        token, cards = self.token(price=FORBIDDEN if required else 0), dict.fromkeys(cards)
        if not (count or self._all_free) or not all(card in cards for card in self.wild):
            self._may_swap = False
        for card in cards:
            named = (card,) if self.rules.is_wild(card) else ()
            takes = (own_item(card), *[WILD] * len(named), token)
            cost = 0 if count else self._price_of[card]
            self.plays.append(Play(takes, cost=cost, named=named, discard=card))

    @property
    def _all_free(self) -> bool:
        return not any(self._price_of.values())

    def require_every_card(self) -> None:
        self.price_cards(lambda card: FORBIDDEN)

    def require_a_meld(self) -> None:
        token = self.token(price=FORBIDDEN)
        melds = [play for play in self.plays if play.meld is not None and play.onto is None]
        self.plays += [play.also_taking(token) for play in melds]

    def require_playing(self, card: Card) -> None:
        """It must go into a meld, new or on the table."""
        token, item = self.token(price=FORBIDDEN), own_item(card)
        melding = [play for play in self.plays if not play.discard]
        ways = [play for play in melding if item in play.takes]
        if self.rules.is_wild(card):
            self._may_swap = False
            ways += filter(None, (self._standing_in(card, play) for play in melding))
        self.plays += [play.also_taking(token) for play in ways]

    def _standing_in(self, wild: Card, play: Play) -> Play | None:
        """The play with this very card in one of its blank places, or in a new one."""
        if _blanks(play) == len(play.named):
            if not (play.meld and play.room):
                return None
            grown = play.meld.ends_with(JOKER, self.rules)[0]
            play = play._replace(takes=(*play.takes, WILD), meld=grown, room=play.room - 1)
        return play._replace(takes=(*play.takes, own_item(wild)), named=(*play.named, wild))

    def best(self, at_most: int | None = None, steps: int = MOST_STEPS) -> Turn | None:
        """The cheapest turn; or with `at_most`, the first one found that costs no more."""
        plays = self.plays
        if not self._may_swap:
            plays = [play._replace(gaps=()) if play.gaps else play for play in plays]
        # A wild card left over costs as much as the dearest, unless a play keeps a cheaper one.
        prices = {card: self._price_of[card] for card in self.wild}
        cheaper = {card: price for card, price in prices.items() if price < self.prices[WILD]}
        keeps = [Play((own_item(card), WILD), cost=price) for card, price in cheaper.items()]
        catalogue = Catalogue([*plays, *keeps], len(self.hand))
        own = set(map(own_item, self.wild))
        items = sorted(range(len(self.hand)), key=own.__contains__)
        solution = cheapest(catalogue, self.prices, self.hand, items, at_most=at_most, steps=steps)
        return self._turn(solution[1]) if solution else None

    def _turn(self, plays: Sequence[Play]) -> Turn:
        plays = with_wild_cards(plays, self.wild[::-1], self.rules)
        table = list(map(list, self.table))
        lay_offs: list[tuple[Card, int]] = []
        for play in plays:
            if play.meld is not None and play.onto is not None:
                lay_offs += ((card, play.onto) for card in added_by(play))
                table[play.onto] = [play.meld]
        for play in plays:
            if play.is_loose_wild:
                lay_offs.append((play.named[0], self._tuck(play.named[0], table)))
        melds = new_melds(plays, self.rules.shapes)
        discards = [play.discard for play in plays if play.discard]
        played = [*(card for meld in melds for card in meld), *(card for card, _ in lay_offs)]
        left = in_order(without(self.cards, played + discards))
        grown = tuple(options[0] for options in table)
        return Turn(melds, grown, tuple(lay_offs), discards[0] if discards else None, left)

    def _tuck(self, wild: Card, table: list[list[Meld]]) -> int:
        """Add it to the first meld that has room, and say which."""
        for onto, options in enumerate(table):
            if grown := [more for meld in options for more in meld.ends_with(wild, self.rules)[:1]]:
                table[onto] = grown
                return onto
        raise AssertionError("The room on the table was counted.")

    def _price(self, cards: Iterable[Card]) -> int:
        return sum(self._price_of[card] for card in cards)


def _blanks(play: Play) -> int:
    """Its places for wild cards that stand for others."""
    return play.is_loose_wild + sum(card.is_joker for card in added_by(play))
