"""Everything that a table keeps, apart from its links and its list of changes."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.text import MAX_NAME, name_key, read_line, tidy

MAX_PEOPLE = 200
MAX_HOUSE_RULES, MAX_HOUSE_RULE_TEXT = 100, 600
MAX_QUESTION = 1000
MAX_PAPER_GAMES, MAX_PAPER_POINTS = 999_999, 999_999_999


class HouseRule(NamedTuple):
    id: int
    text: str
    replaces: str | None = None  # This is the id of the ruling that it replaces.
    removed: bool = False
    question: str = ""  # This is the question that it decided, if any.

    @property
    def wording(self) -> str:
        """All its words, for the search."""
        return f"{self.question} {self.text}".lstrip()

    @property
    def fingerprint(self) -> str:
        """A form carries this, to say which version of the rule its page showed."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def read_question(text: str) -> str:
    """A house rule need not have a question, so a blank one is allowed."""
    return read_line(text, "A question", MAX_QUESTION, "question") if name_key(tidy(text)) else ""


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


def all_wins(paper: Mapping[int, PaperTally]) -> int:
    return sum(tally.wins for tally in paper.values())


def fill_blank_games(paper: Mapping[int, PaperTally], blank: Set[int]) -> dict[int, PaperTally]:
    """Someone whose Games was left blank played in every game that anyone won on paper.

    >>> fill_blank_games({1: PaperTally(wins=172), 2: PaperTally(138, 200)}, blank={1})[1]
    PaperTally(wins=172, games=310, points=0)
    """
    games = all_wins(paper)
    return {
        person: tally._replace(games=games) if person in blank else tally
        for person, tally in paper.items()
    }


def merged_tally(
    paper: Mapping[int, PaperTally], blank: Set[int], people: Set[int]
) -> tuple[PaperTally, bool]:
    """Returns the old scores of people who are really one, and whether their Games is blank.

    A blank already counts the other name's games, so it stands unless more than that were typed.
    """
    together, typed_games = PaperTally(), 0
    for person in people & paper.keys():
        together = together.plus(paper[person])
        typed_games += 0 if person in blank else paper[person].games
    if not people & blank:
        return together, False
    games = max(all_wins(paper), typed_games)
    return together._replace(games=games), games == all_wins(paper)


class TableContents(NamedTuple):
    people: Mapping[int, str]  # This has each person's name, by their id.
    games: Iterable[Game]  # This may be a generator, so go through it only once.
    house_rules: Sequence[HouseRule] = ()
    current_game: int | None = None
    paper: Mapping[int, PaperTally] = {}  # The key is a person's id.
    name: str = ""
    blank_games: Set[int] = frozenset()  # These people's Games on paper was left blank.


def read_table_name(text: str) -> str:
    """A table need not have a name, so a blank one is allowed."""
    return read_line(text, "A table’s name", MAX_NAME) if name_key(tidy(text)) else ""
