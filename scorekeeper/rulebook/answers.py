"""Answering a question at a table, with its own rules beside the book's ruling.

Nothing here chooses between the two. A table has few rules, so one too many is cheaper than one
that is missed.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import MAX_QUESTION, HouseRule
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import name_key, tidy

from .book import Ruling, rulings
from .search import Matches, trained_search
from .spelling import Speller
from .words import COMMON, stem, terms, words

# Rules on any subject use these, so sharing one means nothing.
_EVERYDAY = COMMON.union(terms(words("points cost hand turn")))
_ASKING = frozenset(terms(words("who what when where which why how")))


class SearchResult(NamedTuple):
    """What the search found for a question. If every field is empty, nothing fits."""

    decisions: Sequence[HouseRule] = ()  # The table wrote these for this very question.
    ruling: Ruling | None = None  # This is set only when the search is sure.
    house_rules: Sequence[HouseRule] = ()  # These share the question's words or subject.
    closest: Sequence[Ruling] = ()

    @property
    def sure(self) -> bool:
        return bool(self.decisions or self.ruling)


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
    shown = beside(closest[0] if closest else None, house_rules, question)
    ruling = closest.pop(0) if found.sure else None
    if ruling:
        shown = [rule for rule in shown if rule != ruling.house_rule]
    decisions = [rule for rule in shown if _decides(rule, question)]
    others = [rule for rule in shown if rule not in decisions]
    closest = [each for each in closest if each.house_rule not in shown]
    return SearchResult(decisions, ruling, others, closest)


def beside(
    ruling: Ruling | None, house_rules: Sequence[HouseRule], question: str = ""
) -> list[HouseRule]:
    """The house rules on a ruling's subject, or with a question's words. The likeliest is first."""
    if not house_rules:
        return []  # The meld checker then need not wait for the search to train.
    asked = _asked_terms(question, house_rules)

    def ties(rule: HouseRule) -> int:
        own = _terms_of(rule.wording)
        # A question such as "who goes first" has only everyday words, so a rule needs them all.
        shared = len((asked & own) - _EVERYDAY) or bool(asked and asked <= own)
        return shared + _decides(rule, question) + bool(ruling and ruling.id in _subjects(rule))

    return sorted(filter(ties, reversed(house_rules)), key=ties, reverse=True)


class OnVerdict(NamedTuple):
    overruling: HouseRule | None  # This replaces the ruling that decided the verdict.
    others: list[HouseRule]


def on_verdict(
    grounds: Sequence[str], reason: str, rules: Rules, house_rules: Sequence[HouseRule]
) -> OnVerdict:
    """The house rules that bear on a checker's verdict. The first of `grounds` decided it."""
    decisive = rulings(rules, house_rules)[grounds[0]]
    bearing = [rule for rule in house_rules if not set(grounds).isdisjoint(_subjects(rule))]
    shown = dict.fromkeys([*bearing, *beside(decisive, house_rules, reason[:MAX_QUESTION])])
    return OnVerdict(decisive.house_rule, [rule for rule in shown if rule != decisive.house_rule])


def on_counting(rules: Rules, house_rules: Sequence[HouseRule]) -> list[HouseRule]:
    """The house rules that replace a ruling on what cards are worth."""
    return [
        ruling.house_rule
        for ruling in rulings(rules, house_rules).values()
        if ruling.house_rule and any(OPTIONS[name].affects == "cards" for name in ruling.options)
    ]


@lru_cache(maxsize=1024)
def rulings_about(text: str) -> Matches:
    """The rulings that a house rule may be meant to replace."""
    # The full stop tells the speller that the last word is not half typed.
    return trained_search().find(text + ".")


def _subjects(rule: HouseRule) -> list[str | None]:
    return [rule.replaces, *rulings_about(rule.wording).ids[:1]]


def _decides(rule: HouseRule, question: str) -> bool:
    """Whether it was written for this question, which may also be how its text begins."""
    own = rule.question or rule.text.partition("?")[0]
    return _plain(own) == _plain(question) != ""


def _plain(question: str) -> str:
    key = name_key(tidy(question))
    return "".join(words(key)) or key


def _asked_terms(question: str, house_rules: Sequence[HouseRule]) -> set[str]:
    said = _speller_for(tuple(rule.wording for rule in house_rules)).read(question)
    if set(terms(said)) - COMMON:
        return set(terms(said)) - _ASKING
    # Slang reads every relative as "someone", but "Grandma's rule" should still be found.
    return {stem(word) for word in said if terms([word])} - _ASKING


@lru_cache(maxsize=16)
def _speller_for(texts: tuple[str, ...]) -> Speller:
    return trained_search().speller.extended(word for text in texts for word in words(text))


@lru_cache(maxsize=1024)
def _terms_of(text: str) -> frozenset[str]:
    """Returns a house rule's terms, both as it was written and with any typos repaired."""
    said = words(text)
    repaired = trained_search().speller.read(text + ".")
    return frozenset([*terms(said), *map(stem, said), *terms(repaired)])
