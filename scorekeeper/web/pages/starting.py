"""Starting a game: at a new table, at this one, or as a rematch."""

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import Game
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.games import start_game
from scorekeeper.storage.tables import list_tables, people_of

from .. import phone
from ..addresses import GAME, TABLE, redirect_to_game
from ..forms.rules import GameForm
from ..repeats import already_saved
from ..safety import count_new_table
from ..scope import author, new_table

pages = Blueprint("starting", __name__)


@pages.get("/")
def home() -> ResponseReturnValue:
    begin(writing=False)
    tables = [
        (table, people_of(table), load_game(table, table.current_game))
        for table in list_tables(list(phone.joined()))
    ]
    return render_template("start.html", form=GameForm(), tables=tables)


@pages.route("/new", methods=["GET", "POST"])
def first_game() -> ResponseReturnValue:
    form = GameForm(request.form)
    if request.method == "POST":
        with form.catching():
            names, rules = form.names({}), form.rules()
            count_new_table()
            founder = new_table()
            if earlier := already_saved():
                return earlier
            number = start_game(founder, names, rules, form.partners.data)
            phone.say_who(founder.table.token, phone.EVERYONE)
            return redirect_to_game(token=founder.table.token, game=number)
    return render_template("start.html", form=form), form.status


@pages.route(TABLE + "/new", methods=["GET", "POST"])
def another_game() -> ResponseReturnValue:
    people, last = people_of(g.table), load_game(g.table, g.table.current_game)
    seated = [seat.person for seat in last.still_here] if last else []
    people = {person: people[person] for person in (*seated, *people)}
    if request.method != "POST":
        form = GameForm.showing(last.rules, partners=last.partners) if last else GameForm()
        ticked = list(map(str, seated))
        return render_template("start.html", form=form, people=people, ticked=ticked)
    form = GameForm(request.form)
    with form.catching():
        return redirect_to_game(
            game=start_game(author(), form.names(people), form.rules(), form.partners.data)
        )
    ticked = request.form.getlist("people")
    return render_template("start.html", form=form, people=people, ticked=ticked), 422


@pages.post(GAME + "/rematch")
def rematch() -> ResponseReturnValue:
    game: Game = g.game
    seats = game.rematch_seats()
    dealer = [seat.id for seat in seats].index(game.next_hand.dealer) + 1
    names = [seat.name for seat in seats]
    return redirect_to_game(game=start_game(author(), names, game.rules, game.partners, dealer))
