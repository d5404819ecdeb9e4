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
    """A rank and a suit, with any marks. A mark says how a melded card was played."""

    rank: int
    suit: str = ""  # A card with no suit fits any suit.
    end: End | None = None  # An ace can be marked low or high.
    stands_for: "Card | None" = None  # A wild card can be named as another card.
    plain: bool = False  # This says that the set holds no special card, such as a Q♠ worth 40.
    # The last card of a set of four says whether they were laid at once.
    doubled: bool | None = None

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
Pile = tuple[Group, ...]  # A pile is one side of an entry, in the groups that commas set apart.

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
    """Splits the cards into groups of the same sizes as those in `like`."""
    remaining = iter(cards)
    return tuple(tuple(next(remaining) for _ in group) for group in like)


def write_cards(pile: Iterable[Group]) -> str:
    """Writes cards in the one form that the app stores and shows, such as “A low 2 3, K♠”."""
    return ", ".join(" ".join(map(str, group)) for group in pile)


def read_written_cards(text: str) -> Pile:
    """Reads what `write_cards` wrote.

    Stored cards are read here and not by `notation`, so that a new spelling cannot change them.
    """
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
