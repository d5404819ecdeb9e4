"""A field that replaces a stored value, which another phone may have changed meanwhile."""

from flask import request
from wtforms import ValidationError
from wtforms.form import BaseForm

from scorekeeper.rummy.text import tidy

from .base import ParsedField, Value


class ReplacingField(ParsedField[Value]):
    """Is given the stored text as its default, which its page sends back as `NAME-was`.

    Left as it was drawn, it takes up what is stored. If both have changed, it is in conflict.
    """

    in_conflict = False

    @property
    def shown(self) -> str:
        """What the sender's page showed."""
        return request.form.get(f"{self.name}-was", self.object_data)

    @property
    def was(self) -> tuple[str, str]:
        """The hidden field to draw beside it. After a typing error, a conflict is yet to tell."""
        untold = self.errors and not self.in_conflict
        return f"{self.name}-was", self.shown if untold else self.object_data

    def pre_validate(self, form: BaseForm) -> None:
        shown, stored = self.shown, self.object_data
        if tidy(self.data or "") == shown:
            self.data = stored
        super().pre_validate(form)
        if shown != stored and self.value != self.parse(stored):
            self.in_conflict = True
            conflict = f"changed this to “{stored}”" if stored else "cleared this"
            raise ValidationError(f"Another phone has {conflict}. Save again to use yours.")
