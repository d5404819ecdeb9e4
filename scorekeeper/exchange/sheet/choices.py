"""The choices that reading a sheet takes, and the doubts that a person must settle."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class SheetChoice(NamedTuple):
    name: str  # This is the name of its form field.
    label: str
    options: Mapping[str, str]  # Each value that the field can take has its wording here.
    proposed: str
    answer: str | None
    doubt: str  # This is the question to ask. It is blank when the sheet proves the proposal.
    reason: str

    @property
    def taken(self) -> str:
        return self.answer or self.proposed


class SheetChoices:
    """Collects each decision that the reader makes, so that the preview can show and change it."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.made: list[SheetChoice] = []
        # A warning has no options: the user can only save or go back.
        self.warnings: list[str] = []

    def choose(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        proposed: str,
        doubt: str = "",
        reason: str = "",
    ) -> str:
        answer = self._answers.get(name)
        if answer not in options:
            answer = None
        self.made.append(SheetChoice(name, label, options, proposed, answer, doubt, reason))
        return answer or proposed

    def warn(self, sentence: str) -> None:
        self.warnings.append(sentence)

    @property
    def doubts(self) -> list[str]:
        unanswered = [choice.doubt for choice in self.made if choice.doubt and not choice.answer]
        return unanswered + self.warnings


def name_for(kind: str, about: Iterable[object]) -> str:
    """Names a form field after what it asks about, so a changed sheet is asked about again."""
    return f"{kind}-{zlib.crc32(ascii(list(about)).encode()):08x}"
