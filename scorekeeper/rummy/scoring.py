"""What an entry is worth. Every point in the app comes from here, with its reason."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from .cards import ACE, JOKER, Card, End, Pile, cards_in
from .rules import Rules
from .text import signed

HIGH_ACE = 15

Side = Literal["melded", "held"]


@dataclass(frozen=True)
class Entry:
    """One player's part in one hand: cards or a total for each side, or else a net score."""

    melded: Pile = ()
    held: Pile = ()
    aces: tuple[End | None, ...] = ()  # each melded ace, as it was read when entered
    melded_total: int | None = None
    held_total: int | None = None
    net: int | None = None
    playing: bool = False  # the hand is still being played, so more may come

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_in(self.melded + self.held)

    @property
    def typed(self) -> bool:
        """Whether any points came as a number, not from cards."""
        return self.net is not None or bool(self.melded_total or self.held_total)

    @property
    def empty_handed(self) -> bool | None:
        """None where the entry does not say."""
        if self.playing or self.net is not None:
            return None
        if self.held or self.held_total:
            return False
        return True if self.melded or self.held_total == 0 else None

    def went_out(self, rules: Rules) -> bool | None:
        """An empty hand under floating may only have been floating."""
        return None if self.empty_handed and rules.going_out == "floating" else self.empty_handed


class Line(NamedTuple):
    card: Card
    side: Side
    points: int
    reason: str
    ruling: str

    @property
    def unusual(self) -> bool:
        """Whether the value needs its reason shown."""
        return self.card.rank in (ACE, JOKER) or self.points != min(self.card.rank, 10)


class Score(NamedTuple):
    lines: tuple[Line, ...]
    melded_points: int | None  # both sides are None for a net score
    held_points: int | None
    bonus: int
    points: int

    @property
    def working(self) -> str:
        """The sum without its answer, such as 45 − 14."""
        if self.melded_points is None:
            return ""
        return f"{self.melded_points} − {self.held_points}" + bool(self.bonus) * f" + {self.bonus}"

    def __str__(self) -> str:
        return f"{self.working} = {signed(self.points)}" if self.working else signed(self.points)


def value(card: Card, side: Side, end: End | None, rules: Rules) -> Line:
    """One card's worth. `end` says whether a melded ace is low or high."""
    if card.rank == JOKER:
        return Line(card, side, rules.joker_value, "joker, whatever it stands for", "joker-value")
    if card.rank == ACE:
        if side == "held":
            return Line(card, side, HIGH_ACE, "ace, left in hand", "ace-in-hand")
        if end == "low":
            return Line(card, side, rules.low_ace, "ace, low in A-2-3", "ace-value")
        reason = "ace, high in a set or above a king" if end else "ace, the same low or high"
        return Line(card, side, HIGH_ACE, reason, "ace-value")
    if card.rank >= 10:
        return Line(card, side, 10, "ten or face card", "card-values")
    if rules.values == "5-10-15":
        return Line(card, side, 5, "2 to 9, under 5/10/15", "card-values")
    return Line(card, side, card.rank, "face value", "card-values")


def value_table(rules: Rules) -> dict[str, int | None]:
    """What each kind of card is worth. None stands for its own number."""

    def worth(rank: int, end: End | None = None) -> int:
        return value(Card(rank), "melded", end, rules).points

    table = {
        "2 to 9": worth(2) if worth(2) == worth(9) else None,
        "10, J, Q, K": worth(10),
        "Ace in a set, above a king, or left in hand": worth(ACE, "high"),
        "Ace low in a run": worth(ACE, "low"),
    }
    return table | ({"Joker": worth(JOKER)} if rules.jokers else {})


def ace_gap(rules: Rules) -> int:
    """How much more a high ace is worth than a low one. At 0, which it is makes no difference."""
    return HIGH_ACE - rules.low_ace


def open_aces(entry: Entry, rules: Rules) -> list[int]:
    """Which of the melded aces must be asked about before the entry can count."""
    return [at for at, end in enumerate(entry.aces) if end is None and ace_gap(rules)]


def score_alone(entry: Entry, rules: Rules) -> Score:
    """The entry's points before the rest of its hand is known."""
    return score(entry, rules, bool(entry.went_out(rules)))


@lru_cache(maxsize=4096)  # every view of a game scores all of its entries again
def score(entry: Entry, rules: Rules, went_out: bool = False) -> Score:
    """The entry's points. They mean nothing while it has `open_aces`."""
    if entry.net is not None:
        return Score((), None, None, 0, entry.net)
    ends = iter(entry.aces)
    melded = [
        value(card, "melded", next(ends) if card.rank == ACE else None, rules)
        for group in entry.melded
        for card in group
    ]
    held = [value(card, "held", None, rules) for group in entry.held for card in group]
    plus = entry.melded_total or sum(line.points for line in melded)
    minus = entry.held_total or sum(line.points for line in held)
    bonus = rules.out_bonus if went_out else 0
    return Score((*melded, *held), plus, minus, bonus, plus - minus + bonus)
