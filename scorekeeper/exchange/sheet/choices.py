"""The choices that reading a sheet takes. Each is proved by the sheet, or is a question."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

NAME_FIELD = "name"


class SheetChoice(NamedTuple):
    name: str  # This is the name of its form field.
    label: str
    options: Mapping[str, str]  # Each value that the field can take has its wording here.
    proven: str  # This is the option that the sheet proves. It is blank for a question.
    answer: str = ""
    question: str = ""
    reason: str = ""
    quoted: Sequence[str] = ()  # The question is about these parts of the sheet.

    @property
    def is_open(self) -> bool:
        return not (self.proven or self.answer)


class NameField(NamedTuple):
    name: str  # This is the name of its form field.
    heading: str
    typed: str


class SheetChoices:
    """Collects each decision that the reader makes, so that the preview can show and change it."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.made: list[SheetChoice] = []
        self.names: list[NameField] = []

    def choose(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        proven: str = "",
        question: str = "",
        reason: str = "",
        quoted: Sequence[str] = (),
    ) -> str:
        """Returns the user's answer, or else what the sheet proves.

        With neither, the reading goes on with the first option, only so that the answers to an
        earlier question can show their totals. Nothing may be saved while a question is open.
        """
        answer = self._answers.get(name, "")
        answer = answer if answer in options else ""
        if all(choice.name != name for choice in self.made):
            choice = SheetChoice(name, label, options, proven, answer, question, reason, quoted)
            self.made.append(choice)
        return answer or proven or next(iter(options))

    def ask_first(self, name: str, question: str, options: Mapping[str, str]) -> None:
        """Opens a question that all the others depend on."""
        self.made.insert(0, SheetChoice(name, question, options, "", question=question))

    def has_answer(self, name: str) -> bool:
        return bool(self._answers.get(name))

    def confirm(self, question: str, answer: str) -> None:
        """Asks a question that has one answer. The other way on is to mend the sheet."""
        self.choose(name_for("confirm", [question]), question, {"y": answer}, question=question)

    def player_name(self, column: int, heading: str) -> str:
        """Returns the name as the user corrected it, or else the column's heading."""
        name = name_for(NAME_FIELD, [column, heading])
        typed = self._answers.get(name, "").strip() or heading
        self.names.append(NameField(name, heading, typed))
        return typed

    @property
    def open(self) -> list[SheetChoice]:
        """The unanswered questions. Only the first is asked, as the others depend on its answer."""
        return [choice for choice in self.made if choice.is_open]


def name_for(kind: str, about: Iterable[object]) -> str:
    """Names a form field after what it asks about, so a changed sheet is asked about again."""
    return f"{kind}-{zlib.crc32(ascii(list(about)).encode()):08x}"
