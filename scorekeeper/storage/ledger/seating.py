"""Who sits where, who deals, and who comes and goes. None of it changes a past score."""

from dataclasses import replace

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_SEATS, Game, Hand, Seat
from scorekeeper.rummy.rules import MIN_PLAYERS
from scorekeeper.rummy.standings import standings
from scorekeeper.rummy.text import format_points, read_name

from .. import rows, schema
from .author import Author
from .games import insert_adjustment
from .hands import store_hand
from .people import find_or_add


def add_latecomer(author: Author, game: Game, typed: str, total: int, partner: Seat | None) -> None:
    _check_unfinished(game)
    name = read_name(typed, (seat.name for seat in game.seats), "name")
    game.rules.check_players(len(game.still_here) + 1)
    if len(game.seats) >= MAX_SEATS:
        raise Fault(f"A score sheet has room for {MAX_SEATS} players. Start a new game.")
    if game.partners and partner is None:
        raise Fault("Choose the pair that they join.", "partner")
    if game.rules.target and total >= game.rules.target:
        raise Fault(f"A starting total must be below the target, {game.rules.target}.", "total")
    [(person, name)] = find_or_add(author, [name]).items()
    number = len(game.seats) + 1
    seat = Seat(number, number, person, name, partner.pair if partner else None)
    author.insert(schema.seats, [rows.seat_columns(seat)], game=game.number)
    if total:
        insert_adjustment(author, game, seat.id, total, "Starting total")
    # Between hands, the deal stays with whoever was told to deal.
    if game.current_hand is game.next_hand:
        _fix_dealer(author, game, game.next_hand.dealer)
    elif game.current_hand is game.blank_hand:
        _deal(author, game, game.blank_hand, {*game.blank_hand.players, seat.id})
    author.commit(f"{name} joined with {format_points(total)}", game.number)


def move_seat(author: Author, game: Game, seat: Seat, number: int) -> None:
    order = [other for other in game.seats if other != seat]
    order.insert(number - 1, seat)
    for place, moved in enumerate(order, 1):
        author.update(schema.seats, {"number": place}, game=game.number, id=moved.id)
    author.commit(f"{seat.name} moved to seat {order.index(seat) + 1}", game.number)


def choose_dealer(author: Author, game: Game, seat: Seat) -> None:
    hand = game.current_hand
    if seat.id not in hand.players:
        raise Fault(f"{seat.name} is not playing hand {hand.number}, so cannot deal it.")
    if hand is game.next_hand:
        _fix_dealer(author, game, seat.id)
    else:
        store_hand(author, game, hand, replace(hand, dealer=seat.id))
    author.commit(f"{seat.name} deals hand {hand.number}", game.number)


def sit_out(author: Author, game: Game, seat: Seat, hand: Hand) -> None:
    _reseat(author, game, seat._replace(sits_out=hand.id))
    author.commit(f"{seat.name} sits out hand {hand.number}", game.number)


def leave(author: Author, game: Game, seat: Seat, hand: Hand) -> None:
    _reseat(author, game, seat._replace(left_before=seat.left_before or hand.id))
    author.commit(f"{seat.name} left before hand {hand.number}", game.number)


def deal_in(author: Author, game: Game, seat: Seat, hand: Hand) -> None:
    """For someone who turns out to have played a hand that was recorded without them."""
    players = {*hand.players, seat.id}
    hand.rules.check_players(len(players))
    _deal(author, game, hand, players)
    author.commit(f"{seat.name} dealt into hand {hand.number}", game.number)


def come_back(author: Author, game: Game, seat: Seat) -> None:
    game.rules.check_players(len({seat, *game.still_here}))
    _reseat(author, game, seat._replace(left_before=None, sits_out=None))
    author.commit(f"{seat.name} is back in", game.number)


def _fix_dealer(author: Author, game: Game, seat_id: int) -> None:
    values = {"dealer": seat_id, "dealer_from": game.next_hand.id}
    author.update(schema.games, values, number=game.number)


def _reseat(author: Author, game: Game, seat: Seat) -> None:
    """Store a seat's comings and goings, in the unfinished hand too if they begin there."""
    _check_unfinished(game)
    old, hand = game.seat[seat.id], game.current_hand
    seats = [seat if other == old else other for other in game.seats]
    players = set(hand.players)
    if not seat.plays(hand.id) and seat.id not in hand.entries:
        players.discard(seat.id)
    elif hand.id in (old.sits_out, old.left_before):
        players.add(seat.id)
    if min(len(players), sum(s.plays(game.next_hand.id) for s in seats)) < MIN_PLAYERS:
        raise Fault("A hand needs two players. To stop playing, end the game.")
    author.update(schema.seats, rows.seat_columns(seat), game=game.number, id=seat.id)
    if hand is not game.next_hand:
        _deal(author, game, hand, players)


def _deal(author: Author, game: Game, hand: Hand, seats: set[int]) -> None:
    players = tuple(sorted(seats))
    dealer = hand.dealer if hand.dealer in players else game.left_of(hand.dealer, players)
    store_hand(author, game, hand, replace(hand, players=players, dealer=dealer))


def _check_unfinished(game: Game) -> None:
    if standings(game).over:
        raise Fault("This game is over. Start a new one, or resume it or raise its target first.")
