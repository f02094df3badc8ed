"""The fewest payments that leave everyone square.

A circle of people whose balances add up to nothing settles in one payment fewer than it has
people, so the fewest payments come from the most circles. Finding those is NP-hard, and is done
exactly for a dozen people. More are first paid down to a dozen, the largest debt first.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

MOST_SEARCHED = 12

Balances = Mapping[str, int]  # What each has won, in cents. They add up to nothing.


class Payment(NamedTuple):
    payer: str
    payee: str
    cents: int

    @property
    def amount(self) -> str:
        return f"{self.cents // 100}.{self.cents % 100:02}"

    def __str__(self) -> str:
        return f"{self.payer} pays {self.payee} {self.amount}"


def fewest_payments(games: Sequence[Balances]) -> list[Payment]:
    """In the order of the payers' names. Nobody both pays and is paid."""
    parties = _with_no_player_in_common(games)
    payments = [payment for party in parties for payment in _settle(_added_up([party]))]
    if len(parties) > 1:  # Tables pay each other only where that saves a payment.
        payments = min(payments, list(_settle(_added_up(games))), key=len)
    return sorted(payments, key=lambda payment: (payment.payer.casefold(), -payment.cents))


def _added_up(games: Sequence[Balances]) -> dict[str, int]:
    """Of those who are not square, by name, so that the order of the games decides nothing."""
    balances: Counter[str] = Counter()
    for game in games:
        balances.update(game)
    return {name: cents for name, cents in sorted(balances.items()) if cents}


def _with_no_player_in_common(games: Sequence[Balances]) -> Sequence[Balances]:
    parties: list[Counter[str]] = []
    for game in games:
        joined = Counter(game)
        for party in [party for party in parties if not party.keys().isdisjoint(game)]:
            parties.remove(party)
            joined.update(party)
        parties.append(joined)
    return parties


def _settle(balances: dict[str, int]) -> Iterator[Payment]:
    # Two whose balances cancel are a circle of some best answer, and need no search.
    while (pair := _opposites(balances)) or len(balances) > MOST_SEARCHED:
        yield _pay(balances, *(pair or _extremes(balances)))
    for circle in _most_circles(balances):
        while circle:
            yield _pay(circle, *_extremes(circle))


def _opposites(balances: Balances) -> tuple[str, str] | None:
    owed = {cents: name for name, cents in sorted(balances.items(), reverse=True) if cents > 0}
    return next(((name, owed[-cents]) for name, cents in balances.items() if -cents in owed), None)


def _extremes(balances: Balances) -> tuple[str, str]:
    return min(balances, key=balances.__getitem__), max(balances, key=balances.__getitem__)


def _pay(balances: dict[str, int], payer: str, payee: str) -> Payment:
    """As much as makes one of them square, who then leaves `balances`."""
    cents = min(-balances[payer], balances[payee])
    for name, change in ((payer, cents), (payee, -cents)):
        balances[name] += change
        if not balances[name]:
            del balances[name]
    return Payment(payer, payee, cents)


def _most_circles(balances: Balances) -> list[dict[str, int]]:
    """A set of people is a number, with a bit for each."""
    sums = [0]
    for cents in balances.values():
        sums += [total + cents for total in sums]
    best: dict[int, list[int]] = {0: []}  # For each set that is square, its most circles.
    for people in (people for people, total in enumerate(sums) if people and not total):
        within = (some for some in best if some & people == some)
        rest = max(within, key=lambda some: len(best[some]))
        best[people] = [*best[rest], people ^ rest]
    return [
        {name: cents for bit, (name, cents) in enumerate(balances.items()) if circle >> bit & 1}
        for circle in best[len(sums) - 1]
    ]
