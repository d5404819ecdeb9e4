"""Where a phone's outbox arrives. The server takes all of it, and replies with the scoreboard."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, g, request

from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.receiving import receive
from scorekeeper.storage.locating.game_ids import game_named
from scorekeeper.storage.received import received_where
from scorekeeper.sync.announced import AnnouncedWin, correction_of
from scorekeeper.sync.changes import Id, Number, PhoneChange, SaveEntry

from ..context import load_table, plain_author
from ..display.live import live_reply
from ..urls import TABLE

blueprint = Blueprint("outbox", __name__)

MAX_CHANGES = 500


class _Outbox(msgspec.Struct):
    changes: Annotated[list[PhoneChange], msgspec.Meta(max_length=MAX_CHANGES)]
    showing: Number | Id  # The reply describes this game.
    now: float = 0  # This is the phone's clock, against which each change's time is read.
    announced: Annotated[tuple[AnnouncedWin, ...], msgspec.Meta(max_length=MAX_CHANGES)] = ()


@blueprint.post(TABLE + "/outbox")
def take() -> Response:
    try:
        outbox = msgspec.json.decode(request.get_data(), type=_Outbox)
    except (msgspec.DecodeError, UnicodeDecodeError):
        abort(422, "The scores from this phone could not be read. Reload the page.")
    for change in outbox.changes:
        if isinstance(change, SaveEntry):
            rules_from_text(change.hand.rules)  # Rules that cannot be read must not be stored.
    notices = receive(plain_author(), outbox.changes, outbox.now)
    load_table(writing=False)
    notices += filter(None, map(_correction, outbox.announced))
    return live_reply(game_named(g.table, outbox.showing), " ".join(dict.fromkeys(notices)))


def _correction(win: AnnouncedWin) -> str:
    """A game with a waiting hand needs none, as every scoreboard is asking about it already."""
    game = load_game(g.table, game_named(g.table, win.game))
    if not game or received_where(g.table, game=game.number, state="waiting"):
        return ""
    return correction_of(win, game)
