"""A game's note and stake."""

from scorekeeper.rummy.stakes import read_stake
from scorekeeper.rummy.text import tidy

from .replacing import ReplacingField
from .stamped import StampedForm


class NoteForm(StampedForm):
    note = ReplacingField(
        "Note",
        tidy,
        render_kw={"placeholder": "At the lake. Loser washes up."},
        description="It stays with this game in the record book.",
    )
    stake = ReplacingField(
        "Stake a point",
        read_stake,
        render_kw={"inputmode": "decimal", "placeholder": "None"},
        description="0.01 is a cent a point. Each loser pays the winner the difference.",
    )

    @property
    def status(self) -> int:
        return 409 if self.note.in_conflict or self.stake.in_conflict else super().status
