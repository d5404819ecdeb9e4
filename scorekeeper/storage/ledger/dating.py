"""Changing the date under which the record book keeps a game."""

from datetime import date

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.dates import write_date

from ..models import GameRow
from .author import Author


def set_date(author: Author, game: Game, day: date | None, was: date | None) -> None:
    """None makes the game undated. `was` is its date so far, which depends on the phone's clock.

    Its times stay as they are, since saving goes by those to place a phone's late hands.
    """
    if day != was:
        author.update(GameRow, {"given_date": day, "undated": day is None}, number=game.number)
        change = f"Date set to {write_date(day)}" if day else "Date deleted"
        author.commit(f"{change} (was {write_date(was)})" if was else change, game.number)
