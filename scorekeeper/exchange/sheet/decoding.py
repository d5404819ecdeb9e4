"""From an uploaded file's bytes to its text."""

import codecs

import chardet

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote

# Left to guess among all encodings, chardet garbles a name in a sheet that is mostly digits.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

ENCODINGS = {
    "": "Unicode or Western European",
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


def decode(data: bytes, encoding: str = "") -> str:
    chosen = encoding or _detect(data)
    try:
        return data.decode(chosen).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(
            f"This file’s encoding is not {ENCODINGS[encoding]}. Choose another.", "encoding"
        ) from error


def _detect(data: bytes) -> str:
    # The whole file is examined, as its only accent may be in the last line.
    found = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise InputError(
            "This is not a text file, or its encoding must be chosen. If it is a spreadsheet,"
            " open it, save it as CSV, and import that."
        )
    return found["encoding"]
