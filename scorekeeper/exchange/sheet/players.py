"""Choosing a sheet's players among its columns."""

from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import MAX_SEATS
from scorekeeper.rummy.text import name_key, quote, read_name
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from . import words
from .cells import column_letter, number_in
from .choices import SheetChoices, name_for
from .columns import Column, Judgement, could_count, counts_by_one, judge
from .headings import MAX_COLUMNS, SEVERAL_GAMES
from .layout import SheetLayout
from .words import counts_in_order, hand_number
from .writer import without_formula_guard

_ROLES = {"out": "Leave it out", "player": "It is a player"}


class Extra(NamedTuple):
    """A column of penalties or bonuses, which belongs with a player's points."""

    heading: str
    player: int  # This is the player's column.
    sign: str


class Players(NamedTuple):
    names: dict[int, str]  # The key is the player's column.
    hand_column: int | None
    are_points: bool  # Running totals beside the columns prove that these hold each hand's points.
    say_running: bool  # Each player's heading has a word such as Total.
    are_games: bool  # The rows are numbered under a heading such as Game.
    extras: dict[int, Extra]  # The key is the column.


def find_players(layout: SheetLayout, choices: SheetChoices) -> Players:
    columns = _columns(layout)
    hands = _hand_column(columns, layout)
    _refuse_several_games(columns, hands)
    scored = [column for column in columns if column is not hands and column.numbers]
    judgements = [
        Judgement("out", "Labels the hands") if column is hands else judge(column, scored, layout)
        for column in columns
    ]
    sure = [
        column for column, found in zip(columns, judgements, strict=True) if found.role == "player"
    ]
    chosen, extras = [], {}
    for column, judgement in zip(columns, judgements, strict=True):
        uses = {} if judgement.role else _uses_for(column, sure)
        roles = _ROLES | {value: wording for value, (wording, _) in uses.items()}
        role = choices.choose(
            name_for("column", [column.at, column.heading, layout.transposed]),
            column.heading
            or ("No name" if layout.transposed else f"Column {column_letter(column.at)}"),
            roles,
            judgement.role,
            judgement.question,
            judgement.reason,
        )
        if role == "player":
            chosen.append(column)
        elif role in uses:
            extras[column.at] = uses[role][1]
    extras = {at: each for at, each in extras.items() if each.player in [c.at for c in chosen]}
    hand_column = hands.at if hands and hands not in chosen else None
    are_points = any(judgement.is_running_total for judgement in judgements)
    are_games = bool(hands and words.GAME.fullmatch(hands.heading))
    say_running = all(words.RUNNING.search(layout.as_written.cell(column.at)) for column in chosen)
    names = _names(chosen, columns, layout, choices)
    return Players(names, hand_column, are_points, say_running, are_games, extras)


def _uses_for(column: Column, players: list[Column]) -> dict[str, tuple[str, Extra]]:
    """Returns the ways to count a column of penalties or bonuses, each with its wording."""
    if not words.PENALTY.fullmatch(column.heading):
        return {}
    # A column that has figures of both signs is added as it stands.
    has_both = min(column.numbers, default=0) < 0 < max(column.numbers, default=0)
    is_taken = words.TAKEN_AWAY.fullmatch(column.heading) and not has_both
    sign, wording = ("minus", "Take it from") if is_taken else ("plus", "Add it to")
    return {
        f"{sign}-{player.at}": (
            f"{wording} {player.heading}’s points",
            Extra(column.heading, player.at, sign),
        )
        for player in players
    }


def _columns(layout: SheetLayout) -> list[Column]:
    total = layout.totals[-1][1] if layout.totals else None
    hands = [line for line in layout.scores if line not in layout.summaries]
    columns = [
        Column(
            at,
            layout.header.cell(at),
            [line.cell(at) for line in hands],
            number_in(total.cell(at)) if total else None,
        )
        for at in range(MAX_COLUMNS + 1)
    ]
    return [column for column in columns if column.heading or column.filled]


def _hand_column(columns: list[Column], layout: SheetLayout) -> Column | None:
    headed = [
        column
        for column in columns
        if words.HAND.fullmatch(column.heading)
        and (counts_in_order(column.filled) or not column.is_added_up)
        and (could_count(column) or counts_by_one(column))
    ]
    # A column headed Game may number the hands, unless one headed Hand does or it never changes.
    for column in sorted(headed, key=lambda column: bool(words.GAME.fullmatch(column.heading))):
        if len(set(column.filled)) > 1 or not words.GAME.fullmatch(column.heading):
            return column
    first = next((column for column in columns if _numbered(column)), None)
    if first is None or first.is_added_up:
        return None
    labels = _numbered(first)
    in_words = not first.numbers
    if in_words or (counts_in_order(labels) and (len(labels) > 2 or not first.heading)):
        return first
    under_total = any(
        words.TOTAL.fullmatch(line.cell(first.at)) and len(line.cells) <= len(layout.header.cells)
        for _, line in layout.totals
    )
    return first if under_total or (not first.heading and could_count(first)) else None


def _numbered(column: Column) -> list[str]:
    return [cell for cell in column.filled if hand_number(cell) is not None]


def _refuse_several_games(columns: list[Column], hands: Column | None) -> None:
    for column in columns:
        if column.is_added_up:
            continue
        games = len(set(column.filled))
        repeats = games < len(column.filled) or column is not hands
        if words.GAME.fullmatch(column.heading) and games > 1 and repeats:
            raise InputError(
                f"{quote(column.heading)} has {games} different values. {SEVERAL_GAMES}"
            )
        if hands and column is not hands and column.heading and column.heading == hands.heading:
            raise InputError(f"{quote(column.heading)} heads two columns. {SEVERAL_GAMES}")


def _names(
    chosen: list[Column], columns: list[Column], layout: SheetLayout, choices: SheetChoices
) -> dict[int, str]:
    location = layout.header.location
    for column in columns:
        is_list = len(set(column.filled)) < len(column.filled) and column not in chosen
        if words.PLAYER.fullmatch(column.heading) and is_list:
            raise InputError(
                f"This sheet lists one score a row, with its player under {quote(column.heading)}."
                " It needs a column for each player, as a pivot table gives."
            )
    typed = {c.at: choices.player_name(c.at, without_formula_guard(c.heading)) for c in chosen}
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
