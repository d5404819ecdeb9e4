"""Leaving one game for another. Only someone who has seen both can do that for the table."""

from collections.abc import Collection, Sequence

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.evenings import BREAK

from ..following import game_before, in_play_with, rivals_of
from ..models import GameRow
from ..rows import stored_time
from .author import Author


def leave_games(author: Author, names: Sequence[str], but: Collection[int | None] = ()) -> None:
    """Leaves the games that any of these people are playing. Call it before recording a change.

    The games in `but` stay in play, so every phone in them is asked which game is the real one.
    """
    for game in in_play_with(author.table, names):
        if game.number not in but:
            author.update(GameRow, {"left_at": author.now}, number=game.number)


def resume_game(author: Author, game: Game) -> None:
    leave_games(author, [seat.name for seat in game.still_here])
    author.update(GameRow, {"ended_early": False}, number=game.number)
    _take_up(author, game, f"Game {game.number} resumed")


def choose_among_rivals(author: Author, game: Game) -> None:
    """Plays on here. The scoreboard then offers to move that evening's hands from the others."""
    for rival in rivals_of(author.table, game.number):
        came_before = rival == game_before(author.table, game.number)
        since = game.started if came_before else game.started - BREAK
        author.update(GameRow, {"left_at": stored_time(since)}, number=rival)
    _take_up(author, game, f"The table chose to play on in game {game.number}")


def _take_up(author: Author, game: Game, text: str) -> None:
    author.update(GameRow, {"taken_up": author.now, "left_at": None}, number=game.number)
    author.update_table(current_game=game.number)
    author.commit(text, game.number)
