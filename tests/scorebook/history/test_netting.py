import random
from collections import Counter

import pytest

from companion.scorebook.history.netting import fewest_payments


def game_among(names, luck, most):
    cents = [luck.randint(-most, most) for _ in names[1:]]
    return dict(zip(names, [*cents, -sum(cents)], strict=True))


def fewest_by_trying(debts):
    """Passes the first debt on to each of the others in turn."""
    debts = [debt for debt in debts if debt]
    if not debts:
        return 0
    first, *rest = debts
    ways = ([*rest[:at], debt + first, *rest[at + 1 :]] for at, debt in enumerate(rest))
    return 1 + min(map(fewest_by_trying, ways))


def check_square(games, payments):
    left = Counter()
    for game in games:
        left.update(game)
    for payer, payee, cents in payments:
        assert cents > 0
        left.update({payer: cents, payee: -cents})
    assert not any(left.values())
    assert not {each.payer for each in payments} & {each.payee for each in payments}


def test_a_table_settles_in_the_fewest_payments_there_are():
    luck = random.Random(1)
    for _ in range(150):
        game = game_among("ABCDEFG"[: luck.randint(2, 7)], luck, 9)
        payments = fewest_payments([game])
        check_square([game], payments)
        assert len(payments) == fewest_by_trying(game.values())


def test_paying_the_largest_debt_first_is_not_good_enough():
    payments = fewest_payments([{"A": 600, "B": 500, "C": -400, "D": -300, "E": -305, "F": -95}])
    assert len(payments) == 5
    payments = fewest_payments([{"A": 600, "B": 500, "C": -400, "D": -300, "E": -300, "F": -100}])
    assert list(map(str, payments)) == [
        *("C pays B 4.00", "D pays A 3.00", "E pays A 3.00", "F pays B 1.00")
    ]


@pytest.mark.parametrize("mixed", [False, True])
def test_a_club_night_is_square_whatever_the_order_of_its_games(mixed):
    luck, names = random.Random(2), [f"P{number}" for number in range(40)]
    tables = [luck.sample(names, 4) if mixed else names[at : at + 4] for at in range(0, 40, 4)]
    games = [game_among(table, luck, 5000) for table in tables * 2]
    payments = fewest_payments(games)
    check_square(games, payments)
    assert len(payments) <= (39 if mixed else 30)
    assert fewest_payments(games[::-1]) == payments
