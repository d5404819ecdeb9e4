"""The meld checker: is this a meld, can I lay this on that, and if not, why not."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from .cards import ACE, JOKER, SUITS, Card, Group, plural
from .melds import LONGEST, SHORTEST, Reading, largest_set, rank_at, readings, readings_in_order
from .rules import Rules
from .scoring import value
from .text import count_of, listed

_MOST_NAMED = 8
_DEPENDS = "What can be laid off depends on what was named when it was melded."


@dataclass(frozen=True)
class Verdict:
    legal: bool
    reason: str
    ruling: str
    cards: Group = ()  # the meld that is on the table afterwards
    notes: tuple[str, ...] = ()
    points: int | None = None  # None when illegal, or when it depends
    lay_offs: Group = ()  # what could go next on `cards`, as they lie


class _Meld(NamedTuple):
    """Cards in meld order, under one reading."""

    reading: Reading
    cards: Group

    def __str__(self) -> str:
        if self.reading.kind == "set":
            return f"a set of {plural(self.reading.start)}"
        return f"a run from {self.card_at(0)} to {self.card_at(len(self.cards) - 1)}"

    def card_at(self, at: int) -> Card:
        """The natural card for a place in the meld, or just beyond it."""
        if self.reading.kind == "set":
            return Card(self.reading.start)
        return Card(rank_at(self.reading.start + at), _suit(self.cards))

    @property
    def stood_for(self) -> Group:
        return tuple(self.card_at(at) for at, card in enumerate(self.cards) if card.rank == JOKER)


def check_meld(cards: Group, rules: Rules) -> Verdict:
    melds = [_lay_out(cards, reading) for reading in readings(cards, rules)]
    if not melds or surplus(cards, rules):
        return Verdict(False, *_why_not(cards, rules))
    # Where the order entered makes a meld, that is the one to name first.
    in_order = readings_in_order(cards, rules)
    melds.sort(key=lambda meld: (meld.reading not in in_order, meld.cards != cards))
    first = melds[0]
    points, worth = _worth(cards, melds, rules)
    notes = [worth, *_joker_notes(melds)]
    if len({meld.stood_for for meld in melds}) > 1:
        notes.append(_DEPENDS)
    ruling: str = first.reading.kind
    if len(first.stood_for) > 1:
        ruling = "joker-count"
    elif _turns_corner(first):
        ruling = "wrap"
    elif ruling == "run" and first.cards[-1].rank == ACE:
        ruling = "ace-high"
    elif ruling == "set" and not readings(cards, replace(rules, duplicate_suits=False)):
        ruling = "set-same-suit"
    reason = f"That is {_either(melds) if first.stood_for else first}."
    lay_offs = _lay_offs(_down(first.cards, rules), rules)
    return Verdict(True, reason, ruling, first.cards, tuple(notes), points, lay_offs)


def check_lay_off(cards: Group, add: Group, rules: Rules) -> Verdict:
    """Whether `add`, in any order, can be laid off on the meld `cards`."""
    meld = check_meld(cards, rules)
    if not meld.legal:
        return replace(meld, reason=f"Cards can be laid off only on a meld. {meld.reason}")
    if not add:
        return Verdict(False, "Choose a card to lay off.", "lay-off", meld.cards)
    down = _down(cards, rules)
    fits = {before: after for before in down if (after := _extend(before, add, rules))}
    if not fits:
        why = _why_not_on(down, add, rules)
        return Verdict(False, *why, cards, lay_offs=_lay_offs(down, rules))
    melds = [meld for after in fits.values() for meld in after]
    points, worth = _worth(add, melds, rules)
    notes = [worth, "The points go to whoever lays off.", *_joker_notes(melds)]
    reason = f"You can lay off {name_cards(add)}, making {_either(melds)}."
    ruling = "lay-off"
    if len(fits) < len(down):
        reason += f" That holds only if the meld was named as {_either(fits)}."
        notes.append(_DEPENDS)
        ruling = "joker-fixed"
    elif all(map(_turns_corner, melds)):
        ruling = "wrap"
    elif melds[0].reading.ace == "low" and any(card.rank == ACE for card in add):
        ruling = "ace-lay-off"
    lay_offs = _lay_offs(melds, rules)
    return Verdict(True, reason, ruling, melds[0].cards, tuple(notes), points, lay_offs)


def surplus(cards: Iterable[Card], rules: Rules) -> dict[Card, int]:
    """The count of each card, or else bare rank, that comes up more often than the decks allow."""
    faces = Counter((card.rank, card.suit) for card in cards)
    over = {Card(*face): n for face, n in faces.items() if face[1] and n > rules.deck_count}
    ranks: Counter[int] = Counter()
    for (rank, _), count in faces.items():
        ranks[rank] += count
    for rank in ranks.keys() - {card.rank for card in over}:
        if ranks[rank] > rules.deck_count * (rules.jokers if rank == JOKER else len(SUITS)):
            over[Card(rank)] = ranks[rank]
    return dict(sorted(over.items()))


def say_surplus(over: dict[Card, int], rules: Rules) -> str:
    decks = "one deck" if rules.deck_count == 1 else "two decks"
    if Card(JOKER) in over and not rules.jokers:
        return "This game is played without jokers, so nothing is wild."
    counts = [
        f"{count} copies of {card}" if card.suit else f"{count} {plural(card.rank)}"
        for card, count in over.items()
    ]
    return f"The cards include {_some(counts)}: too many for {decks}."


def name_cards(cards: Iterable[Card]) -> str:
    return _some(["a joker" if card.rank == JOKER else card.face for card in cards])


def _some(words: list[str]) -> str:
    if len(words) > _MOST_NAMED:
        words = [*words[: _MOST_NAMED - 1], f"{len(words) - _MOST_NAMED + 1} more"]
    return listed(words)


def _either(melds: Iterable[_Meld]) -> str:
    return listed(dict.fromkeys(map(str, melds)), "or")


def _suit(cards: Group) -> str:
    return next((card.suit for card in cards if card.suit), "")


def _turns_corner(meld: _Meld) -> bool:
    return meld.reading.kind == "run" and meld.reading.start + len(meld.cards) > 15


def _lay_out(cards: Group, reading: Reading) -> _Meld:
    if reading.kind == "set":
        return _Meld(reading, cards)
    by_rank = {card.rank: card for card in cards}
    ranks = (rank_at(reading.start + at) for at in range(len(cards)))
    return _Meld(reading, tuple(by_rank.get(rank, Card(JOKER)) for rank in ranks))


def _down(cards: Group, rules: Rules) -> list[_Meld]:
    """What a meld on the table can be. A joker stands where it was entered, if that is a meld."""
    found = readings_in_order(cards, rules) or readings(cards, rules)
    return [_lay_out(cards, reading) for reading in found]


def _extend(meld: _Meld, add: Group, rules: Rules) -> list[_Meld]:
    """The longer melds that leave every card of this one where it is."""
    # Only the added ace's mark counts: a king laid below A-2-3 turns the corner all the same.
    cards = _unmarked(meld.cards) + add
    if surplus(cards, rules):
        return []
    longer = [_lay_out(cards, r) for r in readings(cards, rules) if r.kind == meld.reading.kind]
    size = len(meld.cards)
    return [
        after
        for after in longer
        for at in [(meld.reading.start - after.reading.start) % 13]
        if after.cards[at : at + size] == cards[:size]
    ]


def _unmarked(cards: Group) -> Group:
    return tuple(card._replace(mark=None) for card in cards)


def _lay_offs(melds: list[_Meld], rules: Rules) -> Group:
    found = []
    for meld in melds:
        if meld.reading.kind == "run":
            tries = [meld.card_at(-1), meld.card_at(len(meld.cards))]
        elif all(card.suit or card.rank == JOKER for card in meld.cards):
            tries = [Card(meld.reading.start, suit) for suit in SUITS]
        else:
            tries = [Card(meld.reading.start)]
        found += [card for card in (*tries, Card(JOKER)) if _extend(meld, (card,), rules)]
    return tuple(sorted(dict.fromkeys(found), key=lambda card: card.rank == JOKER))


def _worth(cards: Group, melds: list[_Meld], rules: Rules) -> tuple[int | None, str]:
    ends = {meld.reading.ace for meld in melds}
    worth = {end: sum(value(c, "melded", end, rules).points for c in cards) for end in ends}
    if len(set(worth.values())) > 1:
        low = count_of(worth["low"], "point")
        return None, f"That scores {low} if the ace is low, or {worth['high']} if it is high."
    points = worth[end := ends.pop()]
    low_ace = end == "low" and not ends and any(card.rank == ACE for card in cards)
    return points, f"That scores {count_of(points, 'point')}{', with the ace low' * low_ace}."


def _joker_notes(melds: list[_Meld]) -> list[str]:
    jokers = len(melds[0].stood_for)
    if not jokers:
        return []
    choices = dict.fromkeys(
        f"any {meld.card_at(0).name}" + " each" * (jokers > 1)
        if meld.reading.kind == "set"
        else name_cards(meld.stood_for)
        for meld in melds
    )
    verb = "can stand" if len(choices) > 1 else "stand" if jokers > 1 else "stands"
    if jokers > 1:
        return [f"The jokers {verb} for {'; or '.join(choices)}."]
    return [f"The joker {verb} for {listed(choices, 'or')}."]


def _why_not(cards: Group, rules: Rules) -> tuple[str, str]:
    """The reason and the ruling, for cards that are no meld."""
    naturals = tuple(card for card in cards if card.rank != JOKER)
    one_rank = len({card.rank for card in naturals}) == 1
    if len(naturals) < len(cards) and not rules.jokers:
        return say_surplus(surplus(cards, rules), rules), "wild-cards"
    if len(cards) < SHORTEST:
        only = f", and this is only {name_cards(cards)}" if cards else ""
        return f"A meld needs at least three cards{only}.", "set" if one_rank else "run"
    if not naturals:
        return "Jokers alone are no meld: it needs at least one natural card.", "joker-count"
    if over := surplus(cards, rules):
        return say_surplus(over, rules), "decks"
    if readings(_unmarked(cards), rules):
        if one_rank and naturals[1:]:
            return "An ace in a set is always high, so it cannot be marked low.", "ace-set"
        mark = next(card.mark for card in cards if card.mark)
        return (
            f"The ace cannot be {mark} here. It is low at the bottom of a run, as in A-2-3,"
            " and high anywhere else.",
            "ace-value",
        )
    if one_rank and naturals[1:]:
        return _why_no_set(cards, rules)
    return _why_no_run(naturals, len(cards) - len(naturals), rules)


def _why_no_set(cards: Group, rules: Rules) -> tuple[str, str]:
    most = largest_set(rules)
    if len(cards) > most:
        joker = ", even with a joker" * (Card(JOKER) in cards)
        return f"A set holds at most {most} cards{joker}, and this would be {len(cards)}.", "set"
    [(twice, _)] = Counter(card.face for card in cards if card.suit).most_common(1)
    return f"{twice} is there twice, and a set cannot repeat a suit.", "set-same-suit"


def _why_no_run(naturals: Group, jokers: int, rules: Rules) -> tuple[str, str]:
    size = len(naturals) + jokers
    ranks = Counter(card.rank for card in naturals)
    [(rank, count)] = ranks.most_common(1)
    if size > LONGEST:
        ace = " The ace goes at either end, never both." * (ranks[ACE] > 1)
        return f"The longest meld is a run of {LONGEST} cards, and this is {size}.{ace}", "run"
    if count > 1:
        others = name_cards(card for card in naturals if card.rank != rank)
        return (
            f"A run cannot have {count} {plural(rank)}, and a set of them cannot take {others}.",
            "set" if 2 * count > len(naturals) else "run",
        )
    suits = Counter(card.suit for card in naturals if card.suit)
    if len(suits) > 1:
        [(suit, _)] = suits.most_common(1)
        others = name_cards(card for card in naturals if card.suit not in ("", suit))
        return f"A run is all one suit, so {others} cannot go with {SUITS[suit]}.", "run"
    if readings(_unmarked(naturals) + (Card(JOKER),) * jokers, replace(rules, wrap=True)):
        return "A run cannot turn the corner: an ace goes below a 2 or above a king.", "wrap"
    # Name the gaps of the shortest run that would hold them all.
    spans = [range(low, low + 1 + max((rank - low) % 13 for rank in ranks)) for low in ranks]
    span = min((span for span in spans if rules.wrap or span[-1] <= 14), key=len)
    gaps = name_cards(Card(rank_at(at), _suit(naturals)) for at in span if rank_at(at) not in ranks)
    wild = f", with only {count_of(jokers, 'joker')} to fill in" * bool(jokers)
    return f"A run has no gaps, and this one is missing {gaps}{wild}.", "run"


def _why_not_on(down: list[_Meld], add: Group, rules: Rules) -> tuple[str, str]:
    meld = down[0]
    cards = _unmarked(meld.cards) + add
    if surplus(cards, rules):
        return _why_not(cards, rules)
    if all(m.reading.kind == "set" for m in down):
        if others := [card for card in add if card.rank not in (JOKER, meld.reading.start)]:
            return f"{name_cards(others)} cannot be laid off on {meld}.", "lay-off"
        return _why_not(cards, rules)
    for card in add:
        if card.suit in ("", _suit(cards)) and all(
            card.rank in (named.rank for named in m.stood_for) for m in down
        ):
            return (
                f"A joker already stands for {card.face}. It stays there, and the real card"
                " cannot take its place.",
                "joker-swap",
            )
    if readings(cards, rules):
        return (
            f"This meld is {_either(down)}, and a joker never moves, so {name_cards(add)}"
            " cannot go on it.",
            "joker-fixed",
        )
    return _why_not(cards, rules)
