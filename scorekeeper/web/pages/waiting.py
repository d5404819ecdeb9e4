"""The questions about hands that wait on the server, which any phone can answer."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec
from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.entry.fields import FIELDS
from scorekeeper.rummy.errors import InputError
from scorekeeper.storage.database import begin
from scorekeeper.storage.ledger import answering
from scorekeeper.storage.locating.hands import WaitingHand, waiting_hands
from scorekeeper.storage.received import waiting_batches
from scorekeeper.sync.doubts import Doubt
from scorekeeper.sync.planning import plan
from scorekeeper.sync.rows import rows_as_entered
from scorekeeper.sync.sent import SentHand

from ..context import load_table, plain_author
from ..urls import TABLE, redirect_to, redirect_to_game

blueprint = Blueprint("waiting", __name__)

# A hand can raise one doubt after another. The form carries the earlier answers under this prefix.
_EARLIER = "earlier-"
_NOT_ANSWERS = ("csrf_token", "batch", "shown")


@blueprint.get(TABLE + "/waiting")
def ask() -> ResponseReturnValue:
    waiting = waiting_hands(g.table)
    hand = _asked_about(waiting, request.args.get("batch")) or _asked_about(waiting)
    return _page(waiting, hand, {}) if hand else redirect_to("table.current")


@blueprint.post(TABLE + "/waiting")
def answer() -> ResponseReturnValue:
    waiting = waiting_hands(g.table)
    hand = _asked_about(waiting, request.form.get("batch", ""))
    if hand is None:
        return _to_what_is_next(None)  # Another phone has answered, or this was a double tap.
    form = {name: text for name, text in request.form.items() if name not in _NOT_ANSWERS}
    earlier = {n.removeprefix(_EARLIER): text for n, text in form.items() if n.startswith(_EARLIER)}
    if _doubt(hand.sent, earlier).checksum != request.form.get("shown"):
        return _page(waiting, hand, {}, "The game has just changed, so please look again."), 409
    if "discard" in form:
        answering.discard(plain_author(), hand)
        return _to_what_is_next(None)
    answers = earlier | {n: text for n, text in form.items() if not n.startswith(_EARLIER)}
    retyped = hand._replace(sent=_retyped(hand.sent, answers))
    try:
        game = answering.answer(plain_author(), retyped, answers)
    except (Doubt, InputError) as error:
        begin(writing=False)  # This rolls back the answer, which is not complete.
        if isinstance(error, InputError):
            return _page(waiting, hand, earlier, str(error)), 422
        return _page(waiting, hand, answers), 422
    return _to_what_is_next(game)


def _asked_about(waiting: list[WaitingHand], batch: str | None = None) -> WaitingHand | None:
    """Returns this hand, or else the first, unless it must wait for the hand before it."""
    hands = (hand for hand in waiting if not hand.is_behind)
    return next((hand for hand in hands if batch in (None, hand.batch)), None)


def _retyped(sent: SentHand, answers: Mapping[str, str]) -> SentHand:
    """Takes in the corrections that were typed for entries that could not be read."""
    entries = []
    for entry in sent.entries:
        names = {name: f"seat-{entry.player.id}-{name}" for name in FIELDS}
        typed = {name: answers[field] for name, field in names.items() if field in answers}
        entries.append(msgspec.structs.replace(entry, fields=entry.fields | typed))
    return replace(sent, entries=entries)


def _doubt(sent: SentHand, answers: Mapping[str, str]) -> Doubt:
    sent = _retyped(sent, answers)
    try:
        with suppress(InputError):
            plan(sent, answers)
    except Doubt as doubt:
        return doubt
    heading = f"Hand {sent.deal.number} is not saved yet"
    return Doubt("players", heading, "It can now be saved.", rows_as_entered(sent))


def _page(
    waiting: list[WaitingHand], hand: WaitingHand, answers: Mapping[str, str], refusal: str = ""
) -> str:
    return render_template(
        "waiting.html",
        hand=hand,
        doubt=_doubt(hand.sent, answers),
        earlier=[(_EARLIER + name, text) for name, text in answers.items()],
        others=[other for other in waiting if other.batch != hand.batch],
        refusal=refusal,
    )


def _to_what_is_next(game: int | None) -> ResponseReturnValue:
    load_table(writing=False)
    if waiting_batches(g.table):
        return redirect_to(".ask")
    return redirect_to_game(game=game) if game else redirect_to("table.current")
