"""The plain forms for a hand: one player's entry, or a row for each player's totals."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Self

from flask import g, request
from wtforms import HiddenField, RadioField, StringField, TextAreaField

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.entry.fields import FIELDS, is_blank, read_entry
from scorekeeper.rummy.entry.questions import CardQuestion, open_questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Hand, Seat
from scorekeeper.storage.tables import games_changed_since, ids_are_valid_for
from scorekeeper.sync.changes import Deal, Player, SaveEntry
from scorekeeper.sync.doubts import Doubt
from scorekeeper.sync.sent import Intended, SentHand

from ..urls import integer_parameter
from .base import CARD_TYPING, Form, choices, tick_field

CHOICES = choices({"saved": "Keep the saved one", "mine": "Use mine"})


class EntryForm(Form):
    """Cards and points for each side, or else a net score."""

    melded = TextAreaField("Melded", render_kw=CARD_TYPING | {"placeholder": "A 2 3, K K K"})
    held = TextAreaField("Left in hand", render_kw=CARD_TYPING | {"placeholder": "Q 4, or none"})
    melded_amount = StringField("Melded points, added to these cards")
    held_amount = StringField("Points left in hand, added to these cards")
    melded_total = StringField("Melded total")
    held_total = StringField("Total left in hand")
    net = StringField("Whole score")
    playing = tick_field("Still playing")


ENTRY_LABELS = {name: getattr(EntryForm, name).args[0] for name in FIELDS}


class PlayerForm(EntryForm):
    """A player's entry in a hand."""

    revision = HiddenField()
    rules = HiddenField()
    # The browser makes a person choose. A program that sends no choice saves its own entry.
    choice = RadioField("Which is right?", choices=CHOICES, validate_choice=False)

    keeps_blank_side = False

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
        return not self.errors

    def as_change(self, saw_end: bool) -> SaveEntry:
        """Returns the change that a phone's script would send for this entry."""
        return SaveEntry(
            id=f"seat-{self.seat.id}",
            game=g.game.number,
            hand=Deal(self.hand.id, self.hand.number, rules=self.rules.data or ""),
            player=Player(self.seat.id, self.seat.name, self.seat.person),
            replaces=integer_parameter(self.revision.name) or 0,
            fields=dict(self._fields_to_read()),
            keeps_blank_side=self.keeps_blank_side,
            saw_end=saw_end,
        )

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

    keeps_blank_side = True

    def __init__(self, hand: Hand, seat: Seat, **options: Any) -> None:
        super().__init__(hand, seat, prefix=f"seat-{seat.id}-", **options)

    @property
    def leaves_saved(self) -> bool:
        return super().leaves_saved or (
            is_blank(self.typed) and self.seat.id not in self.hand.waiting
        )

    def _fields_to_read(self) -> Mapping[str, str]:
        return self.typed


class HandForm(Form):
    """The players' forms that were sent together, and are saved whole or not at all.

    After a doubt it is shown again as if it had been opened now, so sending it back saves it.
    """

    stamp = HiddenField()

    doubt: Doubt | None = None

    def __init__(self, kind: type[PlayerForm], hand: Hand | None, seats: list[Seat]) -> None:
        """`hand` is None when it was deleted, and the form is then offered for the current one."""
        super().__init__()
        self.hand_id = hand.id if hand else integer_parameter("hand_id")
        self.hand: Hand = hand or g.game.current_hand
        players = (kind(self.hand, seat) for seat in seats)
        self.sent = {player.seat.id: player for player in players if not player.leaves_saved}

    def validate(self, extra_validators: Any = None) -> bool:
        valid = [player.validate() for player in self.sent.values()]
        return all(valid)

    def as_sent(self) -> SentHand:
        stamp = self.stamp.data or ""
        saw_end = g.game.number not in games_changed_since(g.table, stamp)
        entries = [player.as_change(saw_end) for player in self.sent.values()]
        revisions = {entry.player.id: int(entry.replaces) for entry in entries}
        ids_are_valid = ids_are_valid_for(g.table, stamp)
        seats_of = g.game.number if ids_are_valid else None
        intended = Intended(g.game.number, self.hand_id)
        return SentHand(
            entries, g.game, intended, revisions, datetime.now(UTC), seats_of, ids_are_valid
        )

    @property
    def answers(self) -> dict[str, str]:
        return {"confirm": "yes"} if "confirm" in request.form else {}

    def show(self, doubt: Doubt) -> None:
        self.doubt = doubt
        if doubt.kind in ("place", "winner"):
            self.stamp.data = g.table.stamp
        for row in doubt.rows:
            player = self.sent[row.sent.player.id]
            if doubt.kind == "place":
                player.revision.data = "0"
            elif doubt.kind == "rules":
                player.rules.data = self.hand.dealt_rules.as_text()
            elif row.error:
                player.refuse(row.error)
            elif row.in_doubt:
                player.revision.data = str(self.hand.revisions.get(player.seat.id, 0))

    @property
    def status(self) -> int:
        """The HTTP status for a form that was not saved: 409 if the game changed meanwhile."""
        doubt = self.doubt
        if doubt and doubt.kind == "players":
            return 409 if any(not row.error for row in doubt.choices) else 422
        return 409 if doubt and doubt.kind in ("place", "rules", "winner") else 422
