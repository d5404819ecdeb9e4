"""The one way to save a hand's entries, for phones and for plain forms."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.game.model import Hand
from scorekeeper.rummy.game.rule_changes import sent_late
from scorekeeper.rummy.game.seating import delete_hand
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.sync.consequences import Plan
from scorekeeper.sync.doubts import Doubt
from scorekeeper.sync.planning import plan
from scorekeeper.sync.sent import NEW_GAME, SentHand

from ..games import load_game
from ..locating.deals import is_behind
from ..locating.hands import locate
from ..models import AdjustmentRow, ChangeRow, ReceivedRow
from ..received import received_in_batch, waiting_batches
from .author import Author
from .entries import append_to_hand
from .games import add_game
from .starting import read_names
from .storing import store_game
from .taking_back import remove_game_started_by


class Saved(NamedTuple):
    plan: Plan
    game: int
    hand: Hand  # This is as it now stands.


def save_hand(author: Author, sent: SentHand, answers: Mapping[str, str]) -> Saved:
    """Saves all of a hand's entries, or raises a Doubt and saves none. It does not commit."""
    chosen = plan(sent, answers)
    game, hand = chosen.place.game, chosen.place.hand
    if game.number == NEW_GAME:
        names = read_names([seat.name for seat in game.seats])
        number = add_game(author, names, game.rules, game.partners, stake=game.stake, at=sent.at)
        author = author.for_next_change()
        game = load_game(author.table, number) or game
    if copy := chosen.place.moved_from:
        store_game(author, copy.game, delete_hand(copy.game, copy.hand))
        author.record(f"moved to game {game.number}", copy.game.number, hand=copy.hand.id)
        author = author.for_next_change()
    for adjustment, is_for_next in chosen.for_next_game.items():
        author.update(AdjustmentRow, {"for_next_game": is_for_next}, id=adjustment)
    if chosen.entries:
        if not (hand.entries or hand.goes_before):
            hand = replace(hand, entered=sent.at)
        hand = append_to_hand(author, game, hand, chosen.entries)
        _note_older_rules(author, sent, hand, chosen.entries)
    return Saved(chosen, game.number, hand)


def _note_older_rules(author: Author, sent: SentHand, hand: Hand, seats: Collection[int]) -> None:
    """Puts the entries just saved among the scores to check, if their pad had other rules."""
    known = next((entry.hand.rules for entry in sent.entries if entry.hand.rules), None)
    if known and (late := sent_late(hand, rules_from_text(known), seats)):
        author.update(ChangeRow, {"rules": late}, version=author.next_version)


def save_from_form(author: Author, sent: SentHand, answers: Mapping[str, str]) -> Hand:
    """Saves a plain form's entries and commits, or raises a Doubt and leaves nothing waiting."""
    chosen, game, hand = save_hand(author, sent, answers)
    # An entry that this form repeated must stand, even if the phone that sent it first drops it.
    for seat in chosen.merged:
        author.update(ReceivedRow, {"wrote": False}, game=game, hand=hand.id, seat=seat)
    save_waiting(author.for_next_change()).finish()  # The form may have settled a doubt.
    return hand


def save_waiting(author: Author, answer_version: int | None = None) -> Author:
    """Saves each waiting hand that is in no doubt, and does not follow one that still waits.

    `answer_version` is the version of the answer that let them go. It does not commit.
    """
    for batch, waiting in waiting_batches(author.table).items():
        if is_behind(author.table, waiting):
            continue
        with suppress(Doubt):
            sender = replace(author, who=waiting[-1].who)
            saved = save_batch(sender, batch, locate(author.table, waiting), {}, answer_version)
            author = replace(saved, who=author.who)
    return author


def save_batch(
    author: Author,
    batch: str,
    sent: SentHand,
    answers: Mapping[str, str],
    answer_version: int | None,
) -> Author:
    """Saves one batch, and notes what became of each of its entries. It does not commit."""
    chosen, game, hand = save_hand(author, sent, answers)
    author, place = author.for_next_change(), chosen.place
    rows = received_in_batch(author.table, batch)
    stored = place.game.find_hand(hand.id) or hand
    moved = "game" if place.game.number == NEW_GAME else "hand" if place.kind == "added" else None
    moved = "copy" if place.moved_from else moved
    for row in rows:
        if row.state == "discarded" or (row.state == "saved" and place.kind == "own"):
            continue
        seat = chosen.seats.get(row.id)
        became = {
            "state": "saved" if seat else "discarded",
            "game": game,
            "hand": hand.id,
            "seat": seat,
            "revision": hand.revisions.get(seat or 0),
            "wrote": seat in chosen.entries and seat not in chosen.merged,
            "dealt_in": seat in chosen.entries and seat not in stored.players,
            "moved": moved or next((each.moved for each in rows if each.moved), None),
            "meant_for": sent.intended.hand_id,
            "answer": answer_version,
        }
        author.update(ReceivedRow, became, id=row.id)
    if sent.game and game != sent.game.number and isinstance(name := sent.entries[-1].game, str):
        author = remove_game_started_by(author, name)
    return author
