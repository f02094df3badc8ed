"""The `rounds` setting: what each round deals, asks for and makes wild."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import cycle, islice
from typing import Any

from companion.rules.cards.card import ACE, KING, RANK_SYMBOLS, RANK_WORDS, RANKS, SUITS, Card
from companion.rules.refusal import Refusal
from companion.rules.settings import Number, Option, Setting, YesNo
from companion.rules.words import in_words, listed, plural, quoted

MOST_ROUNDS = 30
MOST_MELDS = 5  # In one contract.
SIZES = {"sets": range(3, 9), "runs": range(3, KING + 1)}
WILD_RANKS = RANK_SYMBOLS[ACE:]
DEAL = Number("Cards dealt", 3, 25, "", topic="rounds")
BUYS = Number("Buys", 0, 10, "", Option("No limit", ""), topic="rounds")
WHOLE_HAND = YesNo("The whole hand goes down at once", "", "", topic="rounds")


@dataclass(frozen=True)
class Round:
    deal: int
    sets: tuple[int, ...] = ()  # The size of each one that the contract asks for.
    runs: tuple[int, ...] = ()
    wild: str | None = None  # A rank.
    buys: int | None = None  # The most that a player may make.
    whole_hand: bool = False  # The contract's melds grow to hold every card, with no discard.

    @property
    def contract_size(self) -> int:
        return sum(self.sets + self.runs)

    @property
    def most_held(self) -> int | None:
        """Between turns. Each buy brings two cards."""
        return None if self.buys is None else self.deal + 2 * self.buys

    @property
    def contract(self) -> str:
        """Two sets of 3 and a run of 4; in lower case."""
        more = " or more" if self.whole_hand else ""
        parts = []
        for kind, sizes in (("set", self.sets), ("run", self.runs)):
            for size, times in Counter(sizes).items():
                melds = f"a {kind}" if times == 1 else f"{in_words(times)} {plural(kind)}"
                parts.append(f"{melds} of {size}{more}")
        return listed(parts)

    @property
    def sample_melds(self) -> list[list[Card]]:
        """One way of making the contract, to be drawn."""
        sets = [
            [Card(KING - at, suit) for suit in islice(cycle(SUITS), size)]
            for at, size in enumerate(self.sets)
        ]
        # Runs end on a 9 where they can, since a 10 makes a card wider.
        runs = [
            [Card(rank, suit) for rank in RANKS[: max(9, size)][-size:]]
            for size, suit in zip(self.runs, cycle(SUITS[2:] + SUITS[:2]))
        ]
        return sets + runs

    @property
    def wild_cards(self) -> str:
        """The wild rank as it is said: jacks."""
        return plural(RANK_WORDS[RANK_SYMBOLS.index(self.wild)]) if self.wild else ""

    @property
    def buy_limit(self) -> str:
        if self.buys is None:
            return ""
        return f"{in_words(self.buys)} buy{'s' * (self.buys > 1)} each" if self.buys else "no buys"

    def __str__(self) -> str:
        parts = (
            f"deal {self.deal}",
            self.contract,
            "the whole hand at once" if self.whole_hand else "",
            self.wild and f"{self.wild_cards} wild",
            self.buy_limit,
        )
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Rounds(Setting):
    """A list such as [{"deal": 10, "sets": [3, 3], "runs": [4], "wild": "2", "buys": 3}]."""

    contracts: bool = True  # Without them, a round has only its deal and its wild rank.

    @property
    def parts(self) -> tuple[str, ...]:
        if self.contracts:
            return "deal", "sets", "runs", "wild", "buys", "whole_hand"
        return "deal", "wild"

    def check(self, value: object) -> tuple[Round, ...]:
        if not isinstance(value, list):
            raise self.refusal(value)
        if not 1 <= len(value) <= MOST_ROUNDS:
            raise Refusal(f"A game has 1 to {MOST_ROUNDS} rounds, not {len(value)}.")
        rounds = []
        for number, each in enumerate(value, 1):
            try:
                rounds.append(self._round(each))
            except Refusal as refusal:
                raise Refusal(f"Round {number}. {refusal}") from None
        return tuple(rounds)

    def _round(self, value: object) -> Round:
        if not isinstance(value, Mapping):
            raise Refusal(f"{quoted(value)} is not an object with {listed(self.parts)}.")
        for key in value:
            if key not in self.parts:
                raise Refusal(f"{quoted(key)} is no part of it; it has {listed(self.parts)}.")
        if (deal := value.get("deal")) is None:
            raise Refusal("Say how many cards are dealt.")
        DEAL.check(deal)
        if (wild := value.get("wild")) not in (None, *WILD_RANKS):
            raise Refusal(f"{quoted(wild)} is not a rank: give one of {' '.join(WILD_RANKS)}.")
        checked = Round(
            deal=deal,
            sets=_sizes("sets", value.get("sets", [])),
            runs=_sizes("runs", value.get("runs", [])),
            wild=wild,
            buys=BUYS.check(value.get("buys")),
            whole_hand=WHOLE_HAND.check(value.get("whole_hand", False)),
        )
        if self.contracts:
            _check_contract(checked)
        return checked

    def says(self, value: tuple[Round, ...]) -> str:
        return "\n".join(f"Round {number}: {each}." for number, each in enumerate(value, 1))

    def brief(self, value: tuple[Round, ...]) -> str:
        return f"a list of {len(value)}"

    def as_json(self, value: tuple[Round, ...]) -> list[dict[str, Any]]:
        whole = (asdict(each) | {"sets": [*each.sets], "runs": [*each.runs]} for each in value)
        return [{key: each[key] for key in self.parts} for each in whole]

    @property
    def allowed(self) -> str:
        return f"a list of 1 to {MOST_ROUNDS} rounds, each with its {listed(self.parts)}"


def _sizes(kind: str, value: object) -> tuple[int, ...]:
    sizes = SIZES[kind]
    if not isinstance(value, list) or not all(type(n) is int and n in sizes for n in value):
        raise Refusal(
            f"{quoted(value)} will not do for its {kind}; list the size of each, "
            f"from {sizes[0]} to {sizes[-1]} cards."
        )
    return tuple(sorted(value))


def _check_contract(each: Round) -> None:
    if not 1 <= (melds := len(each.sets + each.runs)) <= MOST_MELDS:
        raise Refusal(f"A contract has 1 to {MOST_MELDS} sets and runs, not {melds}.")
    if each.most_held is not None and each.contract_size > each.most_held + 1:
        raise Refusal(
            f"Its contract takes {each.contract_size} cards, and nobody could hold more than "
            f"{each.most_held + 1}. Deal more, or allow more buys."
        )
