"""The meld checker: is this a meld, can I lay this on that, and what would it score."""

from dataclasses import dataclass, replace
from itertools import product

from scorekeeper.rummy.cards import ACE, JOKER, Card, Group
from scorekeeper.rummy.deck import name_cards, surplus, wild_noun
from scorekeeper.rummy.entry.inference import stand_ins_at
from scorekeeper.rummy.melds import FOUR, meld_shapes
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score_melded, scores_as_card
from scorekeeper.rummy.text import count_of, listed

from .laid_melds import LaidMeld, as_they_lie, every_laid_meld, lay_offs
from .objections import either, why_no_lay_off, why_no_meld

_DEPENDS = "What can be laid off depends on what was named when it was melded."


@dataclass(frozen=True)
class Verdict:
    legal: bool  # Each wild card is taken to stand for the card whose position it is in.
    reason: str
    ruling: str
    cards: Group = ()  # This is the meld that is on the table afterwards.
    notes: tuple[str, ...] = ()
    # This is None if the play is illegal, or if it could score more than one way.
    points: int | None = None
    lay_offs: Group = ()  # Each of these could be laid off next.
    # `legal` would be the opposite if a wild card had been named differently.
    depends: bool = False
    attempt: str = "lay-off"  # This is the ruling on the kind of play that was refused.

    @property
    def grounds(self) -> tuple[str, ...]:
        """Every ruling that would change the answer if a table played it differently."""
        return (self.ruling,) if self.legal else (self.ruling, self.attempt, "wild-cards")


def check_meld(cards: Group, rules: Rules) -> Verdict:
    """Says whether the cards are a meld, and why, with their points and what can go on them.

    >>> from scorekeeper.rummy.entry.notation import read_cards
    >>> run, corner = read_cards("QH KH AH, KH AH 2H")
    >>> verdict = check_meld(run, Rules())
    >>> verdict.legal, verdict.points
    (True, 35)
    >>> check_meld(corner, Rules()).reason
    'A run cannot turn the corner: an ace goes below a 2 or above a king.'
    """
    melds = every_laid_meld(cards, rules)
    if not melds or surplus(cards, rules):
        attempt = "set" if len({card.rank for card in cards if card.rank != JOKER}) < 2 else "run"
        return Verdict(False, *why_no_meld(cards, rules), attempt=attempt)
    first = melds[0]
    points, worth = _worth(as_they_lie(cards, rules), rules)
    notes = [worth, *_wild_notes(melds, rules)]
    if len({meld.stood_for for meld in melds}) > 1:
        notes.append(_DEPENDS)
    reason = f"That is {either(melds) if first.stood_for else first}."
    next_cards = lay_offs(as_they_lie(first.cards, rules), rules)
    ruling = _ruling_for(first, rules)
    return Verdict(True, reason, ruling, first.cards, tuple(notes), points, next_cards)


def check_lay_off(cards: Group, add: Group, rules: Rules) -> Verdict:
    """Whether `add`, in any order, can be laid off on the meld `cards`."""
    verdict = check_meld(cards, rules)
    if not verdict.legal:
        return replace(verdict, reason=f"Cards can be laid off only on a meld. {verdict.reason}")
    if not add:
        return Verdict(False, "Choose a card to lay off.", "lay-off", verdict.cards)
    down, possible = as_they_lie(cards, rules), every_laid_meld(cards, rules)
    takers = [meld for meld in possible if meld.extended(add)]
    depends = 0 < len(takers) < len(possible)
    melds = [after for before in down for after in before.extended(add)]
    if not melds:
        reason, ruling = why_no_lay_off(down, add, rules)
        if depends:
            reason = (
                f"That depends on what was named. If the meld was named as {either(takers)},"
                f" you can lay off {name_cards(add)}. Taken as it lies, you cannot. {reason}"
            )
        next_cards = lay_offs(down, rules)
        return Verdict(False, reason, ruling, cards, lay_offs=next_cards, depends=depends)
    points, worth = _worth(melds, rules)
    notes = [worth, "The points go to whoever lays off.", *_wild_notes(melds, rules)]
    reason = f"You can lay off {name_cards(add)}, making {either(melds)}."
    if depends:
        reason += f" That holds only if the meld was named as {either(takers)}."
        notes.append(_DEPENDS)
    ruling = "lay-off"
    if not all(meld.extended(add) for meld in down):
        ruling = "joker-fixed"
    elif all(meld.turns_corner for meld in melds):
        ruling = "wrap"
    elif melds[0].shape.ace == "low" and any(card.rank == ACE for card in add):
        ruling = "ace-lay-off"
    next_cards = lay_offs(melds, rules)
    return Verdict(True, reason, ruling, melds[0].cards, tuple(notes), points, next_cards, depends)


