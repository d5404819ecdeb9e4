"""The plain forms for a hand: one player's entry, or a row for each player's totals."""

from collections.abc import Mapping
from typing import Any, Self

from flask import g, request
from wtforms import HiddenField, RadioField, StringField, TextAreaField

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.entry.fields import is_blank, read_entry, with_saved_side
from scorekeeper.rummy.entry.questions import CardQuestion, open_questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Hand, Seat
from scorekeeper.storage.ledger.entries import Conflict, Edit, TwoOut

from ..saving import RulesChanged, read_edit
from ..urls import integer_parameter
from .base import CARD_TYPING, Form, choices, tick_field

CHOICES = choices({"saved": "Keep the saved one", "mine": "Use mine"})


class EntryForm(Form):
    """Cards and points for each side, or else a net score."""

    melded = TextAreaField("Melded", render_kw=CARD_TYPING | {"placeholder": "A 2 3, K K K"})
    held = TextAreaField("Left in hand", render_kw=CARD_TYPING | {"placeholder": "Q 4, or none"})
    melded_amount = StringField("Melded points, added to these cards")
    held_amount = StringField("In-hand points, added to these cards")
    melded_total = StringField("Melded total")
    held_total = StringField("In-hand total")
    net = StringField("Net score")
    playing = tick_field("Still playing")


class PlayerForm(EntryForm):
    """A player's entry in a hand. Once it validates, `edit` is what to save."""

    revision = HiddenField()
    rules = HiddenField()
    # The browser makes a person choose. A program that sends no choice saves its own entry.
    choice = RadioField("Which is right?", choices=CHOICES, validate_choice=False)

    edit: Edit
    rules_changed: RulesChanged | None = None
    in_conflict = False

    def __init__(self, hand: Hand, seat: Seat, **options: Any) -> None:
        super().__init__(**options)
        self.hand = hand
        self.seat = seat
        self.saved = hand.entries.get(seat.id)
        self.questions: list[CardQuestion] = []

    @classmethod
    def initial(cls, hand: Hand, seat: Seat, **data: Any) -> Self:
        """Returns the form as it is first shown, whatever the request holds."""
        data |= {"revision": hand.revisions.get(seat.id, 0), "rules": hand.dealt_rules.as_text()}
        return cls(hand, seat, formdata=None, data=data)

    @property
    def leaves_saved(self) -> bool:
        return bool(self.choice.data == "saved")

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        if f"{self._prefix}minus" in request.form:  # Ignoring it would save the wrong sign.
            self.refuse(InputError("Put the minus sign in the score itself, as in -20.", "net"))
        revision = integer_parameter(self.revision.name) or 0
        try:
            self.edit = read_edit(self.hand, self.seat, self._fields_to_read(), revision)
        except InputError as error:
            self.refuse(error)
        except RulesChanged as changed:
            self.rules_changed = changed
            self.rules.data = self.hand.dealt_rules.as_text()
        return not (self.errors or self.rules_changed)

    def _fields_to_read(self) -> Mapping[str, str]:
        """Returns the typed fields with the answers to any questions about the cards."""
        return {**request.form, **self.typed}

    def ask_open_questions(self) -> None:
        """Finds the questions to ask.

        Earlier answers are written into the cards, so none is asked twice.
        """
        rules = self.hand.dealt_rules
        try:
            unanswered = read_entry(self.typed, rules, self.saved)
            entry = read_entry(self._fields_to_read(), rules, self.saved)
        except InputError:
            return
        if entry.melded != unanswered.melded:
            self.melded.data = write_cards(entry.melded)
        self.questions = open_questions(entry, rules)


class TotalsRow(PlayerForm):
    """A player's row among everyone's totals. Whatever is left blank stays as it was saved."""

    def __init__(self, hand: Hand, seat: Seat, **options: Any) -> None:
        super().__init__(hand, seat, prefix=f"seat-{seat.id}-", **options)

    @property
    def leaves_saved(self) -> bool:
        return super().leaves_saved or (
            is_blank(self.typed) and self.seat.id not in self.hand.waiting
        )

    def _fields_to_read(self) -> Mapping[str, str]:
        return with_saved_side(self.typed, self.saved, self.seat.name)


class HandForm(Form):
    """The players' forms that were sent together, and are saved whole or not at all."""

    def __init__(self, kind: type[PlayerForm], hand: Hand | None, seats: list[Seat]) -> None:
        """`hand` is None when it was deleted, and the form is then offered for the current one."""
        super().__init__()
        self.hand_deleted = hand is None
        self.hand: Hand = hand or g.game.current_hand
        players = (kind(self.hand, seat) for seat in seats)
        self.sent = {player.seat.id: player for player in players if not player.leaves_saved}
        self.confirmed = "confirm" in request.form
        self.two_out: list[Seat] = []

    def validate(self, extra_validators: Any = None) -> bool:
        valid = [player.validate() for player in self.sent.values()]
        if self.hand_deleted:
            self.form_errors.append(
                "That hand was deleted on another phone, so this was not saved."
                f" Save it again only if it belongs in hand {self.hand.number}."
            )
            for player in self.sent.values():
                player.revision.data = "0"
        return all(valid) and not self.hand_deleted

    @property
    def edits(self) -> dict[int, Edit]:
        return {seat_id: player.edit for seat_id, player in self.sent.items()}

    def refuse(self, error: InputError | Conflict | TwoOut) -> None:
        if isinstance(error, Conflict):
            for seat_id in error.seats:
                self.sent[seat_id].in_conflict = True
                self.sent[seat_id].revision.data = str(self.hand.revisions.get(seat_id, 0))
        elif isinstance(error, TwoOut):
            self.two_out = [seat for seat in g.game.seats if seat.id in error.seats]
        else:
            super().refuse(error)

    @property
    def status(self) -> int:
        """The HTTP status for a form that was not saved."""
        stale = any(player.in_conflict or player.rules_changed for player in self.sent.values())
        return 409 if stale or self.hand_deleted else 422
