"""A game's note and stake."""

from scorekeeper.rummy.text import tidy

from .replacing import ReplacingField
from .rules import stake_field
from .stamped import StampedForm


class NoteForm(StampedForm):
    note = ReplacingField(
        "Note",
        tidy,
        render_kw={"placeholder": "At the lake. Loser washes up."},
        description="It stays with this game in the record book.",
    )
    stake = stake_field(ReplacingField)

    @property
    def status(self) -> int:
        return 409 if self.note.in_conflict or self.stake.in_conflict else super().status
