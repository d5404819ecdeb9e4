"""Taking a phone's changes. Each is taken once, and one that is in doubt waits for an answer."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import name_key
from scorekeeper.sync.changes import Drop, PhoneChange, SaveEntry, StartGame

from ..games import load_game
from ..locating.game_ids import game_named
from ..models import ReceivedRow
from ..received import (
    NOT_A_DEAL,
    PER_VERSION,
    find_received,
    received_in_batch,
    received_where,
    received_with_id,
)
from ..tables import games_changed_since
from .author import Author
from .saving import save_waiting
from .starting import start_next_game, with_present_rules
from .taking_back import drop

_OLDEST = timedelta(days=3650)  # A phone whose clock was reset can claim any age.
MAX_WAITING = 1000  # Each save tries all the waiting entries again, so there cannot be too many.


def receive(author: Author, changes: Sequence[PhoneChange], phone_time: float) -> list[str]:
    """Stores the changes that are new, and saves all that it can. It commits once, at the end.

    It returns sentences for the phone, such as that it dropped a hand too late.
    """
    known = set(find_received(author.table, *(change.id for change in changes)))
    new = [change for change in {c.id: c for c in changes}.values() if change.id not in known]
    if not new:
        return []
    if len(received_where(author.table, state="waiting")) >= MAX_WAITING:
        raise InputError(
            "Too many scores are waiting for an answer. Answer some, and the rest will be sent."
        )
    first_version = author.table.version
    dropped = {each for change in new if isinstance(change, Drop) for each in change.changes}
    batches: dict[tuple[int | str, int | str], str] = {}
    notices = []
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
            notices += drop(author, change.changes)
            author = author.for_next_change()
        elif change.id not in dropped:
            following = (c for c in new[at:] if isinstance(c, StartGame) and c.after == change.id)
            ends = [_server_time(author, c, phone_time) for c in following if c.id not in dropped]
            change, notice = with_present_rules(author.table, change)
            notices += filter(None, [notice])
            row |= _start(author, change, row["at"], min(ends, default=None))
            author = author.for_next_change()
        author.insert(ReceivedRow, [row])
    author = save_waiting(author)
    if author.table.version == first_version:
        author.record("")  # Every phone is to learn of a hand that waits.
    author.finish()
    return notices


def _server_time(author: Author, change: PhoneChange, phone_time: float) -> datetime:
    """Goes by how long ago the change was made, since the phone's clock may be wrong."""
    age = (phone_time - change.at) / 1000 if change.at else 0
    return author.now - timedelta(seconds=min(max(0, age), _OLDEST.total_seconds()))


def _batch_of(
    author: Author, entry: SaveEntry, batches: dict[tuple[int | str, int | str], str]
) -> str:
    """Entries are saved together if they are for one deal, or came together for one hand."""
    if isinstance(entry.replaces, str):
        earlier = received_with_id(author.table, entry.replaces)
        if earlier and earlier.state == "waiting" and earlier.batch:
            return earlier.batch
    if isinstance(entry.hand.id, int):
        batch = batches.setdefault((entry.game, entry.hand.id), NOT_A_DEAL + entry.id)
    else:
        batch = entry.hand.id
    # A second tab can make another entry for a player, which must not pass for a correction.
    in_batch = received_in_batch(author.table, batch) if isinstance(entry.replaces, int) else []
    waiting = (row.entry for row in in_batch if row.state == "waiting")
    is_second = any(other.player.id == entry.player.id for other in waiting)
    return NOT_A_DEAL + entry.id if is_second else batch


def _start(
    author: Author, start: StartGame, at: datetime, until: datetime | None
) -> dict[str, Any]:
    until = until and until.replace(tzinfo=UTC)
    # A phone offers a next game only after a win, so it never knowingly leaves the last unfinished.
    unseen = [
        game_named(author.table, start.after),
        *games_changed_since(author.table, start.stamp),
    ]
    try:
        number, names = start_next_game(author, start, at.replace(tzinfo=UTC), unseen, until)
    except InputError:
        return {"state": "discarded"}  # Its hands will then wait, and ask which game they are in.
    game = load_game(author.for_next_change().table, number)
    seated = {seat.id: name_key(seat.name) for seat in game.seats} if game else {}
    return {
        "game": number,
        "wrote": number > author.table.games_started,
        "reseated": any(seated.get(at) != name_key(name) for at, name in enumerate(names, 1)),
    }
