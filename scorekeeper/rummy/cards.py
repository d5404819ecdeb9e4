"""Cards, and the one form in which the app writes them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

JOKER, ACE, KING = 0, 1, 13
RANKS = ("joker", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = (
    *("joker", "ace", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "jack", "queen", "king"),
)
SUITS = {"♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds"}

End = Literal["low", "high"]
ENDS: dict[str, End] = {"low": "low", "high": "high"}
FOUR_MARKS = {"doubled": True, "single": False}


class Card(NamedTuple):
    """A rank and a suit. The other fields are marks: what was said about a melded card."""

    rank: int
    suit: str = ""  # blank fits any suit
    end: End | None = None  # which an ace is
    stands_for: "Card | None" = None  # on a wild card
    plain: bool = False  # on a card of a set: none of its bare cards is a special one
    doubled: bool | None = None  # on the last of four: whether they were laid at once

    def __str__(self) -> str:
        words = [self.face]
        if self.end:
            words.append(self.end)
        if self.stands_for:
            words.append(f"as {self.stands_for}")
        if self.plain:
            words.append("plain")
        if self.doubled is not None:
            words.append("doubled" if self.doubled else "single")
        return " ".join(words)

    @property
    def face(self) -> str:
        return RANKS[self.rank] + self.suit

    @property
    def name(self) -> str:
        name = RANK_NAMES[self.rank]
        return f"{name} of {SUITS[self.suit]}" if self.suit else name

    @property
    def unmarked(self) -> "Card":
        return Card(self.rank, self.suit)


Group = tuple[Card, ...]
Pile = tuple[Group, ...]  # one side of an entry, in the groups that the player set apart

_FACE = r"joker|(?:10|[2-9AJQK])[♠♥♣♦]?"
_WRITTEN = re.compile(
    rf"({_FACE})(?: (low|high))?(?: as ((?:{_FACE})(?: low| high)?))?( plain)?"
    r"(?: (doubled|single))?"
)


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else RANK_NAMES[rank] + "s"


def cards_in(pile: Pile) -> Group:
    return tuple(card for group in pile for card in group)


def regroup(cards: Iterable[Card], like: Pile) -> Pile:
    """The cards, in groups of the same sizes as `like`."""
    remaining = iter(cards)
    return tuple(tuple(next(remaining) for _ in group) for group in like)


def write_cards(pile: Iterable[Group]) -> str:
    return ", ".join(" ".join(map(str, group)) for group in pile)


def read_written_cards(text: str) -> Pile:
    """Undo `write`. Stored cards come this way, so a change in `notation` cannot alter them."""
    pile = tuple(
        tuple(written_card(match[0]) for match in _WRITTEN.finditer(group))
        for group in text.split(",")
        if group
    )
    if write_cards(pile) != text:
        raise ValueError(f"not written cards: {text!r}")
    return pile


@lru_cache(maxsize=512)
def written_card(text: str) -> Card:
    match = _WRITTEN.fullmatch(text)
    if not match:
        raise ValueError(f"not a written card: {text!r}")
    face, end, stands_for, plain, four = match.groups()
    suit = face[-1] if face[-1] in SUITS else ""
    return Card(
        RANKS.index(face.removesuffix(suit)),
        suit,
        ENDS.get(end),
        written_card(stands_for) if stands_for else None,
        bool(plain),
        FOUR_MARKS.get(four),
    )
