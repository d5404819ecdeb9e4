"""A table's people, and their old scores on paper."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice

from wtforms import HiddenField

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import (
    MAX_PAPER_GAMES,
    MAX_PAPER_POINTS,
    MAX_PEOPLE,
    PaperTally,
)
from scorekeeper.rummy.text import read_name, read_number

from .base import NUMBER_PAD, Form, ParsedField
from .replacing import ReplacingField
from .stamped import StampedForm


class NewPersonForm(Form):
    name = ParsedField("Name", read_name)


class RemovalForm(StampedForm):
    paper = HiddenField()  # These are the old scores that the page warned would be lost.

    def __init__(self, stored: PaperTally) -> None:
        super().__init__()
        self.stored = stored

    def changed_meanwhile(self) -> str | None:
        if self.paper.data not in (None, " ".join(map(str, self.stored))):
            return "Their old scores have changed meanwhile, so they were not removed."
        return super().changed_meanwhile()


def _read_figure(typed: str, limit: int) -> int | None:
    return read_number(typed, limit=limit) if typed.strip() else None


class TallyForm(Form):
    """One person's line of the paper form."""

    wins = ReplacingField(
        "Wins", partial(_read_figure, limit=MAX_PAPER_GAMES), render_kw=NUMBER_PAD
    )
    games = ReplacingField(
        "Games", partial(_read_figure, limit=MAX_PAPER_GAMES), render_kw=NUMBER_PAD
    )
    points = ReplacingField(
        "Points", partial(_read_figure, limit=MAX_PAPER_POINTS), render_kw=NUMBER_PAD
    )

    def __init__(self, person: int, stored: PaperTally) -> None:
        figures = {name: f"{n:,}" if n else "" for name, n in stored._asdict().items()}
        super().__init__(prefix=str(person), data=figures)

    def tally(self, all_wins: int) -> PaperTally:
        """Returns the old scores.

        If Games is blank, the person is taken to have played in every game won.
        """
        games = self.games.value
        if games is None:
            games = 0 if self.wins.value is None else all_wins
        return PaperTally(self.wins.value or 0, games, self.points.value or 0)


class PaperForm(StampedForm):
    listed = HiddenField()  # These are the people who were on the page.

    def __init__(self, people: Iterable[int], stored: Mapping[int, PaperTally]) -> None:
        super().__init__()
        # An imported table can have more people than would fit in a request.
        self.lines = {
            person: TallyForm(person, stored.get(person, PaperTally()))
            for person in islice(people, MAX_PEOPLE)
        }

    def changed_meanwhile(self) -> str | None:
        if not set((self.listed.data or "").split()) <= set(map(str, self.lines)):
            return "Somebody was removed or merged meanwhile. Check these figures, and save again."
        return super().changed_meanwhile()

    def validate(self, extra_validators: None = None) -> bool:
        # Every form is validated, so that all the errors show at once.
        valid = [line.validate() for line in self.lines.values()]
        if not (super().validate(extra_validators) and all(valid)):
            return False
        for person, tally in self.tallies.items():
            try:
                tally.check()
            except InputError as error:
                self.lines[person].refuse(error)
        return self.status == 200

    @property
    def tallies(self) -> dict[int, PaperTally]:
        all_wins = sum(max(line.wins.value or 0, 0) for line in self.lines.values())
        return {person: line.tally(all_wins) for person, line in self.lines.items()}

    @property
    def status(self) -> int:
        lines = self.lines.values()
        if self.stale or any(field.in_conflict for line in lines for field in line):
            return 409
        return 422 if any(line.errors for line in lines) else 200
