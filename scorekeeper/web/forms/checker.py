"""The cards to check as a meld, or as a discard that may be called."""

from wtforms import TextAreaField

from .base import CARD_TYPING, Form


class MeldForm(Form):
    cards = TextAreaField("The meld", render_kw=CARD_TYPING | {"placeholder": "QH KH AH"})
    add = TextAreaField("Lay off on it", render_kw=CARD_TYPING | {"placeholder": "2H"})


class DiscardForm(Form):
    cards = TextAreaField(
        "The meld on the table", render_kw=CARD_TYPING | {"placeholder": "5H 6H 7H"}
    )
    add = TextAreaField(
        "The discard (type any cards under it first)", render_kw=CARD_TYPING | {"placeholder": "8H"}
    )
