"""The two pages for changing people: everyone at the table, and one of them.

Each has an address under a game and one under the table, for someone who is in no game.
"""

from collections import Counter

from flask import g, render_template

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Seat
from scorekeeper.rummy.game.seating import first_hand_for_latecomer, next_hand_played, remove_seat
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.records.tally import tally_up
from scorekeeper.storage.games import games_played_by
from scorekeeper.storage.outcomes import game_outcomes
from scorekeeper.storage.tables import blank_games_of, paper_tallies_of, people_of

from ..forms.people import NewPersonForm, RenameForm
from ..forms.players import LatecomerForm, seat_order


def players_page(
    game: Game | None,
    latecomer: LatecomerForm | None = None,
    partner: Seat | None = None,
    newcomer: NewPersonForm | None = None,
) -> str:
    seated = {seat.person for seat in game.seats} if game else set()
    ranked = tally_up(game_outcomes(g.table), paper_tallies_of(g.table))
    return render_template(
        "players.html",
        game=game,
        result=game and standings(game),
        first_hand=game and first_hand_for_latecomer(game),
        latecomer=latecomer or LatecomerForm(formdata=None),
        partner=partner,
        newcomer=newcomer or NewPersonForm(formdata=None),
        others={
            person: name for person, name in people_of(g.table).items() if person not in seated
        },
        games=Counter({tally.person: tally.games for tally in ranked}),
    )


def player_page(person: int, form: RenameForm, seat: Seat | None = None) -> str:
    """`seat` is theirs in the request's game, if they have one."""
    return render_template(
        "player.html",
        person=person,
        names=people_of(g.table),
        form=form,
        games=games_played_by(g.table, person),
        paper=paper_tallies_of(g.table).get(person, PaperTally()),
        others_left_blank=bool(blank_games_of(g.table) - {person}),
        **(_about_seat(g.game, seat) if seat else {}),
    )


def _about_seat(game: Game, seat: Seat) -> dict[str, object]:
    return {
        "game": game,
        "result": standings(game),
        "seat": seat,
        "order": seat_order(game),
        "next_played": next_hand_played(game, seat),
        "why_seat_stays": _why_seat_stays(game, seat),
    }


def _why_seat_stays(game: Game, seat: Seat) -> str:
    """Tries the removal without storing it, so that the page gives the real reason."""
    try:
        remove_seat(game, seat)
    except InputError as error:
        return str(error)
    return ""
