"""Everything that a table keeps, apart from its links and its list of changes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.text import MAX_NAME, name_key, read_line, tidy

MAX_PEOPLE = 200
MAX_HOUSE_RULES, MAX_HOUSE_RULE_TEXT = 100, 600
MAX_PAPER_GAMES, MAX_PAPER_POINTS = 999_999, 999_999_999


class HouseRule(NamedTuple):
    id: int
    text: str
    replaces: str | None = None  # This is the id of the ruling that it replaces.
    removed: bool = False


class PaperTally(NamedTuple):
    """A person's old scores from paper, from before the table used Scorekeeper."""

    wins: int = 0
    games: int = 0
    points: int = 0

    def check(self) -> None:
        if not 0 <= self.games <= MAX_PAPER_GAMES:
            raise InputError(f"Games on paper can be from 0 to {MAX_PAPER_GAMES:,}.", "games")
        if not 0 <= self.wins <= self.games:
            raise InputError(f"Wins can be from 0 to the {self.games:,} games played.", "wins")
        if abs(self.points) > MAX_PAPER_POINTS:
            raise InputError(f"Points on paper can be up to {MAX_PAPER_POINTS:,}.", "points")

    def plus(self, other: "PaperTally") -> "PaperTally":
        return PaperTally(
            self.wins + other.wins, self.games + other.games, self.points + other.points
        )


class TableContents(NamedTuple):
    people: Mapping[int, str]  # This has each person's name, by their id.
    games: Iterable[Game]  # This may be a generator, so go through it only once.
    house_rules: Sequence[HouseRule] = ()
    current_game: int | None = None
    paper: Mapping[int, PaperTally] = {}  # The key is a person's id.
    name: str = ""


def read_table_name(text: str) -> str:
    """A table need not have a name, so a blank one is allowed."""
    return read_line(text, "A table’s name", MAX_NAME) if name_key(tidy(text)) else ""
