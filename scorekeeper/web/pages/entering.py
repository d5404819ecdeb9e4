"""Entering and correcting a hand: player by player, or everyone's totals at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, abort, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.entering import BLANK, is_blank, read_final_entry, write_entry
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import Hand, Seat
from scorekeeper.rummy.scoring import HIGH_ACE, Entry
from scorekeeper.storage.ledger.entries import Conflict, Edit, TwoOut, save_entries

from .. import phone
from ..addresses import HAND, hand_at, integer_parameter, redirect_to, redirect_to_game, seat_asked
from ..forms.entry import EntryForm
from ..reading import preview
from ..scope import author

pages = Blueprint("entering", __name__)
pages.record_once(lambda state: state.app.jinja_env.globals.update(BLANK=BLANK, HIGH_ACE=HIGH_ACE))


@dataclass
class Attempt:
    """Forms that were sent, by seat id, and why they were not saved."""

    forms: dict[int, EntryForm] = field(default_factory=dict)
    revisions: dict[int, int] = field(default_factory=dict)
    edits: dict[int, Edit] = field(default_factory=dict)
    conflicts: list[int] = field(default_factory=list)
    two_out: list[int] = field(default_factory=list)
    problem: str = ""
    status: int = 200


@pages.get(HAND + "/edit")
@pages.get(HAND + "/totals", endpoint="totals")
def edit(number: int) -> ResponseReturnValue:
    hand = hand_at(number)
    # A phone that was showing an unfinished hand goes on once the others have finished it.
    if hand is None or ("follow" in request.args and hand.complete):
        return redirect_to_game()
    return _page(hand, Attempt(), seat_asked())


@pages.post(HAND + "/edit")
def save(number: int) -> ResponseReturnValue:
    seat = seat_asked() or abort(422, "The form does not say which seat it is for.")
    hand, attempt = _try_saving(number, [seat])
    if attempt.status != 200:
        return _page(hand, attempt, seat), attempt.status
    if request.accept_mimetypes.best == "application/json":
        return _receipt(hand, attempt)
    seats = g.game.seats[seat.number :] + g.game.seats[: seat.number - 1]
    waiting = [other for other in seats if other.id in hand.waiting]
    if not waiting or attempt.forms[seat.id].playing.data or phone.seat() == seat:
        return redirect_to_game()
    return redirect_to("entering.edit", number=hand.number, seat=waiting[0].number)


@pages.post(HAND + "/totals")
def save_totals(number: int) -> ResponseReturnValue:
    kept = request.form.get("keep", "").split()  # seats whose saved entries won a conflict
    hand, attempt = _try_saving(number, [s for s in g.game.seats if str(s.id) not in kept])
    if attempt.status != 200:
        return _page(hand, attempt, None), attempt.status
    if request.accept_mimetypes.best == "application/json":
        return _receipt(hand, attempt)
    return redirect_to_game()


def _prefix(seat: Seat) -> str:
    return f"seat-{seat.id}-" if request.path.endswith("/totals") else ""


def _try_saving(number: int, seats: list[Seat]) -> tuple[Hand, Attempt]:
    found = hand_at(number)
    hand: Hand = found or g.game.current_hand
    attempt = Attempt(status=422)
    for seat in seats:
        prefix = _prefix(seat)
        form = attempt.forms[seat.id] = EntryForm(request.form, prefix=prefix)
        attempt.revisions[seat.id] = (found and integer_parameter(prefix + "revision")) or 0
        # Among everyone's totals, a blank leaves a saved entry as it is.
        if not (prefix and is_blank(form.typed) and seat.id not in hand.waiting):
            kept = _kept_sides(hand.entries.get(seat.id), form.typed) if prefix else {}
            _read(attempt, hand, seat, {**request.form, **form.typed, **kept})
    if found is None:
        attempt.status = 409
        attempt.problem = (
            "That hand was deleted on another phone, so this was not saved."
            f" Save it again only if it belongs in hand {hand.number}."
        )
    elif not any(form.errors for form in attempt.forms.values()):
        try:
            hand = save_entries(author(), g.game, hand, attempt.edits, "confirm" in request.form)
            attempt.status = 200
        except Conflict as conflict:
            attempt.status, attempt.conflicts = 409, conflict.seats
            attempt.revisions |= {seat: hand.revisions.get(seat, 0) for seat in conflict.seats}
        except TwoOut as two_out:
            attempt.two_out = two_out.seats
        except Fault as fault:
            attempt.problem = str(fault)
    return hand, attempt


def _kept_sides(saved: Entry | None, typed: Mapping[str, str]) -> dict[str, str]:
    """A total for one side leaves the other side as it was saved."""
    if saved is None or is_blank({**typed, "net": ""}):
        return {}
    blank = [side for side in ("melded", "held") if not typed[f"{side}_total"].strip()]
    return {k: v for k, v in write_entry(saved).items() if k.removesuffix("_total") in blank}


def _read(attempt: Attempt, hand: Hand, seat: Seat, typed: Mapping[str, str]) -> None:
    with attempt.forms[seat.id].catching():
        if seat.id not in hand.players:
            raise Fault(
                f"{seat.name} is not in hand {hand.number}, so this was not saved."
                " If they did play it, deal them in from the hand’s page or from Players."
            )
        entry = read_final_entry(typed, hand.dealt_rules)
        attempt.edits[seat.id] = Edit(entry, attempt.revisions[seat.id])


def _receipt(hand: Hand, attempt: Attempt) -> ResponseReturnValue:
    """For a page that stays open: the revisions that its next edits start from."""
    saved = (g.game.seat[seat_id] for seat_id in attempt.edits)
    return jsonify({_prefix(seat) + "revision": hand.revisions[seat.id] for seat in saved})


def _page(hand: Hand, attempt: Attempt, asked: Seat | None) -> str:
    sent = {seat for seat, form in attempt.forms.items() if asked or not is_blank(form.typed)}
    seats = [seat for seat in g.game.seats if seat.id in hand.players or seat.id in sent]
    forms = {seat.id: attempt.forms.get(seat.id) or _saved_form(hand, seat) for seat in seats}
    shown: dict[str, Any] = {"game": g.game, "hand": hand, "seats": seats, "forms": forms}
    if request.path.endswith("/totals"):
        return render_template("totals.html", attempt=attempt, **shown)
    waiting = [seat for seat in (phone.seat(), *seats) if seat and seat.id in hand.waiting]
    current = asked if asked in seats else (waiting or seats)[0]
    previews = {seat: preview(form.typed, hand.dealt_rules) for seat, form in forms.items()}
    return render_template(
        "entry.html", attempt=attempt, current=current, previews=previews, **shown
    )


def _saved_form(hand: Hand, seat: Seat) -> EntryForm:
    entry, prefix = hand.entries.get(seat.id), _prefix(seat)
    # Totals start blank, so that saving them changes only the rows that were typed.
    saved = write_entry(entry) if entry and not prefix else {}
    playing = "playing" in request.args and seat.id in hand.waiting
    return EntryForm(None, data={**saved, "playing": playing}, prefix=prefix)
