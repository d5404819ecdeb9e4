"""Records in an entry how its melded cards were read, and keeps that when it is corrected.

For example, the ace in a saved J Q K A stays high when 2 3 is added after it. Such a card gets a
mark, so that the written cards alone always give the same score.
"""

from collections import Counter
from dataclasses import replace

from scorekeeper.rummy.cards import Card, Group, Pile, cards_in, regroup
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.melds import FOUR, indexes_of_four
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, scores_as_card

from .inference import read_aces, read_fours, read_wilds
from .pieces import split


def read_melded(melded: Pile, rules: Rules) -> Entry:
    """Makes an entry of these melded cards, recording its aces, wild cards and sets of four."""
    fours = read_fours(melded, rules)
    return Entry(
        melded,
        aces=read_aces(melded, rules),
        wilds=tuple((index, str(card)) for index, card in read_wilds(melded, rules).items()),
        fours=tuple((last, at_once) for last, at_once in fours.items() if at_once is not None),
    )


def check_marks(melded: Pile, rules: Rules) -> None:
    fours = read_fours(melded, rules)
    for index, card in enumerate(cards_in(melded)):
        if card.stands_for and not rules.is_wild(card):
            raise InputError(
                f"The {card.name} is not wild in this game, so it cannot stand for another card.",
                "melded",
            )
        if card.doubled and index not in fours:
            raise InputError("Only a set of four can be doubled, as in 9 9 9 9 doubled.", "melded")


def read_melded_after(saved: Entry, melded: Pile, rules: Rules) -> Entry:
    """Like `read_melded`, but each saved meld that is still there stays as it was read."""
    cards = cards_in(melded)
    ranks, saved_ranks = _ranks(cards), _ranks(cards_in(saved.melded))
    if melded == saved.melded:
        return _read_keeping(melded, dict(enumerate(saved.as_read)), rules)
    if ranks == saved_ranks and not saved.playing:
        # Only marks or commas changed, which is how a player asks for another reading.
        return read_melded(melded, rules)
    kept = _still_there(saved, cards, rules)
    for last in (index for index, card in enumerate(cards) if card.doubled):
        kept = {at: card for at, card in kept.items() if at not in indexes_of_four(last)}
    # A saved card does not become part of a new set of four, as it was laid earlier. The exception
    # is a correction that adds a card which had been forgotten.
    forgotten = Counter() if saved.playing else Counter(ranks) - Counter(saved_ranks)
    for last in reversed(range(FOUR - 1, len(cards))):
        four, was = indexes_of_four(last), kept.get(last, cards[last])
        if kept.keys() & four and not was.doubled and not any(forgotten[ranks[at]] for at in four):
            kept[last] = was._replace(doubled=False)
    return _read_keeping(melded, kept, rules)


def read_again(entry: Entry, rules: Rules) -> Entry:
    """Reads a saved entry under new rules. Its aces and sets of four stay as they were played."""
    cards = (
        card if rules.is_wild(card) else card._replace(stands_for=None)
        for card in cards_in(entry.melded)
    )
    melded = regroup((card._replace(doubled=None) for card in cards), entry.melded)
    kept = {index: card._replace(stands_for=None) for index, card in enumerate(entry.as_read)}
    read = _read_keeping(melded, kept, rules)
    return replace(entry, melded=read.melded, aces=read.aces, wilds=read.wilds, fours=read.fours)


def _ranks(cards: Group) -> list[int]:
    return [card.rank for card in cards]


def _still_there(saved: Entry, cards: Group, rules: Rules) -> dict[int, Card]:
    """Finds the saved cards among `cards`, and returns each as it was read, by its new index."""
    if saved.playing and _ranks(cards[: len(saved.as_read)]) == _ranks(saved.as_read):
        return dict(enumerate(saved.as_read))
    melds = split(regroup(saved.as_read, saved.melded), rules)
    # In a correction, a saved loose card is read afresh, as new cards may be meant to join it.
    melds = tuple(meld for meld in melds if len(meld) > 1 or saved.playing)
    kept: dict[int, Card] = {}
    for meld in sorted(melds, key=len, reverse=True):
        for start in range(len(cards)):
            indexes = range(start, start + len(meld))
            if _ranks(cards[start : indexes.stop]) == _ranks(meld) and not kept.keys() & indexes:
                kept |= dict(zip(indexes, meld, strict=True))
                break
    return kept


def _read_keeping(melded: Pile, kept: dict[int, Card], rules: Rules) -> Entry:
    """Reads the cards, adding marks until every card in `kept` reads as it did before."""
    entry = read_melded(melded, rules)
    while (marked := _mark_kept(entry, kept, rules)) != entry.melded:
        entry = read_melded(marked, rules)
    if rules.four_of_a_kind == "double":
        return entry
    # Where fours do not count double, `Entry.fours` remembers them and the cards need no mark.
    pairs = zip(cards_in(marked), cards_in(melded), strict=True)
    cards = (card._replace(doubled=typed.doubled) for card, typed in pairs)
    return replace(entry, melded=regroup(cards, melded))


def _mark_kept(entry: Entry, kept: dict[int, Card], rules: Rules) -> Pile:
    cards, as_read = list(cards_in(entry.melded)), entry.as_read
    fours = read_fours(entry.melded, rules)
    for index, was in kept.items():
        card, read = cards[index], as_read[index]
        if was.end and not card.end and read.end != was.end:
            card = card._replace(end=was.end)
        renamed = was.stands_for and not card.stands_for and read.stands_for != was.stands_for
        if renamed and scores_as_card(card, rules):
            card = card._replace(stands_for=was.stands_for)
        if was.doubled is False and card.doubled is None and fours.get(index, False) is not False:
            card = card._replace(doubled=False)
        if was.doubled and card.doubled is None and not read.doubled:
            cards[index] = card._replace(doubled=True)
            # The mark is kept unless a comma now splits the four.
            if index in read_fours(regroup(cards, entry.melded), rules):
                card = cards[index]
        cards[index] = card
    return regroup(cards, entry.melded)
