from decimal import Decimal

import pytest

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.stakes import Payment, net_payments, read_stake, settle_game


def written(payments):
    return [(payer, payee, str(amount)) for payer, payee, amount in payments]


@pytest.mark.parametrize(
    ("typed", "stake"),
    [
        ("", None),
        ("0", None),
        (".01", "0.01"),
        ("0,05", "0.05"),
        ("$1", "1.00"),
        ("0,005", "0.005"),
    ],
)
def test_a_stake_as_people_type_it(typed, stake):
    assert read_stake(typed) == (stake and Decimal(stake))


@pytest.mark.parametrize("typed", ["-1", "1c", "1,000", "1e3", "NaN", "0.00001", "1001", "$"])
def test_a_doubtful_stake_is_refused(typed):
    with pytest.raises(InputError):
        read_stake(typed)


@pytest.mark.parametrize(
    ("teams", "totals", "winners", "owed"),
    [
        ([[1], [2], [3]], [524, 488, -6], [1], [(2, 1, "0.36"), (3, 1, "5.30")]),
        ([[1, 3], [2, 4]], [400, 535, 400, 535], [2, 4], [(1, 2, "0.68"), (3, 4, "0.67")]),
        ([[1], [2], [3]], [90, 90, 49], [1, 2], [(3, 1, "0.21"), (3, 2, "0.20")]),
        ([[1], [2]], [565, 500], [2], []),
    ],
    ids=["alone", "pairs", "joint winners", "won from behind by going out"],
)
def test_each_loser_pays_the_difference(teams, totals, winners, owed):
    settled = settle_game(teams, dict(enumerate(totals, 1)), winners, Decimal("0.01"))
    assert written(settled) == owed


def test_an_evening_is_netted():
    owed = [
        Payment(1, 2, Decimal("3.00")),
        Payment(2, 3, Decimal("3.00")),
        Payment(3, 1, Decimal(1)),
    ]
    assert written(net_payments(owed)) == [(1, 3, "2.00")]
