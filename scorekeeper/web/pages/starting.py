"""The start page, and starting a game: at a new table, at this one, or as a rematch."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.rules import as_choices
from scorekeeper.rummy.text import listed
from scorekeeper.storage.database import begin
from scorekeeper.storage.following import in_play_with
from scorekeeper.storage.games import load_game
from scorekeeper.storage.ledger.author import Author
from scorekeeper.storage.ledger.games import add_game
from scorekeeper.storage.ledger.starting import start_next_game
from scorekeeper.storage.ledger.taking_up import leave_games
from scorekeeper.storage.locating.starts import games_started_instead
from scorekeeper.storage.outcomes import games_won
from scorekeeper.storage.tables import games_changed_since, people_of
from scorekeeper.sync.changes import Player, StartGame

from .. import known_tables, phone
from ..context import author, new_table
from ..forms.new_game import GameForm
from ..forms.our_values import after_tap
from ..repeats import already_saved
from ..security import count_new_table
from ..urls import GAME, TABLE, redirect_to_game, wants_part

blueprint = Blueprint("starting", __name__)

_NOT_TYPED = ("csrf_token", "check_known_tables")


@blueprint.get("/")
def home() -> ResponseReturnValue:
    # `reload_outdated_page` puts what was typed on this page into its address.
    if "preset" in request.args:
        return first_game()
    begin(writing=False)
    tables = known_tables.joined_tables()
    # Whoever has lost the link would otherwise start the same table again.
    g.lost_last_table = [table.token for table in tables[:1]] != list(phone.joined())[-1:]
    if not tables:
        return render_template("start.html", form=GameForm())
    # With `g.table` set, the page polls for the score and sends any unsent hands.
    g.table = tables[0]
    phone.join(g.table)
    return welcome()


@blueprint.get(TABLE + "/welcome")
def welcome() -> str:
    others = [table for table in known_tables.joined_tables() if table.id != g.table.id]
    return render_template(
        "welcome.html",
        known=known_tables.describe(g.table),
        others=[known_tables.describe(table) for table in others],
        games_won=games_won(g.table),
        form=GameForm(),
    )


@blueprint.get("/new")
@blueprint.get(TABLE + "/new", endpoint="another_game")
def first_game() -> ResponseReturnValue:
    """Shows the start page, or Our card values if the query has `editing`."""
    last = load_game(g.table, phone.game()) if "table" in g else None
    if "preset" not in request.args:
        form = GameForm(known=_people(last), data=_as_last_time(last) if last else None)
        return render_template("start.html", form=form)
    fields = after_tap(request.args)
    form = GameForm(fields, known=_people(last))
    if wants_part():
        return render_template("parts/variant_chosen.html", form=form)
    form.validate()
    if form.has_option_errors or ("editing" in request.args and "done" not in request.args):
        return render_template("start_values.html", form=form, editing=fields.get("edit", ""))
    return render_template("start.html", form=form)


@blueprint.post("/new")
def start_table() -> ResponseReturnValue:
    form = GameForm()
    if not form.validate_on_submit():
        return _refusal(form)
    # Only the page's own button asks for this, so a program that posts the form gets its table.
    if "check_known_tables" in request.form:
        begin(writing=False)
        if earlier := already_saved():
            return earlier
        if known_tables.tables_of(form.names):
            typed = [each for each in request.form.items(multi=True) if each[0] not in _NOT_TYPED]
            return redirect(f"{url_for('.offer')}?{urlencode(typed)}", 303)
    count_new_table()
    creator = new_table()
    return already_saved() or _start(creator, form)


@blueprint.get("/new/known")
def offer() -> ResponseReturnValue:
    """Offers the tables that these people have already, as a second would split their record."""
    begin(writing=False)
    form, typed = GameForm(request.args), list(request.args.items(multi=True))
    found = known_tables.tables_of(form.names) if form.validate() else []
    if not found:
        return render_template("start.html", form=form)
    fields = [known.fields_for_new_game(typed, form.names) for known in found]
    offers = zip(found, fields, (GameForm(MultiDict(each)) for each in fields), strict=True)
    return render_template("known_table.html", offers=offers, names=form.names, typed=typed)


@blueprint.post(TABLE + "/new")
def start_another() -> ResponseReturnValue:
    form = GameForm(known=_people(load_game(g.table, phone.game())))
    if not form.validate_on_submit():
        return _refusal(form)
    creator = author()
    rival = _started_meanwhile(form.names)
    if rival is None:
        return _start(creator, form)
    if form.describes(rival):
        return redirect_to_game(game=rival.number)
    form.stamp.data = g.table.stamp
    form.form_errors.append(
        f"Game {rival.number} has just been started for"
        f" {listed(seat.name for seat in rival.seats)}. Go back to play in that one, or press"
        " Start the game again to leave it unfinished."
    )
    return render_template("start.html", form=form), 409


def _changed_meanwhile() -> list[int]:
    return games_changed_since(g.table, request.form.get("stamp", ""))


def _started_meanwhile(names: list[str]) -> Game | None:
    """Finds a game in play, with one of these players, that the form's page had not seen."""
    stamp = request.form.get("stamp", "")
    unseen = {number for number, *_ in games_started_instead(g.table, None, stamp)}
    return next((game for game in in_play_with(g.table, names) if game.number in unseen), None)


@blueprint.post(GAME + "/rematch")
def rematch() -> ResponseReturnValue:
    game: Game = g.game
    seats = game.rematch_seats()
    creator = author()
    if rival := _started_meanwhile([seat.name for seat in seats]):
        return redirect_to_game(game=rival.number)
    dealer = [seat.id for seat in seats].index(game.next_hand.dealer) + 1
    start = StartGame(
        id="form",
        after=game.number,
        players=tuple(Player(seat.id, seat.name, seat.person) for seat in seats),
        rules=game.rules.as_text(),
        dealer=dealer,
        partners=game.partners,
        stake=str(game.stake or ""),
    )
    number, _ = start_next_game(creator, start, datetime.now(UTC), _changed_meanwhile())
    creator.finish()
    return redirect_to_game(game=number)


def _start(creator: Author, form: GameForm) -> ResponseReturnValue:
    follows = phone.game() if "table" in g else None
    if "table" in g:
        leave_games(creator, form.names, follows, but=_changed_meanwhile())
    try:
        number = add_game(
            creator,
            form.names,
            form.rules,
            form.partners.data,
            dealer=form.first_dealer,
            stake=form.stake.value,
            follows=follows,
        )
    except InputError as error:
        form.refuse(error)
        return _refusal(form)
    creator.finish()
    phone.join(creator.table)
    return redirect_to_game(token=creator.table.token, game=number)


def _refusal(form: GameForm) -> ResponseReturnValue:
    if form.has_option_errors:
        return render_template("start_values.html", form=form, editing=""), 422
    return render_template("start.html", form=form), 422


def _people(last: Game | None) -> dict[int, str]:
    """The table's people, beginning with the last game's, as they sat."""
    people = people_of(g.table) if "table" in g else {}
    seated = [seat.person for seat in last.still_here] if last else []
    return {person: people[person] for person in (*seated, *people)}


def _as_last_time(last: Game) -> dict[str, object]:
    return {
        **as_choices(last.rules),
        "people": [seat.person for seat in last.still_here],
        "partners": last.partners and not last.rules.variant.partners,
        "stake": last.stake,
        "stamp": g.table.stamp,
    }
