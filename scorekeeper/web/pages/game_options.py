"""Changing a game's rules, and ending, resuming or deleting it."""

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.rescoring import rescore
from scorekeeper.rummy.standings import standings
from scorekeeper.storage.ledger import games

from ..addresses import GAME, integer_parameter, redirect_to, redirect_to_game
from ..forms.rules import RulesForm
from ..scope import author

pages = Blueprint("game_options", __name__)


@pages.route(GAME + "/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("options.html", game=g.game, form=RulesForm.showing(g.game.rules))
    form = RulesForm(request.form)
    with form.catching():
        rules = form.rules()
        rules.check_players(len(g.game.still_here))
        # Past scores change only as the table has just seen them change.
        if form.earlier.data and integer_parameter("seen") != g.table.version:
            rescored, holdouts = rescore(g.game, rules)
            return render_template(
                "rescore.html",
                game=rescored,
                before=standings(g.game),
                after=standings(rescored),
                holdouts=holdouts,
            )
        games.change_rules(author(), g.game, rules, form.earlier.data)
        return redirect_to_game()
    return render_template("options.html", game=g.game, form=form), 422


@pages.post(GAME + "/end")
def end() -> ResponseReturnValue:
    games.end_game(author(), g.game)
    return redirect_to_game()


@pages.post(GAME + "/resume")
def resume() -> ResponseReturnValue:
    games.resume_game(author(), g.game)
    return redirect_to_game()


@pages.post(GAME + "/delete")
def delete() -> ResponseReturnValue:
    games.delete_game(author(), g.game)
    return redirect_to("history.games")
