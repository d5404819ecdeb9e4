"""Writing games and hands to their rows, as part of a change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeeper.rummy.checks.audit import audit
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.scoring import Entry

from .. import rows
from ..models import AdjustmentRow, EntryRow, GameRow, HandRow, SeatRow
from .author import Author


def insert_games(author: Author, games: Sequence[Game]) -> None:
    seats, hands, entries, adjustments = [], [], [], []
    for game in games:
        in_game = {"game": game.number}
        seats += [rows.seat_columns(seat) | in_game for seat in game.seats]
        adjustments += [
            rows.adjustment_columns(adjustment) | in_game for adjustment in game.adjustments
        ]
        for hand in game.hands:
            hands.append(rows.hand_columns(hand) | in_game)
            for seat, entry in hand.entries.items():
                entries.append(
                    rows.entry_columns(entry) | in_game | {"hand": hand.id, "seat": seat}
                )
    author.insert(GameRow, [rows.game_columns(game) for game in games])
    author.insert(SeatRow, seats)
    author.insert(HandRow, hands)
    author.insert(EntryRow, entries, revision=1, change=author.next_version)
    author.insert(AdjustmentRow, adjustments)


def store_game(author: Author, before: Game, after: Game) -> None:
    """Writes whatever differs between two versions of a game."""
    number = before.number
    if rows.game_columns(after) != rows.game_columns(before):
        author.update(GameRow, rows.game_columns(after), number=number)
    if after.seats != before.seats:
        author.delete(SeatRow, game=number)
        author.insert(SeatRow, [rows.seat_columns(seat) for seat in after.seats], game=number)

    stored = {hand.id: hand for hand in before.hands}
    for hand in after.hands:
        old = stored.pop(hand.id, None)
        if old is None:  # The hand is coming back from deletion, and its entries are still stored.
            store_hand(author, before, hand)
        elif replace(old, number=hand.number) != hand:
            append_entries(author, before, old, hand.entries)
            store_hand(author, before, hand)
    for hand_id in stored:
        author.update(HandRow, {"deleted": True}, game=number, id=hand_id)

    adjustments_before, adjustments_after = set(before.adjustments), set(after.adjustments)
    for adjustment in adjustments_before - adjustments_after:
        author.update(AdjustmentRow, {"removed": True}, id=adjustment.id)
    added = [adjustment for adjustment in after.adjustments if adjustment not in adjustments_before]
    author.insert(
        AdjustmentRow, [rows.adjustment_columns(adjustment) for adjustment in added], game=number
    )


def store_hand(author: Author, game: Game, hand: Hand) -> Hand:
    """Write a hand's own row. The audit runs here, so that no page has to."""
    findings = audit(hand) if hand.complete else ()
    if findings != hand.findings:
        hand = replace(hand, findings=findings, dismissed=False)
    if hand.id > game.hands_dealt:
        game.check_room_for_hand()
        author.insert(HandRow, [rows.hand_columns(hand)], game=game.number)
        played = rows.stored_time(max(filter(None, (hand.entered, game.played, game.started))))
        author.update(GameRow, {"hands_dealt": hand.id, "played": played}, number=game.number)
    else:
        author.update(HandRow, rows.hand_columns(hand), game=game.number, id=hand.id)
    return hand


def append_entries(
    author: Author, game: Game, hand: Hand, entries: Mapping[int, Entry]
) -> dict[int, int]:
    """Adds a revision for each entry that has changed, and returns every seat's latest revision."""
    revisions = {
        seat: hand.revisions.get(seat, 0) + 1
        for seat in hand.players
        if entries.get(seat) != hand.entries.get(seat)
    }
    appended = [
        rows.entry_columns(entries.get(seat)) | {"seat": seat, "revision": revision}
        for seat, revision in revisions.items()
    ]
    author.insert(EntryRow, appended, game=game.number, hand=hand.id, change=author.next_version)
    return {**hand.revisions, **revisions}
