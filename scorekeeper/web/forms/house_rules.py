"""A table's own written rules."""

from wtforms import HiddenField, StringField, TextAreaField, ValidationError

from scorekeeper.rulebook.book import rulings
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import quote, tidy

from .base import Form


class HouseRuleForm(Form):
    question = TextAreaField("The question", default="", render_kw={"rows": 2})
    text = TextAreaField("How does your table play it?", default="", render_kw={"rows": 3})
    replaces = StringField("Does it replace a ruling in the book?", default="")

    def validate_replaces(self, field: StringField) -> None:
        if field.data and field.data not in rulings(Rules()):
            raise ValidationError(f"The rulebook has no ruling {quote(field.data)}.")


class EditHouseRuleForm(HouseRuleForm):
    """Refuses, once, to overwrite a change that its sender has not seen.

    A field that is not sent stays as it is, so one button can change `replaces` alone.
    """

    seen = HiddenField()
    stale = False

    def __init__(self, saved: HouseRule) -> None:
        self.saved = saved
        super().__init__(
            question=saved.question,
            text=saved.text,
            replaces=saved.replaces or "",
            seen=self.saved.fingerprint,
        )

    def validate(self, extra_validators: None = None) -> bool:
        if not super().validate(extra_validators):
            return False
        is_repeat = self._has_saved_words() and (self.replaces.data or None) == self.saved.replaces
        self.stale = self.seen.data != self.saved.fingerprint and not is_repeat
        if self.stale:
            self.seen.data = self.saved.fingerprint
            self.refuse(InputError(self._conflict_message()))
        return not self.stale

    def _has_saved_words(self) -> bool:
        typed = tidy(self.question.data or ""), tidy(self.text.data or "")
        return typed == (self.saved.question, self.saved.text)

    def _conflict_message(self) -> str:
        if self.saved.removed:
            return "Someone has just deleted this rule. Save again to change it anyway."
        if self._has_saved_words():
            return "Someone has just changed this rule. Check it, and save again."
        asked = f" Its question is “{self.saved.question}”" if self.saved.question else ""
        return (
            f"Someone has just changed this rule. It reads “{self.saved.text}”{asked}"
            " Save again to use yours instead."
        )

    @property
    def status(self) -> int:
        return 409 if self.stale else super().status
