"""Gathers one batch of waiting entries into a SentHand, ready to be planned."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC
from typing import NamedTuple

from scorekeeper.rummy.scoring import Entry
from scorekeeper.sync.both_melds import NOTHING_YET
from scorekeeper.sync.changes import SaveEntry
from scorekeeper.sync.sent import Intended, SentHand, is_saved_at

from ..games import entry_history, load_game
from ..received import Received, received_in_batch, received_with_id, waiting_batches
from ..tables import Table, ids_are_valid_for
from .deals import intended_place, is_behind, own_hands_before
from .game_ids import game_with_same_seats
from .meanwhile import find_meanwhile

_NEVER_SAVED = -1  # No saved revision is this, so an entry that began from it is asked about.


def locate(table: Table, waiting: Sequence[Received]) -> SentHand:
    """`waiting` has one batch's waiting entries, oldest first."""
    batch = received_in_batch(table, waiting[-1].batch or "")
    entries = _latest(waiting)
    own_hands = own_hands_before(table, waiting[0])
    intended = intended_place(table, waiting[0], batch, own_hands)
    game = load_game(table, intended.game)
    at = waiting[0].at.replace(tzinfo=UTC)
    ids_are_valid = all(
        ids_are_valid_for(table, stamp) for stamp in {entry.stamp for entry in entries}
    )
    if game and game.started > at and not (ids_are_valid or intended.previous_is_saved):
        # A restored backup lost its game, and the number has gone to a later one.
        game, intended = None, intended._replace(game=None)
    first = {row.entry.player.id: row.entry for row in reversed(waiting)}
    saved = _latest(row for row in batch if row.state == "saved" and row.change)
    revisions = {seat: _revision(table, entry.replaces, intended) for seat, entry in first.items()}
    sent = SentHand(
        entries=entries,
        game=game,
        intended=intended,
        revisions=revisions,
        at=at,
        seats_of=game_with_same_seats(table, entries[-1].game, ids_are_valid),
        ids_are_valid=ids_are_valid,
        meanwhile=find_meanwhile(table, waiting[0], intended, own_hands),
        saved_before=[entry for entry in saved if entry.player.id not in first],
        is_partly_saved=any(row.wrote for row in batch),
    )
    return replace(sent, began_from=_began_from(table, sent))


def _began_from(table: Table, sent: SentHand) -> dict[int, Entry]:
    game = sent.game
    hand = game.find_hand(sent.intended.hand_id or 0) if game and sent.ids_are_valid else None
    if not (game and hand and (hand.began_turn_by_turn or hand.turn_by_turn)):
        return {}
    stored = {(each.seat, each.number): each.entry for each in entry_history(table, game, hand.id)}
    return {
        entry.player.id: stored.get((seat.id, revision)) or NOTHING_YET
        for entry in sent.entries
        if (seat := sent.seat_in(game, entry.player))
        if (revision := sent.revisions[entry.player.id]) != _NEVER_SAVED
    }


def _latest(batch: Iterable[Received]) -> list[SaveEntry]:
    return list({row.entry.player.id: row.entry for row in batch}.values())


def _revision(table: Table, version: int | str, intended: Intended) -> int:
    """Returns the saved revision that an entry began from."""
    if isinstance(version, int):
        return version
    row = received_with_id(table, version)
    if not (row and row.state == "saved" and (row.game, row.hand) == intended[:2]):
        return _NEVER_SAVED
    # An answer may have added another phone's melds to it, which its sender has not seen.
    may_have_grown = row.answer and row.change and row.entry.fields.get("playing")
    return _NEVER_SAVED if may_have_grown else row.revision or 0


class WaitingHand(NamedTuple):
    batch: str
    sent: SentHand
    who: str
    is_behind: bool


def waiting_hands(table: Table) -> list[WaitingHand]:
    batches = waiting_batches(table)
    hands = [
        WaitingHand(batch, locate(table, waiting), waiting[-1].who, is_behind(table, waiting))
        for batch, waiting in batches.items()
    ]
    return [hand if hand.is_behind else _before_its_followers(hand, hands) for hand in hands]


def _before_its_followers(hand: WaitingHand, waiting: Sequence[WaitingHand]) -> WaitingHand:
    """If another phone has saved one of this phone's later hands, this hand came before that."""
    sent, chain = hand.sent, {hand.batch}
    later = set[int]()
    for other in waiting:
        if other.sent.deal.after in chain:
            chain.add(other.batch)
            if len(other.sent.entries) < 2:
                continue  # One equal score may be chance.
            twins = (place for place in sent.meanwhile.unseen if place.game == sent.game)
            later |= {place.hand.id for place in twins if is_saved_at(other.sent, place)}
    meanwhile = sent.meanwhile._replace(later_hands=later)
    return hand._replace(sent=replace(sent, meanwhile=meanwhile))
