"""Reading cards as people type them. Every word is used, or else the text is refused."""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.card_words import (
    COUNTS,
    NAMES,
    PLURALS,
    RANK,
    SUIT,
    SUIT_WORDS,
    SYMBOLS,
    read_word,
)
from scorekeeper.rummy.cards import (
    ACE,
    ENDS,
    FOUR_MARKS,
    JOKER,
    RANK_NAMES,
    Card,
    Group,
    Pile,
    cards_in,
    plural,
)
from scorekeeper.rummy.errors import AmbiguousCards, InputError, UnreadableCards
from scorekeeper.rummy.melds import LONGEST, meld_shapes
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import scores_as_card
from scorekeeper.rummy.text import DASHES, quote

from . import ambiguity
from .inference import read_fours
from .pieces import best_pieces

MAX_TEXT, MAX_CARDS = 1000, 108

_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict(zip("♤♡♧♢❤☆⭐’、", "♠♥♣♦♥★★',", strict=True))
    | dict.fromkeys('"“”', " ")
    | dict.fromkeys("\ufe0e\ufe0f\u200b\ufeff", "")
)
_SPACED = str.maketrans(
    dict.fromkeys("()[].", " ") | dict.fromkeys("&+", " and ") | {"-": " - "},
)
_EXAMPLE = "Type cards like A 2 3, K K K or 7H 8H 9H."


class _Read(NamedTuple):
    cards: list[Card]
    used: int = 1  # This is how many words the cards took.


def read_cards(text: str, field: str = "", rules: Rules = ambiguity.LENIENT) -> Pile:
    """Reads typed cards, in the groups that commas set apart. Any error names `field`.

    >>> [[card.face for card in group] for group in read_cards("7 8 9 of hearts, joker")]
    [['7♥', '8♥', '9♥'], ['joker']]
    """
    try:
        return _read_pile(text, rules)
    except InputError as error:
        error.field = field
        raise


def _read_pile(text: str, rules: Rules) -> Pile:
    if len(text) > MAX_TEXT:
        raise InputError(f"That is too long: cards can take up to {MAX_TEXT:,} characters.")
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = re.sub(r"\.{2,}\s*(?=\w)", "-", text).strip().rstrip(". ")
    if text.lower() in ("none", "nothing", "no cards", "-"):
        return ()
    ambiguity.refuse_points(text)
    parts = re.split(r"[,;/\r\n]", text.translate(_SPACED))
    pile = tuple(group for part in parts if (group := _Reader(part, text, rules).read()))
    cards = cards_in(pile)
    if len(cards) > MAX_CARDS:
        raise InputError(f"That is {len(cards)} cards, and two decks hold only {MAX_CARDS}.")
    if text and not cards:
        raise UnreadableCards(f"There are no cards in {quote(text)}. {_EXAMPLE}")
    if len(pile) > 1 and len(cards) == len(pile):
        _refuse_listed_four(cards, rules)
        return (cards,)  # With a comma after every card, the commas only make a list.
    return pile


def _refuse_listed_four(cards: Group, rules: Rules) -> None:
    if rules.four_of_a_kind == "double" and any(
        cards[last].doubled is None for last in read_fours((cards,), rules)
    ):
        raise AmbiguousCards(
            "With a comma after each, four of a kind could be laid at once, or one by one."
            " Type 9 9 9 9 for four at once, or 9 9 9, 9."
        )


