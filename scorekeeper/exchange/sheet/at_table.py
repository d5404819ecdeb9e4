"""A sheet that is imported at a table, which may know its people or have its scores already."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.records.outcome import Outcome, outcome_of
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.text import listed, name_key

from .reader import ParsedSheet


def fit_to_table(
    parsed: ParsedSheet,
    people: Mapping[int, str],
    outcomes: Iterable[Outcome],
    paper: Mapping[int, PaperTally],
    blank_games: Collection[int],
) -> None:
    """Matches the sheet's names to the table's people, and asks before anything counts twice."""
    known = set(map(name_key, people.values()))
    headings = [field.heading for field in parsed.choices.names]
    parsed.strangers = [name for name in headings if name_key(name) not in known]
    if parsed.game:
        parsed.game = _with_the_tables_people(parsed.game, people)
        totals = _totals_by_team(outcome_of(parsed.game))
        if same := next((each for each in outcomes if _totals_by_team(each) == totals), None):
            question = f"Game {same.number} has the same players and totals."
            parsed.choices.confirm(question, "Save it again")
    coming = set(map(name_key, parsed.old_scores))
    if have := [people[each] for each in paper if name_key(people[each]) in coming]:
        question = (
            f"There are old scores for {listed(have)} already. A game in both would count twice."
        )
        parsed.choices.confirm(question, "Add these games to them")
    added = {name_key(name): tally for name, tally in parsed.old_scores.items()}
    wins = sum(tally.wins for tally in added.values())
    blank = [people[each] for each in sorted(blank_games)]
    if missed := [name for name in blank if added.get(name_key(name), PaperTally()).games != wins]:
        question = (
            f"You left Games blank for {listed(missed)}, so they counted as playing in every old"
            " game. That would be wrong after this import, so their Games needs a number."
        )
        parsed.choices.confirm(question, "Fill in their Games")


def _with_the_tables_people(game: Game, people: Mapping[int, str]) -> Game:
    """Gives the game's players the names and ids that they will have at this table."""
    known = {name_key(name): person for person, name in people.items()}
    newest = max(people, default=0)
    seats = []
    for seat in game.seats:
        person = known.get(name_key(seat.name))
        if person is None:
            person = newest = newest + 1
        seats.append(seat._replace(person=person, name=people.get(person, seat.name)))
    return replace(game, seats=tuple(seats))


def _totals_by_team(outcome: Outcome) -> dict[frozenset[int], int]:
    return {frozenset(team.people): team.total for team in outcome.teams}
