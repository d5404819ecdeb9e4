"""The app's own CSV comes back with the same names, totals, winner and date."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.exchange.sheet.writer import export_sheet
from scorekeeper.rummy.game.model import Adjustment, Hand, Seat
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.rummy.scoring import Entry
from tests.exchange.sheet.sheets import parse_sheet, questions, read, result
from tests.helpers.games import NAMES, game_of

AWKWARD = [
    *("Dealer", "Total", "1", "2", "3", "Hand", "Round", "Game", "Date", "Notes", "Winner", "Max"),
    *("Pair total", "Ann total", "Player", "=1+1", "'=x", "-", "Smith, J", 'a"b', "x;1;2", "Zoë"),
    *("Win", "Bob score", "Target: 50", "Finish: x", "2019-03-04", "45+30", "One"),
]
NOTES = ["Misdeal", "Total", "1", "5,5", "a;1;2;3", '"', "(unfinished)", "Game 2"]
GOALS = [
    *({}, {"target": 150}, {"target": 300}, {"target": 1000}),
    *({"target": 200, "finish": "went-out"}, {"target": 200, "finish": "must-go-out"}),
    *({"hands": 3}, {"hands": 2, "lead_bonus": 50}),
]


def random_game(random):
    """With partners, latecomers and leavers, hands sat out or unfinished, and adjustments."""
    rules = choose_rules(random.choice(GOALS))
    first = random.choice([2, 2, 3, 4, 4, 6, 8])
    partners = first in (4, 6, 8) and random.random() < 0.5
    names = random.sample([*NAMES, *AWKWARD], 16)
    seats = [
        Seat(at + 1, at + 1, at + 1, names[at], at % (first // 2) + 1 if partners else None)
        for at in range(first)
    ]
    hands, adjustments = [], []
    for number in range(1, random.randint(1, 9)):
        here = [seat for seat in seats if seat.left_before is None]
        if random.random() < 0.25:
            leaver, seat = random.choice(here), len(seats) + 1
            seats[leaver.id - 1] = leaver._replace(left_before=number)
            seats.append(Seat(seat, seat, seat, names[seat - 1], leaver.pair))
        players = [seat.id for seat in seats if seat.left_before is None]
        if len(players) > 2 and random.random() < 0.2:
            players.remove(random.choice(players))
        entries = {seat: Entry(net=random.randint(-60, 170)) for seat in players}
        if random.random() < 0.15:
            del entries[random.choice(players)]
        hand = Hand(number, number, rules, players[0], tuple(players), entries)
        hands.append(replace(hand, said_out=random.choice(players)))
        if random.random() < 0.2:
            line = (random.choice(players), number, random.randint(-50, 50), random.choice(NOTES))
            adjustments.append(Adjustment(len(adjustments) + 1, *line))
    played = {"hands": tuple(hands), "adjustments": tuple(adjustments), "hands_dealt": len(hands)}
    played |= {"ended_early": random.random() < 0.2, "undated": random.random() < 0.2}
    return replace(game_of([[0, 0]]), rules=rules, seats=tuple(seats), **played)


@pytest.mark.parametrize("seed", range(4))
def test_any_game_comes_back(seed):
    random = Random(seed)
    for _ in range(150):
        game = random_game(random)
        sheet = export_sheet(game)
        parsed = parse_sheet(sheet)
        assert parsed.error is None, sheet.decode()
        assert list(result(parsed.game).items()) == list(result(game).items()), sheet.decode()
        assert parsed.game.undated == game.undated
        assert game.undated or parsed.game.started == game.started
        if any(not hand.complete for hand in game.hands[:-1]) and not parsed.is_settled:
            continue  # A gap kept anyone from winning, so a winner is asked about.
        assert not questions(parsed), sheet.decode()
        assert standings(parsed.game).winners == standings(game).winners, sheet.decode()


def test_the_ending_comes_back_beside_a_column_that_was_added():
    lines = export_sheet(game_of([[160, 40], [145, -20]], target=300)).decode().splitlines()
    assert standings(read("\n".join(f"{line},checked" for line in lines))).winners == [1]


def test_a_name_cannot_start_a_formula_after_a_semicolon():
    game = game_of([[510, 20]])
    game = replace(game, seats=(game.seats[0]._replace(name="Ann;=1+1"), game.seats[1]))
    text = export_sheet(game).decode()
    assert text.count("=1+1") == text.count('Ann;=1+1",') == 2


def test_partners_come_back_as_partners_also_when_they_are_level():
    game = game_of([[10, 20, 30, 20]], partners=True)
    assert read(export_sheet(game)).seats == game.seats


def test_a_leader_who_sat_out_is_crowned_unless_the_sheet_says_she_left():
    sheet = "Hand,Ann,Bob,Cy\n1,200,10,20\n2,-,30,40\nTotal,200,40,60"
    assert standings(read(sheet, choose_rules({"hands": 2}))).winners == [1]
    assert standings(
        read(sheet + "\nHands: 2\nFinish: highest\nLeft: Ann\nWinner: Cy")
    ).winners == [3]


def test_a_released_sheet_with_lines_below_its_total():
    sheet = (
        "\ufeffHand,Ann,Bob,Cy,Dee\r\n1,300,20,250,-5\r\nAdjustment: Tea,-,5,-,-\r\n"
        "Total,300,25,250,-5\r\nPair total,550,20,550,20\r\n2 (after the win),1,2,3,4\r\n"
        "Adjustment: Late (after the win),9,-,-,-\r\n3 (after the win),7,-,-,-\r\n"
    )
    parsed = parse_sheet(sheet)
    assert (parsed.choices.open, len(parsed.left_out)) == ([], 3)
    assert result(parsed.game) == {"Ann": 550, "Bob": 20, "Cy": 550, "Dee": 20}
    assert standings(parsed.game).winners == [1, 3]


def test_a_bonus_for_the_lead_comes_back_and_shows_how_the_game_ended():
    game = game_of([[300, 20, 250, 5], [10, 90, 15, 60]], partners=True, hands=2, lead_bonus=50)
    sheet = export_sheet(game)
    assert b'"Adjustment: Bonus for the lead",50,"-","-","-"\r\n"Total",360,' in sheet
    again = read(sheet)
    assert result(again) == {"Ann": 625, "Bob": 175, "Cy": 625, "Dee": 175}
    assert (again.rules.hands, standings(again).winners) == (2, [1, 3])
