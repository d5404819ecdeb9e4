"""Answering a question at a table, whose own rules come before the book."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules

from .book import Ruling, rulings
from .search import Matches, trained_search
from .spelling import Speller
from .words import COMMON, stem, terms, words

MAX_QUESTION = 1000
_RARE = 2.4  # This is the rarity of a term that about ten of the search's phrasings use.


class SearchResult(NamedTuple):
    """What the search found for a question. If every field is empty, nothing fits."""

    house_rules: Sequence[HouseRule] = ()  # These answer the question, and come before the book.
    ruling: Ruling | None = None  # This is set only when the search is sure.
    closest: Sequence[Ruling] = ()
    mentions: Sequence[HouseRule] = ()  # These only use the question's words, and come last.

    @property
    def sure(self) -> bool:
        return bool(self.house_rules or self.ruling)


def answer(question: str, rules: Rules, house_rules: Sequence[HouseRule] = ()) -> SearchResult:
    if len(question) > MAX_QUESTION:
        raise InputError(
            f"A question can have {MAX_QUESTION:,} characters; this one has {len(question):,}."
        )
    if not question.strip():
        return SearchResult()
    found = trained_search().find(question)
    book = rulings(rules, house_rules)
    closest = [book[name] for name in found.ids]
    ruling = closest.pop(0) if found.sure else None
    asked = _telling_terms(question, house_rules)
    # A house rule that replaces the ruling is shown with it, and need not be listed again.
    others = [rule for rule in house_rules if not (ruling and rule == ruling.house_rule)]
    # If two rules share equally many terms with the question, the shorter comes first.
    others.sort(key=lambda rule: (-len(asked & _terms_of(rule.text)), len(rule.text)))
    fitting = [rule for rule in others if _fits(rule, asked, found)]
    mentions = [
        rule
        for rule in others
        if found.ids and asked and asked <= _terms_of(rule.text)
        if rule not in fitting and not rule.replaces
    ]
    closest = [each for each in closest if each.house_rule not in fitting]
    return SearchResult(fitting, ruling, closest, mentions)


@lru_cache(maxsize=1024)
def rulings_about(text: str) -> Matches:
    """The rulings that a house rule may be meant to replace."""
    # The full stop tells the speller that the last word is not half typed.
    return trained_search().find(text + ".")


def _telling_terms(question: str, house_rules: Sequence[HouseRule]) -> set[str]:
    said = _speller_for(tuple(rule.text for rule in house_rules)).read(question)
    # Slang reads every relative as "someone", but "Grandma's rule" should still be found.
    return set(terms(said)) - COMMON or set(map(stem, said)) - COMMON


def _fits(rule: HouseRule, asked: set[str], found: Matches) -> bool:
    """Whether a house rule answers the question, and so comes before the book."""
    about = Matches([rule.replaces], sure=True) if rule.replaces else rulings_about(rule.text)
    same_subject = bool(found.ids) and found.ids[:1] == about.ids[:1]
    shared = asked & _terms_of(rule.text)
    # Sharing one everyday term, such as "joker" or "points", does not make a rule relevant.
    has_rare_term = any(trained_search().ranker.rarity(term) > _RARE for term in shared)
    shares_enough = has_rare_term or len(shared) > 1
    if found.sure:
        return same_subject and (about.sure or shares_enough)
    share_needed = 1 / 3 if has_rare_term or same_subject else 3 / 4
    return shares_enough and len(shared) >= share_needed * len(asked)


@lru_cache(maxsize=16)
def _speller_for(texts: tuple[str, ...]) -> Speller:
    return trained_search().speller.extended(word for text in texts for word in words(text))


@lru_cache(maxsize=1024)
def _terms_of(text: str) -> frozenset[str]:
    """Returns a house rule's terms, both as it was written and with any typos repaired."""
    said = words(text)
    repaired = trained_search().speller.read(text + ".")
    return frozenset([*terms(said), *map(stem, said), *terms(repaired)])
