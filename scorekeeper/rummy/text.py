"""Names, notes and numbers, as people type them and as the app writes them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from .errors import InputError

MAX_NAME = 40
MAX_NOTE = 200
MAX_TOTAL = 9999
DASHES = "-‐‑‒–—−"
_PIECE = 1000  # This is longer than any name, note or house rule.

# These are control characters, halves of a character, and marks that reverse the text after them.
_UNSHOWABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)
_DIGITS = r"(\d{1,3}(?:,\d{3})+|\d+)(?:[.,]00?)?"
_NUMBER = re.compile(rf"(?:([{DASHES}])|\+)? ?{_DIGITS}|\({_DIGITS}\)")


def _normal(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Normalises Unicode a piece at a time, since one long run of accents would take minutes."""
    if text.isascii():
        return text
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def tidy(text: str) -> str:
    """Returns the text on one line, with single spaces and no control characters."""
    shown = _UNSHOWABLE.sub("", " ".join(text.split()))
    return _normal("NFC", " ".join(shown.split()))


def quote(text: str) -> str:
    """Puts somebody's input in quotation marks, shortened to fit in a message."""
    text = tidy(text[:_PIECE])
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"


def read_line(text: str, what: str, limit: int, field: str = "") -> str:
    line = tidy(text)
    if not name_key(line):
        raise InputError(f"{what} cannot be blank.", field)
    if len(line) > limit:
        raise InputError(
            f"{what} can have {limit:,} characters; this one has {len(line):,}.", field
        )
    return line


def read_name(text: str, taken: Iterable[str] = (), field: str = "") -> str:
    name = read_line(text, "A name", MAX_NAME, field)
    for other in taken:
        if name_key(other) == name_key(name):
            raise InputError(f"There is already a player called {other}. Add an initial.", field)
    return name


def name_key(name: str) -> str:
    """Returns a name without case, spaces or invisible marks, for comparing it with others."""
    folded = _normal("NFKC", name).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def read_number(text: str, field: str = "", limit: int = MAX_TOTAL) -> int:
    """Reads a whole number, such as 51, +51, -51, −51, (51) or 51.00."""
    match = _NUMBER.fullmatch(_normal("NFKC", tidy(text)))
    if not match:
        raise InputError(f"{quote(text)} is not a whole number, such as 45.", field)
    minus, digits, bracketed = match.groups()
    digits = (digits or bracketed).replace(",", "")
    if len(digits) > 12 or int(digits) > limit:
        raise InputError(f"{quote(text)} is too big: the most is {limit:,}.", field)
    return -int(digits) if minus or bracketed else int(digits)


def format_points(points: int) -> str:
    return f"−{-points}" if points < 0 else str(points)


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else format_points(points)


def name_with_score(name: str, figure: str) -> str:
    """Joins a name and a score.

    A direction mark keeps −15 from showing as 15− after Arabic or Hebrew.
    """
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"{name}\u200e {figure}" if right_to_left else f"{name} {figure}"


def count_of(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Joins words as in a sentence: “Ann, Bob and Cy”."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
