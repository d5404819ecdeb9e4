"""How far back a change of rules can reach, and when the table has to be asked."""

from dataclasses import replace
from typing import Literal, NamedTuple

from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Ending, Rules

from .model import Game, Hand
from .rescoring import Amendment, UnchangedEntry, amendment, rescore, unsure_entries
from .standings import standings

# "this" is the hand on the table, "last" the one just saved, and "only" one hand by itself.
Kind = Literal["this", "next", "last", "every", "only"]


class Reach(NamedTuple):
    """One way to make a change of rules, with the game that it would give."""

    kind: Kind
    first: Hand
    change: Amendment
    hand_ids: tuple[int, ...]
    game: Game
    unchanged: list[UnchangedEntry]


def reach_from(game: Game, rules: Rules, first: Hand, kind: Kind) -> Reach:
    if rules.hands and rules.hands != game.rules.hands and rules.hands < first.number:
        # The game cannot end before this hand, so the scoreboard must not say that it does.
        rules = replace(rules, hands=min(first.number, OPTIONS["hands"].span[-1]))
    change = amendment(rules_changed_from(game, rules), rules)
    hand_ids = tuple(hand.id for hand in game.hands[first.number - 1 :])
    rescored, unchanged = rescore(game, change, hand_ids)
    return Reach(kind, first, change, hand_ids, replace(rescored, rules=rules), unchanged)


def reach_of_one_hand(game: Game, hand: Hand, rescored: Hand) -> Reach:
    unchanged = unsure_entries(rescored, hand.rules)
    change = amendment(hand.rules, rescored.rules)
    return Reach("only", hand, change, (hand.id,), game.with_hand(rescored), unchanged)


def rules_changed_from(game: Game, rules: Rules) -> Rules:
    """Choosing the game's own rules again is a way to take its latest change further back."""
    earlier = (game.rules, *(hand.rules for hand in reversed(game.hands)))
    return next((each for each in earlier if each != rules), rules)


def reaches(game: Game, rules: Rules) -> list[Reach]:
    """The answers to “from which hand?”. A blank hand may be in play, or not yet dealt."""
    hand = game.current_hand
    played = [each for each in game.hands if each.entries]
    is_over = standings(game).over
    if is_over:
        found = [reach_from(game, rules, game.first_blank_hand, "next")]
    else:
        found = [reach_from(game, rules, hand, "this")]
        # A hand's end is still to come, so a new way of ending the game always reaches it.
        if _changes_play(game, rules) and hand.number != rules.hands:
            # The hand is put on the sheet, even if it is blank, to keep its rules.
            held = game.with_saved_hand(hand)
            found.append(reach_from(held, rules, held.next_hand, "next"))
    if played and (is_over or not hand.entries):
        found.append(reach_from(game, rules, played[-1], "last"))
    if min(each.first.number for each in found) > 1:
        found.append(reach_from(game, rules, game.hands[0], "every"))
    if is_over and not (_changes_play(game, rules) or any(standings(r.game).over for r in found)):
        del found[1:]  # They would all just let the game go on.
    return [each for each in found if rules != game.rules or each.game.hands != game.hands]


def reach_without_asking(game: Game, rules: Rules, offered: list[Reach]) -> Reach | None:
    """Returns None if the answer may matter to the hand on the table, a score, or the result."""
    changes_play, now = _changes_play(game, rules), _outcome(game)
    if rules == game.rules or (changes_play and not standings(game).over):
        return None
    if any(reach.unchanged or _outcome(reach.game) != now for reach in offered):
        return None
    scored = [hand for hand in game.hands if hand.complete]
    if changes_play or not scored:
        return offered[0]
    # A new ending starts from the totals as they stand, even if those are corrected later.
    return reach_from(game, rules, scored[-1], "last")


def has_too_few_hands(game: Game, rules: Rules) -> bool:
    played = sum(bool(hand.entries) for hand in game.hands)
    return rules.hands is not None and rules.hands != game.rules.hands and rules.hands < played


def _changes_play(game: Game, rules: Rules) -> bool:
    """Whether there is more to the change than how the game ends."""
    names = set(rules.differences(game.rules))
    return rules.preset != game.rules.preset or bool(names - set(Ending._fields))


def _outcome(game: Game) -> object:
    result = standings(game)
    return [row.points for row in result.rows if row.points], result.totals, result.winners
