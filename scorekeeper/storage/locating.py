"""Turns the ids in a phone's waiting entries into the server's games, hands and revisions."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from typing import NamedTuple

from scorekeeper.sync.changes import SaveEntry
from scorekeeper.sync.places import SentHand

from .following import game_to_follow
from .games import load_game
from .sent import Sent, find_sent, sent_in_batch, waiting_batches
from .tables import Table, is_in_history

_NEVER_SAVED = -1  # No saved revision is this, so an entry that began from it is asked about.


class _Location(NamedTuple):
    game: int | None
    hand: int | None
    is_new: bool = False
    own_hands: tuple[int, ...] = ()
    is_placed: bool = False


class WaitingHand(NamedTuple):
    batch: str
    sent: SentHand
    who: str
    is_behind: bool  # The phone's hand before this one waits too, and must be answered first.


def waiting_hands(table: Table) -> list[WaitingHand]:
    batches = waiting_batches(table)
    return [
        WaitingHand(batch, locate(table, waiting), waiting[-1].who, is_behind(table, waiting))
        for batch, waiting in batches.items()
    ]


def is_behind(table: Table, waiting: Sequence[Sent]) -> bool:
    for earlier in _hands_before(table, waiting[0]):
        if any(sent.state == "waiting" for sent in earlier):
            return True
        if _placed(earlier):
            break
    return False


def locate(table: Table, waiting: Sequence[Sent]) -> SentHand:
    """`waiting` has one batch's waiting entries, oldest first."""
    batch = sent_in_batch(table, waiting[-1].batch or "")
    entries = _latest(waiting)
    location = _location(table, waiting[0], batch)
    game = load_game(table, location.game)
    later = game_to_follow(table, game.number) if game else table.current_game
    first = {_entry(sent).player.id: _entry(sent) for sent in reversed(waiting)}
    saved = _latest(sent for sent in batch if sent.state == "saved" and sent.change)
    return SentHand(
        entries=entries,
        game=game,
        hand_id=location.hand,
        revisions={seat: _revision(table, e.replaces, location) for seat, e in first.items()},
        at=waiting[0].at.replace(tzinfo=UTC),
        is_new=location.is_new,
        in_history=all(is_known(table, stamp) for stamp in {entry.stamp for entry in entries}),
        is_placed=location.is_placed,
        later_game=load_game(table, later) if later != location.game else None,
        own_hands=location.own_hands,
        saved_before=[entry for entry in saved if entry.player.id not in first],
        has_joined=any(sent.wrote for sent in batch),
    )


def is_known(table: Table, stamp: str) -> bool:
    """Whether ids from a page with this stamp still hold. A page with no stamp is trusted."""
    return not stamp or is_in_history(table, stamp)


def game_named(table: Table, name: int | str) -> int | None:
    """Returns a game's number, given that or the id of the change that started it."""
    if isinstance(name, int):
        return name
    start = find_sent(table, name).get(name)
    return start.game if start and start.state == "saved" else None


def _entry(sent: Sent) -> SaveEntry:
    assert isinstance(sent.change, SaveEntry)
    return sent.change


def _latest(batch: Iterable[Sent]) -> list[SaveEntry]:
    return list({_entry(sent).player.id: _entry(sent) for sent in batch}.values())


def _placed(batch: Sequence[Sent]) -> Sent | None:
    return next((sent for sent in reversed(batch) if sent.hand), None)


def _location(table: Table, sent: Sent, batch: Sequence[Sent]) -> _Location:
    entry = _entry(sent)
    if placed := _placed(batch):
        return _Location(placed.game, placed.hand)
    if isinstance(entry.hand.id, int):
        return _Location(game_named(table, entry.game), entry.hand.id)
    return _location_after(table, sent)


def _hands_before(table: Table, sent: Sent) -> Iterator[list[Sent]]:
    """Yields the batch of each hand that the phone dealt before this one, going backwards.

    It only goes to batches that arrived earlier, so junk cannot make it go round in a circle.
    """
    deal, arrived = _entry(sent).hand, sent.position
    while isinstance(deal.id, str) and isinstance(deal.after, str):
        earlier = sent_in_batch(table, deal.after)
        if not earlier or deal.after == sent.batch or earlier[0].position >= arrived:
            return
        if not isinstance(earlier[0].change, SaveEntry):
            return
        yield earlier
        deal, arrived = earlier[0].change.hand, earlier[0].position


def _location_after(table: Table, sent: Sent) -> _Location:
    """Finds where a hand that the phone dealt would come, from the hand that it follows.

    A hand before it that was dropped says nothing of that. Nor does one that was added as another
    hand, since the phones may have missed different hands. So the search goes on back from those.
    """
    entry = _entry(sent)
    number, after = game_named(table, entry.game), entry.hand.after
    own_hands: list[int] = []
    for earlier in _hands_before(table, sent):
        placed = _placed(earlier)
        if placed and placed.hand and (placed.moved != "hand" or placed.game != number):
            return _first_after(table, placed.game, placed.hand, own_hands, is_placed=True)
        own_hands += [placed.hand] if placed and placed.hand else []
        after = _entry(earlier[0]).hand.after
    if isinstance(after, str):
        return _Location(number, None, is_new=True)
    return _first_after(table, number, after, own_hands, is_placed=isinstance(entry.game, str))


def _first_after(
    table: Table, number: int | None, after: int, own_hands: list[int], is_placed: bool
) -> _Location:
    hand_id = after + 1
    # Once one of the phone's hands has been added, the table has seen to any that were deleted.
    if own_hands and (game := load_game(table, number)):
        later = (hand.id for hand in game.hands if hand.id > after and hand.id not in own_hands)
        hand_id = next(later, game.next_hand.id)
    return _Location(number, hand_id, True, tuple(own_hands), is_placed)


def _revision(table: Table, version: int | str, location: _Location) -> int:
    """Returns the saved revision that an entry began from."""
    if isinstance(version, int):
        return version
    sent = find_sent(table, version).get(version)
    if sent and sent.state == "saved" and (sent.game, sent.hand) == location[:2]:
        return sent.revision or 0
    return _NEVER_SAVED