class _Reader:
    """Reads one group, word by word."""

    def __init__(self, part: str, text: str, rules: Rules) -> None:
        self.typed = part.split()
        self.words = [word.lower() for word in self.typed]
        self.text = text
        self.rules = rules
        self.cards: list[Card] = []

    def read(self) -> Group:
        ambiguity.refuse_times(" ".join(self.words))
        at = 0
        while at < len(self.words):
            at += self._skip_joining_word(at) or self._mark_last_card(at) or self._add_cards(at)
        return tuple(self.cards)

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    # Each of the next three returns how many words it took.

    def _skip_joining_word(self, at: int) -> int:
        word, after = self.words[at], self._word(at + 1)
        if word == "-":
            ambiguity.refuse_range(self.cards, self.words, at)
        elif word == "one":
            ambiguity.refuse_one_as_ace(self.words[at + 1 :])
        elif word == "of" and after not in SUIT_WORDS:
            raise UnreadableCards("“of” needs a suit after it, as in queen of spades.")
        elif word in ("an", "the") and after in ("", "and"):
            raise UnreadableCards(f"“{word}” needs a card after it. {_EXAMPLE}")
        elif word == "a":
            return int(ambiguity.is_article(self.typed, at, self.text))
        return int(word in ("-", "one", "of", "an", "the", "and"))

    def _mark_last_card(self, at: int) -> int:
        if not self.cards:
            return 0
        word, last = self.words[at], self.cards[-1]
        if word in SUIT_WORDS and not last.suit:
            self._give_suit(SUIT_WORDS[word])
        elif word in ENDS and self._is_end_of(last, at):
            self.cards[-1] = last._replace(end=ENDS[word])
        elif word in FOUR_MARKS and last.doubled is None:
            self.cards[-1] = last._replace(doubled=FOUR_MARKS[word])
        elif word == "plain":
            self.cards[-1] = last._replace(plain=True)
        elif word == "as" and not last.stands_for and self._names_a_card(at):
            named = self._read_named(at + 1)
            self.cards[-1] = last._replace(stands_for=named.cards[0])
            return 1 + named.used
        else:
            return 0
        return 1

    def _add_cards(self, at: int) -> int:
        read = self._read_next(at)
        self.cards += read.cards
        return read.used

    def _read_next(self, at: int) -> _Read:
        word, after = self._word(at), self._word(at + 1)
        if word in ENDS and len(ace := read_word(after)) == 1 and ace[0].rank == ACE:
            return _Read([ace[0]._replace(end=ENDS[word])], 2)
        if word == "pair" and after == "of" and (pair := _read_count("two", self._word(at + 2))):
            return _Read(pair, 3)
        if word in COUNTS and after == "pair":
            raise UnreadableCards(f"Count the cards, not the pairs, as in four kings. {_EXAMPLE}")
        if after == "as" and self._word(at + 2) and COUNTS.get(word, 0) == self.rules.wild_rank:
            # With twos wild, “2 as 5” names a wild card. It does not mean two aces.
            return _Read(read_word(word))
        if word in COUNTS and (counted := _read_count(word, after)):
            return _Read(counted, 2)
        ambiguity.refuse_count_or_card(word, after)
        return _Read(_read_one_word(self.typed[at]))

    def _is_end_of(self, card: Card, at: int) -> bool:
        """Whether `low` belongs to the ace before it, and not to a word `ace` after it."""
        if card.rank != ACE or card.end:
            return False
        return self._word(at + 1) != "ace" or self._word(at + 2) in ENDS

    def _names_a_card(self, at: int) -> bool:
        """Whether “as” is the English word. It is also how the ace of spades is typed."""
        if self._word(at + 1) in ("", "and", "-"):
            return False
        last, small, after = self.cards[-1], self.typed[at] == "as", self.typed[at + 1]
        if self._is_ace_of_spades(at):
            return False
        suited = re.fullmatch(rf"({RANK})[shcd]", after.lower())
        if last.rank != JOKER and not self.rules.is_wild(last):
            # If “as” can only be the word, `check_marks` goes on to say that this card is not wild.
            return small and not suited and (not last.suit or last.face in self.text)
        if not suited:
            if small:
                return True
        elif not small or not after.islower():
            return small
        elif not scores_as_card(last, self.rules):
            return False
        raise AmbiguousCards(
            f"{quote(f'{self.typed[at]} {after}')} could be the ace of spades and another card,"
            f" or what the {last.name} stands for. Type A♠, or {last.face} as {after.upper()}."
        )

    def _is_ace_of_spades(self, at: int) -> bool:
        """Whether this “as” is surely the ace of spades.

        “AS” is the ace, unless the whole text is in capitals and a wild card could be named.
        """
        names_matter = scores_as_card(self.cards[-1], self.rules)
        ace_follows = [card.rank for card in read_word(self._word(at + 2))] == [ACE]
        if self._word(at + 1) in ENDS and not ace_follows:
            # In lower case, “as high” is an ace only beside other cards typed like “qs”.
            small_suits = re.search(rf"\b(?!as\b)({RANK})[shcd]\b", self.text)
            return self.typed[at] != "as" or (small_suits is not None and not names_matter)
        may_name = names_matter or "JOKER" in self.text
        return self.typed[at] == "AS" and not (self.text.isupper() and may_name)

    def _read_named(self, start: int) -> _Read:
        """Reads the card that follows “as”, with its suit and low or high if they are given."""
        at = start
        after = self._word(at + 1)
        if self._word(at) in ("an", "the") or (self.typed[at] == "a" and after in NAMES):
            at += 1
        elif self.typed[at] == "a" and read_word(after):
            raise AmbiguousCards(
                f"“as a {after}” could name an ace, or the {after}. Type as ace, or as {after}."
            )
        if self._word(at) in ENDS:
            cards, used = self._read_next(at)
        else:
            cards, used = read_word(self._word(at)), 1
        if len(cards) != 1 or cards[0].rank == JOKER:
            raise UnreadableCards("Name one card after “as”, as in joker as 5.")
        card, at = cards[0], at + used
        if self._word(at) == "of" and self._word(at + 1) in SUIT_WORDS and not card.suit:
            card, at = card._replace(suit=SUIT_WORDS[self.words[at + 1]]), at + 2
        if self._word(at) in ENDS and self._is_end_of(card, at):
            card, at = card._replace(end=ENDS[self.words[at]]), at + 1
        return _Read([card], at - start)

    def _give_suit(self, suit: str) -> None:
        """Gives a suit to the last run, as in “7 8 9 of hearts”, or else to the last card."""
        cards, rules = self.cards, replace(ambiguity.LENIENT, wild=self.rules.wild)
        bare = max((at + 1 for at, card in enumerate(cards) if card.suit), default=0)
        bare = max(bare, len(cards) - 2 * LONGEST)
        tail = tuple(cards[bare:])
        runs = [
            piece.start
            for piece in best_pieces(tail, rules)
            if piece.stop == len(tail)
            and any(shape.kind == "run" for shape in meld_shapes(tail[piece.start :], rules))
        ]
        if runs:
            indexes = [
                at for at in range(bare + min(runs), len(cards)) if not rules.is_wild(cards[at])
            ]
        elif cards[-1].rank == JOKER:
            raise UnreadableCards("A joker has no suit. Name its card, as in joker as 5♥.")
        else:
            indexes = [len(cards) - 1]
        for at in indexes:
            cards[at] = cards[at]._replace(suit=suit)


