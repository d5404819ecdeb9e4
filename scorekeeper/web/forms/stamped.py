"""Forms that act on what their page showed, and answer 409 when that has changed."""

from flask import g
from wtforms import HiddenField

from scorekeeper.rummy.errors import InputError
from scorekeeper.storage.tables import ids_are_valid_for

from .base import Form

RESTORED = (
    "The table was restored from a backup after that page was opened, so nothing was changed."
    " Check what is here, and try again."
)


class StampedForm(Form):
    """A form that is refused if a backup was restored after its page was rendered.

    The ids on such a page may have been given to other things since.
    """

    stamp = HiddenField()
    stale = False

    def validate(self, extra_validators: None = None) -> bool:
        if not super().validate(extra_validators):
            return False
        if conflict := self.changed_meanwhile():
            self.stale = True
            self.refuse(InputError(conflict))
        return not self.stale

    def changed_meanwhile(self) -> str | None:
        """Returns a sentence if something has changed that should stop this form, and otherwise
        None.
        """
        if not ids_are_valid_for(g.table, self.stamp.data or ""):
            return RESTORED
        return None

    @property
    def status(self) -> int:
        return 409 if self.stale else super().status
