"""Wins that a phone announced while it was offline, which changes made meanwhile can undo."""

from msgspec import Struct

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.text import listed, name_key

from .changes import Id, Number, Players


class AnnouncedWin(Struct, frozen=True):
    game: Number | Id
    winners: Players


def correction_of(win: AnnouncedWin, game: Game) -> str:
    """Says how the game's result differs from the announced one. It is blank if they agree."""
    winners = [game.seat[seat] for seat in standings(game).winners]
    people, names = {seat.person for seat in winners}, {name_key(seat.name) for seat in winners}
    if all(player.person in people or name_key(player.name) in names for player in win.winners):
        return ""
    announced = listed(player.name for player in win.winners)
    result = f"{listed(seat.name for seat in winners)} won it" if winners else "it is not over yet"
    return (
        f"This phone showed that {announced} won game {game.number}. Since then,"
        f" another phone has changed something, and {result}."
    )
