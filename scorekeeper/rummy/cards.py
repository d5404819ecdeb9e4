"""Cards, and the one form in which the app writes them."""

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


class Card(NamedTuple):
    rank: int
    suit: str = ""  # blank fits any suit
    mark: End | None = None  # set only when the player said which an ace is

    def __str__(self) -> str:
        return f"{self.face} {self.mark}" if self.mark else self.face

    @property
    def face(self) -> str:
        return RANKS[self.rank] + self.suit

    @property
    def name(self) -> str:
        name = RANK_NAMES[self.rank]
        return f"{name} of {SUITS[self.suit]}" if self.suit else name


Group = tuple[Card, ...]
Pile = tuple[Group, ...]  # one side of an entry, in the groups that the player set apart


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else RANK_NAMES[rank] + "s"


def cards_in(pile: Pile) -> Group:
    return tuple(card for group in pile for card in group)


def write(pile: Iterable[Group]) -> str:
    return ", ".join(" ".join(map(str, group)) for group in pile)


def read_written(text: str) -> Pile:
    """Undo `write`. Stored cards come this way, so a change in `notation` cannot alter them."""
    joined = text.replace(" low", "=low").replace(" high", "=high")
    return tuple(tuple(map(_written_card, group.split())) for group in joined.split(",") if group)


@lru_cache(maxsize=128)
def _written_card(word: str) -> Card:
    face, _, mark = word.partition("=")
    suit = face[-1] if face[-1] in SUITS else ""
    ends: dict[str, End] = {"low": "low", "high": "high"}
    return Card(RANKS.index(face.removesuffix(suit)), suit, ends.get(mark))
