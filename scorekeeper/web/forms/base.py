"""What every form shares: fields that call the game's parsers, and a way to show an InputError."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from flask_wtf import FlaskForm
from wtforms import BooleanField, SelectChoice, StringField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.rummy.entry.fields import NOT_TICKED
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.option_text import form_value

Value = TypeVar("Value")

NUMBER_PAD = {"inputmode": "numeric"}
CARD_TYPING = {"rows": 2, "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


class ParsedField(StringField, Generic[Value]):
    """Keeps what was typed as `data`. Once it validates, `value` is what `parse` made of it."""

    value: Value

    def __init__(self, label: str, parse: Callable[[str], Value], **options: Any) -> None:
        super().__init__(label, **options)
        self.parse = parse

    def pre_validate(self, form: BaseForm) -> None:
        try:
            self.value = self.parse(self.data or "")
        except InputError as error:
            raise ValidationError(str(error)) from error


def nonce() -> str:
    """Returns a random value for a form's `once` field."""
    return secrets.token_hex(16)


def tick_field(label: str) -> BooleanField:
    """Makes a checkbox that also reads “no” and “0” as not ticked."""
    return BooleanField(label, false_values=NOT_TICKED)


def choices(labels: Mapping[str, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in labels.items()]


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        csrf = False  # CSRFProtect has already checked every POST.

    def refuse(self, error: InputError) -> None:
        """Shows an error from the ledger or the game, beside the field that it names."""
        if error.field in self:
            self[error.field].errors = [*self[error.field].errors, str(error)]
        else:
            self.form_errors.append(str(error))

    @property
    def status(self) -> int:
        return 422 if self.errors else 200

    @property
    def typed(self) -> dict[str, str]:
        return {name: form_value(value) for name, value in self.data.items()}
