"""The request hooks that load `g.table` and `g.game` from the URL, and the author of a change.

A game is only ever reached through its table, so one table's link cannot open another's game.
"""

from dataclasses import replace
from typing import Any

from flask import abort, g, request
from werkzeug import Response

from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.author import Author
from scorekeeper.storage.ledger.tables import add_browser, create_table
from scorekeeper.storage.tables import find_table, games_changed_since, ids_are_valid_for

from . import phone
from .forms.stamped import RESTORED
from .repeats import already_saved, submission
from .urls import NO_TABLE


def take_table_and_game_from_url(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Notes the token and the game's number.

    Nothing is loaded yet, as the CSRF check comes later.
    """
    g.token = values.pop("token", None) if values else None
    g.game_number = values.pop("game", None) if values else None


def load_requested_table() -> Response | None:
    if g.token is None:
        return None
    # An uploaded file is slow to read, so the import takes the lock only when it is ready to save.
    return load_table(writing=request.method == "POST" and request.blueprint != "importing")


def load_table(writing: bool) -> Response | None:
    """Loads `g.table`, under its lock if `writing`.

    For a repeated form it returns the first redirect.
    """
    begin(writing)
    table = find_table(g.token, lock=writing)
    # This comes before the 404, since the repeated form may be the one that replaced the link.
    if earlier := already_saved():
        return earlier
    g.table = table or abort(404, NO_TABLE)
    return None


def remember_table() -> None:
    if "table" in g:
        phone.join(g.table)


def count_browser() -> None:
    """Notes which browsers use a table, when they open its scoreboard.

    Other requests do not count. The manifest comes with no cookie, and would look like a new phone.
    """
    if request.endpoint != "scoreboard.board" or g.table.on_several_phones:
        return
    if phone.tag() not in g.table.browsers:
        add_browser(g.token, phone.tag())
        load_table(writing=False)


def load_requested_game() -> None:
    if g.game_number is not None:
        game = load_game(g.table, g.game_number)
        g.game = game or abort(404, f"This table has no game {g.game_number}.")


def plain_author() -> Author:
    """Returns this request's phone as the author of a change that checks its own stamp."""
    return Author(g.table, phone.describe(g.table), submission(), browser=phone.tag())


def author() -> Author:
    """Returns this request's phone as the author of a change, to pass to the ledger.

    The form's `stamp` says what its page showed. After a restored backup its ids may mean other
    things, so it is refused. Nor may it change the winner of a game that ended unseen.
    """
    stamp = request.form.get("stamp", "")
    if not ids_are_valid_for(g.table, stamp):
        abort(409, RESTORED)
    if "game" in g and g.game.number in games_changed_since(g.table, stamp):
        return replace(plain_author(), ended_unseen=g.game)
    return plain_author()


def new_table() -> Author:
    """Begins a new table, and returns its author.

    The table appears when its first change is committed.
    """
    begin(writing=True)
    return create_table(phone.describe(), submission())
