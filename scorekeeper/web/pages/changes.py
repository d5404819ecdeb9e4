"""The list of what changed, when and from whose phone, and undoing it."""

from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.entries import undo_entries
from scorekeeper.storage.ledger.hands import restore_hand
from scorekeeper.storage.tables import changes_of

from ..addresses import TABLE, integer_parameter, redirect_to_game
from ..scope import author

pages = Blueprint("changes", __name__)

_PAGE = 50
_UNDO = {"entries": undo_entries, "deletion": restore_hand}


@pages.get(TABLE + "/changes")
def changes() -> str:
    found = changes_of(g.table, integer_parameter("from") or g.table.version, _PAGE + 1)
    return render_template("changes.html", changes=found[:_PAGE], older=found[_PAGE:])


@pages.post(TABLE + "/changes/<number:version>/undo")
def undo(version: int) -> ResponseReturnValue:
    for change in changes_of(g.table, version, 1):
        if change.version == version and change.undo and (game := load_game(g.table, change.game)):
            _UNDO[change.undo](author(), game, change)
            return redirect_to_game(game=game.number)
    return abort(404, "There is no such change to undo.")
