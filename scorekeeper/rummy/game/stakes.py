"""Playing for a stake a point: who pays whom after a game, and after an evening."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import name_with_score, quote, tidy

from .model import Game
from .standings import Standings

MAX_STAKE = Decimal(1000)
CENT = Decimal("0.01")

_AMOUNT = re.compile(r"[$€£]? ?(\d{0,9})(?:([.,])(\d{1,9}))? ?[$€£]?", re.ASCII)


class Payment(NamedTuple):
    """Money owed. The ids are seats' for one game, and people's for an evening."""

    payer: int
    payee: int
    amount: Decimal


def read_stake(text: str) -> Decimal | None:
    """Reads the money for each point, such as 0.01. A blank or 0 means no stake."""
    typed = tidy(text)
    if not typed:
        return None
    match = _AMOUNT.fullmatch(typed)
    if not match or not (match[1] or match[3]):
        raise InputError(f"{quote(typed)} is not an amount per point, such as 0.01.", "stake")
    units, mark, fraction = match.groups("")
    if mark == "," and len(fraction) == 3 and units.strip("0"):
        raise InputError(
            f"{quote(typed)} could be {units}{fraction} or {units}.{fraction}. Type one of those.",
            "stake",
        )
    fraction = fraction.rstrip("0")
    stake = Decimal(f"{units or 0}.{fraction:0<2}")
    if stake > MAX_STAKE or len(fraction) > 4:
        raise InputError(f"A stake can be from 0.0001 to {MAX_STAKE:,} a point.", "stake")
    return stake or None


def payments(game: Game, result: Standings) -> list[Payment]:
    """Returns who pays whom for a won game, by seat id. Someone who never played owes nothing."""
    if game.stake is None or not result.winners:
        return []
    teams = [[seat.id for seat in team if seat.id in result.seats_played] for team in game.teams]
    return settle_game([team for team in teams if team], result.totals, result.winners, game.stake)


def settle_game(
    teams: Iterable[Sequence[int]],
    totals: Mapping[int, int],
    winners: Sequence[int],
    stake: Decimal,
) -> list[Payment]:
    """Each losing team pays the winners the difference, and those on each side share it equally.

    A loser with more points than the winner, who won by going out, pays nothing.
    """
    teams = list(teams)
    payees = [player for team in teams for player in team if player in winners]
    owed = []
    for team in teams:
        if payees and team[0] not in winners:
            behind = max(totals[payees[0]] - totals[team[0]], 0)
            owed += _share(behind * stake, team, payees)
    return owed


def _share(debt: Decimal, payers: Sequence[int], payees: Sequence[int]) -> list[Payment]:
    """Splits a debt into whole cents. Between two pairs, each loser pays one winner."""
    pair_up = zip if len(payers) == len(payees) else product
    pairs = list(pair_up(payers, payees))
    cents = int((debt / CENT).to_integral_value(ROUND_HALF_UP))
    each, spare = divmod(cents, len(pairs))
    shares = [each + 1] * spare + [each] * (len(pairs) - spare)
    return [
        Payment(payer, payee, share * CENT)
        for (payer, payee), share in zip(pairs, shares, strict=True)
        if share
    ]


def describe_payments(owed: Iterable[Payment], names: Mapping[int, str]) -> list[str]:
    """Returns a line for each payment, such as “Bob pays Ann 3.40”."""
    return [
        name_with_score(f"{names[payer]} pays {names[payee]}", f"{amount:,}")
        for payer, payee, amount in owed
    ]


def net_payments(owed: Iterable[Payment]) -> list[Payment]:
    """Replaces many payments with a few that leave everyone just as well off."""
    balance: dict[int, Decimal] = defaultdict(Decimal)
    for payer, payee, amount in owed:
        balance[payer] -= amount
        balance[payee] += amount
    netted = []
    while any(balance.values()):
        payer = min(balance, key=balance.__getitem__)
        payee = max(balance, key=balance.__getitem__)
        amount = min(-balance[payer], balance[payee])
        netted.append(Payment(payer, payee, amount))
        balance[payer] += amount
        balance[payee] -= amount
    return netted
