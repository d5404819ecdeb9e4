"""Players who have no seat in a game, such as a guest whose name was spelled two ways."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.game.model import Game, Seat

from .changes import Player
from .doubts import Answer, Answers
from .sent import SentHand


def answers_that_seat(sent: SentHand, game: Game) -> list[Answer]:
    return [answer for answer, _, _ in _possible(sent, game)]


def with_seats_given(sent: SentHand, game: Game, answers: Answers) -> SentHand:
    """Seats one player at a time, so that two cannot be given the same seat."""
    for answer, player, seat in _possible(sent, game):
        if answers.get(answer.field) == answer.value:
            given = {**sent.seats_given, (game.number, player.id): seat}
            return with_seats_given(replace(sent, seats_given=given), game, answers)
    return sent


def _possible(sent: SentHand, game: Game) -> Iterator[tuple[Answer, Player, Seat]]:
    """Pairs each player who has no seat with each seat that none of the hand's players has."""
    scored = [entry.player for entry in sent.whole_deal]
    taken = {sent.seat_in(game, player) for player in (*sent.deal.players, *scored)}
    for player in (each for each in scored if not sent.seat_in(game, each)):
        for seat in (each for each in game.seats if each not in taken):
            label = f"{player.name} is {seat.name}"
            yield Answer(f"who-{player.id}", f"{game.number}-{seat.id}", label), player, seat
