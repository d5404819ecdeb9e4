"""A game's note, and its stake."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import InputError
from scorekeeper.storage.ledger.games import set_note_and_stake

from ..context import author
from ..forms.notes import NoteForm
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
