"""Moving what was stranded in one game into the next, or leaving it where it is."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import UTC

from scorekeeper.rummy.entry.fields import write_as_read, write_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game import seating
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.stranded import Stranded
from scorekeeper.sync.changes import Deal, Player, SaveEntry

from ..following import game_before
from ..models import AdjustmentRow
from ..received import batch_of_moved_hand
from ..tables import Change
from .author import Author
from .receiving import receive
from .storing import store_game

_NO_SEAT = 100_000


def move_stranded(author: Author, stranded: Stranded, second_ones: Collection[str] = ()) -> None:
    """Moves these, which may be none, and leaves the rest of the earlier game where it is.

    The hands arrive as a phone's would, so any that are there already merge or are asked about. An
    adjustment that is there already merges, unless its id is among the `second_ones`.
    """
    later = stranded.later
    game = replace(stranded.game, settled=stranded.until)
    store_game(author, stranded.game, game)
    if stranded.hands or stranded.adjustments:
        author.record(f"Scores were moved to game {later.number}", game.number)
    else:
        author.record(f"Scores were kept out of game {later.number}", game.number, undo="keeping")
    author = author.for_next_change()
    if stranded.adjustments:
        _move_adjustments(author, stranded, second_ones)
        author = author.for_next_change()
    for hand in stranded.hands:
        without = seating.delete_hand(game, hand)
        store_game(author, game, without)
        author.record(f"moved to game {later.number}", game.number, hand=hand.id, undo="deletion")
        author, game = author.for_next_change(), without
    now = author.now.replace(tzinfo=UTC).timestamp() * 1000
    receive(author, list(_as_sent(stranded, _hands_seen(author, stranded))), now)
    author.finish()


def undo_keeping(author: Author, game: Game, _change: Change) -> None:
    store_game(author, game, replace(game, settled=None))
    author.commit("The question about scores in the wrong game is open again", game.number)


def _move_adjustments(author: Author, stranded: Stranded, second_ones: Collection[str]) -> None:
    game, later = stranded.game, stranded.later
    after = later
    for each in stranded.adjustments:
        seat = stranded.seat_in_later(each.seat)
        if seat is None:
            raise InputError(
                f"{game.seat[each.seat].name} has no seat in game {later.number}. Add them under"
                " Players, or untick their adjustment, and try again."
            )
        author.update(AdjustmentRow, {"removed": True}, id=each.id)
        if str(each.id) in second_ones or not stranded.is_there_already(each):
            after = after.with_adjustment(seat, each.points, each.note, each.entered)
    store_game(author, later, after)
    author.mark_changed(game.number)
    author.record(f"Adjustments moved here from game {game.number}", later.number)


def _hands_seen(author: Author, stranded: Stranded) -> list[Hand]:
    """After a rematch that came too soon, these hands of the game before are not in question."""
    game, later = stranded.game, stranded.later
    if game_before(author.table, game.number) != later.number:
        return []
    return [hand for hand in later.hands if not hand.was_entered_after(game.started)]


def _as_sent(stranded: Stranded, seen: list[Hand]) -> Iterator[SaveEntry]:
    game, later = stranded.game, stranded.later
    # Someone with no seat in the later game gets an id that no seat has, and is asked about.
    players = {
        seat.id: Player(
            stranded.seat_in_later(seat.id) or _NO_SEAT + seat.id, seat.name, seat.person
        )
        for seat in game.seats
    }
    previous: int | str = max((hand.id for hand in seen), default=0)
    for number, hand in enumerate(stranded.hands, len(seen) + 1):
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
