"""The table itself: its name and links, whose phone this is, and closing it."""

from urllib.parse import urlsplit

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.network import is_loopback, server_address
from scorekeeper.rummy.game.standings import standings
from scorekeeper.storage.following import games_in_play
from scorekeeper.storage.games import load_game, load_games
from scorekeeper.storage.ledger import tables

from .. import phone
from ..context import author
from ..forms.table import TableNameForm
from ..security import current_settings
from ..urls import GAME, TABLE, integer_parameter, redirect_to

blueprint = Blueprint("table", __name__)


@blueprint.get(TABLE)
def current() -> ResponseReturnValue:
    return redirect_to("scoreboard.board" if g.table.current_game else "starting.another_game")


@blueprint.get(TABLE + "/table")
@blueprint.get(GAME + "/table", endpoint="game_menu")
def menu() -> str:
    game = g.get("game") or load_game(g.table, phone.game())
    in_play = load_games(g.table, games_in_play(g.table))
    return render_template(
        "table.html", game=game, result=game and standings(game), in_play=in_play
    )


@blueprint.get(TABLE + "/more")
@blueprint.get(GAME + "/more", endpoint="game_more")
def more() -> str:
    return render_template(
        "table_more.html", game=g.get("game") or load_game(g.table, phone.game())
    )


@blueprint.route(TABLE + "/name", methods=["GET", "POST"])
def name() -> ResponseReturnValue:
    form = TableNameForm(name=g.table.name)
    if form.validate_on_submit():
        tables.name_table(author(), form.name.value)
        return redirect_to(".menu")
    return render_template("table_name.html", form=form), form.status


@blueprint.get(TABLE + "/deleting")
@blueprint.get(GAME + "/deleting", endpoint="game_deleting")
def deleting() -> str:
    return render_template("deleting.html", game=g.get("game"))


def invitation_address() -> str:
    """Returns the address that this phone used, or the network's if that one is loopback."""
    settings, used = current_settings(), request.host_url.rstrip("/")
    if settings.public_url or is_loopback(used):
        return server_address(settings, urlsplit(used).port or 80)
    return used


@blueprint.get(TABLE + "/invite")
def invite() -> str:
    address = invitation_address()
    return render_template(
        "invite.html",
        table_link=address + url_for(".current"),
        watch_link=address + url_for("watch.watch", link=g.table.watch_token),
        local=is_loopback(address),
    )


@blueprint.post(TABLE + "/phone")
def say_who() -> ResponseReturnValue:
    phone.say_who(g.table.token, integer_parameter("person") or phone.EVERYONE)
    return redirect_to(".current")


@blueprint.post(TABLE + "/links")
def replace_links() -> ResponseReturnValue:
    token = tables.replace_links(author())
    phone.say_who(token, phone.joined().get(g.table.token))
    phone.forget(g.table.token)
    return redirect_to(".invite", token=token)


@blueprint.post(TABLE + "/delete")
def delete() -> ResponseReturnValue:
    tables.delete_table(author())
    phone.forget(g.table.token)
    return redirect_to("starting.home")
