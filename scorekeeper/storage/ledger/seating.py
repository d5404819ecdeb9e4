"""Stores the changes that `rummy/game/seating.py` works out."""

from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.text import format_points, read_name, signed

from ..games import games_played_by
from ..models import PersonRow
from ..tables import paper_tallies_of
from .author import Author
from .people import find_or_add
from .storing import store_game


def add_latecomer(author: Author, game: Game, typed: str, total: int, partner: Seat | None) -> None:
    name = read_name(typed, (seat.name for seat in game.seats), "name")
    # A refusal must come before the person is added, or the page that shows it would list them.
    seating.add_latecomer(game, 0, name, total, partner)
    [(person, name)] = find_or_add(author, [name]).items()
    after = seating.add_latecomer(game, person, name, total, partner)
    _store(author, game, after, f"{name} joined with {format_points(total)}")


def remove_seat(author: Author, game: Game, seat: Seat) -> None:
    """Removes a seat, and its person too if they have no other games or old scores."""
    store_game(author, game, seating.remove_seat(game, seat))
    table = author.table
    if not games_played_by(table, seat.person) and seat.person not in paper_tallies_of(table):
        author.delete(PersonRow, id=seat.person)
    author.commit(f"{seat.name} removed from the game", game.number)


def move_seat(author: Author, game: Game, seat: Seat, number: int) -> None:
    after = seating.move_seat(game, seat, number)
    _store(author, game, after, f"{seat.name} moved to seat {after.seat[seat.id].number}")


def choose_dealer(author: Author, game: Game, seat: Seat) -> None:
    after = seating.choose_dealer(game, seat)
    _store(author, game, after, f"{seat.name} deals", game.current_hand.id)


def sit_out(author: Author, game: Game, seat: Seat, hand_id: int) -> None:
    _store(author, game, seating.sit_out(game, seat, hand_id), f"{seat.name} sits out", hand_id)


def leave(author: Author, game: Game, seat: Seat, hand_id: int) -> None:
    after = seating.leave(game, seat, hand_id)
    _store(author, game, after, f"{seat.name} left before it", after.seat[seat.id].left_before)


def come_back(author: Author, game: Game, seat: Seat) -> None:
    _store(author, game, seating.come_back(game, seat), f"{seat.name} is back in")


def deal_in(author: Author, game: Game, seat: Seat, hand: Hand) -> None:
    _store(author, game, seating.deal_in(game, seat, hand), f"{seat.name} dealt in", hand.id)


def take_out(author: Author, game: Game, seat: Seat, hand: Hand) -> None:
    score = f" (was {signed(hand.scores[seat.id].points)})" if seat.id in hand.scores else ""
    after = seating.take_out(game, seat, hand)
    _store(author, game, after, f"{seat.name} taken out{score}", hand.id)


def _store(author: Author, game: Game, after: Game, text: str, hand_id: int | None = None) -> None:
    if after != game:
        store_game(author, game, after)
        author.commit(text, game.number, hand=hand_id)
