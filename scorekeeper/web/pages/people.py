"""A table's people: their records and old scores, and renaming, merging or removing them."""

from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.statistics import combine
from scorekeeper.rummy.records.table_contents import PaperTally, merged_tally
from scorekeeper.rummy.records.tally import head_to_head, tally_up
from scorekeeper.storage.games import games_played_by, load_game
from scorekeeper.storage.ledger import people
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import blank_games_of, paper_tallies_of, people_of

from .. import phone
from ..context import author
from ..display.people import player_page, players_page
from ..forms.people import NewPersonForm, PaperForm, RemovalForm, RenameForm
from ..forms.stamped import StampedForm
from ..game_calendar import Calendar
from ..urls import TABLE, integer_parameter, redirect_to

blueprint = Blueprint("people", __name__)

PERSON = TABLE + "/people/<number:person>"


@blueprint.route(TABLE + "/people", methods=["GET", "POST"])
def everyone() -> ResponseReturnValue:
    form = NewPersonForm()
    if form.validate_on_submit():
        try:
            people.add_person(author(), form.name.value)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to(".everyone")
    return players_page(load_game(g.table, phone.game()), newcomer=form), form.status


@blueprint.route(PERSON + "/edit", methods=["GET", "POST"])
def edit(person: int) -> ResponseReturnValue:
    form = RenameForm(_names_with(person)[person])
    if form.validate_on_submit():
        try:
            people.rename(author(), person, form.new_name)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to(".everyone")
    if not form.is_submitted() and (game := load_game(g.table, phone.game())):
        for seat in game.seats:
            if seat.person == person:
                return redirect_to("players.player", seat_id=seat.id)
    return player_page(person, form), form.status


@blueprint.get(PERSON)
def person(person: int) -> str:
    names = _names_with(person)
    games = Calendar(game_outcomes(g.table)).games
    paper = paper_tallies_of(g.table).get(person, PaperTally())
    [tally] = (each for each in tally_up(games, {person: paper}) if each.person == person)
    per_game = [game.statistics[person] for game in games if person in game.statistics]
    return render_template(
        "person.html",
        person=person,
        names=names,
        tally=tally,
        paper=paper,
        statistics=combine(per_game),
        rivalries=head_to_head(games, person),
    )


@blueprint.route(PERSON + "/merge", methods=["GET", "POST"])
def merge(person: int) -> ResponseReturnValue:
    """Fold `person` into the one to `keep`, once the page has said what that will do."""
    keep = integer_parameter("keep") or abort(422, "Choose the other name for this person.")
    names, form = _names_with(person, keep), StampedForm()
    if form.validate_on_submit():
        try:
            people.merge_people(author(), keep, person)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to(".person", person=keep)
    moved, paper = games_played_by(g.table, person), paper_tallies_of(g.table)
    merged, _ = merged_tally(paper, blank_games_of(g.table), {person, keep})
    page = render_template(
        "merge.html",
        person=person,
        keep=keep,
        names=names,
        form=form,
        moved=moved,
        together=sorted(set(moved) & set(games_played_by(g.table, keep))),
        paper=paper.get(person),
        merged=merged,
    )
    return page, form.status


@blueprint.post(PERSON + "/remove")
def remove(person: int) -> ResponseReturnValue:
    if person in people_of(g.table):
        form = RemovalForm(paper_tallies_of(g.table).get(person, PaperTally()))
        if conflict := form.changed_meanwhile():
            abort(409, conflict)
        people.remove_person(author(), person)
    return redirect_to(".everyone")


@blueprint.route(TABLE + "/paper", methods=["GET", "POST"])
def paper() -> ResponseReturnValue:
    names = people_of(g.table)
    form = PaperForm(names, paper_tallies_of(g.table), blank_games_of(g.table))
    if form.validate_on_submit():
        people.set_paper_tallies(author(), form.tallies, form.blank)
        return redirect_to("record_book.page", period="all")
    return render_template("paper.html", names=names, form=form), form.status


def _names_with(*needed: int) -> dict[int, str]:
    names = people_of(g.table)
    if any(person not in names for person in needed):
        abort(404, "That person is not at this table. They may have been removed or merged.")
    return names
