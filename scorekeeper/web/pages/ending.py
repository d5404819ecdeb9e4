"""Ending, resuming or deleting a game."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from scorekeeper.storage.following import rivals_of
from scorekeeper.storage.ledger import games, taking_up

from ..context import author
from ..urls import GAME, redirect_to, redirect_to_game

blueprint = Blueprint("ending", __name__)


@blueprint.post(GAME + "/end")
def end() -> ResponseReturnValue:
    games.end_game(author(), g.game)
    return redirect_to_game()


@blueprint.post(GAME + "/resume")
def resume() -> ResponseReturnValue:
    taking_up.resume_game(author(), g.game)
    return redirect_to_game()


@blueprint.post(GAME + "/play-on")
def play_on() -> ResponseReturnValue:
    """Answers which of several rival games is the real one, unless another phone has just said."""
    rivals = rivals_of(g.table, g.game.number)
    if not rivals:
        return redirect_to("table.current")
    # If it has a rival that the question did not show, its own scoreboard asks again.
    if set(map(str, rivals)) <= set(request.form.get("shown", "").split()):
        taking_up.choose_among_rivals(author(), g.game)
    return redirect_to_game()


@blueprint.post(GAME + "/delete")
def delete() -> ResponseReturnValue:
    games.delete_game(author(), g.game)
    return redirect_to("record_book.page")
