"""The choices that reading a sheet takes, and the doubts that a person must settle."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class SheetChoice(NamedTuple):
    name: str  # of its form field
    label: str
    options: Mapping[str, str]  # wordings by value
    proposed: str
    answer: str | None
    doubt: str  # blank when the sheet proves the proposal
    reason: str

    @property
    def taken(self) -> str:
        return self.answer or self.proposed


class SheetChoices:
    """Every step of the reader decides through this, so that the preview can show its work."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.made: list[SheetChoice] = []
        self.warnings: list[str] = []  # doubts with nothing to choose but whether to go on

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
    """A field name that changes with what it is about, so that no answer outlives its question."""
    return f"{kind}-{zlib.crc32(ascii(list(about)).encode()):08x}"
