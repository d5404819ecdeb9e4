"""Sheets that give each player several columns, such as Melded, In hand and Total."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from scorekeeper.rummy.text import DASHES

from .cells import SheetLine, number_in
from .words import HAND, is_dash

_PARTS = {
    "points": r"(?:hand |round )?(?:scores?|points|pts|net)|this (?:hand|round)",
    "running": r"(?:running|cumulative|cum|total|subtotal)(?: total| score| points)?|so far",
    "hand": r"hand|round",  # Beside Melded this is what was held, and otherwise it is the points.
    "melded": r"melded|melds?|laid(?: down)?|table|plus|\+",
    "held": rf"(?:left )?in hand|held|left|deadwood|minus|[{DASHES}]",
}
_PART = "|".join(f"(?P<{part}>{pattern})" for part, pattern in _PARTS.items())
_SUBHEADING = re.compile(_PART, re.IGNORECASE)
_HEADINGS = [
    re.compile(rf"(?P<name>.+?)(?:['’]s)?[ _:(-]+(?:{_PART})\)?", re.IGNORECASE),
    re.compile(rf"(?:{_PART})[ _:(-]+(?P<name>[^)]+)\)?", re.IGNORECASE),
]
LONGEST_HEADING = 80


def with_subheadings_joined(lines: list[SheetLine]) -> list[SheetLine]:
    """Makes one line, “Ann Score, Ann Total”, of the names and the words that stand under each."""
    for at, (upper, lower) in enumerate(pairwise(lines)):
        if len(upper.numbers) > 1:
            break
        name, cells = "", []
        parts: dict[str, list[str]] = {}
        for column in range(max(len(upper.cells), len(lower.cells))):
            name, below = upper.cell(column) or name, lower.cell(column)
            if name and _SUBHEADING.fullmatch(below) and not is_dash(below):
                parts.setdefault(name, []).append(below.lower())
                cells.append(f"{name} {below}")
            else:
                cells.append(below or upper.cell(column))
        if len(parts) > 1 and len({tuple(each) for each in parts.values()}) == 1:
            return [*lines[:at], replace(upper, cells=tuple(cells)), *lines[at + 2 :]]
    return lines


def with_a_column_each(lines: list[SheetLine]) -> list[SheetLine]:
    """Heads each player's points with just their name, and takes In hand away from Melded.

    The first line has the headings. Running totals stay, to be checked against the points.
    """
    header, *body = lines
    players: dict[str, dict[str, int]] = {}
    for column, heading in enumerate(header.cells):
        if found := _name_and_part(heading):
            name, part = found
            players.setdefault(name, {}).setdefault(part, column)
    alike = Counter(frozenset(parts) for parts in players.values())
    for name, parts in players.items():
        if alike[frozenset(parts)] < 2:
            continue  # A heading such as Cards left names nobody.
        if "hand" in parts:
            parts = {"held" if "melded" in parts else "points": parts["hand"], **parts}
        main = parts.get("points", header.cells.index(name) if name in header.cells else None)
        if "melded" in parts and "held" in parts:
            melded, held = parts["melded"], parts["held"]
            nets = [_net(line.cell(melded), line.cell(held)) for line in body]
            if main is None:
                main = melded
            elif not all(map(_agree, (line.cell(main) for line in body), nets)):
                continue  # The columns disagree, so each will be asked about.
            blanked = {melded: "", held: ""}
            body = [
                _with(line, blanked | {main: net or line.cell(main)})
                for line, net in zip(body, nets, strict=True)
            ]
            header = _with(header, blanked)
        elif main is None and parts.keys() == {"running"}:
            main = parts["running"]
        if main is not None:
            header = _with(header, {main: name})
    return [header, *body]


def _name_and_part(heading: str) -> tuple[str, str] | None:
    if len(heading) > LONGEST_HEADING or _SUBHEADING.fullmatch(heading) or HAND.fullmatch(heading):
        return None
    found = next(filter(None, (pattern.fullmatch(heading) for pattern in _HEADINGS)), None)
    return (found["name"], next(part for part in _PARTS if found[part])) if found else None


def _net(melded: str, held: str) -> str:
    """Returns a hand's score as a cell. A cell that is no number is kept, to be refused by name."""
    if not melded and not held:
        return ""
    for cell in (melded, held):
        if cell and not is_dash(cell) and number_in(cell) is None:
            return cell
    if is_dash(melded) and is_dash(held):
        return melded
    return str((number_in(melded) or 0) - abs(number_in(held) or 0))


def _agree(score: str, net: str) -> bool:
    return not net or number_in(score) == number_in(net)


def _with(line: SheetLine, changed: Mapping[int, str]) -> SheetLine:
    width = max(len(line.cells), max(changed) + 1)
    return replace(line, cells=tuple(changed.get(at, line.cell(at)) for at in range(width)))
