"""How an imported game ended, as the sheet states it or the user says."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.game.model import NOBODY, Game
from scorekeeper.rummy.game.standings import LEAD_BONUS, standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.text import count_of, listed, name_key, quote

from .choices import SheetChoices, name_for
from .facts import Facts
from .headings import IF_SEVERAL_GAMES
from .players import Players
from .rows import SheetRow, sums_of
from .words import ADJUSTMENT


class Ending(NamedTuple):
    """What is known of the ending, apart from the scores."""

    winners: set[int]  # The sheet says that the players in these columns won.
    rules_given: bool
    is_doubted: bool  # The user says that the sheet's words change who won.
    is_final: bool  # The sheet has a line such as “Final”, “Finished” or “Place”.


def with_its_ending(
    game: Game,
    rows: list[SheetRow],
    players: Players,
    said: Ending,
    facts: Facts,
    choices: SheetChoices,
) -> Game:
    seat_of = {column: seat.id for column, seat in zip(players.names, game.seats, strict=True)}
    seats = {name_key(heading): seat_of[column] for column, heading in players.headings.items()}
    stated = {seat_of[column] for column in said.winners}
    game = _as_stated(game, facts, seats)
    if stated and not standings(game).over:
        # A sheet that calls its leader the winner, short of the target, is of a game that was over.
        stopped = replace(game, ended_early=True)
        game = stopped if set(standings(stopped).winners) == stated else game
    if not facts.are_ours:
        game = _with_a_closing_bonus(game, choices)
    if _choose_ending(game, rows, said.rules_given, choices) == "hands":
        game = _under(game, choose_rules({"hands": len(game.hands)}))
    result = standings(game)
    if others := sorted(stated - set(result.winners)):
        names = listed(quote(game.seat[seat].name) for seat in others)
        question = f"The sheet speaks of {names} winning, but the scores do not show that."
    elif said.is_doubted:
        question = "Who won?"
    elif said.is_final and not result.over:
        question = "The sheet speaks of an end, but nobody has won. Was the game over?"
    elif facts.are_ours and result.winners and not stated:
        question = "The sheet gives the win to none of its players, but the scores do."
    else:
        return game
    return _with_winner_chosen(game, question, choices)


def _with_a_closing_bonus(game: Game, choices: SheetChoices) -> Game:
    """Only a hand ends a game here, but on paper a bonus under the last hand may have."""
    result, target = standings(game), game.rules.target
    if result.over or result.tied or not target or max(result.totals.values()) < target:
        return game
    question = f"A bonus takes someone’s total to {target} or more. Did that end the game?"
    options = {"y": "Yes", "n": "No, it was not finished"}
    chosen = choices.choose("bonus", question, options, question=question)
    return replace(game, ended_early=chosen == "y")


def _with_winner_chosen(game: Game, question: str, choices: SheetChoices) -> Game:
    """Offers every ending that these scores allow."""
    result, options, endings = standings(game), {"y": "Go by the scores"}, {"y": game}
    if not result.over and game.hands:
        options["stopped"] = "The game was stopped there"
        endings["stopped"] = replace(game, ended_early=True)
    for team in game.teams if result.over else ():
        seat = team[0].id
        won = _won_by_going_out(game, seat)
        if seat not in result.winners and seat in standings(won).winners:
            options[f"out-{seat}"] = f"{listed(each.name for each in team)} won, by going out"
            endings[f"out-{seat}"] = won
    if len(options) == 1:
        question += (
            " These scores allow no other winner. If a score or the target is wrong, correct it"
            " below."
        )
    return endings[choices.choose(name_for("won", [question]), question, options, "", question)]


def _won_by_going_out(game: Game, seat: int) -> Game:
    return _with_last_out(_under(game, replace(game.rules, finish="went-out")), seat)


def _under(game: Game, rules: Rules) -> Game:
    return replace(game, rules=rules, hands=tuple(replace(h, rules=rules) for h in game.hands))


def _with_last_out(game: Game, out: int | None) -> Game:
    # Nobody won by going out of an earlier hand, so who did makes no difference.
    hands = [replace(hand, said_out=NOBODY) for hand in game.hands]
    if hands and out in hands[-1].players:
        hands[-1] = replace(hands[-1], said_out=out)
    return replace(game, hands=tuple(hands))


def _as_stated(game: Game, facts: Facts, seats: dict[str, int]) -> Game:
    """Notes who left, who went out of the last hand, and whether the game was ended early."""
    left = {seats.get(name_key(name)) for name in facts.all("left")}
    last_hand = {seat: hand.id for hand in game.hands for seat in hand.players}
    seated = [
        seat._replace(left_before=last_hand.get(seat.id, 0) + 1) if seat.id in left else seat
        for seat in game.seats
    ]
    if game.rules.finish != "highest":
        game = _with_last_out(game, seats.get(name_key(facts.one("went out last"))))
    return replace(game, seats=tuple(seated), ended_early=facts.one("ended") == "early")


def _choose_ending(
    game: Game, rows: list[SheetRow], rules_given: bool, choices: SheetChoices
) -> str:
    """Asks how the game ended, if the sheet goes on after a win. One that stops short can say."""
    result = standings(game)
    late = [row for row, kept in zip(rows, result.rows, strict=True) if kept.after_win]
    if result.over and not late:
        return ""
    options = {}
    if len(game.hands) in OPTIONS["hands"].span:
        options["hands"] = f"It was a game of {count_of(len(game.hands), 'hand')}"
    has_lead_bonus = any(row.label == ADJUSTMENT + LEAD_BONUS for row in rows)
    if has_lead_bonus and "hands" in options and not rules_given:
        return "hands"  # Only a game with a fixed number of hands has that bonus.
    if not late:
        options = {"later": "It was not finished", **options}
        return choices.choose("keep", "Nobody has won", options, "later")
    winners = listed(game.seat[seat].name for seat in result.winners)
    question = (
        f"{winners} had won before {late[0].line.where},"
        f" with {count_of(len(late), 'row')} still to come."
    )
    if game.rules.target:
        question += f" If the target was higher than {game.rules.target}, give it below."
    if game.rules.target and max(sums_of(late).values()) >= game.rules.target:
        question += f" {IF_SEVERAL_GAMES}"
    options["y"] = "Keep those rows, shown as played after the win"
    return choices.choose("keep", "Rows after the win", options, question=question)
