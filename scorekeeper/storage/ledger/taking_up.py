"""Leaving one game for another. Only someone who has seen both can do that for the table."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.evenings import BREAK

from ..following import game_before, in_play_with, rivals_of, taken_up_at, was_set_aside
from ..games import load_game
from ..models import GameRow
from ..rows import stored_time
from .author import Author


def leave_games(
    author: Author, names: Sequence[str], after: int | None, but: Collection[int | None]
) -> None:
    """Leaves these people's games, for one that follows `after`. Call it before starting that.

    The games in `but` stay in play, so every phone in them is asked which game is the real one.
    """
    last = load_game(author.table, after)
    # Going on from a finished game says that it was the real one, and its rivals were not.
    rivals = rivals_of(author.table, last.number) if last and standings(last).over else []
    for game in in_play_with(author.table, names):
        if game.number in but:
            continue
        if last and game.number in rivals:
            _set_aside(author, game.number, last)
        else:
            author.update(GameRow, {"left_at": author.now}, number=game.number)


def resume_game(author: Author, game: Game) -> None:
    """Resuming a game that was set aside takes back that choice, so the other is set aside."""
    names = [seat.name for seat in game.still_here]
    if was_set_aside(author.table, game.number):
        for other in in_play_with(author.table, names):
            _set_aside(author, other.number, game)
    else:
        leave_games(author, names, None, ())
    author.update(GameRow, {"ended_early": False}, number=game.number)
    _take_up(author, game, f"Game {game.number} resumed")


def choose_among_rivals(author: Author, game: Game) -> None:
    for rival in rivals_of(author.table, game.number):
        _set_aside(author, rival, game)
    _take_up(author, game, f"The table chose to play on in game {game.number}")


def _set_aside(author: Author, number: int, real: Game) -> None:
    """Puts a game before the real one, which is then offered its hands from that evening."""
    table = author.table
    came_before = number == game_before(table, real.number)
    left_at = stored_time(real.started if came_before else real.started - BREAK)
    just_before = (taken_up_at(table, real.number) or author.now) - timedelta(microseconds=1)
    taken_up = min(taken_up_at(table, number) or just_before, just_before)
    values = {"left_at": left_at, "set_aside": True, "taken_up": taken_up}
    author.update(GameRow, values, number=number)


def _take_up(author: Author, game: Game, text: str) -> None:
    values = {"taken_up": author.now, "left_at": None, "set_aside": False}
    author.update(GameRow, values, number=game.number)
    author.update_table(current_game=game.number)
    author.commit(text, game.number)
