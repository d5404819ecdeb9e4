"""Reading a family's score sheet as a game, with the choices that it took and the doubts left."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import LEAD_BONUS, standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.text import count_of, listed, name_key, quote

from .cells import SheetLine, read_lines
from .choices import SheetChoices
from .game import build_game
from .layout import find_layout
from .players import find_players
from .rows import SheetRow, read_points, read_totals, sums_of
from .words import WINNER
from .writer import ADJUSTMENT


@dataclass
class ParsedSheet:
    """A game, or else the error that stopped the reading, with the choices made until then."""

    choices: SheetChoices
    game: Game | None = None
    error: InputError | None = None
    left_out: list[SheetLine] = field(default_factory=list)


def read_sheet(
    text: str, answers: Mapping[str, str], rules: Rules | None, started: datetime
) -> ParsedSheet:
    """Reads the sheet, using any `answers` already given to its questions.

    `rules` is None if the user gave neither a target nor a number of hands.
    """
    parsed = ParsedSheet(SheetChoices(answers))
    try:
        parsed.game = _read_game(text, parsed, rules, started)
    except InputError as error:
        parsed.error = error
    return parsed


def _read_game(text: str, parsed: ParsedSheet, rules: Rules | None, started: datetime) -> Game:
    choices = parsed.choices
    layout = find_layout(read_lines(text), choices)
    parsed.left_out = layout.left_out
    players = find_players(layout, choices)
    rows = read_points(layout, players, choices)
    pair_total = read_totals(layout.pair_total, players) if layout.pair_total else None
    game_under = partial(build_game, players.names, rows, pair_total, started=started)
    game = game_under(rules or Rules())
    if _choose_ending(game, rows, rules is not None, choices) == "hands":
        game = game_under(choose_rules({"hands": len(game.hands)}))
    _check_winner(game, layout.left_out, choices)
    return game


def _choose_ending(
    game: Game, rows: list[SheetRow], rules_given: bool, choices: SheetChoices
) -> str:
    """Asks how the game ended, if the sheet stops before anyone has won or goes on afterwards."""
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
    doubt = (
        f"{winners} had won before {late[0].line.where},"
        f" with {count_of(len(late), 'row')} still to come."
    )
    if game.rules.target:
        doubt += f" Was the target higher than {game.rules.target}?"
    if game.rules.target and max(sums_of(late).values()) >= game.rules.target:
        doubt += " If the file holds several games, import one game at a time."
    options["y"] = "Keep those rows, shown as played after the win"
    proposed = "hands" if "hands" in options and not rules_given else "y"
    return choices.choose("keep", "Rows after the win", options, proposed, doubt)


def _check_winner(game: Game, left_out: list[SheetLine], choices: SheetChoices) -> None:
    """Warns if a row names another winner, which happens in games where the lowest score wins."""
    result = standings(game)
    crowned = {name_key(game.seat[seat].name) for seat in result.winners}
    players = {name_key(seat.name) for seat in game.seats}
    for line in left_out:
        if crowned and len(line.filled) == 2 and WINNER.fullmatch(line.filled[0]):
            named = line.filled[1]
            if name_key(named) in players - crowned:
                choices.warn(
                    f"{line.location} says that {quote(named)} won, but the scores do not."
                )
