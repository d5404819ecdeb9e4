"""Simulated games, written down in several layouts. A question is allowed, and a wrong game not."""

from itertools import accumulate
from random import Random

import pytest

from scorekeeper.rummy.game.standings import standings
from tests.exchange.sheet.sheets import parse_sheet, result
from tests.helpers.games import NAMES


def played(random, players):
    """Each hand's points until someone wins at 500. Some tables score far higher than others."""
    usual, step = random.choice([30, 55, 80, 110]), random.choice([1, 5])
    totals, hands = [0] * players, []
    while max(totals) < 500 or totals.count(max(totals)) > 1:
        hands.append([step * round(random.gauss(usual, 25 + usual / 2) / step) for _ in totals])
        totals = [total + points for total, points in zip(totals, hands[-1], strict=True)]
    return hands


def turned(rows):
    return [list(row) for row in zip(*rows, strict=True)]


def running(hands):
    return turned(map(accumulate, turned(hands)))


def total(hands):
    return [sum(column) for column in turned(hands)]


def numbered(names, hands):
    return [["Hand", *names], *([number, *hand] for number, hand in enumerate(hands, 1))]


def side_by_side(*tables):
    return [
        [cell for cells in turned(rows) for cell in cells] for rows in zip(*tables, strict=True)
    ]


def melded_and_held(names, hands):
    held = [[max(0, -points) + abs(points) % 20 for points in hand] for hand in hands]
    melded = [list(map(sum, turned(rows))) for rows in zip(hands, held, strict=True)]
    headings = [[names, ["Melded"] * len(names)], [[""] * len(names), ["In hand"] * len(names)]]
    return side_by_side(headings[0] + melded, headings[1] + held)


NO_TOTAL_ROW = {
    "bare": lambda names, hands: [names, *hands],
    "numbered": numbered,
    "newest first": lambda names, hands: [["Hand", *names], *numbered(names, hands)[:0:-1]],
    "running totals": lambda names, hands: [names, *running(hands)],
    "numbered running totals": lambda names, hands: numbered(names, running(hands)),
    "on its side": lambda names, hands: turned(numbered(names, hands)),
    "on its side, running": lambda names, hands: turned(numbered(names, running(hands))),
    "a line each": lambda names, hands: turned([names, *hands]),
    "points beside running totals": lambda names, hands: side_by_side(
        [[f"{name} score" for name in names], *hands],
        [[f"{name} total" for name in names], *running(hands)],
    ),
    "melded and in hand": melded_and_held,
    "with dealers": lambda names, hands: [
        ["Dealer", *names],
        *([names[at % len(names)], *hand] for at, hand in enumerate(hands)),
    ],
    "sums in the cells": lambda names, hands: [
        names,
        *([f"{points - 15}+15" for points in hand] for hand in hands),
    ],
}
TOTAL_ROW = {
    "a total row": lambda names, hands: [*numbered(names, hands), ["Total", *total(hands)]],
    "a bare total row": lambda names, hands: [names, *hands, total(hands)],
    "running totals and a total row": lambda names, hands: [
        *numbered(names, running(hands)),
        ["Total", *total(hands)],
    ],
}
LAYOUTS = NO_TOTAL_ROW | TOTAL_ROW


def outcome(layout, hands):
    names = NAMES[: len(hands[0])]
    parsed = parse_sheet("\n".join(",".join(map(str, row)) for row in layout(names, hands)))
    if parsed.choices.open:
        return "asked"
    if parsed.error:
        return "refused"
    totals = total(hands)
    winners = [totals.index(max(totals)) + 1] if max(totals) >= 500 else []
    saved = result(parsed.game), standings(parsed.game).winners, len(parsed.game.hands)
    is_right = saved == (dict(zip(names, totals, strict=True)), winners, len(hands))
    return "right" if is_right else "wrong"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_finished_games_of_two_are_seldom_asked_about_and_never_saved_wrong(layout):
    random = Random(layout)
    outcomes = [outcome(LAYOUTS[layout], played(random, 2)) for _ in range(150)]
    assert set(outcomes) <= {"right", "asked"}
    assert outcomes.count("asked") <= 15


@pytest.mark.parametrize("layout", LAYOUTS)
def test_finished_games_of_more_are_never_saved_wrong(layout):
    random = Random(layout)
    games = [played(random, random.randint(3, 6)) for _ in range(40)]
    assert {outcome(LAYOUTS[layout], hands) for hands in games} <= {"right", "asked"}


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if "running" not in layout])
def test_the_points_of_unfinished_games_are_never_saved_wrong(layout):
    random = Random(layout)
    games = [played(random, random.randint(2, 4)) for _ in range(60)]
    games = [hands[: random.randint(1, len(hands) - 1)] for hands in games]
    games = [hands for hands in games if max(total(hands)) < 500]
    assert {outcome(LAYOUTS[layout], hands) for hands in games} <= {"right", "asked"}


@pytest.mark.parametrize("every", [1, 2, 3])
@pytest.mark.parametrize("slips", [[0], [-10, 0, 10]])
def test_subtotals_are_never_saved_as_hands(every, slips):
    random = Random(every)

    def with_subtotals(names, hands):
        yield names
        for number, (hand, so_far) in enumerate(zip(hands, running(hands), strict=True), 1):
            yield hand
            if number == 1 or number % every == 0:
                yield [figure + random.choice(slips) * (number > 1) for figure in so_far]

    assert {outcome(with_subtotals, played(random, 2)) for _ in range(60)} <= {"right", "asked"}


def test_a_bare_total_with_a_slip_in_every_column_is_never_saved_as_a_hand():
    random = Random(5)

    def with_slips(names, hands):
        slips = [-100, -20, -10, -5, 5, 10, 20, 100]
        return [names, *hands, [figure + random.choice(slips) for figure in total(hands)]]

    assert {outcome(with_slips, played(random, 2)) for _ in range(300)} == {"asked"}


def test_the_running_totals_of_unfinished_games_of_four_hands_or_more_are_never_saved_wrong():
    random = Random(4)
    games = [played(random, random.randint(2, 4))[:-1] for _ in range(300)]
    games = [hands for hands in games if len(hands) > 3 and max(total(hands)) < 500]
    assert {outcome(LAYOUTS["running totals"], hands) for hands in games} == {"asked"}
