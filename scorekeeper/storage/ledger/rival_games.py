"""Keeps a Rematch on an out-of-date phone from taking the table out of its real game."""

from datetime import timedelta

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.evenings import BREAK

from ..following import game_before, games_started_instead, newest_taken_up, taken_up_at
from ..games import load_game
from ..models import GameRow
from ..received import received_where
from ..tables import Table
from .author import Author


def keep_first_of_rival_games(author: Author) -> None:
    """Makes the current game give way to one in play that its starter had not seen.

    Whatever it holds is then offered to that game as stranded. It does not commit.
    """
    table = author.table
    current = load_game(table, table.current_game)
    if not current or standings(current).over:
        return
    unseen = (load_game(table, number) for number in _unseen_by_starter(table, current.number))
    rivals = [game.number for game in unseen if game and _goes_on_instead(game, current)]
    if first := min(filter(None, (taken_up_at(table, number) for number in rivals)), default=None):
        just_before = first - timedelta(microseconds=1)
        author.update(GameRow, {"taken_up": just_before}, number=current.number)
        author.update_table(current_game=newest_taken_up(table))
        author.record(f"Game {current.number} was started while game {rivals[0]} was in play")


def _unseen_by_starter(table: Table, number: int) -> list[int]:
    stamp, own = "", {number}
    for start in received_where(table, game=number, batch=None, wrote=True):
        stamp = start.change.stamp if start.change else ""
        starts = received_where(table, browser=start.browser, batch=None)
        own |= {row.game for row in starts if row.game}
    others = games_started_instead(table, game_before(table, number), stamp)
    return [other for other, *_ in others if other not in own]


def _goes_on_instead(game: Game, newer: Game) -> bool:
    shares_a_player = {s.person for s in game.still_here} & {s.person for s in newer.still_here}
    is_same_evening = abs(newer.started - (game.played or game.started)) < BREAK
    is_in_play = is_same_evening and not standings(game).over
    return bool(shares_a_player and is_in_play and (game.hands or not newer.hands))
