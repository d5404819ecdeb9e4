"""Says whether Rummy, or Stop, can be called on a discard."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from scorekeeper.rummy.cards import JOKER, Group
from scorekeeper.rummy.deck import name_cards, say_surplus, surplus
from scorekeeper.rummy.melds import SHORTEST, meld_shapes
from scorekeeper.rummy.rules import Rules

from .laid_melds import every_laid_meld
from .meld_checker import check_lay_off, check_meld
from .objections import either

_WHO_AND_WHEN = (
    "Anyone but the discarder may call, until the next player draws."
    " Nobody can call on a discard that ends the hand."
)
_WHAT_MAKES_A_MELD = ("set", "set-same-suit", "run", "wrap", "wild-cards")


@dataclass(frozen=True)
class CallVerdict:
    # It is "perhaps" if it depends on what a wild card was named as, and "unknown" if the cards
    # given are not enough to tell, or cannot be right.
    answer: Literal["yes", "no", "perhaps", "unknown"]
    reason: str
    ruling: str  # This is the ruling on calls that it rests on.
    meld_rulings: tuple[str, ...] = ()  # These rulings decided whether the cards fit.
    notes: tuple[str, ...] = ()

    @property
    def grounds(self) -> tuple[str, ...]:
        """Every ruling that would change the answer if a table played it differently."""
        return (*self.meld_rulings, self.ruling, "call-rummy")


def check_call(meld: Group, pile: Group, rules: Rules) -> CallVerdict:
    """Says whether the last card of `pile` can be called. `meld` is on the table, and may be empty.

    >>> from scorekeeper.rummy.entry.notation import read_cards
    >>> run, discard = read_cards("5H 6H 7H, 8H")
    >>> verdict = check_call(run, discard, Rules())
    >>> verdict.answer, verdict.reason
    ('yes', 'You can lay off 8♥, making a run from 5♥ to 8♥.')
    """
    ruling = "call-stop" if rules.call == "stop" else "call-rummy"
    if rules.call == "none":
        reason = "A discard stays in the pile until somebody picks it up in their own turn."
        return CallVerdict("no", f"This table plays with no call. {reason}", ruling)
    if not pile:
        return CallVerdict("unknown", "Now enter the card that was discarded.", ruling)
    if over := surplus((*meld, *pile), rules):
        return CallVerdict("unknown", say_surplus(over, rules), ruling)
    # A card in the pile has not been played, so nothing has been said about it yet.
    pile = tuple(card.unmarked for card in pile)
    on_table = _call_on_table(meld, pile, ruling, rules) if meld else None
    in_pile = _call_in_pile(pile, ruling, rules)
    found = [verdict for verdict in (on_table, in_pile) if verdict]
    if not found:
        reason = "Now enter the meld on the table, or more cards from the discard pile."
        if rules.call == "stop":
            reason = "Now enter the meld on the table."
        return CallVerdict("unknown", reason, ruling)
    return next((verdict for verdict in found if verdict.answer == "yes"), found[0])


def _call_on_table(meld: Group, pile: Group, ruling: str, rules: Rules) -> CallVerdict:
    down = check_meld(meld, rules)
    if not down.legal:
        reason = f"The cards on the table are not a meld. {down.reason}"
        return CallVerdict("unknown", reason, ruling, down.grounds)
    play = check_lay_off(meld, pile[-1:], rules)
    if play.legal or play.depends:
        notes = _notes((*meld, pile[-1]))
        answer: Literal["yes", "perhaps"] = "perhaps" if play.depends else "yes"
        return CallVerdict(answer, play.reason, ruling, play.grounds, notes)
    if missed := [card for card in pile[:-1] if check_lay_off(meld, (card,), rules).legal]:
        reason = (
            f"The last discard, {name_cards(pile[-1:])}, does not fit that meld. It is too late to"
            f" call on {name_cards(missed)}, since another player has drawn."
        )
        return CallVerdict("no", reason, "call-deadline", play.grounds)
    others = "This is only about the cards given. The discard may fit another meld on the table."
    return CallVerdict("no", play.reason, ruling, play.grounds, (others,))


def _call_in_pile(pile: Group, ruling: str, rules: Rules) -> CallVerdict | None:
    """Returns None if too few cards were given to make a meld."""
    if len(pile) < SHORTEST:
        return None
    if rules.call == "stop":
        reason = "Stop is called only on a discard that fits a meld on the table."
        return CallVerdict("no", reason, ruling)
    cards = _topmost_meld(pile, rules)
    if not cards:
        reason = "These cards from the pile hold no meld."
        if len(pile) > SHORTEST:
            return CallVerdict("no", reason, ruling, _WHAT_MAKES_A_MELD)
        why = check_meld(pile, rules)
        return CallVerdict("no", f"{reason} {why.reason}", ruling, why.grounds)
    melds = either(every_laid_meld(cards, rules))
    reason = f"The pile holds {name_cards(cards)}, which make {melds} with no card from a hand."
    return CallVerdict("yes", reason, ruling, check_meld(cards, rules).grounds, _notes(cards))


def _topmost_meld(pile: Group, rules: Rules) -> Group:
    """Every longer meld holds one of three cards, so only those are looked for."""
    for deepest in reversed(range(len(pile))):
        for above in combinations(pile[deepest + 1 :], SHORTEST - 1):
            if meld_shapes(cards := (pile[deepest], *above), rules):
                return cards
    return ()


def _notes(cards: Group) -> tuple[str, ...]:
    if all(card.suit or card.rank == JOKER for card in cards):
        return (_WHO_AND_WHEN,)
    return ("Some cards were given without a suit, so check that the suits fit.", _WHO_AND_WHEN)
