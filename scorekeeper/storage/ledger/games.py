"""Starting, annotating, ending and deleting games."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from scorekeeper.rummy.game.model import Game, seat_players
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import MAX_NOTE, listed, name_key, read_line, tidy

from ..following import last_game_played, left_only_for, taken_up_at
from ..models import ChangeRow, GameRow, ReceivedRow
from ..rows import stored_time
from .author import Author
from .people import find_or_add
from .storing import insert_games


def add_game(
    author: Author,
    names: Sequence[str],
    rules: Rules,
    partners: bool = False,
    dealer: int = 1,
    stake: Decimal | None = None,
    follows: int | None = None,
    at: datetime | None = None,
) -> int:
    """Seats these people clockwise in a new game, and returns its number. It does not commit.

    A game from an earlier time `at`, which a phone played offline, leaves a newer one current.
    """
    rules.check_players(len(names))
    partners = partners or rules.variant.partners
    seat_players(dict(enumerate(names)), partners)  # This raises before anyone is added.
    seats = seat_players(find_or_add(author, names), partners)
    number = author.table.games_started + 1
    started = stored_time(at) if at else author.now
    if earlier := taken_up_at(author.table, follows):
        # This leaves room between the two for a rival that is set aside.
        started = max(started, earlier + timedelta(microseconds=10))
    game = Game(number, started.replace(tzinfo=UTC), rules, seats, dealer=dealer, stake=stake)
    insert_games(author, [game])
    beginning = {"taken_up": started, "follows": follows, "first_seats": len(seats)}
    author.update(GameRow, beginning, number=number)
    current = author.table.current_game
    is_newest = started >= (taken_up_at(author.table, current) or started)
    author.update_table(games_started=number, current_game=number if is_newest else current)
    author.record(f"Game {number} started: {listed(seat.name for seat in seats)}", number)
    return number


def add_past_game(author: Author, game: Game) -> int:
    """Add a game from elsewhere, matching its players to the table's people by name."""
    people = find_or_add(author, [seat.name for seat in game.seats])
    seats = tuple(
        seat._replace(person=person) for seat, person in zip(game.seats, people, strict=True)
    )
    number = author.table.games_started + 1
    insert_games(author, [replace(game, number=number, seats=seats)])
    author.update_table(games_started=number, current_game=author.table.current_game or number)
    if not author.table.current_game:
        author.update(GameRow, {"taken_up": author.now}, number=number)
    author.commit(f"Game {number} imported", number)
    return number


def set_note_and_stake(author: Author, game: Game, note: str, stake: Decimal | None) -> None:
    """Sets a game's note and stake. A blank note clears it."""
    note = read_line(note, "A note", MAX_NOTE, "note") if name_key(tidy(note)) else ""
    descriptions = []
    if note != game.note:
        descriptions.append(f"Note: {note}" if note else "Note deleted")
    if stake != game.stake:
        descriptions.append(f"Stake set to {stake} a point" if stake else "Stake deleted")
    if descriptions:
        author.update(GameRow, {"note": note, "stake": stake}, number=game.number)
        author.commit(". ".join(descriptions), game.number)


def end_game(author: Author, game: Game) -> None:
    author.update(GameRow, {"ended_early": True}, number=game.number)
    author.commit(f"Game {game.number} ended early", game.number)


def delete_game(author: Author, game: Game) -> None:
    remove_game(author, game)
    author.finish()


def remove_game(author: Author, game: Game) -> None:
    """Deletes a game for good. It does not commit."""
    for number in left_only_for(author.table, game.number):
        author.update(GameRow, {"left_at": None, "set_aside": False}, number=number)
    # The game's changes are blanked and not deleted, since `is_in_history` needs their times.
    nothing = dict.fromkeys(["game", "hand", "adjustment", "undo", "submission", "rules"])
    author.update(ChangeRow, nothing | {"text": "", "who": ""}, game=game.number)
    for state in ("saved", "discarded"):
        author.update(ReceivedRow, {"change": None, "who": ""}, game=game.number, state=state)
    author.delete(GameRow, number=game.number)
    if author.table.current_game == game.number:
        current = last_game_played(author.table)
        author.update_table(current_game=current)
        if not taken_up_at(author.table, current):
            author.update(GameRow, {"taken_up": author.now}, number=current)
    author.record(f"Game {game.number} deleted")
