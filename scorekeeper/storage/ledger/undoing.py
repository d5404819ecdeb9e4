"""Undoing a change from the list. An undo is itself a change, and each can be used once."""

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game

from ..models import ChangeRow
from ..tables import Change
from .adjustments import restore_adjustment
from .author import Author
from .entries import undo_entries
from .hands import restore_hand
from .moving import undo_keeping
from .rules import undo_rules
from .taking_back import undo_answer

_UNDO = {
    "entries": undo_entries,
    "deletion": restore_hand,
    "removal": restore_adjustment,
    "keeping": undo_keeping,
    "rules": undo_rules,
}


def undo_change(author: Author, game: Game | None, change: Change) -> None:
    if change.undo is None:
        raise InputError("That change cannot be undone.")
    if change.undone:
        raise InputError("That change has been undone already. Nothing more was changed.")
    author.update(ChangeRow, {"undone": True}, version=change.version)
    if game:
        _UNDO[change.undo](author, game, change)
    else:
        # An answer belongs to no game, as it can move a hand between two.
        undo_answer(author, change)
