"""What a browser's cookie remembers: its tables, whose phone it is at each, and its games."""

import secrets
import time

from flask import g, session

from scorekeeper.rummy.game.model import Seat
from scorekeeper.storage.following import game_to_follow
from scorekeeper.storage.tables import Table, people_of

EVERYONE = 0  # This stands in for a person's id on a phone that scores for the whole table.
_DAY = 24 * 60 * 60
_REMEMBERED = 40  # No more tables than this fit in a cookie's 4 KB.
_GAMES_REMEMBERED = 5


def joined() -> dict[str, int | None]:
    """Returns this browser's tables by token, with the one that it opened last at the end.

    Each value says whose phone it is there: a person's id, EVERYONE, or None if it has not said.
    """
    return dict(session.get("tables", ()))


def join(table: Table) -> None:
    """Remembers the table. The cookie is renewed daily, as browsers keep one only 400 days."""
    tables, today = joined(), int(time.time()) // _DAY
    if list(tables)[-1:] != [table.token] or session.get("day") != today:
        say_who(table.token, tables.get(table.token))
        session["day"] = today


def say_who(token: str, person: int | None) -> None:
    forget(token)
    session["tables"] = [*session["tables"], [token, person]][-_REMEMBERED:]
    session.permanent = True


def forget(token: str) -> None:
    session["tables"] = [[known, who] for known, who in joined().items() if known != token]


def person() -> int | None:
    """Returns whose phone this is. A table's only phone always scores for everyone."""
    return _person_at(g.table)


def _person_at(table: Table) -> int | None:
    return joined().get(table.token) if table.on_several_phones else EVERYONE


def has_said_whose() -> bool:
    return joined().get(g.table.token) is not None


def game_after(number: int | None) -> int | None:
    """Returns the game that this phone is in now, if it was in that one."""
    return game_to_follow(g.table, number, person() or None)


def game(table: Table | None = None) -> int | None:
    """Returns the game that this phone is in, or else its table's current one."""
    table = table or g.table
    number = dict(session.get("games", ())).get(table.token, table.current_game)
    return game_to_follow(table, number, _person_at(table) or None)


def enter_game(number: int) -> None:
    games = session.get("games", [])
    if [g.table.token, number] not in games:
        others = [each for each in games if each[0] != g.table.token]
        session["games"] = [*others, [g.table.token, number]][-_GAMES_REMEMBERED:]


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
