"""Moving what was stranded in one game into the next, or leaving it where it is."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC

from scorekeeper.rummy.entry.fields import write_as_read, write_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.stranded import Stranded
from scorekeeper.sync.changes import Deal, Player, SaveEntry

from ..models import AdjustmentRow
from ..received import batch_of_moved_hand
from .author import Author
from .receiving import receive
from .storing import store_game

_NO_SEAT = 100_000


def move_stranded(author: Author, stranded: Stranded, later: Game) -> None:
    """Moves these, which may be none, and leaves the rest of the earlier game where it is.

    The hands arrive as a phone's would, so any that are there already merge or are asked about.
    """
    game = replace(stranded.game, settled=stranded.until)
    store_game(author, stranded.game, game)
    author.record(f"The table said what belongs in game {game.number}", game.number)
    author = author.for_next_change()
    if stranded.adjustments:
        _move_adjustments(author, stranded, later)
        author = author.for_next_change()
    for hand in stranded.hands:
        without = seating.delete_hand(game, hand)
        store_game(author, game, without)
        author.record(f"moved to game {later.number}", game.number, hand=hand.id, undo="deletion")
        author, game = author.for_next_change(), without
    now = author.now.replace(tzinfo=UTC).timestamp() * 1000
    receive(author, list(_as_sent(stranded, later)), now)
    author.finish()


def _move_adjustments(author: Author, stranded: Stranded, later: Game) -> None:
    seat_of = {seat.person: seat.id for seat in later.seats}
    typed_again = [(each.seat, each.points) for each in later.adjustments]
    after = later
    for each in stranded.adjustments:
        seat = stranded.game.seat[each.seat]
        if seat.person not in seat_of:
            raise InputError(
                f"{seat.name} has no seat in game {later.number}. Add them under Players, or remove"
                f" their adjustment from game {stranded.game.number}, and try again."
            )
        author.update(AdjustmentRow, {"removed": True}, id=each.id)
        if (seat_of[seat.person], each.points) in typed_again:
            typed_again.remove((seat_of[seat.person], each.points))
        else:
            after = after.with_adjustment(
                seat_of[seat.person], each.points, each.note, each.entered
            )
    store_game(author, later, after)
    author.mark_changed(stranded.game.number)
    author.record(f"Adjustments moved here from game {stranded.game.number}", later.number)


def _as_sent(stranded: Stranded, later: Game) -> Iterator[SaveEntry]:
    game = stranded.game
    seat_of = {seat.person: seat.id for seat in later.seats}
    # Someone with no seat in the later game gets an id that no seat has, and is asked about.
    players = {
        seat.id: Player(seat_of.get(seat.person, _NO_SEAT + seat.id), seat.name, seat.person)
        for seat in game.seats
    }
    previous: int | str = 0
    for number, hand in enumerate(stranded.hands, 1):
        name = batch_of_moved_hand(game.number, hand.id)
        dealt_to = tuple(players[seat] for seat in hand.players)
        deal = Deal(name, number, previous, dealt_to, hand.dealt_rules.as_text())
        for seat, entry in hand.entries.items():
            fields = write_entry(entry) | {"melded": write_as_read(entry), "confirm": "yes"}
            yield SaveEntry(
                id=f"{name}-{seat}",
                at=(hand.entered or stranded.until).timestamp() * 1000,
                game=later.number,
                hand=deal,
                player=players[seat],
                fields=fields | {"playing": "yes" if entry.playing else ""},
            )
        previous = name
