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
from .checks import check_biggest_hand, check_figures, check_gaps
from .choices import SheetChoices
from .counting import choose_rows, finished_games
from .dates import find_date
from .doubts import ask_about_notes
from .ending import Ending, with_its_ending
from .extras import with_columns_of_extras, with_notes_applied
from .facts import choose_target, take_facts
from .game import build_game
from .holds import as_points, choose_holds
from .layout import find_layout
from .notes import find_notes, result_of
from .old_scores import build_old_scores, games_played
from .pairs import could_be_pairs, find_pairs, with_sharing_partners
from .players import find_players
from .rows import with_blanks
from .totals import last_running_totals, squared_with_total
from .winners import stated_winners
from .words import FINAL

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
    players = find_players(layout, choices)
    rows, total = choose_rows(layout, players, rules.target, choices)
    parsed.left_out = [*layout.titles, *layout.left_out, *layout.outside]
    if not facts.are_ours:
        check_figures(rows, layout, players, rules.target, choices)
    winners = stated_winners(layout, players, facts)
    holds = choose_holds(rows, total, players, rules.target, facts.are_ours, choices)
    if holds == "points" and not total:
        check_gaps(rows, choices)
    if holds == "games":
        rows = games_played(rows, layout, players, choices)
    else:
        rows = with_blanks(as_points(rows, holds, rules.target, choices), players, choices)
        if not (total or facts.are_ours):
            check_biggest_hand(rows, players, choices)
    rows = with_columns_of_extras(rows, layout, players, choices)
    notes = find_notes(layout, players, result_of(rows, total, rules.target)) if rows else []
    if holds == "games":  # `old_scores.py` asks about the words beside each game.
        games = set(layout.scores)
        notes = [note for note in notes if note.line not in games]
    doubts = ask_about_notes(notes, could_be_pairs(players), choices)
    if doubts.scores:
        rows = with_notes_applied(rows, notes, layout, players, choices)
    if total:
        rows = squared_with_total(rows, total, players, holds == "games", choices)
    if rows and (running := last_running_totals(rows, layout, players, total)):
        rows = squared_with_total(rows, running, players, holds == "games", choices)
    players, rows = with_sharing_partners(players, rows)
    pairs = find_pairs(layout, players, rows, doubts.pairs, choices)
    if holds == "games":
        rows = finished_games(rows, pairs, rules.target, choices)
        if doubts.winner or winners:
            choices.confirm(
                "To say who won a game, write the winner’s name beside that game below.",
                "The highest total won each game",
            )
        parsed.old_scores = build_old_scores(players.names, rows, pairs, layout.header, choices)
        return
    played = played or find_date([] if facts.are_ours else parsed.lines, facts.one("date"), now)
    game = build_game(players.names, rows, pairs, rules, played or now)
    stake = read_stake(facts.one("stake")) if facts.are_ours else None
    game = replace(game, undated=played is None, stake=stake)
    is_final = any(FINAL.match(line.filled[0]) for line in layout.body)
    ending = Ending(winners, given is not None, doubts.winner, is_final)
    parsed.game = with_its_ending(game, rows, players, ending, facts, choices)
    if played and played.date() > (now + _EARLIEST_CLOCK).date():
        choices.confirm(f"{played.day} {played:%B %Y} is in the future.", "The date is right")
