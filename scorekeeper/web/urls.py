"""The app's URL patterns, and helpers for redirects and for reading a request's parameters."""

from typing import Any

from flask import abort, current_app, g, redirect, request, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter, IntegerConverter

from scorekeeper.rummy.game.model import Game, Hand, Seat

from . import phone

TOKEN = "[0-9a-f]{32}"

TABLE = "/t/<token:token>"
GAME = TABLE + "/games/<number:game>"
HAND = GAME + "/hands/<number:number>"

NO_TABLE = "There is no table at this link. It may have been replaced: ask for the new one."


class TokenConverter(BaseConverter):
    regex = TOKEN


class NumberConverter(IntegerConverter):
    regex = "[1-9][0-9]{0,6}"


def fill_in_table_and_game(endpoint: str, values: dict[str, Any]) -> None:
    """Lets `url_for` leave out the table and the game, which default to those of this request."""
    if "table" not in g or not current_app.url_map.is_endpoint_expecting(endpoint, "token"):
        return
    if "game" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "game"):
        values["game"] = g.game.number if "game" in g else phone.game()
        if values["game"] is None:
            return
    values.setdefault("token", g.table.token)


def redirect_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def redirect_to_game(**values: Any) -> Response:
    return redirect_to("scoreboard.board", **values)


def wants_part() -> bool:
    """Whether htmx is asking, and so wants only the part of the page that it will swap."""
    return "HX-Request" in request.headers


def integer_parameter(name: str) -> int | None:
    """Reads an id or a number that one of our own pages put in a form or a link."""
    text = request.form.get(name) or request.args.get(name)
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        abort(422, f"The form’s “{name}” should be a whole number.")
    return int(text)


def hand_at(number: int) -> Hand | None:
    """Returns the hand with the request's `hand_id`, or else with this number.

    None if it was deleted.
    """
    game: Game = g.game
    if (hand_id := integer_parameter("hand_id")) is not None:
        return game.find_hand(hand_id)
    hands = (*game.hands, game.next_hand)
    if not 1 <= number <= len(hands):
        abort(404, f"This game has no hand {number} yet.")
    return hands[number - 1]


def seat_asked() -> Seat | None:
    """Returns the seat with the request's `seat_id`, or else with its `seat` number."""
    seat_id, number = integer_parameter("seat_id"), integer_parameter("seat")
    seats: tuple[Seat, ...] = g.game.seats
    if seat_id is not None:
        return next((seat for seat in seats if seat.id == seat_id), None)
    return next((seat for seat in seats if seat.number == number), None)
