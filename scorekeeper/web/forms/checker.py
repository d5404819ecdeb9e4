"""The cards to check as a meld."""

from wtforms import TextAreaField

from .base import CARD_TYPING, Form


class MeldForm(Form):
    cards = TextAreaField("The meld", render_kw=CARD_TYPING | {"placeholder": "QH KH AH"})
    add = TextAreaField("Lay off on it", render_kw=CARD_TYPING | {"placeholder": "2H"})
