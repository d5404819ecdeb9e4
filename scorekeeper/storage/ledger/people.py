"""A table's people. A person keeps one id through every game and every renaming."""

from collections.abc import Mapping, Sequence, Set

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import (
    MAX_PEOPLE,
    PaperTally,
    all_wins,
    fill_blank_games,
    merged_tally,
)
from scorekeeper.rummy.text import count_of, format_points, name_key, read_name

from ..games import games_played_by
from ..models import PersonRow, SeatRow
from ..rows import tally_columns
from ..tables import blank_games_of, paper_tallies_of, people_of
from .author import Author


def find_or_add(author: Author, names: Sequence[str]) -> dict[int, str]:
    """Returns the people with these names by id, in order, adding any who are new.

    It does not commit.
    """
    known = people_of(author.table)
    ids = {name_key(name): person for person, name in known.items()}
    strangers = [name for name in names if name_key(name) not in ids]
    if strangers:
        if len(known) + len(strangers) > MAX_PEOPLE:
            raise InputError(
                f"A table can have {MAX_PEOPLE} people. Remove or merge some, or start a new table."
            )
        added = dict(enumerate(strangers, author.table.people_added + 1))
        author.insert(PersonRow, [{"id": person, "name": name} for person, name in added.items()])
        author.update_table(people_added=max(added))
        known |= added
        ids |= {name_key(name): person for person, name in added.items()}
    return {person: known[person] for person in (ids[name_key(name)] for name in names)}


def add_person(author: Author, typed: str) -> int:
    name = read_name(typed, people_of(author.table).values(), "name")
    [person] = find_or_add(author, [name])
    author.commit(f"{name} added to the table")
    return person


def rename(author: Author, person: int, typed: str) -> None:
    old = _name_of(author, person)
    others = [name for other, name in people_of(author.table).items() if other != person]
    name = read_name(typed, others, "name")
    if name != old:
        author.update(PersonRow, {"name": name}, id=person)
        author.commit(f"{old} renamed {name}")


def set_paper_tallies(
    author: Author, tallies: Mapping[int, PaperTally], blank: Set[int] | None = None
) -> None:
    """Sets old scores by person. Anyone who is left out keeps theirs.

    `blank` is everyone whose Games is to be blank. Without it every figure is exact, so a blank
    stays only for someone who has still played in every game.
    """
    stored, was_blank = paper_tallies_of(author.table), blank_games_of(author.table)
    paper = {**stored, **tallies}
    if blank is None:
        blank = {person for person in was_blank if paper[person].games == all_wins(paper)}
    descriptions = []
    for person, tally in fill_blank_games(paper, blank).items():
        name, before = _name_of(author, person), stored.get(person, PaperTally())
        tally.check()
        if tally != before or (person in blank) != (person in was_blank):
            author.update(PersonRow, tally_columns(tally, person in blank), id=person)
            was = _describe(before) + (", with Games blank" if person in was_blank else "")
            descriptions.append(f"{name} on paper: {_describe(tally)} (was {was})")
    if descriptions:
        author.commit(". ".join(descriptions))


def remove_person(author: Author, person: int) -> None:
    name = _name_of(author, person)
    if games := games_played_by(author.table, person):
        raise InputError(f"{name} is in {count_of(len(games), 'game')}, so cannot be removed.")
    tally = paper_tallies_of(author.table).get(person)
    author.delete(PersonRow, id=person)
    on_paper = f" (on paper: {_describe(tally)})" if tally else ""
    author.commit(f"{name} removed from the table{on_paper}")


def merge_people(author: Author, keep: int, other: int) -> None:
    """Give `keep` the games and the paper tally of `other`, who is the same person."""
    name, other_name = _name_of(author, keep), _name_of(author, other)
    if keep == other:
        raise InputError("Choose two different people to merge.")
    games = games_played_by(author.table, other)
    if together := set(games) & set(games_played_by(author.table, keep)):
        raise InputError(
            f"{name} and {other_name} both played in game {min(together)}, so they are two people."
        )
    paper, blank = paper_tallies_of(author.table), blank_games_of(author.table)
    tally, games_blank = merged_tally(paper, blank, {keep, other})
    tally.check()
    author.update(PersonRow, tally_columns(tally, games_blank), id=keep)
    author.update(SeatRow, {"person": keep}, person=other)
    author.delete(PersonRow, id=other)
    for game in games:
        author.mark_changed(game)
    author.commit(f"{other_name} merged into {name}")


def _name_of(author: Author, person: int) -> str:
    name = people_of(author.table).get(person)
    if name is None:
        raise InputError("That person has been removed from this table, or merged with another.")
    return name


def _describe(tally: PaperTally) -> str:
    wins, games = count_of(tally.wins, "win"), count_of(tally.games, "game")
    return f"{wins} in {games}, {format_points(tally.points)} points"
