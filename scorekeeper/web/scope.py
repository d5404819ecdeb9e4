"""The table and game in a request's address. No view can reach a game except through its table."""

import hashlib
import json
from typing import Any

from flask import Flask, abort, current_app, g, redirect, request, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter, IntegerConverter

from scorekeeper.rummy.game import Game, Hand, Seat
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.author import Author
from scorekeeper.storage.ledger.tables import open_table
from scorekeeper.storage.tables import find_submission, find_table

from . import phone
from .safety import TOKEN

TABLE = "/t/<token:token>"
GAME = TABLE + "/games/<number:game>"
HAND = GAME + "/hands/<number:number>"

NO_TABLE = "There is no table at this link. It may have been replaced: ask for the new one."


class _Token(BaseConverter):
    regex = TOKEN


class _Number(IntegerConverter):
    regex = "[1-9][0-9]{0,6}"


def install(app: Flask) -> None:
    app.url_map.converters |= {"token": _Token, "number": _Number}
    app.before_request(_load)
    app.url_defaults(_fill_in)


def _load() -> Response | None:
    """Set `g.table` and `g.game`. A form holds the table's lock from here until it is saved."""
    address, writing = request.view_args or {}, request.method == "POST"
    g.submission = _submission() if writing else None
    g.draft = request.form.get("draft") if writing else None  # see showRefusal in outbox.js
    if "token" not in address:
        return None
    begin(writing)
    table = find_table(address.pop("token"), lock=writing)
    # Before the link is judged, as the form that was saved may be the one that replaced it.
    if earlier := already_saved():
        return earlier
    g.table = table or abort(404, NO_TABLE)
    phone.join(g.table)
    if "game" in address:
        number = address.pop("game")
        g.game = load_game(g.table, number) or abort(404, f"This table has no game {number}.")
    return None


def _fill_in(endpoint: str, values: dict[str, Any]) -> None:
    """Links stay at this table, and in this game or else its current one."""
    if "table" not in g or not current_app.url_map.is_endpoint_expecting(endpoint, "token"):
        return
    if current_app.url_map.is_endpoint_expecting(endpoint, "game"):
        values.setdefault("game", g.game.number if "game" in g else g.table.current_game)
        if values["game"] is None:
            return
    values.setdefault("token", g.table.token)


def _submission() -> str | None:
    """What tells a form with a `once` field from any other, so that a double tap adds nothing."""
    if not request.form.get("once"):
        return None
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    digest = hashlib.sha256(json.dumps([request.path, fields]).encode())
    for file in request.files.values():
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()


def already_saved() -> Response | None:
    if found := find_submission(g.submission):
        token, game = found
        return (
            redirect_to_game(token=token, game=game)
            if game
            else redirect_to("table.current", token=token)
        )
    return None


def author() -> Author:
    return Author(g.table, phone.describe(g.table), g.submission)


def new_table() -> Author:
    """The author of a table that does not exist until its first change is committed."""
    begin(writing=True)
    return open_table(phone.describe(), g.submission)


def redirect_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def redirect_to_game(**values: Any) -> Response:
    return redirect_to("scoreboard.board", **values)


def integer_parameter(name: str) -> int | None:
    """An id, or a seat's or page's number, which a page put into its own form or link."""
    text = request.form.get(name) or request.args.get(name)
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        abort(422, f"The form’s “{name}” should be a whole number.")
    return int(text)


def hand_at(number: int) -> Hand | None:
    """The hand that a page was showing, or else the one with this number. None if deleted."""
    game: Game = g.game
    if (hand_id := integer_parameter("hand_id")) is not None:
        return game.find_hand(hand_id)
    hands = (*game.hands, game.next_hand)
    if not 1 <= number <= len(hands):
        abort(404, f"This game has no hand {number} yet.")
    return hands[number - 1]


def seat_asked() -> Seat | None:
    """The seat that a page was showing, or else the one with the number given."""
    seat_id, number = integer_parameter("seat_id"), integer_parameter("seat")
    seats: tuple[Seat, ...] = g.game.seats
    if seat_id is not None:
        return next((seat for seat in seats if seat.id == seat_id), None)
    return next((seat for seat in seats if seat.number == number), None)
