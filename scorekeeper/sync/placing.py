"""Which hand of which game an unsent hand belongs in."""

from typing import NamedTuple

from scorekeeper.rummy.game.model import Game, Hand, Seat

from .unsent import Answer, UnsentEntry, UnsentHand

HERE, FURTHER, CURRENT_GAME = "here", "further", "current-game"


class Place(NamedTuple):
    key: str  # HERE is where the phone put it, and FURTHER is a later hand of the same game
    game: Game
    hand: Hand

    @property
    def answer(self) -> Answer:
        verb = "Keep it" if self.key == HERE else "Save it"
        label = f"{verb} as hand {self.hand.number} of game {self.game.number}"
        return Answer("place", self.key, label)


def places_for(unsent: UnsentHand, game: Game | None, current: Game | None) -> dict[str, Place]:
    """Everywhere that it could go. `game` is its own, unless that has been deleted."""
    places = []
    if game:
        hand = game.find_hand(unsent.id)
        if hand:
            places.append(Place(HERE, game, hand))
        further = _first_free(unsent, game)
        # A correction is never a further hand, unless what it corrected may be gone.
        is_new = not any(entry.revision for entry in unsent.entries)
        if not hand or (further.id > hand.id and (is_new or not unsent.in_history)):
            places.append(Place(FURTHER, game, further))
    if current and (not game or (unsent.in_current_game and current.number != game.number)):
        places.append(Place(CURRENT_GAME, current, _first_free(unsent, current)))
    return {place.key: place for place in places}


def doubt_about_place(unsent: UnsentHand, places: dict[str, Place]) -> str:
    """Why the hand cannot simply go where the phone put it. Blank if it can."""
    if not unsent.in_history:
        return "The server’s scores were put back to an earlier copy after this phone saw them."
    if HERE not in places and FURTHER not in places:
        return f"Game {unsent.game} was deleted before this was sent."
    if HERE not in places:
        if unsent.id < places[FURTHER].game.next_hand.id:
            return "That hand was deleted on another phone before this was sent."
        return "The hand before it is not on the score sheet."
    if CURRENT_GAME in places:
        return f"The table has gone on to game {places[CURRENT_GAME].game.number}."
    return ""


def seat_of(entry: UnsentEntry, unsent: UnsentHand, game: Game) -> Seat | None:
    """A seat's id means nothing in another game, or perhaps after a backup is restored."""
    if game.number == unsent.game and unsent.in_history:
        return game.seat.get(entry.seat)
    return next((seat for seat in game.seats if seat.name == entry.name), None)


def _first_free(unsent: UnsentHand, game: Game) -> Hand:
    """The hand on the table if none of these players is in it yet, or else the next."""
    seats = (seat_of(entry, unsent, game) for entry in unsent.entries)
    if any(seat and seat.id in game.current_hand.entries for seat in seats):
        return game.next_hand
    return game.current_hand
