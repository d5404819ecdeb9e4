"""A table's own written rules."""

from wtforms import TextAreaField

from .base import Form


class HouseRuleForm(Form):
    text = TextAreaField("Write down a house rule or a decision", render_kw={"rows": 3})
