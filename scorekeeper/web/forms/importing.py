"""A file to import, and how to read it if it is a score sheet."""

import base64
import hashlib
from collections.abc import Mapping
from datetime import datetime

from flask import abort, request
from werkzeug.datastructures import FileStorage
from wtforms import (
    FileField,
    HiddenField,
    SelectField,
    StringField,
    TextAreaField,
    ValidationError,
)

from scorekeeper.exchange.sheet.cells import MAX_SHEET
from scorekeeper.exchange.sheet.choices import NAME_FIELD
from scorekeeper.exchange.sheet.decoding import ENCODINGS, decode, read_encoding
from scorekeeper.exchange.sheet.holds import HOLDS
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.dates import read_date
from scorekeeper.rummy.records.evenings import DATE_ONLY
from scorekeeper.rummy.rules import Rules, choose_rules

from ..security import MAX_IMPORT
from .base import NUMBER_PAD, Form, ParsedField, choices


def _read_date(typed: str) -> datetime | None:
    """Reads a date such as 2024-12-25. A blank leaves it to the sheet."""
    day = read_date(typed)
    return datetime.combine(day, DATE_ONLY) if day else None


def _digest(text: str) -> str:
    """Returns a hash of the text that ignores line ends, since browsers rewrite those."""
    lines = "\n".join(text.strip().splitlines())
    return hashlib.sha256(lines.encode(errors="replace")).hexdigest()


class ImportForm(Form):
    """The import's fixed fields. The fields for a sheet's questions come from `SheetChoices`."""

    file = FileField("File")
    sheet = TextAreaField(
        "Or paste the sheet", render_kw={"rows": 5, "wrap": "off", "spellcheck": "false"}
    )
    encoding = SelectField(
        "Encoding",
        choices=choices(ENCODINGS),
        validate_choice=False,
        default="",
        description="Change this if letters in the names are wrong.",
    )
    holds = StringField()
    target = StringField("Target", render_kw=NUMBER_PAD)
    hands = StringField("Or number of hands", render_kw=NUMBER_PAD)
    date = ParsedField("Played on", _read_date, render_kw={"type": "date"})
    # A browser cannot refill a file field, so the form carries the sheet twice: as text that the
    # user can edit, and as bytes for trying another encoding. The bytes are used until the text no
    # longer matches the hash in `unmended`.
    original = HiddenField()
    unmended = HiddenField()

    rules: Rules | None = None  # These have the target or the number of hands, if one was given.
    answers: Mapping[str, str] = {}  # These are for the sheet's questions.
    guesses: Mapping[str, str] = {}  # This has the text in each encoding, if that is in doubt.

    def validate_holds(self, field: StringField) -> None:
        if field.data and field.data not in HOLDS:
            raise ValidationError(
                "Say whether the rows hold points, running totals or whole games."
            )

    def check_rules(self) -> None:
        goal = {field.name: (field.data or "").strip() for field in (self.target, self.hands)}
        try:
            self.rules = choose_rules(goal) if any(goal.values()) else None
        except InputError as error:
            self.refuse(error)

    def read_text(self) -> str:
        """Returns what was uploaded or pasted, and keeps it in the form for the next try."""
        data, before = self._bytes(), self.unmended.data
        is_same_file = data is not None and not self.file.data
        self.original.data = ""
        if data is None:
            text = self.sheet.data or ""
        else:
            self.sheet.data, self.unmended.data = "", _digest("")
            if len(data) <= MAX_SHEET:
                self.original.data = base64.b64encode(data).decode()
            self.encoding.data = read_encoding(self.encoding.data or "")
            text, self.guesses = decode(data, self.encoding.data)
        if not text or text.isspace():
            raise InputError(
                "Choose a file, or paste a sheet." if data is None else "That file is empty."
            )
        self.sheet.data = text.replace("\0", "") if len(text) <= MAX_SHEET else ""
        self.unmended.data = _digest(self.sheet.data)
        # Answers are about the sheet that was shown. Another encoding is still that sheet.
        is_another = before and before != self.unmended.data and not is_same_file
        # A corrected name is about its heading, so it holds for as long as that is there.
        self.answers = {
            name: value
            for name, value in request.form.items()
            if not is_another or name.startswith(f"{NAME_FIELD}-")
        }
        return text

    def carry(self, text: str) -> None:
        """Keeps a table's JSON in the form, unless it would make the next request too big."""
        carried = base64.b64encode(text.encode(errors="replace")).decode()
        self.original.data = carried if len(carried) <= MAX_IMPORT else ""
        self.unmended.data = _digest("")

    def _bytes(self) -> bytes | None:
        if isinstance(self.file.data, FileStorage) and self.file.data:
            data: bytes = self.file.data.read()
            return data if len(data) <= MAX_IMPORT else abort(413)
        if not self.original.data or _digest(self.sheet.data or "") != self.unmended.data:
            return None
        try:
            return base64.b64decode(self.original.data)
        except ValueError as error:
            raise InputError("The file did not arrive properly. Choose it again.") from error
