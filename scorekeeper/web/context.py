"""Loading `g.table` and `g.game` from the address. A game is reached only through its table."""

from typing import Any

from flask import abort, g, request
from werkzeug import Response

from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.author import Author
from scorekeeper.storage.ledger.tables import add_browser, open_table
from scorekeeper.storage.tables import find_table, is_in_history

from . import phone
from .forms.stamped import RESTORED
from .repeats import already_saved, submission

NO_TABLE = "There is no table at this link. It may have been replaced: ask for the new one."


def take_table_and_game_from_url(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Only noted here, since this runs before the CSRF check."""
    g.token = values.pop("token", None) if values else None
    g.game_number = values.pop("game", None) if values else None


def load_requested_table() -> Response | None:
    if g.token is None:
        return None
    # A file takes long to read, so its view takes the lock only when it comes to save.
    return load_table(writing=request.method == "POST" and request.blueprint != "importing")


def load_table(writing: bool) -> Response | None:
    """A writer holds the table's lock until it saves. A form saved already gets its redirect."""
    begin(writing)
    table = find_table(g.token, lock=writing)
    # Before the link is judged, as the form that was saved may be the one that replaced it.
    if earlier := already_saved():
        return earlier
    g.table = table or abort(404, NO_TABLE)
    return None


def refuse_page_from_before_restore() -> None:
    """After a restored backup, the hand or game that a button names may be another one."""
    drawn = request.form.get("drawn")
    if drawn and "table" in g and not is_in_history(g.table, drawn):
        abort(409, RESTORED)


def remember_table() -> None:
    if "table" in g:
        phone.join(g.table)


def count_browser() -> None:
    """Only the scoreboard counts, as a browser fetches some files without its cookie."""
    if request.endpoint != "scoreboard.board" or g.table.on_several_phones:
        return
    if phone.tag() not in g.table.browsers:
        add_browser(g.token, phone.tag())
        load_table(writing=False)


def load_requested_game() -> None:
    if g.game_number is not None:
        game = load_game(g.table, g.game_number)
        g.game = game or abort(404, f"This table has no game {g.game_number}.")


def author() -> Author:
    return Author(g.table, phone.describe(g.table), submission())


def new_table() -> Author:
    """The author of a table that does not exist until its first change is committed."""
    begin(writing=True)
    return open_table(phone.describe(), submission())
