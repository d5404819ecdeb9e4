"""Reading a family's score sheet as a game, with the choices that it took and the questions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.stakes import read_stake
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.rules import Rules

from .cells import SheetLine, read_lines
from .choices import SheetChoices
from .counting import choose_rows, finished_games
from .dates import find_date
from .ending import with_its_ending
from .extras import check_notes, with_columns_of_extras, with_remarks
from .facts import choose_target, take_facts
from .game import build_game
from .holds import as_points, choose_holds
from .layout import find_layout
from .old_scores import build_old_scores, check_footnotes
from .pairs import find_pairs
from .players import find_players
from .remarks import find_remarks
from .rows import check_figures, sums_of, with_blanks
from .totals import squared_with_total
from .winners import find_winners

_EARLIEST_CLOCK = timedelta(hours=14)  # No time zone is further ahead of UTC than this.


@dataclass
class ParsedSheet:
    """A game, or old scores, or the error that stopped the reading, with the choices made."""

    choices: SheetChoices
    lines: list[SheetLine] = field(default_factory=list)
    game: Game | None = None
    old_scores: dict[str, PaperTally] = field(default_factory=dict)  # The key is a name.
    error: InputError | None = None
    strangers: list[str] = field(default_factory=list)  # The table has nobody with these headings.
    left_out: list[SheetLine] = field(default_factory=list)

    @property
    def is_settled(self) -> bool:
        """Whether it was read with no question left open. Nothing else may be saved."""
        return not (self.error or self.choices.open)


def read_sheet(
    text: str,
    answers: Mapping[str, str],
    rules: Rules | None,
    now: datetime,
    played: datetime | None = None,
) -> ParsedSheet:
    """Reads the sheet, using any `answers` already given to its questions.

    `rules` and `played` are what the user gave, if anything. They overrule the sheet.
    """
    parsed = ParsedSheet(SheetChoices(answers))
    try:
        _read(text, parsed, rules, now, played)
    except InputError as error:
        parsed.error = error
    return parsed


def _read(
    text: str, parsed: ParsedSheet, rules: Rules | None, now: datetime, played: datetime | None
) -> None:
    choices = parsed.choices
    facts, parsed.lines = take_facts(read_lines(text))
    given = rules or facts.rules or choose_target(facts, choices)
    rules = given or Rules()
    layout = find_layout(parsed.lines, rules.target, facts.are_ours, choices)
    parsed.left_out = layout.left_out
    players = find_players(parsed.lines, layout, choices)
    rows, total = choose_rows(parsed.lines, layout, players, rules.target, choices)
    if not facts.are_ours:
        check_figures(rows, choices)
    winners = find_winners(parsed.lines, layout, players, facts)
    holds = choose_holds(
        rows, total, players, rules.target, facts.are_ours, bool(winners.stated), choices
    )
    if holds != "games":
        rows = with_blanks(as_points(rows, holds, rules.target, choices), players, choices)
    if rows and not facts.are_ours:
        rows = with_columns_of_extras(rows, layout, players, choices)
        remarks = find_remarks(parsed.lines, layout, players, rules.target, sums_of(rows).values())
        rows = with_remarks(rows, remarks, layout, players, choices)
        if total is None and holds != "games":
            check_notes(layout, players, remarks, choices)
    if total:
        rows = squared_with_total(rows, total, players, choices)
    pairs = find_pairs(parsed.lines, layout, players, rows, choices)
    if holds == "games":
        rows = finished_games(rows, pairs, rules.target, choices)
        check_footnotes(winners.unread, layout, choices)
        parsed.old_scores = build_old_scores(players.names, rows, pairs, layout.header, choices)
        return
    played = played or find_date([] if facts.are_ours else parsed.lines, facts.one("date"), now)
    game = build_game(players.names, rows, pairs, rules, played or now)
    stake = read_stake(facts.one("stake")) if facts.are_ours else None
    game = replace(game, undated=played is None, stake=stake)
    parsed.game = with_its_ending(game, rows, players, winners, facts, given is not None, choices)
    if played and played.date() > (now + _EARLIEST_CLOCK).date():
        choices.confirm(f"{played.day} {played:%B %Y} is in the future.", "The date is right")
