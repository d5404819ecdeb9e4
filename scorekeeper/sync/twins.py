"""Hands that another phone saved somewhere else, which a sent hand may be a second copy of."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rummy.records.evenings import BREAK
from scorekeeper.rummy.text import listed

from .sent import Place, SentHand, read_all


class Twin(NamedTuple):
    place: Place
    reason: str


def twins(sent: SentHand) -> Iterator[Twin]:
    """Yields the likeliest first. A place can come twice, for different reasons."""
    for place in (*sent.meanwhile.unseen, *_saved_late(sent)):
        if _has_same_scores(sent, place):
            yield Twin(place, f"{_name(place)} has the same scores.")
    for place in _where_the_phones_parted(sent):
        if names := [read.name for read in read_all(sent, place) if read.is_saved_in(place.hand)]:
            yield Twin(place, f"{_name(place)} has the same score for {listed(names)}.")
    if played_on := sent.meanwhile.played_on:
        reason = (
            f"One phone started a new game with this hand, while another went on with game"
            f" {played_on.game.number}."
        )
        yield Twin(played_on, reason)


def _name(place: Place) -> str:
    return f"Hand {place.hand.number} of game {place.game.number}"


def _saved_late(sent: SentHand) -> list[Place]:
    """Returns the hands that waited, which the sender may have entered again in the meantime."""
    if not (game := sent.game):
        return []
    late = (h for h in game.hands if h.goes_before and h.id not in sent.meanwhile.own_hands)
    return [Place(game, hand, "same") for hand in late]


def _has_same_scores(sent: SentHand, place: Place) -> bool:
    """It is enough that two agree, if that hand has nothing for the others, such as a latecomer."""
    reads = read_all(sent, place)
    in_both = [read for read in reads if read.seat and read.seat.id in place.hand.entries]
    if not all(read.is_saved_in(place.hand) for read in in_both):
        return False
    return len(in_both) > 1 or len(in_both) == len(reads)


def _where_the_phones_parted(sent: SentHand) -> list[Place]:
    """Returns the first unseen hand of each game that was played the same evening.

    One equal score is a reason to ask about these. Among all the unseen hands it would be chance.
    """
    first = {place.game.number: place for place in reversed(sent.meanwhile.unseen)}
    return [
        place
        for place in first.values()
        if place.game.played and abs(place.game.played - sent.at) < BREAK
    ]
