"""A game's players and adjustments."""

from wtforms import StringField

from .base import NUMBER_PAD, Form, tick_field


class LatecomerForm(Form):
    name = StringField("Name")
    total = StringField("Starting total", render_kw=NUMBER_PAD | {"placeholder": "0"})
    minus = tick_field("Minus")


class AdjustmentForm(Form):
    points = StringField("Points", render_kw=NUMBER_PAD)
    minus = tick_field("Minus")
    note = StringField("What for", render_kw={"placeholder": "Misdeal"})


class NameForm(Form):
    name = StringField("Name")
