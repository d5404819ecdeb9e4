"""Sums in a total field, as a player adds up piles: 45+30+15−20, or 3×10+5."""

import re
import unicodedata
from math import prod
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import DASHES, MAX_TOTAL, format_points, quote, read_number, tidy

MAX_SUM = 200

_SIGNS = str.maketrans(dict.fromkeys(DASHES, "−") | dict.fromkeys("x*", "×"))
_SIGN_WORDS = {"plus": "+", "minus": "−", "times": "×"}
_EXAMPLE = "such as 45, or a sum, such as 45+30−20"


class Sum(NamedTuple):
    total: int
    text: str = ""  # This is the sum as the app writes it, or blank for a single number.

    @property
    def only_subtracts(self) -> bool:
        return self.total < 0 and (not self.text or (self.text[0] == "−" and "+" not in self.text))

    def negated(self) -> "Sum":
        if not self.text:
            return Sum(-self.total)
        signed = self.text if self.text[0] == "−" else f"+{self.text}"
        return Sum(-self.total, signed.translate(str.maketrans("+−", "−+")).removeprefix("+"))


def read_sum(typed: str, field: str = "") -> Sum:
    """Reads whole numbers joined by +, − and ×, with × first. An answer after = must be right."""
    # Format 2 could store a sum that is longer by a leading minus, and it must still import.
    if len(typed.removeprefix("−")) > MAX_SUM:
        raise InputError(
            f"A sum can have {MAX_SUM} characters; this one has {len(typed):,}.", field
        )
    text = tidy(unicodedata.normalize("NFKC", typed)).lower()
    for word, sign in _SIGN_WORDS.items():
        text = text.replace(word, sign)
    working, _, answer = text.translate(_SIGNS).partition("=")
    found = _add_up(working.strip(), typed, field)
    if answer.strip() and (said := read_number(answer, field)) != found.total:
        raise InputError(
            f"The sum is {format_points(found.total)}, not {format_points(said)}."
            " Fix it, or leave out the answer.",
            field,
        )
    return found


def _add_up(working: str, typed: str, field: str) -> Sum:
    if apart := re.search(r"(\d+)[.,]? [.,]?(\d+)", working):
        raise InputError(
            f"{quote(apart[0])} could be a sum, or one number."
            f" Type {apart[1]}+{apart[2]}, or {apart[1]}{apart[2]}.",
            field,
        )
    working = working.replace(" ", "")
    if not re.fullmatch(r"[\d.,()+−×]+", working):
        raise InputError(f"{quote(typed)} is not a whole number, {_EXAMPLE}.", field)
    if working[-1] in "+−×":
        raise InputError(
            f"{quote(typed)} is unfinished: a number must follow {working[-1]}.", field
        )
    if re.search(r"^×|[+−×]{2}", working):
        raise InputError(f"{quote(typed)} has a number missing beside a sign.", field)
    if not re.search(r".[+−×]", working):
        return Sum(read_number(working, field))
    if re.search(r"[()]", working):
        raise InputError("A sum cannot have brackets. Write it out, as in 3×10+5.", field)
    total, text = 0, ""
    for sign, term in re.findall(r"([+−]?)([^+−]+)", working):
        factors = [read_number(factor, field) for factor in term.split("×")]
        total += -prod(factors) if sign == "−" else prod(factors)
        text += sign + "×".join(map(str, factors))
    if abs(total) > MAX_TOTAL:
        raise InputError(f"{quote(typed)} comes to a total past the limit of {MAX_TOTAL:,}.", field)
    return Sum(total, text.removeprefix("+"))
