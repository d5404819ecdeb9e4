"""Everything that a table keeps, apart from its links and its list of changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .game import Game

MAX_HOUSE_RULES, MAX_HOUSE_RULE_TEXT = 100, 600


class RecordBook(NamedTuple):
    people: Mapping[int, str]  # names by id
    games: Sequence[Game]
    house_rules: Sequence[str] = ()
    current_game: int | None = None
