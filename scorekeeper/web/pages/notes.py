"""A game's note, stake and date."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import InputError
from scorekeeper.storage.ledger.dating import set_date
from scorekeeper.storage.ledger.games import set_note_and_stake
from scorekeeper.storage.outcomes import game_outcomes

from ..context import author
from ..forms.dates import GameDateForm
from ..forms.notes import NoteForm
from ..game_calendar import Calendar
from ..urls import GAME, redirect_to_game

blueprint = Blueprint("notes", __name__)


@blueprint.route(GAME + "/note", methods=["GET", "POST"])
def note() -> ResponseReturnValue:
    form = NoteForm(note=g.game.note, stake=str(g.game.stake or ""))
    if form.validate_on_submit():
        try:
            set_note_and_stake(author(), g.game, form.note.value, form.stake.value)
        except InputError as error:
            form.refuse(error)
        else:
            return redirect_to_game()
    return render_template("note.html", form=form), form.status


@blueprint.route(GAME + "/date", methods=["GET", "POST"])
def date() -> ResponseReturnValue:
    evening = Calendar(game_outcomes(g.table)).evening_of(g.game.number)
    form = GameDateForm(date=str(evening or ""))
    if form.validate_on_submit():
        set_date(author(), g.game, form.date.value, was=evening)
        return redirect_to_game()
    return render_template("date.html", form=form), form.status
