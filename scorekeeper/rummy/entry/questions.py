"""The questions that a player answers when the cards alone do not settle the points.

An example is whether an ace is low or high. An answer becomes a mark on a card, and can be changed.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, Literal, NamedTuple

from scorekeeper.rummy.cards import (
    ACE,
    ENDS,
    Card,
    Group,
    Pile,
    cards_in,
    plural,
    regroup,
    write_cards,
)
from scorekeeper.rummy.melds import FOUR, indexes_of_four
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, ace_gap, score_card
from scorekeeper.rummy.text import listed

from .inference import every_stand_in, possible_wilds, read_fours
from .pieces import pieces_holding

# For each card's index, these are the fields of its Card to set.
Marks = Mapping[int, Mapping[str, Any]]


class Choice(NamedTuple):
    key: str  # This is the value that a form sends.
    label: str
    points: int  # This is what the card or the set would then be worth.
    marks: Marks
    pile: Pile

    @property
    def melded(self) -> str:
        """The melded cards with this answer marked in them."""
        return write_cards(with_marks(self.pile, self.marks))


class CardQuestion(NamedTuple):
    kind: Literal["ace", "wild", "four", "special"]
    card_index: int  # For a question about a set, this is its last card.
    field: str
    text: str
    choices: list[Choice]
    chosen: Choice | None


def questions(entry: Entry, rules: Rules) -> list[CardQuestion]:
    """Returns every question that affects the points, answered or not, in the cards' order."""
    asked = [*_about_aces(entry, rules), *_about_wilds(entry, rules)]
    asked += [*_about_special_cards(entry, rules), *_about_fours(entry, rules)]
    return sorted(asked, key=lambda question: question.card_index)


def open_questions(entry: Entry, rules: Rules) -> list[CardQuestion]:
    """Returns the questions that must be answered before the entry can be saved."""
    return [question for question in questions(entry, rules) if not question.chosen]


def with_marks(pile: Pile, marks: Marks) -> Pile:
    cards = (card._replace(**marks.get(index, {})) for index, card in enumerate(cards_in(pile)))
    return regroup(cards, pile)


def stand_in_label(card: Card) -> str:
    return f"{card.end.capitalize()} ace" if card.end else card.face


def _find(choices: list[Choice], key: str | None) -> Choice | None:
    return next((choice for choice in choices if choice.key == key), None)


def _worth(cards: Iterable[Card], rules: Rules) -> int:
    return sum(score_card(card, "melded", card.end, rules).points for card in cards)


def _about_aces(entry: Entry, rules: Rules) -> Iterator[CardQuestion]:
    if not ace_gap(rules):
        return
    aces = [(index, card) for index, card in enumerate(entry.as_read) if card.rank == ACE]
    for number, (index, ace) in enumerate(aces):
        choices = [
            Choice(
                end,
                end.capitalize(),
                score_card(ace, "melded", end, rules).points,
                {index: {"end": end}},
                entry.melded,
            )
            for end in ENDS.values()
        ]
        text = f"Is the {ace.name} low or high?"
        yield CardQuestion("ace", index, f"ace-{number}", text, choices, _find(choices, ace.end))


def _about_wilds(entry: Entry, rules: Rules) -> Iterator[CardQuestion]:
    as_read, settled = entry.as_read, dict(entry.wilds)
    for index, possible in possible_wilds(entry.melded, rules).items():
        named = as_read[index].stands_for if index in settled else None
        if named:
            # It may have been laid off on somebody else's meld, so it can be changed to anything.
            every = every_stand_in(rules)
            in_place_of = named if named in every else named._replace(suit="")
            possible = [named if card == in_place_of else card for card in every]
        choices = [
            Choice(
                str(card),
                stand_in_label(card),
                _worth([card], rules),
                {index: {"stands_for": card}},
                entry.melded,
            )
            for card in possible
        ]
        text = f"What does the {as_read[index].name} stand for?"
        yield CardQuestion(
            "wild", index, f"wild-{index}", text, choices, _find(choices, str(named))
        )


def _about_fours(entry: Entry, rules: Rules) -> Iterator[CardQuestion]:
    if rules.four_of_a_kind != "double":
        return
    as_read = entry.as_read
    # Only a four that the entry recorded counts as answered, since new rules can turn saved cards
    # into a four that nobody was asked about.
    fours = dict.fromkeys(read_fours(entry.melded, rules)) | dict(entry.fours)
    for last, at_once in fours.items():
        cards = [as_read[index] for index in indexes_of_four(last)]
        points = _worth(cards, rules)
        choices = [
            Choice("doubled", "At once", 2 * points, {last: {"doubled": True}}, entry.melded),
            Choice("single", "Not at once", points, {last: {"doubled": False}}, entry.melded),
        ]
        chosen = None if at_once is None else _find(choices, "doubled" if at_once else "single")
        text = f"Were {' '.join(card.face for card in cards)} laid at once, as a set of four?"
        yield CardQuestion("four", last, f"four-{last}", text, choices, chosen)


def _about_special_cards(entry: Entry, rules: Rules) -> Iterator[CardQuestion]:
    """Asks whether four queens without suits include a special Q♠, and the same for other ranks."""
    if not rules.special:
        return
    for cards in _sets_of_four_or_more(entry.melded, rules):
        last, rank = max(cards), cards[max(cards)].rank
        bare = [index for index, card in cards.items() if not card.suit]
        shown = {card.unmarked for card in cards.values()}
        missing = [c for c in rules.special_cards if c.rank == rank and c.suit and c not in shown]
        if not bare or not missing:
            continue
        given = dict(zip(reversed(bare), missing, strict=False))
        suits: dict[int, dict[str, Any]] = {index: {"plain": False} for index in cards}
        for index, card in given.items():
            suits[index]["suit"] = card.suit
        choices = [
            Choice("yes", "Yes", _worth((cards | given).values(), rules), suits, entry.melded),
            Choice(
                "no", "No", _worth(cards.values(), rules), {last: {"plain": True}}, entry.melded
            ),
        ]
        chosen = _find(choices, "no") if any(card.plain for card in cards.values()) else None
        text = f"Do these {plural(rank)} include the {listed(c.name for c in given.values())}?"
        yield CardQuestion("special", last, f"special-{last}", text, choices, chosen)


def _sets_of_four_or_more(pile: Pile, rules: Rules) -> Iterator[dict[int, Card]]:
    """Yields each stretch of one rank that may hold a set of four or more, as cards by index."""
    before = 0
    for group in pile:
        for _, same in groupby(enumerate(group), key=lambda pair: pair[1].rank):
            stretch = dict(same)
            if _holds_set_of_four(range(min(stretch), max(stretch) + 1), group, rules):
                yield {before + at: card for at, card in stretch.items()}
        before += len(group)


def _holds_set_of_four(stretch: range, group: Group, rules: Rules) -> bool:
    return any(
        piece.may_be_set and min(piece.stop, stretch.stop) - max(piece.start, stretch.start) >= FOUR
        for at in stretch[FOUR - 1 :]
        for piece in pieces_holding(at, group, rules)
    )
