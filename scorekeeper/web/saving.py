"""Reading a plain form's entry for its hand, which may have changed since the form was drawn."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.rummy.entry.fields import read_final_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Hand, Seat
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.rummy.scoring import Entry, Score
from scorekeeper.storage.ledger.entries import Edit


class RulesChanged(Exception):
    """The entry scores one way under the rules that it was made under, and another way now."""

    def __init__(self, drawn: Score, current: Score) -> None:
        self.drawn = drawn
        self.current = current


def read_edit(hand: Hand, seat: Seat, fields: Mapping[str, str], revision: int) -> Edit:
    """Reads an edit for `save_entries`. Raises RulesChanged if `fields["rules"]` is stale."""
    if seat.id not in hand.players:
        raise InputError(
            f"{seat.name} is not in hand {hand.number}, so this was not saved."
            " If they did play it, deal them in from the hand’s page or from Players."
        )
    saved = hand.entries.get(seat.id)
    entry = read_final_entry(fields, hand.dealt_rules, saved)
    if entry != saved and (drawn := _score_as_drawn(hand, seat, fields)):
        current = score_in(hand, seat, entry)
        if drawn.points != current.points:
            raise RulesChanged(drawn, current)
    return Edit(entry, revision)


def score_in(hand: Hand, seat: Seat, entry: Entry) -> Score:
    """What the entry would score, beside the hand's other entries."""
    return hand.with_entries({seat.id: entry}).scores[seat.id]


def _score_as_drawn(hand: Hand, seat: Seat, fields: Mapping[str, str]) -> Score | None:
    """None if its sender can have been shown no other score."""
    if fields.get("rules", "") in ("", hand.dealt_rules.as_text()):
        return None
    try:
        rules = rules_from_text(fields["rules"])
        entry = read_final_entry(fields, rules, hand.entries.get(seat.id))
    except InputError:
        return None
    return score_in(replace(hand, rules=rules), seat, entry)
