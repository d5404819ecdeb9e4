"""Turns the ids in a phone's waiting entries into the server's games, hands and revisions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC
from typing import NamedTuple

from scorekeeper.rummy.game.model import Game
from scorekeeper.sync.changes import SaveEntry, StartGame
from scorekeeper.sync.sent import Meanwhile, Place, Position, SentHand, is_saved_at

from .following import game_to_follow
from .games import entry_history, hands_begun_after, load_game
from .received import Received, find_received, received_in_batch, received_where, waiting_batches
from .tables import Table, games_changed_since, is_in_history, version_in

_NEVER_SAVED = -1  # No saved revision is this, so an entry that began from it is asked about.
_MOST_GAMES_COMPARED = 10


class WaitingHand(NamedTuple):
    batch: str
    sent: SentHand
    who: str
    is_behind: bool  # The phone's hand before this one waits too, and must be answered first.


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
    later = set(sent.meanwhile.later_hands)
    for other in waiting:
        if other.sent.deal.after in chain:
            chain.add(other.batch)
            if len(other.sent.entries) < 2:
                continue  # One equal score may be chance.
            twins = (place for place in sent.meanwhile.unseen if place.game == sent.game)
            later |= {place.hand.id for place in twins if is_saved_at(other.sent, place)}
    meanwhile = sent.meanwhile._replace(later_hands=later)
    return hand._replace(sent=replace(sent, meanwhile=meanwhile))


def is_behind(table: Table, waiting: Sequence[Received]) -> bool:
    for earlier in _hands_before(table, waiting[0]):
        if any(row.state == "waiting" for row in earlier):
            return True
        if _placed(earlier):
            break
    return False


def locate(table: Table, waiting: Sequence[Received]) -> SentHand:
    """`waiting` has one batch's waiting entries, oldest first."""
    batch = received_in_batch(table, waiting[-1].batch or "")
    entries = _latest(waiting)
    own_hands = _own_hands(table, waiting[0])
    position = _position(table, waiting[0], batch, own_hands)
    game = load_game(table, position.game)
    at = waiting[0].at.replace(tzinfo=UTC)
    ids_hold = all(ids_hold_for(table, stamp) for stamp in {entry.stamp for entry in entries})
    if game and game.started > at and not (ids_hold or position.follows_placed):
        # A restored backup lost its game, and the number has gone to a later one.
        game, position = None, position._replace(game=None)
    first = {_entry(row).player.id: _entry(row) for row in reversed(waiting)}
    saved = _latest(row for row in batch if row.state == "saved" and row.change)
    return SentHand(
        entries=entries,
        game=game,
        position=position,
        revisions={seat: _revision(table, e.replaces, position) for seat, e in first.items()},
        at=at,
        seats_of=game_with_same_seats(table, entries[-1].game, ids_hold),
        ids_hold=ids_hold,
        meanwhile=_meanwhile(table, waiting[0], position, own_hands),
        saved_before=[entry for entry in saved if entry.player.id not in first],
        is_partly_saved=any(row.wrote for row in batch),
    )


def ids_hold_for(table: Table, stamp: str) -> bool:
    """Whether ids from a page with this stamp still hold. A page with no stamp is trusted."""
    return not stamp or is_in_history(table, stamp)


def game_named(table: Table, name: int | str) -> int | None:
    """Returns a game's number, given that or the id of the change that started it."""
    if isinstance(name, int):
        return name
    start = find_received(table, name).get(name)
    return start.game if start and start.state == "saved" else None


def game_with_same_seats(table: Table, name: int | str, ids_hold: bool) -> int | None:
    """Returns a game's number, if its seats have the ids that the sender has for them."""
    if isinstance(name, int):
        return name if ids_hold else None
    start = find_received(table, name).get(name)
    return start.game if start and not start.reseated else None


def _meanwhile(table: Table, row: Received, position: Position, own_hands: set[int]) -> Meanwhile:
    game = load_game(table, position.game)
    later = game_to_follow(table, game.number) if game else table.current_game
    unseen = _unseen_hands(table, row, position)
    return Meanwhile(
        unseen=unseen,
        played_on=_played_on(table, row, unseen) if position.began_a_game else None,
        later_game=load_game(table, later) if later != position.game else None,
        later_hands=_begun_while_waiting(table, game, row) if game else (),
        own_hands=own_hands,
    )


def _played_on(table: Table, row: Received, unseen: Sequence[Place]) -> Place | None:
    """Finds the hand with which another phone went on, in the game that this phone left."""
    start_id = str(_entry(row).game)
    start = find_received(table, start_id).get(start_id)
    if not (start and isinstance(start.change, StartGame)):
        return None
    left = game_named(table, start.change.after)
    after_hands = start.change.after_hands
    further = [p for p in unseen if p.game.number == left and p.hand.number > after_hands]
    # If this phone has that game's last hand, then it only missed some on the way.
    return further[0] if further and further[-1].hand is further[-1].game.hands[-1] else None


