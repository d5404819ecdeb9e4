"""A game's date, and the range of dates that the standings cover."""

import datetime

from wtforms import ValidationError

from scorekeeper.rummy.records.dates import DateRange, read_date, write_date

from ..game_calendar import today
from .base import Form, ParsedField
from .replacing import ReplacingField
from .stamped import StampedForm

_DATE_PICKER = {"type": "date"}


class GameDateForm(StampedForm):
    date = ReplacingField(
        "Played on",
        read_date,
        render_kw=_DATE_PICKER,
        description="Leave it blank if nobody knows. The game then counts only under All time.",
    )

    def validate_date(self, field: ReplacingField[datetime.date | None]) -> None:
        is_new = not field.errors and field.data != field.object_data
        if is_new and field.value and field.value > today():
            raise ValidationError(f"{write_date(field.value)} is in the future.")

    @property
    def status(self) -> int:
        return 409 if self.date.in_conflict else super().status


class DateRangeForm(Form):
    first = ParsedField("From", read_date, name="from", render_kw=_DATE_PICKER)
    last = ParsedField("To", read_date, name="to", render_kw=_DATE_PICKER)

    def validate_last(self, _field: object) -> None:
        first, last = (None, None) if self.errors else self.dates
        if first and last and last < first:
            raise ValidationError(
                f"The last date, {write_date(last)}, is before the first, {write_date(first)}."
            )

    @property
    def dates(self) -> DateRange:
        return DateRange(self.first.value, self.last.value)
