"""A file to import."""

from wtforms import FileField, RadioField, StringField, TextAreaField

from .base import NUMBER_PAD, Form, choices, tick_field


class ImportForm(Form):
    file = FileField("File")
    sheet = TextAreaField("Or paste the sheet", render_kw={"rows": 5, "wrap": "off"})
    holds = RadioField(
        "A sheet’s rows hold",
        choices=choices({"points": "Points for each hand", "running": "Running totals"}),
        default="points",
    )
    target = StringField("Target", render_kw=NUMBER_PAD | {"placeholder": "500"})
    date = StringField("Played on", render_kw={"type": "date"})
    keep = tick_field("Keep those rows, shown as played after the win")
