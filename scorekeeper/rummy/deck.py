"""What the decks hold, and naming cards in a sentence."""

from collections import Counter
from collections.abc import Iterable

from .cards import ACE, JOKER, KING, SUITS, Card, plural
from .rules import Rules
from .text import listed

_MOST_NAMED = 8


def one_deck(rules: Rules) -> list[Card]:
    naturals = [Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1)]
    return naturals + [Card(JOKER)] * rules.jokers


def surplus(cards: Iterable[Card], rules: Rules) -> dict[Card, int]:
    """Counts each card that appears more often than the decks allow.

    A rank with too many cards is counted under a card with no suit.
    """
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
    if Card(JOKER) in over and not rules.jokers:
        wild = f"only {plural(rules.wild_rank)} are" if rules.wild_rank else "nothing is"
        return f"This game is played without jokers, so {wild} wild."
    counts = [
        f"{count} copies of {card}" if card.suit else f"{count} {plural(card.rank)}"
        for card, count in over.items()
    ]
    decks = "one deck" if rules.deck_count == 1 else "two decks"
    return f"The cards include {name_some(counts)}: too many for {decks}."


def name_cards(cards: Iterable[Card]) -> str:
    return name_some(["a joker" if card.rank == JOKER else card.face for card in cards])


def wild_noun(rules: Rules) -> str:
    return "wild card" if rules.wild else "joker"


def name_some(words: list[str], last: str = "and") -> str:
    if len(words) > _MOST_NAMED:
        words = [*words[: _MOST_NAMED - 1], f"{len(words) - _MOST_NAMED + 1} more"]
    return listed(words, last)
