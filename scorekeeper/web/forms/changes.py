"""The Undo button."""

from scorekeeper.storage.tables import Change

from .stamped import StampedForm


class UndoForm(StampedForm):
    def __init__(self, change: Change | None) -> None:
        super().__init__()
        self.change = change

    def changed_meanwhile(self) -> str | None:
        if restored := super().changed_meanwhile():
            return restored
        if self.change and self.change.undone:
            return "That change has been undone already, so nothing more was changed."
        return None
