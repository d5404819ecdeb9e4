"""The game that a phone means, by its number or by the id of the change that started it."""

from ..received import received_with_id
from ..tables import Table


def game_named(table: Table, name: int | str) -> int | None:
    """Returns a game's number, given that or the id of the change that started it."""
    if isinstance(name, int):
        return name
    start = received_with_id(table, name)
    return start.game if start and start.state == "saved" else None


def game_with_same_seats(table: Table, name: int | str, ids_are_valid: bool) -> int | None:
    """Returns a game's number, if its seats have the ids that the sender has for them."""
    if isinstance(name, int):
        return name if ids_are_valid else None
    start = received_with_id(table, name)
    return start.game if start and not start.reseated else None
