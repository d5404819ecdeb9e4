"""What the error page says about a form that could not be saved."""

import re
from collections.abc import Iterable

# The error page shows these fields. It sends the others again without showing them.
_LABELS = {
    "melded": "Melded",
    "held": "Left in hand",
    "melded_amount": "Melded",
    "held_amount": "Left in hand",
    "melded_total": "Melded",
    "held_total": "Left in hand",
    "net": "Score",
    "points": "Points",
    "name": "Name",
    "note": "Note",
    "text": "Text",
}


def typed_answers(fields: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(label, value) for name, value in fields if value and (label := _label(name))]


def _label(name: str) -> str | None:
    if player := re.fullmatch(r"players-([0-7])", name):
        return f"Player {int(player[1]) + 1}"
    seat = re.fullmatch(r"seat-(\d\d?)-(\w+)", name)
    if seat and seat[2] in _LABELS:
        return f"{_LABELS[seat[2]]}, player {seat[1]}"
    return _LABELS.get(name)
