"""Taking a phone's changes. Each is taken once, and one that is in doubt waits for an answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import name_key
from scorekeeper.sync.changes import Drop, PhoneChange, SaveEntry, StartGame
from scorekeeper.sync.doubts import Doubt
from scorekeeper.sync.sent import NEW_GAME, SentHand

from ..games import load_game
from ..locating import game_named, is_behind, locate
from ..models import ReceivedRow
from ..received import (
    NOT_A_DEAL,
    PER_VERSION,
    find_received,
    received_in_batch,
    received_where,
    waiting_batches,
)
from .author import Author
from .saving import save_hand, start_next_game
from .taking_back import UNPLACED, remove_if_unplayed, take_back

_OLDEST = timedelta(days=3650)  # A phone whose clock was reset can claim any age.
MAX_WAITING = 1000  # Each save tries all the waiting entries again, so there cannot be too many.


def receive(author: Author, changes: Sequence[PhoneChange], phone_time: float) -> None:
    """Stores the changes that are new, and saves all that it can. It commits once, at the end."""
    known = set(find_received(author.table, *(change.id for change in changes)))
    new = [change for change in {c.id: c for c in changes}.values() if change.id not in known]
    if not new:
        return
    if len(received_where(author.table, state="waiting")) >= MAX_WAITING:
        raise InputError(
            "Too many hands wait for an answer. Answer some, and the rest will be sent."
        )
    first_version = author.table.version
    dropped = {each for change in new if isinstance(change, Drop) for each in change.changes}
    batches: dict[tuple[int | str, int | str], str] = {}
    for at, change in enumerate(new):
        row: dict[str, Any] = {
            "id": change.id,
            "position": first_version * PER_VERSION + at,
            "change": change,
            "who": author.who,
            "browser": author.browser,
            "at": _server_time(author, change, phone_time),
            "state": "discarded" if change.id in dropped else "saved",
        }
        if isinstance(change, SaveEntry):
            row["batch"] = _batch_of(author, change, batches)
            row["game"] = game_named(author.table, change.game)
            row["state"] = "discarded" if change.id in dropped else "waiting"
        elif isinstance(change, Drop):
            author = _drop(author, change.changes)
        elif change.id not in dropped:
            row |= _start(author, change, row["at"])
            author = author.for_next_change()
        author.insert(ReceivedRow, [row])
    author = save_waiting(author)
    if author.table.version == first_version:
        author.record("")  # Every phone is to learn of a hand that waits.
    author.finish()


def _server_time(author: Author, change: PhoneChange, phone_time: float) -> datetime:
    """Goes by how long ago the change was made, since the phone's clock may be wrong."""
    age = (phone_time - change.at) / 1000 if change.at else 0
    return author.now - timedelta(seconds=min(max(0, age), _OLDEST.total_seconds()))


def _batch_of(
    author: Author, entry: SaveEntry, batches: dict[tuple[int | str, int | str], str]
) -> str:
    """Entries are saved together if they are for one deal, or came together for one hand."""
    if isinstance(entry.replaces, str):
        earlier = find_received(author.table, entry.replaces).get(entry.replaces)
        if earlier and earlier.state == "waiting" and earlier.batch:
            return earlier.batch
    if isinstance(entry.hand.id, int):
        return batches.setdefault((entry.game, entry.hand.id), NOT_A_DEAL + entry.id)
    # A second tab can make another first entry for a player, which must not pass for a correction.
    in_deal = received_in_batch(author.table, entry.hand.id) if entry.replaces == 0 else []
    is_second = any(
        isinstance(row.change, SaveEntry) and row.change.player.id == entry.player.id
        for row in in_deal
        if row.state == "waiting"
    )
    return NOT_A_DEAL + entry.id if is_second else entry.hand.id


def _start(author: Author, start: StartGame, at: datetime) -> dict[str, Any]:
    try:
        number, names = start_next_game(author, start, at.replace(tzinfo=UTC))
    except InputError:
        return {"state": "discarded"}  # Its hands will then wait, and ask which game they are in.
    game = load_game(author.for_next_change().table, number)
    seated = {seat.id: name_key(seat.name) for seat in game.seats} if game else {}
    return {
        "game": number,
        "wrote": number > author.table.games_started,
        "reseated": any(seated.get(at) != name_key(name) for at, name in enumerate(names, 1)),
    }


def _drop(author: Author, ids: Sequence[str]) -> Author:
    rows = find_received(author.table, *ids).values()
    entries = [row for row in rows if row.batch]
    author = take_back(author, entries, insist=False)
    for row in entries:
        author.update(ReceivedRow, UNPLACED | {"state": "discarded"}, id=row.id)
    for start in (row for row in rows if not row.batch):
        author = _remove_game_started_by(author, start.id)
    return author


def _remove_game_started_by(author: Author, start_id: str) -> Author:
    """Deletes a game that a start made needlessly, unless another phone started the same one."""
    start = find_received(author.table, start_id).get(start_id)
    if not (start and start.wrote):
        return author
    starts = received_where(author.table, game=start.game, batch=None)
    return remove_if_unplayed(author, start.game) if len(starts) == 1 else author


def save_waiting(author: Author, answered: int | None = None) -> Author:
    """Saves each waiting hand that is in no doubt, and does not follow one that still waits.

    `answered` is the version of the answer that let them go. It does not commit.
    """
    for batch, waiting in waiting_batches(author.table).items():
        if is_behind(author.table, waiting):
            continue
        with suppress(Doubt):
            sender = replace(author, who=waiting[-1].who)
            saved = save_batch(sender, batch, locate(author.table, waiting), {}, answered)
            author = replace(saved, who=author.who)
    return author


def save_batch(
    author: Author, batch: str, sent: SentHand, answers: Mapping[str, str], answered: int | None
) -> Author:
    """Saves one batch, and notes what became of each of its entries. It does not commit."""
    chosen, game, hand = save_hand(author, sent, answers)
    author, place = author.for_next_change(), chosen.place
    rows = received_in_batch(author.table, batch)
    stored = place.game.find_hand(hand.id) or hand
    moved = "game" if place.game.number == NEW_GAME else "hand" if place.kind == "added" else None
    for row in rows:
        if row.state == "discarded" or (row.state == "saved" and place.kind == "own"):
            continue
        seat = chosen.seats.get(row.id)
        became = {
            "state": "saved" if seat else "discarded",
            "game": game,
            "hand": hand.id,
            "seat": seat,
            "revision": hand.revisions.get(seat or 0),
            "wrote": seat in chosen.entries and seat not in chosen.merged,
            "dealt_in": seat in chosen.entries and seat not in stored.players,
            "moved": moved or next((each.moved for each in rows if each.moved), None),
            "answer": answered,
        }
        author.update(ReceivedRow, became, id=row.id)
    if sent.game and game != sent.game.number and isinstance(name := sent.entries[-1].game, str):
        author = _remove_game_started_by(author, name)
    return author