def _unseen_hands(table: Table, row: Received, position: Position) -> list[Place]:
    """Returns the hands that other phones have begun, in any game, unseen by this one."""
    stamp = _entry(row).stamp
    numbers = games_changed_since(table, stamp) if position.dealt_on_phone else []
    places = []
    for number in numbers[:_MOST_GAMES_COMPARED]:
        if game := load_game(table, number):
            own = {each.hand for each in received_where(table, game=number, browser=row.browser)}
            unseen = hands_begun_after(table, game, version_in(stamp) or 0) - own
            places += [Place(game, hand, "same") for hand in game.hands if hand.id in unseen]
    return places


def _own_hands(table: Table, row: Received) -> set[int]:
    """Returns the ids of the phone's earlier hands, if an answer may have put them out of order."""
    if not isinstance(_entry(row).hand.after, str):
        return set()
    in_game = received_where(table, game=row.game)
    if not any(each.answer for each in in_game):
        return set()
    earlier = {batch[0].batch for batch in _hands_before(table, row)}
    return {each.hand for each in in_game if each.hand and each.batch in earlier}


def _begun_while_waiting(table: Table, game: Game, row: Received) -> set[int]:
    """Returns the hands that were begun since it arrived, apart from any that arrived before it."""
    if row.version == table.version:
        return set()
    in_game = received_where(table, game=game.number)
    earlier = {each.hand for each in in_game if each.wrote and each.position < row.position}
    return hands_begun_after(table, game, row.version) - earlier


def _entry(row: Received) -> SaveEntry:
    assert isinstance(row.change, SaveEntry)
    return row.change


def _latest(batch: Iterable[Received]) -> list[SaveEntry]:
    return list({_entry(row).player.id: _entry(row) for row in batch}.values())


def _placed(batch: Sequence[Received]) -> Received | None:
    return next((row for row in reversed(batch) if row.hand), None)


def _position(
    table: Table, row: Received, batch: Sequence[Received], own_hands: set[int]
) -> Position:
    entry = _entry(row)
    if placed := _placed(batch):
        return Position(placed.game, placed.hand)
    if isinstance(entry.hand.id, int):
        return Position(game_named(table, entry.game), entry.hand.id)
    return _position_after(table, row, own_hands)


def _hands_before(table: Table, row: Received) -> Iterator[list[Received]]:
    """Yields the batch of each hand that the phone dealt before this one, going backwards.

    It only goes to batches that arrived earlier, so junk cannot make it go round in a circle.
    """
    deal, arrived = _entry(row).hand, row.position
    while isinstance(deal.id, str) and isinstance(deal.after, str):
        earlier = received_in_batch(table, deal.after)
        if not earlier or deal.after == row.batch or earlier[0].position >= arrived:
            return
        if not isinstance(earlier[0].change, SaveEntry):
            return
        yield earlier
        deal, arrived = earlier[0].change.hand, earlier[0].position


def _position_after(table: Table, row: Received, own_hands: set[int]) -> Position:
    """Finds where a hand that the phone dealt would come, from the hand that it follows.

    A hand before it that was dropped says nothing of that. Nor does one that was added as another
    hand, since the phones may have missed different hands. So the search goes on back from those.
    If the phone's hand 2 was added as hand 5, its hand 3 may still be the server's hand 2.
    """
    entry = _entry(row)
    number, after = game_named(table, entry.game), entry.hand.after
    position = Position(number, None, True, follows_placed=isinstance(entry.game, str))
    for earlier in _hands_before(table, row):
        placed = _placed(earlier)
        if placed and placed.hand and (placed.moved != "hand" or placed.game != number):
            position, after = position._replace(game=placed.game, follows_placed=True), placed.hand
            break
        position = position._replace(follows_added=position.follows_added or bool(placed))
        after = _entry(earlier[0]).hand.after
    if isinstance(after, str):
        return position._replace(follows_placed=False)
    if after == 0 and isinstance(entry.game, str) and not position.follows_added:
        position = position._replace(began_a_game=True)
    game = load_game(table, position.game)
    # A hand that was saved late is followed by the one that it goes before.
    if game and position.follows_placed and (last := game.find_hand(after)) and last.goes_before:
        position, after = position._replace(follows_added=True), last.goes_before - 1
    hand_id = after + 1
    while game and _is_passed_over(table, game, hand_id, own_hands, position):
        hand_id += 1
    return position._replace(hand_id=hand_id)


def _is_passed_over(
    table: Table, game: Game, hand_id: int, own_hands: set[int], position: Position
) -> bool:
    """Whether a hand that the phone dealt cannot be the one with this id.

    A deleted hand is asked about, unless the table has answered for that or it was emptied.
    """
    if hand_id > game.hands_dealt:
        return False
    if hand := game.find_hand(hand_id):
        return bool(hand.goes_before) or hand_id in own_hands
    return position.follows_added or _was_emptied(table, game, hand_id)


def _was_emptied(table: Table, game: Game, hand_id: int) -> bool:
    """Whether a hand's entries were all taken back, as when it was dropped or undone."""
    latest = {each.seat: each.entry for each in entry_history(table, game, hand_id)}
    return bool(latest) and not any(latest.values())


def _revision(table: Table, version: int | str, position: Position) -> int:
    """Returns the saved revision that an entry began from."""
    if isinstance(version, int):
        return version
    row = find_received(table, version).get(version)
    if row and row.state == "saved" and (row.game, row.hand) == position[:2]:
        return row.revision or 0
    return _NEVER_SAVED
