"""One player's entry for a hand."""

from wtforms import StringField, TextAreaField

from .base import CARD_TYPING, NUMBER_PAD, Form, tick_field


class EntryForm(Form):
    melded = TextAreaField("Melded", render_kw=CARD_TYPING | {"placeholder": "A 2 3, K K K"})
    held = TextAreaField("Left in hand", render_kw=CARD_TYPING | {"placeholder": "Q 4, or none"})
    melded_total = StringField("Melded total", render_kw=NUMBER_PAD)
    held_total = StringField("In-hand total", render_kw=NUMBER_PAD)
    net = StringField("Net score", render_kw=NUMBER_PAD)
    minus = tick_field("Minus")
    playing = tick_field("Still playing")

    @property
    def has_sides(self) -> bool:
        return bool(self.melded_total.data or self.held_total.data)
