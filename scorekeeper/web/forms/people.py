"""A table's people, and their old scores on paper."""

from collections.abc import Iterable, Mapping, Set
from functools import partial
from itertools import islice

from wtforms import HiddenField, StringField

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import (
    MAX_PAPER_GAMES,
    MAX_PAPER_POINTS,
    MAX_PEOPLE,
    PaperTally,
    fill_blank_games,
)
from scorekeeper.rummy.text import read_name, read_number, tidy

from .base import NUMBER_PAD, Form, ParsedField
from .replacing import ReplacingField
from .stamped import StampedForm


class NewPersonForm(Form):
    name = ParsedField("Name", read_name)


class RenameForm(StampedForm):
    name = StringField("Name")
    was = HiddenField()  # This is the name that the page showed.

    def __init__(self, stored: str) -> None:
        super().__init__(name=stored)
        self.stored = stored

    @property
    def new_name(self) -> str:
        """A name that was left as the page showed it changes nothing."""
        typed = self.name.data or ""
        return self.stored if tidy(typed) == self.was.data != "" else typed

    def changed_meanwhile(self) -> str | None:
        if restored := super().changed_meanwhile():
            return restored
        if self.was.data and self.stored not in (self.was.data, tidy(self.new_name)):
            return (
                f"{self.was.data} has just been renamed {self.stored}."
                " Rename again to use your name instead."
            )
        return None


class RemovalForm(StampedForm):
    paper = HiddenField()  # These are the old scores that the page warned would be lost.

    def __init__(self, stored: PaperTally) -> None:
        super().__init__()
        self.stored = stored

    def changed_meanwhile(self) -> str | None:
        if self.paper.data not in (None, " ".join(map(str, self.stored))):
            return "Their old scores have just changed, so they were not removed."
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

    def __init__(self, person: int, stored: PaperTally, games_blank: bool) -> None:
        figures = {name: f"{n:,}" if n else "" for name, n in stored._asdict().items()}
        if games_blank:
            # Wins shows even a 0, since a line with neither figure is someone who did not play.
            figures |= {"wins": f"{stored.wins:,}", "games": ""}
        super().__init__(prefix=str(person), data=figures)

    @property
    def games_blank(self) -> bool:
        return self.games.value is None and self.wins.value is not None

    @property
    def tally(self) -> PaperTally:
        return PaperTally(self.wins.value or 0, self.games.value or 0, self.points.value or 0)


class PaperForm(StampedForm):
    listed = HiddenField()  # These are the people who were on the page.

    def __init__(
        self, people: Iterable[int], stored: Mapping[int, PaperTally], blank: Set[int]
    ) -> None:
        super().__init__()
        self.stored, self.stored_blank = stored, blank
        # An imported table can have more people than would fit in a request.
        self.lines = {
            person: TallyForm(person, stored.get(person, PaperTally()), person in blank)
            for person in islice(people, MAX_PEOPLE)
        }

    def changed_meanwhile(self) -> str | None:
        if not set((self.listed.data or "").split()) <= set(map(str, self.lines)):
            return "Someone has just been removed or merged. Check these figures, and save again."
        return super().changed_meanwhile()

    def validate(self, extra_validators: None = None) -> bool:
        # Every form is validated, so that all the errors show at once.
        valid = [line.validate() for line in self.lines.values()]
        if not (super().validate(extra_validators) and all(valid)):
            return False
        tallies = self.tallies
        for person, line in self.lines.items():
            try:
                tallies[person].check()
            except InputError as error:
                line.refuse(error)
        return self.status == 200

    @property
    def blank(self) -> set[int]:
        """Everyone whose Games is blank, on the page or not."""
        on_page = {person for person, line in self.lines.items() if line.games_blank}
        return on_page | (self.stored_blank - self.lines.keys())

    @property
    def tallies(self) -> dict[int, PaperTally]:
        typed = {person: line.tally for person, line in self.lines.items()}
        return fill_blank_games({**self.stored, **typed}, self.blank)

    @property
    def status(self) -> int:
        lines = self.lines.values()
        if self.stale or any(field.in_conflict for line in lines for field in line):
            return 409
        return 422 if any(line.errors for line in lines) else 200
