"""A field that replaces a stored value, which another phone may have changed meanwhile."""

from flask import request
from wtforms import ValidationError
from wtforms.form import BaseForm

from scorekeeper.rummy.text import tidy

from .base import ParsedField, Value


class ReplacingField(ParsedField[Value]):
    """A field whose page also sends the value that it showed, as `NAME-was`.

    Give it the stored text as its default. If the user left it alone, it takes whatever is stored
    now. If both the user and another phone have changed it, it is in conflict.
    """

    in_conflict = False

    @property
    def shown(self) -> str:
        """What the sender's page showed."""
        return request.form.get(f"{self.name}-was", self.object_data)

    @property
    def was(self) -> tuple[str, str]:
        """The hidden field's name and value.

        After a typing error it keeps the old value, so that the next try still finds a conflict.
        """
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
