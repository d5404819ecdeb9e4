"""Hands that were entered in a game which turns out to have been won already.

A late hand or a correction can bring a win forward. What came after it may belong in the next game.
"""

from dataclasses import replace

from scorekeeper.rummy.errors import InputError

from .model import Game, Hand
from .standings import Standings


def stranded_hands(result: Standings) -> list[Hand]:
    """Returns those that the table has not decided about. Imported ones are left as they came."""
    hands = (row.hand for row in result.rows if row.hand and row.after_win)
    return [hand for hand in hands if hand.entries and hand.entered and not hand.dismissed]


def as_hand_of(later: Game, game: Game, hand: Hand) -> Hand:
    """Returns the hand with the later game's seats, in its place there by when it was entered."""
    seat_of = {seat.person: seat.id for seat in later.seats}
    for seat in game.seats_in(hand):
        if seat.person not in seat_of:
            raise InputError(
                f"{seat.name} played hand {hand.number}, but has no seat in game {later.number}."
                " Add them under Players, and try again."
            )
    seats = {seat.id: seat_of[seat.person] for seat in game.seats_in(hand)}
    entered = hand.entered or later.started
    following = next((other for other in later.hands if other.was_entered_after(entered)), None)
    place = later.late_hand(following, entered) if following else later.first_blank_hand
    return replace(
        place,
        # Its cards keep their values, but the game ends as the later one does.
        rules=replace(hand.rules, **later.rules.ending._asdict()),
        players=tuple(sorted(seats.values())),
        dealer=seats.get(hand.dealer, min(seats.values())),
        entries={seats[seat]: entry for seat, entry in hand.entries.items()},
        said_out=hand.said_out and seats.get(hand.said_out),
        entered=place.entered if following else entered,
    )
