"""What a browser's cookie remembers: its tables, whose phone it is at each, and its game."""

import secrets

from flask import g, session

from scorekeeper.rummy.game.model import Seat
from scorekeeper.storage.following import game_to_follow
from scorekeeper.storage.tables import Table, people_of

EVERYONE = 0  # This stands in for a person's id on a phone that scores for the whole table.
_REMEMBERED = 40  # No more tables than this fit in a cookie's 4 KB.


def joined() -> dict[str, int | None]:
    """Returns this browser's tables by token, oldest first.

    Each value says whose phone it is there: a person's id, EVERYONE, or None if it has not said.
    """
    return dict(session.get("tables", ()))


def join(table: Table) -> None:
    if table.token not in joined():
        say_who(table.token, None)


def say_who(token: str, person: int | None) -> None:
    others = [[known, who] for known, who in joined().items() if known != token]
    session["tables"] = [*others, [token, person]][-_REMEMBERED:]
    session.permanent = True


def person() -> int | None:
    """Returns whose phone this is. A table's only phone always scores for everyone."""
    return joined().get(g.table.token) if g.table.on_several_phones else EVERYONE


def has_said_whose() -> bool:
    return joined().get(g.table.token) is not None


def game_after(number: int | None) -> int | None:
    """Returns the game that this phone is in now, if it was in that one."""
    return game_to_follow(g.table, number, person() or None)


def game() -> int | None:
    """Returns the game that this phone is in, or else its table's current one."""
    token, number = session.get("game", ("", None))
    return game_after(number if token == g.table.token else g.table.current_game)


def enter_game(number: int) -> None:
    if session.get("game") != [g.table.token, number]:
        session["game"] = [g.table.token, number]


def seat() -> Seat | None:
    mine = person()
    return next((seat for seat in g.game.seats if seat.person == mine), None)


def describe(table: Table | None = None) -> str:
    """Names this phone for the list of changes."""
    if table and (mine := person()):
        name = found.name if "game" in g and (found := seat()) else people_of(table).get(mine)
        if name:
            return f"{name}’s phone"
    return f"phone {tag()}"


def tag() -> str:
    """A short random name for this browser."""
    return str(session.setdefault("tag", secrets.token_hex(2).upper()))
