"""Which of a sheet's rows count, and in what order."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.text import listed, name_key, quote

from .cells import SheetLine
from .choices import SheetChoices, name_for
from .headings import SEVERAL_GAMES
from .layout import SheetLayout
from .players import Players
from .rows import SheetRow, agrees, is_adjustment, read_row, sums_of, with_partners
from .totals import ends_with_a_total, labelled_total, possible_subtotals
from .words import ADJUSTMENT, HELD, PENALTY, TAKEN_AWAY, TALLY, is_a_hand_in_words, is_date

_USES = {"count": "Count it", "minus": "Take it away, as a penalty", "out": "Leave it out"}


def choose_rows(
    layout: SheetLayout,
    players: Players,
    target: int | None,
    choices: SheetChoices,
) -> tuple[list[SheetRow], SheetRow | None]:
    """Returns the rows that count, oldest first, and the total row if there is one."""
    rows = [read_row(line, players) for line in layout.scores]
    rows = [row for row in rows if any(row.line.cell(column) for column in players.names)]
    total = labelled_total(layout, rows, players)
    if not rows and (total is None or any(total.figures.values())):
        raise InputError("No scores were found below the names.")
    if layout.names_again and all(row.number is None for row in rows):
        raise InputError(f"{layout.names_again.location} has the names again. {SEVERAL_GAMES}")
    _refuse_rows_of_held_cards(rows)
    if rows and TALLY.fullmatch(rows[0].label):
        raise InputError(
            f"{rows[0].line.location} has {quote(rows[0].label)}, which counts games and not"
            " points. Enter those under Add old scores, in the record book."
        )
    hands = _without_summaries(rows, layout.summaries, total, choices)
    if total is None and ends_with_a_total(hands, target):
        *hands, total = hands
    if not (total and agrees(total, sums_of(hands))):
        hands = [each for row in hands for each in _with_its_owner(row, players, choices)]
    subtotals = possible_subtotals(hands)
    kind = "a hand, or a total row" if subtotals == hands[-1:] else "a hand, or a subtotal"
    hands = _counted(hands, subtotals, kind, total, choices)
    hands = _with_odd_rows_settled(hands, subtotals, total, players, choices)
    if rows and not hands:
        raise InputError("No hand is left to import.")
    hands = _in_order(hands)
    counted = {row.line for row in hands}
    layout.left_out += [row.line for row in rows if row.line not in counted and row is not total]
    return hands, total


def finished_games(
    rows: list[SheetRow], pairs: Mapping[int, int], target: int | None, choices: SheetChoices
) -> list[SheetRow]:
    """Among rows that are whole games, asks about any that stop short where others are won."""
    short = [
        row for row in rows if max(with_partners(row, pairs).values(), default=0) < (target or 0)
    ]
    if len(short) == len(rows):
        return rows
    return _counted(rows, short, "a finished game, or an unfinished one", None, choices)


def _refuse_rows_of_held_cards(rows: list[SheetRow]) -> None:
    for row in rows:
        if label := next(filter(HELD.fullmatch, row.line.filled), None):
            raise InputError(
                f"{row.line.location} has {quote(label)} on a row of its own. Give each hand one"
                " row, with scores such as 120-30."
            )


def _without_summaries(
    rows: list[SheetRow], labelled: set[SheetLine], total: SheetRow | None, choices: SheetChoices
) -> list[SheetRow]:
    """Drops a row such as Average if its figures bear that out. Max may only be who dealt."""
    hands = [row.figures for row in rows if row.line not in labelled]

    def is_proven(row: SheetRow) -> bool:
        columns = {at: [hand[at] for hand in hands if at in hand] for at in row.figures}
        return (len(hands) > 1 and all(columns.values())) and any(
            all(abs(row.figures[at] - summary(column)) < 1 for at, column in columns.items())
            for summary in (max, min, lambda column: sum(column) / len(column))
        )

    rows = [row for row in rows if not (row.line in labelled and is_proven(row))]
    doubtful = [row for row in rows if row.line in labelled]
    return _counted(rows, doubtful, "a hand, or a summary", total, choices)


def _with_its_owner(row: SheetRow, players: Players, choices: SheetChoices) -> list[SheetRow]:
    """Asks whose a lone figure is. In “Bob penalty, -50” it is in the first column by accident."""
    if not is_adjustment(row) or row.label.startswith(ADJUSTMENT):
        return [row]
    line = row.line
    is_one_word = row.label.isalpha() and _kind_of_label(row, players) != "dealer"
    has_every_column = len(line.cells) > max(players.names) and not line.is_spaced
    if is_one_word and has_every_column and not line.is_set_off:
        return [row]
    [figure] = row.figures.values()
    options = {str(at): name for at, name in players.names.items()}
    options |= {str(at): f"{players.names[at]} & {name}" for at, name in players.sharing.items()}
    options["out"] = "Nobody’s, so leave it out"
    question = f"{line.location} has {line.quoted}. Whose figure is that?"
    chosen = choices.choose(name_for("owner", [line]), line.location, options, "", question)
    return [] if chosen == "out" else [SheetRow(line, row.label, {int(chosen): figure})]


def _with_odd_rows_settled(
    rows: list[SheetRow],
    settled: list[SheetRow],
    total: SheetRow | None,
    players: Players,
    choices: SheetChoices,
) -> list[SheetRow]:
    """Asks about the rows that are unlike the others. Those with one label share a question."""
    kinds = Counter(_kind_of_label(row, players) for row in rows)
    usual = "number" if "number" in kinds else max(kinds, key=kinds.__getitem__, default="")
    odd: dict[str, list[SheetRow]] = {}
    for row in rows:
        if _is_odd(row, usual, players) and row not in settled:
            odd.setdefault(row.label.lower(), []).append(row)
    proven = _proven_by_total(rows, [row for alike in odd.values() for row in alike], total)
    for alike in odd.values():
        use = _choose_use(alike, "a hand, or something else", proven, choices, may_be_taken=True)
        rows = _used(rows, alike, use)
    return [each for row in rows for each in (_apart(row) if _is_penalty(row) else [row])]


def _is_odd(row: SheetRow, usual: str, players: Players) -> bool:
    if row.label.startswith(ADJUSTMENT):
        return False
    if PENALTY.fullmatch(row.label):
        # One figure beside such a word speaks for itself, unless its minus may have been left out.
        figures = [figure for figure in row.figures.values() if figure]
        lacks_minus = TAKEN_AWAY.fullmatch(row.label) and max(figures, default=0) > 0
        return len(figures) > 1 or bool(lacks_minus)
    kind = _kind_of_label(row, players)
    is_plain = kind == "blank" or (kind, usual) == ("date", "blank")  # A date may not be repeated.
    is_unusual = kind != usual and (usual == "number" or not is_plain)
    return is_unusual or is_adjustment(row) or _could_be_places(row)


def _is_penalty(row: SheetRow) -> bool:
    is_by_the_app = row.label.startswith(ADJUSTMENT)
    return bool(PENALTY.fullmatch(row.label)) and not is_by_the_app


def _apart(row: SheetRow, change: Callable[[int], int] = int) -> list[SheetRow]:
    """Gives each figure a row of its own, which makes it an adjustment and not a hand."""
    figures = row.figures.items()
    return [SheetRow(row.line, row.label, {at: change(each)}) for at, each in figures if each]


def _could_be_places(row: SheetRow) -> bool:
    figures = row.figures.values()
    return row.number is None and 1 in figures and all(0 < each <= len(figures) for each in figures)


def _kind_of_label(row: SheetRow, players: Players) -> str:
    label = row.label
    if row.number is not None:
        return "number"
    if not label:
        return "blank"
    if any(name_key(name).startswith(name_key(label)) for name in players.headings.values()):
        return "dealer"
    if is_date(label):
        return "date"
    return "spelled" if is_a_hand_in_words(label) else "words"


def _counted(
    rows: list[SheetRow],
    doubtful: list[SheetRow],
    either: str,
    total: SheetRow | None,
    choices: SheetChoices,
) -> list[SheetRow]:
    """Returns the rows with or without the doubtful ones, as a total row or the user says."""
    if not doubtful:
        return rows
    proven = _proven_by_total(rows, doubtful, total)
    return _used(rows, doubtful, _choose_use(doubtful, either, proven, choices))


def _proven_by_total(rows: list[SheetRow], doubtful: list[SheetRow], total: SheetRow | None) -> str:
    """Returns the use of the doubtful rows that gives the total, or a blank if none does."""
    fitting = (use for use in _USES if total and agrees(total, sums_of(_used(rows, doubtful, use))))
    return next(fitting, "")


def _choose_use(
    doubtful: list[SheetRow],
    either: str,
    proven: str,
    choices: SheetChoices,
    may_be_taken: bool = False,
) -> str:
    options = dict(_USES)
    has_a_plus = any(figure > 0 for row in doubtful for figure in row.figures.values())
    if not (may_be_taken and has_a_plus and doubtful[0].label):
        del options["minus"]
    first, *others = lines = [row.line for row in doubtful]
    which = listed([first.location, *(line.where for line in others[:2])])
    if len(others) > 2:
        which = f"{first.location}, and {len(others)} more like it,"
    question = f"{which} could be {either}. Does it count?"
    if _is_penalty(doubtful[0]):
        question = f"{which} says {quote(doubtful[0].label)}. How does that count?"
    proven = proven if proven in options else ""
    return choices.choose(name_for("rows", lines), which, options, proven, question)


def _used(rows: list[SheetRow], doubtful: list[SheetRow], use: str) -> list[SheetRow]:
    in_doubt = {row.line for row in doubtful}
    used = []
    for row in rows:
        if use == "count" or row.line not in in_doubt:
            used.append(row)
        elif use == "minus":
            used += _apart(row, lambda figure: -abs(figure))
    return used


def _in_order(rows: list[SheetRow]) -> list[SheetRow]:
    """Returns the rows oldest first, since a sheet may have the newest hand on top."""
    numbered = [(number, row) for row in rows if (number := row.number) is not None]
    numbers = [number for number, _ in numbered]
    if len(numbers) > 1 and numbers == sorted(set(numbers), reverse=True):
        return rows[::-1]
    for (before, _), (number, row) in pairwise(numbered):
        if number <= before:
            advice = SEVERAL_GAMES if number <= numbers[0] else "Number the hands in order."
            raise InputError(f"{row.line.location} has hand {number} after hand {before}. {advice}")
    return rows
