"""A table's own written rules."""

import hashlib

from wtforms import HiddenField, StringField, TextAreaField, ValidationError

from scorekeeper.rulebook.book import rulings
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import quote, tidy

from .base import Form


class HouseRuleForm(Form):
    text = TextAreaField("How does your table play it?", default="", render_kw={"rows": 3})
    replaces = StringField("Does it replace a ruling in the book?", default="")

    def validate_replaces(self, field: StringField) -> None:
        if field.data and field.data not in rulings(Rules()):
            raise ValidationError(f"The rulebook has no ruling {quote(field.data)}.")


class EditHouseRuleForm(HouseRuleForm):
    """Refuses, once, to overwrite a change that its sender has not seen."""

    seen = HiddenField()
    stale = False

    def __init__(self, saved: HouseRule) -> None:
        self.saved = saved
        self.fingerprint = hashlib.sha256(repr(saved).encode()).hexdigest()[:16]
        super().__init__(text=saved.text, replaces=saved.replaces or "", seen=self.fingerprint)

    def validate(self, extra_validators: None = None) -> bool:
        if not super().validate(extra_validators):
            return False
        typed = tidy(self.text.data or ""), self.replaces.data or None
        is_repeat = typed == (self.saved.text, self.saved.replaces)
        self.stale = self.seen.data != self.fingerprint and not is_repeat
        if self.stale:
            self.seen.data = self.fingerprint
            self.refuse(InputError(self._conflict_message()))
        return not self.stale

    def _conflict_message(self) -> str:
        if self.saved.removed:
            return "Somebody removed this rule meanwhile. Save again to change its words anyway."
        return (
            f"Somebody changed this rule meanwhile. It reads “{self.saved.text}”"
            " Save again to put yours in its place."
        )

    @property
    def status(self) -> int:
        return 409 if self.stale else super().status
