"""Choosing a sheet's players among its columns."""

from itertools import groupby
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import quote
from scorekeeper.rummy.variants import MIN_PLAYERS

from . import words
from .cells import column_letter, number_in
from .choices import SheetChoices, name_for
from .columns import Column, Judgement, could_count, counts_by_one
from .derived import has_crowded_cells
from .headings import IF_SEVERAL_GAMES, MAX_COLUMNS, SEVERAL_GAMES
from .layout import SheetLayout
from .names import find_names
from .roles import judge
from .words import counts_in_order, hand_number

_ROLES = {"out": "Leave it out", "player": "It is a player"}
_EXTRA = {"extra": "It has bonuses or penalties"}


class Players(NamedTuple):
    """The key of each mapping is a column."""

    # These four are as in `Names`.
    names: dict[int, str]
    headings: dict[int, str]
    marked: list[str]
    sharing: dict[int, str]
    hand_column: int | None
    are_points: bool  # Running totals beside the columns prove that these hold each hand's points.
    say_running: bool  # Each player's heading has a word such as Total, or the title says so.
    are_games: bool  # The rows are numbered under a heading such as Game.
    extras: dict[int, str]  # These head the columns of bonuses or penalties.
    running_columns: dict[int, int]  # These hold the players' running totals.
    partners: set[tuple[int, ...]]  # Some column suggests that each of these groups is a team.


def find_players(layout: SheetLayout, choices: SheetChoices) -> Players:
    columns = _columns(layout)
    hands = _hand_column(columns, layout)
    _refuse_several_games(columns, hands)
    scored = [column for column in columns if column is not hands and column.numbers]
    judgements = [
        Judgement("out", "Labels the hands") if column is hands else judge(column, scored, layout)
        for column in columns
    ]
    if not layout.is_ours:
        judgements = _with_silent_partners(columns, judgements)
    chosen, extras, totals, partners = [], {}, {}, set()
    for column, judgement in zip(columns, judgements, strict=True):
        label = column.heading or (
            "No name" if layout.transposed else f"Column {column_letter(column.at)}"
        )
        role = choices.choose(
            name_for("column", [column.at, column.heading, layout.transposed]),
            label,
            _ROLES | _EXTRA if column in scored else _ROLES,
            judgement.role,
            judgement.question,
            judgement.reason,
        )
        if role == "player":
            chosen.append(column)
        elif role == "extra":
            extras[column.at] = label
        elif judgement.total_of is not None:
            totals[judgement.total_of] = column.at
        partners.add(judgement.partners)
    if blocks := _blocks(chosen, columns):
        partners.update(blocks)
        choices.confirm(
            f"An empty column splits the players into groups. {IF_SEVERAL_GAMES}",
            "It is one game",
        )
    if crowded := next(filter(has_crowded_cells, chosen), None):
        choices.confirm(
            f"The cells under {quote(crowded.heading)} seem to have a hand’s number or the total"
            " so far, as well as its points. If so, keep only the points below.",
            "No, each cell is a sum",
        )
    hand_column = hands.at if hands and hands not in chosen else None
    are_points = any(judgement.is_running_total for judgement in judgements)
    are_games = bool(hands and words.GAME.fullmatch(hands.heading))
    say_running = all(words.RUNNING.search(layout.as_written.cell(column.at)) for column in chosen)
    captions = [
        " ".join(line.filled)
        for line in (*layout.titles, *layout.left_out, *layout.outside)
        if not line.numbers
    ]
    captions.append(hands.heading if hands else "")
    say_running |= any(words.RUNNING.search(text) or words.AFTER.search(text) for text in captions)
    spare = [column for column in columns if column not in chosen]
    say_running |= any(words.LEAD.search(column.heading) for column in spare)
    if layout.as_written.is_spaced:
        _check_spare_headings(spare, chosen, choices)
    _refuse_a_list(columns, chosen)
    names = find_names([column.at for column in chosen], layout, choices)
    return Players(
        *names, hand_column, are_points, say_running, are_games, extras, totals, partners
    )


def _columns(layout: SheetLayout) -> list[Column]:
    total = layout.totals[-1][1] if layout.totals else None
    hands = layout.hands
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


def _with_silent_partners(columns: list[Column], judgements: list[Judgement]) -> list[Judgement]:
    """A pair may keep one column of scores under its two names, as merged cells do."""
    scorers = {
        each.at
        for each, said in zip(columns, judgements, strict=True)
        if each.numbers and said.role != "out"
    }
    silent = {each.at for each in columns if not (each.filled or each.is_not_named)}
    if len(silent) < MIN_PLAYERS or silent != {at + 1 for at in scorers}:
        return judgements
    return [
        Judgement(
            question=f"{quote(each.heading)} has no scores, but may be a partner. Is it a player?",
            partners=(each.at - 1, each.at),
        )
        if each.at in silent
        else said
        for each, said in zip(columns, judgements, strict=True)
    ]


def _blocks(chosen: list[Column], columns: list[Column]) -> list[tuple[int, ...]]:
    """Returns the groups of players that empty columns keep apart, if each could have a game."""
    place = {column.at: column.at - count for count, column in enumerate(columns)}
    blocks = [tuple(block) for _, block in groupby((each.at for each in chosen), place.get)]
    return blocks if len(blocks) > 1 and min(map(len, blocks)) >= MIN_PLAYERS else []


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


def _check_spare_headings(spare: list[Column], chosen: list[Column], choices: SheetChoices) -> None:
    """Spaces split a name such as Mary Ann, and leave part of it over another column."""
    names = {column.heading for column in chosen}
    for column in spare:
        heading = column.heading
        if column.numbers and not (
            column.is_not_named or words.HAND.fullmatch(heading) or heading in names
        ):
            choices.confirm(
                f"{quote(heading)} heads no player’s scores. If it is a name, or part of one, use"
                " commas between the columns below, as in “Hand, Mary Ann, Bob”.",
                f"{quote(heading)} is not a name",
            )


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


def _refuse_a_list(columns: list[Column], chosen: list[Column]) -> None:
    for column in columns:
        is_list = len(set(column.filled)) < len(column.filled) and column not in chosen
        if words.PLAYER.fullmatch(column.heading) and is_list:
            raise InputError(
                f"This sheet lists one score a row, with its player under {quote(column.heading)}."
                " It needs a column for each player, as a pivot table gives."
            )
