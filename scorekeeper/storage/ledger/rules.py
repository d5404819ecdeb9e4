"""Changing the rules of a game or of one hand, and undoing that."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.reach import Reach, rules_changed_from
from scorekeeper.rummy.game.rescoring import hand_under, unscorable_entries
from scorekeeper.rummy.game.rule_changes import (
    RuleChange,
    describe_differences,
    missed_by_undo,
    remember,
)
from scorekeeper.rummy.game.seating import check_variant
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.rules import Rules, rules_from_text

from ..games import entry_history, hands_begun_after
from ..models import ChangeRow
from ..rule_changes import rule_changes
from ..tables import Change
from .author import Author
from .entries import entries_before
from .storing import store_game


def change_rules(author: Author, game: Game, reach: Reach) -> None:
    hand: int | None = reach.first.id
    if reach.kind == "only":
        heading, old = "scored by other rules", reach.first.rules
    else:
        check_variant(game, reach.game.rules)
        extent, old = " from this hand on", rules_changed_from(game, reach.game.rules)
        if reach.kind == "every":
            extent, hand = " for every hand", None
        elif reach.kind == "next" and standings(reach.game).over:
            extent, hand = "", None  # There is no next hand.
        is_new_variant = reach.game.rules.preset != old.preset
        what = f"set to {reach.game.rules.variant.title}" if is_new_variant else "changed"
        heading = f"Rules {what}{extent}"
    store_game(author, game, reach.game)
    text = ". ".join([heading, *describe_differences(old, reach.change.rules)])
    author.commit(text, game.number, hand=hand, undo="rules", rules=remember(game, reach))


def leave_alone(author: Author, game: Game, hands: Sequence[Hand]) -> None:
    """Takes hands off the list of those to check after a change of rules."""
    only = hands[0].id if len(hands) == 1 else None
    text = "left as it was scored" if only else f"{len(hands)} hands left as they were scored"
    left = RuleChange(left_alone=tuple(hand.id for hand in hands))
    author.commit(text, game.number, hand=only, undo="rules", rules=left)


def undo_rules(author: Author, game: Game, change: Change) -> None:
    made = rule_changes(author.table, game)[change.version]
    author.update(ChangeRow, {"rules": None}, version=change.version)
    if made.left_alone:
        author.commit("undone, so it needs checking again", game.number, hand=change.hand)
        return
    after = game
    if made.was != made.now:
        _check_unchanged(game.rules, made.now)
        # A hand begun since has the new rules, and only the table knows whether it should.
        since = hands_begun_after(author.table, game, change.version)
        for hand in game.hands:
            if hand.id in since - {each.id for each in made.hands} and hand.rules == game.rules:
                if hand.entries:
                    raise InputError(
                        f"Hand {hand.number} has been scored by these rules since."
                        " Change them back under Rules and target."
                    )
                after = after.with_hand(replace(hand, rules=rules_from_text(made.was)))
        after = replace(after, rules=rules_from_text(made.was))
        check_variant(game, after.rules)
    for hand_id, was, now, _ in made.hands:
        if reached := game.find_hand(hand_id):
            _check_unchanged(reached.rules, now)
            after = after.with_hand(_as_before(author, game, reached, rules_from_text(was), change))
    store_game(author, game, after)
    text = "undone, so the rules are as they were"
    author.commit(text, game.number, hand=change.hand, rules=missed_by_undo(game, made))


def _check_unchanged(rules: Rules, as_left: str) -> None:
    if rules != rules_from_text(as_left):
        raise InputError("The rules have changed again since. Undo the later change first.")


def _as_before(author: Author, game: Game, hand: Hand, rules: Rules, change: Change) -> Hand:
    history = entry_history(author.table, game, hand.id)
    written = [(each.seat, each.number) for each in history if each.change == change.version]
    earlier = entries_before(game, replace(hand, rules=rules), history, written)
    before = hand_under(hand, rules).with_entries({s: e for s, e in earlier.items() if e})
    for _, seat, reason in unscorable_entries(before):
        raise InputError(
            f"By the old rules, {game.seat[seat].name}’s hand {hand.number} {reason}."
            " Change them back under Rules and target."
        )
    return before
