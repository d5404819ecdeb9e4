"""From the headings of the players' columns to their names."""

import re
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_SEATS
from scorekeeper.rummy.text import listed, name_key, quote, read_name
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from .choices import SheetChoices, name_for
from .headings import MAX_COLUMNS, SEVERAL_GAMES
from .layout import SheetLayout
from .parts import LONGEST_HEADING
from .words import UNNAMED_PLAYER
from .writer import without_formula_guard

# A partner who shares a column is given an imaginary one, this far to the right of it.
PARTNER_OFFSET = MAX_COLUMNS + 1
_SYMBOLS = "[*†\u2600-\u27bf\u2b50\ufe0f\U0001f000-\U0001faff]+"
# This is a mark beside a name, as in “Bob (+50)”, “Ann 510”, “Ann - won” and “Bob*”.
_MARK = re.compile(
    rf"^{_SYMBOLS} ?(?=\w)"
    rf"|(?<=[\w.]) ?([(\[].*|{_SYMBOLS}|(?<= )[-–] .+|[-+−–:=] ?\d+| \d{{3,}}|['’]s\b.*)$"
)
_AND = re.compile(r"(?<=[\w.])(?: ?[&+/] ?| and )(?=\w)", re.IGNORECASE)


class Names(NamedTuple):
    """The key of each mapping is a column."""

    names: dict[int, str]
    headings: dict[int, str]  # These are the names as the sheet has them, before any correction.
    marked: list[str]  # These headings had a mark that is no part of the name.
    sharing: dict[int, str]  # Each of these partners shares a column with the player in `names`.


def find_names(columns: list[int], layout: SheetLayout, choices: SheetChoices) -> Names:
    written = {at: without_formula_guard(layout.header.cell(at)) for at in columns}
    headings = people = written
    if not layout.is_ours:
        written = {at: heading.rstrip(":- ") or heading for at, heading in written.items()}
        headings = _without_marks(written, choices)
        people = _with_partners_apart(headings, choices)
        if layout.titles and all(map(UNNAMED_PLAYER.fullmatch, headings.values())):
            choices.confirm(
                "The columns have no real names. If the title has them, put them in below.",
                "Keep these names",
            )
    names = _corrected(people, layout.header.location, choices)
    marked = [written[at] for at in columns if written[at] != headings[at]]
    sharing = {at - PARTNER_OFFSET: name for at, name in names.items() if at not in columns}
    return Names({at: names[at] for at in columns}, headings, marked, sharing)


def _without_marks(headings: dict[int, str], choices: SheetChoices) -> dict[int, str]:
    bare = {
        at: _MARK.sub("", heading) if len(heading) <= LONGEST_HEADING else heading
        for at, heading in headings.items()
    }
    # In “Jo (Mum)” and “Jo (Gran)” only the marks tell the players apart.
    if bare == headings or len(set(bare.values())) < len(bare):
        return headings
    ways = {"whole": headings, "bare": bare}
    options = {key: listed(map(quote, way.values())) for key, way in ways.items()}
    field, question = name_for("marks", headings.values()), "What are the players’ names?"
    return ways[choices.choose(field, "The names are", options, "", question)]


def _with_partners_apart(headings: dict[int, str], choices: SheetChoices) -> dict[int, str]:
    """Asks whether headings such as “Ann & Cy” are pairs, who each get the game in their record."""
    parts = {at: _AND.split(heading[:LONGEST_HEADING]) for at, heading in headings.items()}
    joint = [headings[at] for at, each in parts.items() if len(each) > 1]
    if not joint or "(" in joint[0]:  # Brackets are kept only if the user said that they belong.
        return headings
    options = {"one": "One name, with a record of its own"}
    if {len(each) for each in parts.values()} == {2} and 2 * len(parts) <= MAX_PLAYERS:
        options = {"pair": "Two partners, with their points entered under the first", **options}
    question = f"What is {quote(joint[0])}?"
    if choices.choose(name_for("joint", joint), quote(joint[0]), options, "", question) == "one":
        return headings
    return {at + PARTNER_OFFSET * nth: each[nth] for nth in (0, 1) for at, each in parts.items()}


def _corrected(headings: dict[int, str], location: str, choices: SheetChoices) -> dict[int, str]:
    typed = {at: choices.player_name(at, heading) for at, heading in headings.items()}
    keys = [name_key(name) for name in typed.values()]
    if len({key for key in keys if keys.count(key) > 1}) > 1:
        raise InputError(
            f"{location} has the names twice. Leave out the extra columns. {SEVERAL_GAMES}"
        )
    names: dict[int, str] = {}
    for at, name in typed.items():
        try:
            names[at] = read_name(name, names.values())
        except InputError as error:
            raise InputError(f"{location}: {error}") from error
    if not MIN_PLAYERS <= len(names) <= MAX_SEATS:
        raise InputError(
            f"{location} should name {MIN_PLAYERS} to {MAX_PLAYERS} players,"
            f" and names {len(names)}."
        )
    return names
