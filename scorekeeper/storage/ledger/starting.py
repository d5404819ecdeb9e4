"""Starting the next game, for phones and for the Rematch button. Two phones may start the same."""

from collections.abc import Collection
from datetime import UTC, datetime
from itertools import chain, count

from msgspec import structs

from scorekeeper.rummy.game.model import Game, Seat, seat_players
from scorekeeper.rummy.game.stakes import read_stake
from scorekeeper.rummy.records.evenings import BREAK
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.rummy.text import MAX_NAME, name_key, read_name
from scorekeeper.sync.changes import StartGame
from scorekeeper.sync.sent import NEW_GAME

from ..games import load_game
from ..locating.game_ids import game_named, game_with_same_seats
from ..locating.starts import games_started_instead
from ..received import received_where
from ..tables import Table, games_changed_since, ids_are_valid_for, people_of
from .author import Author
from .games import add_game
from .taking_up import leave_games


def start_next_game(
    author: Author,
    start: StartGame,
    at: datetime,
    kept_in_play: Collection[int | None],
    until: datetime | None = None,
) -> tuple[int, list[str]]:
    """Returns the game's number, and the names as they were to be seated. It does not commit.

    Two phones that start a game for the same people in one evening, neither seeing the other's,
    have started one game. But if this phone went on to yet another at the time `until`, a game
    that was begun after that is not this one. The players leave their other games, apart from
    those that are `kept_in_play` because the starter is out of date about them.
    """
    names = _names_now(author.table, start)
    rules = rules_from_text(start.rules)
    partners = start.partners or rules.variant.partners
    after = game_named(author.table, start.after)
    wanted = Game(NEW_GAME, at, rules, seat_players(dict(enumerate(names)), partners))
    for number, seats, follows in games_started_instead(author.table, after, start.stamp):
        if follows != after and _was_started_by(author, number):
            continue  # That is one of this phone's own earlier games.
        game = load_game(author.table, number)
        if game and until and _begun(game) > until:
            continue
        if game and _has_same_teams(game, seats, wanted) and _is_same_evening(game, at):
            return number, names
    dealer = start.dealer if 1 <= start.dealer <= len(names) else 1
    stake = read_stake(start.stake)
    leave_games(author, names, after, but=kept_in_play)
    return add_game(author, names, rules, partners, dealer, stake, after, at), names


def with_present_rules(table: Table, start: StartGame) -> tuple[StartGame, str]:
    """A phone's next game has the last one's rules and stake, which may have changed meanwhile.

    If they have, it also returns a sentence for the phone.
    """
    ids_are_valid = isinstance(start.after, str) or ids_are_valid_for(table, start.stamp)
    last = load_game(table, game_named(table, start.after)) if ids_are_valid else None
    if not last or last.number not in games_changed_since(table, start.stamp):
        return start, ""
    rules, stake, said = last.rules.as_text(), str(last.stake or ""), []
    variant = last.rules.variant
    if rules != start.rules and variant.min_players <= len(start.players) <= variant.max_players:
        start = structs.replace(start, rules=rules)
        said.append("Another phone changed the rules, and the next game has the new ones.")
    if stake != start.stake:
        start = structs.replace(start, stake=stake)
        now = f"is for {stake} a point" if stake else "has none"
        said.append(f"Another phone changed the stake, so the next game {now}.")
    return start, " ".join(said)


def _begun(game: Game) -> datetime:
    return (game.hands[0].entered if game.hands else None) or game.started


def _was_started_by(author: Author, game: int) -> bool:
    return bool(received_where(author.table, game=game, batch=None, browser=author.browser))


def _names_now(table: Table, start: StartGame) -> list[str]:
    """Returns each player's present name, since anyone may have been renamed or merged meanwhile.

    The phone's players are different people, so one whose name has gone to another gets a number.
    """
    ids_are_valid = ids_are_valid_for(table, start.stamp)
    people = people_of(table) if ids_are_valid else {}
    last = load_game(table, game_with_same_seats(table, start.after, ids_are_valid))
    last_seats = {seat.id: seat.name for seat in last.seats} if last else {}
    names = {at: people[p.person] for at, p in enumerate(start.players) if p.person in people}
    # Those who sat in the last game choose before those who are only a name.
    others = [(at, player) for at, player in enumerate(start.players) if at not in names]
    for at, player in sorted(others, key=lambda other: other[1].last_seat not in last_seats):
        taken = set(map(name_key, names.values()))
        numbered = (f"{player.name[: MAX_NAME - 3]} {number}" for number in count(2))
        wanted = chain([last_seats.get(player.last_seat, player.name), player.name], numbered)
        names[at] = next(name for name in wanted if name_key(name) not in taken)
    return read_names([names[at] for at in sorted(names)])


def read_names(typed: list[str]) -> list[str]:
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
