"""What is remembered of each change of rules, to undo it and to list what could not follow it."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Ending, Rules, rules_from_text
from scorekeeper.rummy.scoring import Entry

from .model import Game, Hand
from .reach import Reach
from .rescoring import (
    Amendment,
    UnchangedEntry,
    cards_without_suits,
    hand_under,
    unscorable_entries,
    unsure_entries,
)


class ReachedHand(NamedTuple):
    id: int
    was: str  # These two are its rules before and after, as text.
    now: str
    unchanged: tuple[tuple[int, str], ...]  # Each is a seat, and its entry's fingerprint then.


class RuleChange(NamedTuple):
    was: str = ""  # These two are the game's rules before and after, as text.
    now: str = ""
    rules: str = ""  # These two are the Amendment.
    names: tuple[str, ...] = ()
    hands: tuple[ReachedHand, ...] = ()
    span: tuple[int, int] = (0, 0)  # These are the ids of its first hand and the one on the table.
    left_alone: tuple[int, ...] = ()  # The table has said that these hands are right as they are.


class HandToCheck(NamedTuple):
    hand: Hand
    entries: list[UnchangedEntry]
    awaited: Rules | None  # It keeps its old rules until it can take these.


def describe_differences(old: Rules, new: Rules) -> list[str]:
    names, goal = new.differences(old), []
    if "target" in names and "hands" in names:
        names = [name for name in names if name not in ("target", "hands")]
        goal = [f"{new.goal} (was “{old.goal}”)"]
    return goal + [
        f"{OPTIONS[name].label}: {new.wording(name)} (was {old.wording(name)})" for name in names
    ]


def remember(before: Game, reach: Reach) -> RuleChange:
    hands = tuple(
        _reached(new, old.rules, reach.unchanged)
        for old, new in zip(before.hands, reach.game.hands, strict=False)
        if new.id in reach.hand_ids
    )
    rules, names = reach.change
    was, now = before.rules.as_text(), reach.game.rules.as_text()
    if reach.kind == "only":
        return RuleChange(was, now, rules.as_text(), names, hands)
    span = (0 if reach.kind == "every" else reach.first.id, before.current_hand.id)
    return RuleChange(was, now, rules.as_text(), names, hands, span)


def sent_late(hand: Hand, old: Rules, seats: Collection[int]) -> RuleChange | None:
    """Notes entries that were made before their phone heard of new rules, and say too little."""
    unsure = [each for each in unsure_entries(hand, old) if each.seat in seats]
    if not unsure:
        return None
    return RuleChange(rules=hand.rules.as_text(), hands=(_reached(hand, old, unsure),))


def missed_by_undo(game: Game, undone: RuleChange) -> RuleChange | None:
    """Notes the hands that took a change and were then deleted, in case they are brought back."""
    gone = [each for each in undone.hands if not game.find_hand(each.id)]
    if not gone:
        return None
    hands = tuple(ReachedHand(each.id, each.now, each.now, ()) for each in gone)
    return RuleChange(rules=gone[-1].was, names=undone.names, hands=hands)


def _reached(hand: Hand, old: Rules, unchanged: Iterable[UnchangedEntry]) -> ReachedHand:
    seats = (each.seat for each in unchanged if each.hand.id == hand.id)
    entries = tuple((seat, _fingerprint(hand.entries[seat])) for seat in seats)
    return ReachedHand(hand.id, old.as_text(), hand.rules.as_text(), entries)


def hands_to_check(game: Game, changes: Iterable[RuleChange]) -> list[HandToCheck]:
    """The hands that these changes, oldest first, could not rescore and nobody has corrected."""
    reached: dict[int, list[tuple[RuleChange, ReachedHand]]] = {}
    for change in changes:
        first, last = change.span
        # A hand that was deleted at the time, or only begun on some phone, is not among its hands.
        hands = {
            hand.id: ReachedHand(hand.id, change.was, change.now, ())
            for hand in game.hands
            if first <= hand.id <= last
        }
        for each in (hands | {each.id: each for each in change.hands}).values():
            reached.setdefault(each.id, []).append((change, each))
        for hand_id in change.left_alone:
            reached.pop(hand_id, None)
    found = (_to_check(hand, reached[hand.id]) for hand in game.hands if hand.id in reached)
    return [each for each in found if each.entries or each.awaited]


def _to_check(hand: Hand, changes: Sequence[tuple[RuleChange, ReachedHand]]) -> HandToCheck:
    wanted, entries = hand.rules, {}
    for change, reached in changes:
        new, old = rules_from_text(change.rules), rules_from_text(reached.was)
        # The table is asked which rules the hand on the table has when that hand is sent.
        if reached in change.hands or hand.id != change.span[1]:
            wanted = Amendment(new, change.names).onto(wanted) or new
        for unsure in unsure_entries(hand, old):
            entry = hand.entries[unsure.seat]
            # A number that is typed again follows the new rules, but a card still needs its suit.
            is_untouched = (unsure.seat, _fingerprint(entry)) in reached.unchanged
            if is_untouched or any(cards_without_suits(entry, hand, old)):
                entries[unsure.seat] = unsure
    if set(wanted.differences(hand.rules)) <= set(Ending._fields):
        return HandToCheck(hand, list(entries.values()), None)
    return HandToCheck(hand, unscorable_entries(hand_under(hand, wanted)), wanted)


def _fingerprint(entry: Entry) -> str:
    """An entry's cards and numbers. It leaves out marks, which new rules can add or remove."""
    faces = " ".join(card.face for card in entry.cards)
    return f"{faces}|{entry.melded_amount}|{entry.held_amount}|{entry.net}"
