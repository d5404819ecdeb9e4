"""Lines of words around the scores, such as “Bob wins” or “Ann -50 for a misdeal”."""

import re
from collections.abc import Iterable

from scorekeeper.rummy.text import name_key, quote

from .cells import SheetLine
from .choices import SheetChoices
from .facts import Facts
from .layout import SheetLayout

_WINS = re.compile(r"\b(wins?|winners?|won)\b", re.IGNORECASE)
_SIGNED_OR_POINTS = re.compile(
    r"(?<![\w/])[-+−–]\d|\d ?(points|pts)\b|\b(loses|gets|minus|plus|penalty)\b", re.IGNORECASE
)


def read_remarks(
    lines: list[SheetLine], layout: SheetLayout, facts: Facts, choices: SheetChoices
) -> list[str]:
    """Returns whom the sheet calls its winners, and asks about a remark that may change a score."""
    headings = [field.heading for field in choices.names]
    winners = []
    for stated in facts.all("winner"):
        is_exact = name_key(stated) in map(name_key, headings)
        winners += [stated] if is_exact else _named_in(stated, headings) or [stated]
    scores = {line.location for line in (layout.header, *layout.scores)}
    for line in lines:
        if facts.are_ours or len(line.numbers) > 1 or line.location in scores:
            continue
        text = " ".join(line.filled)
        named = _named_in(text, headings)
        if len(named) != 1:
            continue
        if _WINS.search(text):
            winners += named
        elif _SIGNED_OR_POINTS.search(text):
            choices.confirm(
                f"{line.location} says {quote(text)}. If that changes a score, add it below as a"
                " row such as “Penalty, -50, -”.",
                "It changes no score",
            )
    return winners


def _named_in(text: str, headings: Iterable[str]) -> list[str]:
    return [
        heading
        for heading in headings
        if heading and re.search(rf"(?<!\w){re.escape(heading)}(?!\w)", text, re.IGNORECASE)
    ]
