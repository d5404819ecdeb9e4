"""The list of what changed, when and from whose phone, and undoing it."""

from dataclasses import replace

from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import load_game, load_games
from scorekeeper.storage.ledger.undoing import undo_change
from scorekeeper.storage.tables import changes_of, find_change

from ..context import author
from ..forms.changes import UndoForm
from ..urls import TABLE, integer_parameter, redirect_to, redirect_to_game

blueprint = Blueprint("changes", __name__)

_PAGE = 50


@blueprint.get(TABLE + "/changes")
def changes() -> str:
    return _page(integer_parameter("from") or g.table.version, [])


@blueprint.post(TABLE + "/changes/<number:version>/undo")
def undo(version: int) -> ResponseReturnValue:
    change = find_change(g.table, version)
    form = UndoForm(change)
    if form.validate_on_submit():
        game = load_game(g.table, change.game) if change else None
        if not (change and change.undo):
            abort(404, "There is no such change to undo.")
        if game:
            g.game = game
        try:
            # A second press must be told that it did nothing, so it gets no submission.
            undo_change(replace(author(), submission=None), game, change)
        except InputError as error:
            form.refuse(error)
            # This rolls back the half-done undo, which the list must not show.
            begin(writing=False)
        else:
            return redirect_to_game() if game else redirect_to("waiting.ask")
    return _page(g.table.version, form.form_errors), form.status


def _page(newest: int, refusals: list[str]) -> str:
    found = changes_of(g.table, newest, _PAGE + 1)
    numbers = sorted({change.game for change in found if change.game and change.hand})
    games = {game.number: game for game in load_games(g.table, numbers)}
    hands = {
        change.version: _hand_name(games[change.game], change.hand)
        for change in found
        if change.game and change.hand
    }
    return render_template(
        "changes.html", changes=found[:_PAGE], older=found[_PAGE:], hands=hands, refusals=refusals
    )


def _hand_name(game: Game, hand_id: int) -> str:
    """Names a hand by its present number. Deleted hands are numbered among themselves."""
    if number := game.hand_number(hand_id):
        return f"Hand {number}"
    deleted = game.hands_dealt - len(game.hands)
    nth = hand_id - sum(hand.id < hand_id for hand in game.hands)
    return "Deleted hand" if deleted == 1 else f"Deleted hand ({nth} of {deleted})"
