"""What the table must be asked before a hand's entries are saved, and the answers that it has."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.scoring import Entry, Score

from .changes import SaveEntry

Answers = Mapping[str, str]


class Version(NamedTuple):
    """One thing that a player's entry could become."""

    title: str
    entry: Entry | None = None
    score: Score | None = None
    value: str = ""  # This is the answer that chooses it, or blank if it cannot be chosen.
    label: str = ""  # This is on the button that chooses it.


LEAVE_OUT = Version("Leave it out", value="out", label="Leave it out")


class PlayerRow(NamedTuple):
    """One player's part in a doubt."""

    sent: SaveEntry
    name: str
    versions: Sequence[Version]
    in_doubt: bool = False
    error: InputError | None = None  # This says why the entry cannot simply be saved.
    is_unreadable: bool = False

    @property
    def field(self) -> str:
        return f"seat-{self.sent.player.id}"

    def settled_by(self, answers: Mapping[str, str]) -> Version | None:
        if answers.get(self.field) == LEAVE_OUT.value:
            return LEAVE_OUT  # This holds even if the entry was corrected on the same form.
        if not self.in_doubt:
            return self.versions[0]
        offered = {version.value: version for version in self.versions if version.value}
        return offered.get(answers.get(self.field, ""))


class Answer(NamedTuple):
    """A button that settles the doubt for every player in the hand."""

    field: str
    value: str
    label: str
    is_likely: bool = False  # The scores are the same as in that hand, so it is offered first.


@dataclass
class Doubt(Exception):
    kind: Literal["place", "rules", "players", "two out", "winner", "limit"]
    heading: str
    sentence: str
    rows: Sequence[PlayerRow]
    answers: Sequence[Answer] = ()

    @property
    def choices(self) -> list[PlayerRow]:
        return [row for row in self.rows if row.in_doubt]

    @property
    def checksum(self) -> str:
        """Changes with anything that is shown, so that an answer covers only what it showed."""
        return f"{zlib.crc32(repr(self).encode()):08x}"
