"""What is remembered of each change of rules, to undo it and to list what could not follow it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, rules_from_text
from scorekeeper.rummy.scoring import Entry

from .model import Game, Hand
from .reach import Reach
from .rescoring import Amendment, UnchangedEntry, hand_under, unscorable_entries, unsure_entries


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
    left_alone: tuple[int, ...] = ()  # The table has said that these hands are right as they are.


class HandToCheck(NamedTuple):
    hand: Hand
    entries: list[UnchangedEntry]
    awaited: Rules | None  # It keeps its old rules until it can take these.


def describe_differences(old: Rules, new: Rules) -> list[str]:
    return [
        f"{OPTIONS[name].label}: {new.wording(name)} (was {old.wording(name)})"
        for name in new.differences(old)
    ]


def remember(before: Game, reach: Reach) -> RuleChange:
    hands = (
        ReachedHand(
            new.id,
            old.rules.as_text(),
            new.rules.as_text(),
            tuple(
                (e.seat, _fingerprint(new.entries[e.seat]))
                for e in reach.unchanged
                if e.hand.id == new.id
            ),
        )
        for old, new in zip(before.hands, reach.game.hands, strict=False)
        if new.id in reach.hand_ids
    )
    rules, names = reach.change
    was, now = before.rules.as_text(), reach.game.rules.as_text()
    return RuleChange(was, now, rules.as_text(), names, tuple(hands))


def hands_to_check(game: Game, changes: Iterable[RuleChange]) -> list[HandToCheck]:
    """The hands that these changes, oldest first, could not rescore and nobody has mended."""
    reached: dict[int, list[tuple[RuleChange, ReachedHand]]] = {}
    for change in changes:
        for each in change.hands:
            if each.unchanged or each.id in reached:
                reached.setdefault(each.id, []).append((change, each))
        for hand_id in change.left_alone:
            reached.pop(hand_id, None)
    found = (_to_check(hand, reached[hand.id]) for hand in game.hands if hand.id in reached)
    return [each for each in found if each.entries or each.awaited]


def _to_check(hand: Hand, changes: Sequence[tuple[RuleChange, ReachedHand]]) -> HandToCheck:
    wanted, entries = hand.rules, {}
    for change, reached in changes:
        new = rules_from_text(change.rules)
        wanted = Amendment(new, change.names).onto(wanted) or new
        for unsure in unsure_entries(hand, rules_from_text(reached.was)):
            if (unsure.seat, _fingerprint(hand.entries[unsure.seat])) in reached.unchanged:
                entries[unsure.seat] = unsure
    if wanted == hand.rules:
        return HandToCheck(hand, list(entries.values()), None)
    return HandToCheck(hand, unscorable_entries(hand_under(hand, wanted)), wanted)


def _fingerprint(entry: Entry) -> str:
    """An entry's cards and numbers. It leaves out marks, which new rules can add or remove."""
    faces = " ".join(card.face for card in entry.cards)
    return f"{faces}|{entry.melded_amount}|{entry.held_amount}|{entry.net}"