def _ruling_for(meld: LaidMeld, rules: Rules) -> str:
    if len(meld.stood_for) > 1:
        return "joker-count"
    if meld.turns_corner:
        return "wrap"
    if meld.shape.kind == "run":
        return "ace-high" if meld.cards[-1].rank == ACE else "run"
    if meld.shape.start == JOKER:
        return "wild-cards"
    if not meld_shapes(meld.cards, replace(rules, duplicate_suits=False)):
        return "set-same-suit"
    return "four-of-a-kind" if _doubles(meld, rules) else "set"


def _doubles(meld: LaidMeld, rules: Rules) -> bool:
    four_at_once = meld.shape.kind == "set" and len(meld.cards) == FOUR and not meld.older
    return four_at_once and rules.four_of_a_kind == "double"


def _worth(melds: list[LaidMeld], rules: Rules) -> tuple[int | None, str]:
    """Returns what the new cards score, or None if these melds disagree, and a sentence."""
    totals = {(meld.shape.ace, points) for meld in melds for points in _totals(meld, rules)}
    every = sorted({points for _, points in totals})
    laid = [card for at, card in enumerate(melds[0].cards) if at not in melds[0].older]
    if len(every) > 1:
        by_end = dict(totals)
        if len(totals) == len(by_end) and any(card.rank == ACE for card in laid):
            low = count_of(by_end["low"], "point")
            return None, f"That scores {low} if the ace is low, or {by_end['high']} if it is high."
        return None, f"That scores {listed(map(str, every), 'or')} points, by what is named."
    sentence = f"That scores {count_of(every[0], 'point')}"
    if totals == {("low", every[0])} and any(card.rank == ACE for card in laid):
        sentence += ", with the ace low"
    if all(_doubles(meld, rules) for meld in melds):
        sentence += ", doubled for four laid at once"
    bare = {card.rank for card in laid if not card.suit}
    special = [card for card in rules.special_cards if card.suit and card.rank in bare]
    if unseen := [card for card in special if card not in laid]:
        sentence += f", without {name_cards(unseen)}"
    return every[0], f"{sentence}."


def _totals(meld: LaidMeld, rules: Rules) -> set[int]:
    choices = [_as_read(at, meld, rules) for at in range(len(meld.cards)) if at not in meld.older]
    totals = set()
    for *cards, last in product(*choices):
        marked = (*cards, last._replace(doubled=_doubles(meld, rules)))
        named = [card.stands_for for card in marked if card.stands_for and card.stands_for.suit]
        if rules.duplicate_suits or len(named) == len(set(named)):
            totals.add(sum(scored.points for scored in score_melded(marked, rules)))
    return totals


def _as_read(at: int, meld: LaidMeld, rules: Rules) -> list[Card]:
    """Returns the card at this index, once for each way of marking it that the meld allows."""
    card = meld.cards[at].unmarked
    if scores_as_card(card, rules):
        named = stand_ins_at(at, meld.cards, meld.shape, rules)
        return [card._replace(stands_for=each) for each in named]
    return [card._replace(end=meld.shape.ace) if card.rank == ACE else card]


def _wild_notes(melds: list[LaidMeld], rules: Rules) -> list[str]:
    count, wild = len(melds[0].stood_for), wild_noun(rules)
    if not count:
        return []
    each = " each" if count > 1 else ""
    choices = dict.fromkeys(
        f"any {meld.card_at(0).name}{each}"
        if meld.shape.kind == "set"
        else name_cards(meld.stood_for)
        for meld in melds
    )
    if count > 1:
        verb = "can stand" if len(choices) > 1 else "stand"
        return [f"The {wild}s {verb} for {'; or '.join(choices)}."]
    verb = "can stand" if len(choices) > 1 else "stands"
    return [f"The {wild} {verb} for {listed(choices, 'or')}."]
