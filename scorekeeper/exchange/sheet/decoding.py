"""From an uploaded file's bytes to its text."""

import codecs
from typing import NamedTuple

import chardet

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote

from .cells import MAX_SHEET

_WESTERN = "cp1252"
_SELDOM_WESTERN = set("þÞðÐýÝõ‰")  # Ayşe and Gergő pass for Western European as Ayþe and Gergõ.

ENCODINGS = {
    "": "Work it out",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "gb18030": "Simplified Chinese (GB18030)",
    "gbk": "Simplified Chinese (GBK)",
    "big5": "Traditional Chinese (Big5)",
    "shift_jis": "Japanese (Shift JIS)",
    "cp932": "Japanese (Windows-932)",
    "cp949": "Korean (Windows-949)",
    "cp1252": "Western European (Windows-1252)",
    "iso8859-1": "Western European (ISO 8859-1)",
    "iso8859-15": "Western European (ISO 8859-15)",
    "mac-roman": "Western European (Macintosh)",
    "cp850": "Western European (MS-DOS)",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16, little-endian)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
}


def read_encoding(name: str) -> str:
    """Returns the key in `ENCODINGS` for any usual name of an encoding, or "" for a blank."""
    if not name.strip():
        return ""
    try:
        encoding = codecs.lookup(name.strip()[:40]).name
    except (LookupError, ValueError):
        encoding = None
    if encoding is None or encoding not in ENCODINGS:
        raise InputError(
            f"{quote(name)} is not an encoding on the list, such as cp1250.", "encoding"
        )
    return encoding


class Decoded(NamedTuple):
    text: str
    # If the encoding is only a guess, this has the text under each that could be right, with the
    # likeliest first. Until the user chooses, `text` is Western European if it can be.
    guesses: dict[str, str]


def decode(data: bytes, encoding: str = "") -> Decoded:
    chosen = encoding or _detect(data)
    text = _text_in(data, chosen)
    if text is None:
        which = ENCODINGS[encoding] if encoding else "known"
        raise InputError(f"This file’s encoding is not {which}. Choose another.", "encoding")
    if encoding or chosen.startswith("utf"):
        return Decoded(text, {})
    western = _text_in(data, _WESTERN)
    if text == western and _SELDOM_WESTERN.isdisjoint(text):
        return Decoded(text, {})
    if len(data) > MAX_SHEET:  # This is a table's JSON, or a sheet that is about to be refused.
        return Decoded(western or text, {})
    guesses: dict[str, str] = {}
    for other in (chosen, _WESTERN, *ENCODINGS):
        could_be = other in ENCODINGS and other and not other.startswith("utf")
        if could_be and (guess := _text_in(data, other)) and guess not in guesses.values():
            guesses[other] = guess
    return Decoded(western or text, guesses)


def _text_in(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        return None


def _detect(data: bytes) -> str:
    # The whole file is examined, as its only accent may be in the last line.
    listed = ["utf-8-sig", *filter(None, ENCODINGS)]
    found = chardet.detect(data, include_encodings=listed, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise InputError(
            "This is not a text file, or its encoding must be chosen. If it is a spreadsheet,"
            " open it, save it as CSV, and import that."
        )
    return codecs.lookup(found["encoding"]).name
