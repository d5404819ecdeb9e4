"""Keeps a Rematch on an out-of-date phone from taking the table out of its real game."""

from datetime import datetime, timedelta

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.evenings import BREAK

from ..following import game_before, games_started_instead, newest_taken_up, taken_up_at
from ..games import load_game
from ..models import GameRow
from ..received import received_where
from ..tables import Table
from .author import Author


def keep_first_of_rival_games(author: Author) -> list[str]:
    """Makes the current game give way to one in play that its starter had not seen.

    Whatever it holds is then offered to that game as stranded. It does not commit, and returns a
    sentence if the game gave way.
    """
    table = author.table
    current = load_game(table, table.current_game)
    last = load_game(table, game_before(table, table.current_game or 0))
    if not (current and last) or standings(current).over:
        return []
    # A game that was left before the last one began is abandoned, and no rival.
    last_began = taken_up_at(table, last.number) or datetime.min
    rivals = [
        (began, game.number)
        for number in _unseen_by_starter(table, current.number)
        if (game := load_game(table, number)) and _goes_on_instead(game, current, last)
        if (began := taken_up_at(table, number)) and began > last_began
    ]
    if not rivals:
        return []
    first_began, first = min(rivals)
    just_before = first_began - timedelta(microseconds=1)
    author.update(GameRow, {"taken_up": just_before}, number=current.number)
    author.update_table(current_game=newest_taken_up(table))
    sentence = f"Game {current.number} was set aside, as game {first} was in play already"
    author.record(sentence)
    return [f"{sentence}. If that is wrong, resume game {current.number} under Record."]


def _unseen_by_starter(table: Table, number: int) -> list[int]:
    stamp, own = "", {number}
    for start in received_where(table, game=number, batch=None, wrote=True):
        stamp = start.change.stamp if start.change else ""
        starts = received_where(table, browser=start.browser, batch=None)
        own |= {row.game for row in starts if row.game}
    others = games_started_instead(table, game_before(table, number), stamp)
    return [other for other, *_ in others if other not in own]


def _goes_on_instead(game: Game, newer: Game, last: Game) -> bool:
    shares_a_player = {s.person for s in game.still_here} & {s.person for s in newer.still_here}
    is_same_evening = abs(newer.started - (game.played or game.started)) < BREAK
    if not (shares_a_player and is_same_evening) or standings(game).over:
        return False
    # Of two empty games, a rematch gives way, since it takes only one tap out of habit.
    return bool(game.hands) or (not newer.hands and _teams(newer) == _teams(last))


def _teams(game: Game) -> set[frozenset[int]]:
    teams = (frozenset(s.person for s in team if s in game.still_here) for team in game.teams)
    return set(filter(None, teams))