def _read_one_word(typed: str) -> list[Card]:
    word = typed.lower()
    if word == "jk":
        raise AmbiguousCards(
            f"{quote(typed)} could be a jack and a king, or a joker. Type J K, or joker."
        )
    if word in PLURALS:
        raise UnreadableCards(f"How many {word}? Put the number first, as in three {word}.")
    if cards := read_word(word):
        return cards
    if word in ENDS:
        raise UnreadableCards(f"Only an ace can be {word}. Mark it like this: A {word}.")
    if re.fullmatch(rf"\d+{SUIT}?", word):
        raise UnreadableCards(f"{quote(typed)} has no such rank: cards are A, 2 to 10, J, Q and K.")
    if re.fullmatch(rf"({RANK})[^\W\d]", word) and word != "at":
        raise UnreadableCards(f"{quote(typed)} has no such suit: use S, H, C or D, as in 7H.")
    raise UnreadableCards(f"{quote(typed)} is not a card. {_EXAMPLE}")


def _read_count(count: str, word: str) -> list[Card]:
    """Reads a count such as `three kings`. It gives no cards if `word` is not a plural."""
    if word in PLURALS:
        return [Card(PLURALS[word])] * COUNTS[count]
    match = re.fullmatch(rf"({RANK})('?)s", word)
    if not match:
        return []
    card = Card(SYMBOLS[match[1]])
    if match[2] or not count.isdigit():
        return [card] * COUNTS[count]
    if int(count) > 4:
        return []
    many = f"{RANK_NAMES[int(count)]} {plural(card.rank)}"
    raise AmbiguousCards(
        f"“{count} {word}” could be two cards, a {count} and the {card}♠, or {many}."
        f" Type {count} {card}♠, or {many}."
    )
