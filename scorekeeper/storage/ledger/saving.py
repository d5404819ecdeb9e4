"""The one way to save a hand's entries, or to start the next game, for phones and plain forms."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game, Hand, Seat, seat_players
from scorekeeper.rummy.game.seating import keep_absences
from scorekeeper.rummy.game.stakes import read_stake
from scorekeeper.rummy.records.evenings import BREAK
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.rummy.text import name_key, read_name
from scorekeeper.sync.changes import StartGame
from scorekeeper.sync.places import NEW_GAME, SentHand
from scorekeeper.sync.planning import Plan, plan

from ..following import games_started_after
from ..games import load_game
from ..locating import game_named, ids_hold_for
from ..received import find_received
from ..tables import Table, people_of
from .author import Author
from .entries import append_to_hand
from .games import add_game
from .storing import store_game


class Saved(NamedTuple):
    plan: Plan
    game: int
    hand: Hand  # This is as it now stands.


def save_hand(author: Author, sent: SentHand, answers: Mapping[str, str]) -> Saved:
    """Saves all of a hand's entries, or raises a Doubt and saves none. It does not commit."""
    chosen = plan(sent, answers)
    game, hand = chosen.place.game, chosen.place.hand
    if game.number == NEW_GAME:
        names = _read_names([seat.name for seat in game.seats])
        number = add_game(author, names, game.rules, game.partners, at=sent.at)
        author = author.for_next_change()
        game = load_game(author.table, number) or game
    if chosen.entries:
        hand = append_to_hand(author, game, hand, chosen.entries, begun=sent.at)
    if hand.goes_before and hand.id > game.hands_dealt:
        saved = game.with_saved_hand(hand)
        store_game(author, saved, keep_absences(saved, hand.id))
    return Saved(chosen, game.number, hand)


def start_next_game(author: Author, start: StartGame, at: datetime) -> tuple[int, list[str]]:
    """Returns the game's number, and the names as they were to be seated. It does not commit.

    Two phones that start a game for the same people after the same game, in the same evening, have
    started one game.
    """
    names = _names_now(author.table, start)
    rules = rules_from_text(start.rules)
    partners = start.partners or rules.variant.partners
    after = game_named(author.table, start.after)
    wanted = Game(NEW_GAME, at, rules, seat_players(dict(enumerate(names)), partners))
    for number, seats in games_started_after(author.table, after or 0).items():
        game = load_game(author.table, number)
        if game and _has_same_teams(game, seats, wanted) and _is_same_evening(game, at):
            return number, names
    dealer = start.dealer if 1 <= start.dealer <= len(names) else 1
    stake = read_stake(start.stake)
    return add_game(author, names, rules, partners, dealer, stake, after, at), names


def _names_now(table: Table, start: StartGame) -> list[str]:
    """Anyone who was renamed meanwhile keeps their place, unless two have been merged into one."""
    people = people_of(table) if ids_hold_for(table, start.stamp) else {}
    renamed = _new_names_now(table, start.after)
    names = [
        people.get(player.person) or renamed.get(player.name, player.name)
        for player in start.players
    ]
    if len(set(map(name_key, names))) < len(names):
        names = [player.name for player in start.players]
    return _read_names(names)


def _new_names_now(table: Table, after: int | str) -> dict[str, str]:
    """Maps the names that the phone typed for its last game to what those seats are called now."""
    last = find_received(table, after).get(after) if isinstance(after, str) else None
    game = load_game(table, last.game) if last and not last.reseated else None
    if not (game and last and isinstance(last.change, StartGame)):
        return {}
    players = enumerate(last.change.players, 1)
    return {player.name: game.seat[at].name for at, player in players if at in game.seat}


def _read_names(typed: list[str]) -> list[str]:
    names: list[str] = []
    for name in typed:
        names.append(read_name(name, names))
    return names


def _has_same_teams(game: Game, first_seats: int, wanted: Game) -> bool:
    """Compares its teams now, and those that it began with, since a latecomer may have joined."""
    first = [[seat for seat in team if seat.id <= first_seats] for team in game.teams]
    return _named(wanted.teams) in (_named(game.teams), _named(first))


def _named(teams: list[list[Seat]]) -> set[frozenset[str]]:
    return {frozenset(name_key(seat.name) for seat in team) for team in teams if team}


def _is_same_evening(game: Game, at: datetime) -> bool:
    """A game with no hands may have waited since an earlier evening, unless it was given up."""
    is_near = abs(game.started - at.astimezone(UTC)) < BREAK
    return is_near if game.hands else not game.ended_early and (is_near or game.started < at)
