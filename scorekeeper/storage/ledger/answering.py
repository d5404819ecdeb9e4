"""Settling a hand that waits, as the table chose.

An answer is listed as a change of its own, whose Undo takes back all that came of it.
"""

from collections.abc import Mapping

from ..locating.hands import WaitingHand
from ..models import ChangeRow, ReceivedRow
from ..received import received_in_batch
from .author import Author
from .saving import save_batch, save_waiting


def answer(author: Author, hand: WaitingHand, answers: Mapping[str, str]) -> int | None:
    """Saves the hand, with any that waited behind it, and returns the number of its game.

    It raises the next Doubt if the answers leave one open.
    """
    version = author.next_version
    author.record(f"The waiting hand {hand.sent.deal.number} was answered", undo="answer")
    author = save_batch(author.for_next_change(), hand.batch, hand.sent, answers, version)
    game = received_in_batch(author.table, hand.batch)[-1].game
    _finish(author, version)
    return game


def discard(author: Author, hand: WaitingHand) -> None:
    version = author.next_version
    author.record(f"The waiting hand {hand.sent.deal.number} was deleted", undo="answer")
    discarded = {"state": "discarded", "answer": version}
    author.update(ReceivedRow, discarded, batch=hand.batch, state="waiting")
    _finish(author.for_next_change(), version)


def _finish(author: Author, version: int) -> None:
    author = save_waiting(author, version)
    # Undoing one of these alone would take a hand off the sheet, and not ask about it again.
    for saved in range(version + 1, author.next_version):
        author.update(ChangeRow, {"undo": None}, version=saved)
    author.finish()
