"""The rulings in topics/, worded for one table's options, with its house rules in their places.

A ruling gives its usual wording first. Each `when` table whose condition holds then replaces the
fields that it names, in order; there, `{usual}` stands for the text being replaced. Conditions
and all other placeholders are those of `facts`.

A ruling that can be broken has `broken`, such as "If the call was wrong", and a `remedy` that
finishes that sentence. An empty `broken` leaves both out. Its `tools` name the screens that settle
it, from those that templates/parts/ruling.html can link to.
"""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from scorekeeper.rummy.cards import JOKER, Card, Pile, cards_in, read_written_cards
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules

from .facts import Facts, facts_of, holds

_HERE = Path(__file__).parent
_TOPICS = [tomllib.loads(path.read_text("utf-8")) for path in sorted(_HERE.glob("topics/*.toml"))]
_LESSON = tomllib.loads((_HERE / "lesson.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Ruling:
    id: str
    topic: str
    subject: str
    headline: str
    answer: str
    broken: str = ""
    remedy: str = ""
    tools: tuple[str, ...] = ()
    picture: Pile = ()
    caption: str = ""
    others: str = ""  # This says what other tables play.
    options: tuple[str, ...] = ()  # The answer depends on these options.
    suggestion: bool = False  # A suggestion has no published rule behind it.
    house_rule: HouseRule | None = None  # The table plays this in its place.

    @property
    def full_answer(self) -> str:
        """The answer, followed by what happens if the ruling is broken."""
        return f"{self.answer} {self.broken}: {self.remedy}" if self.broken else self.answer

    @property
    def is_counted(self) -> bool:
        """Whether one of its options changes a score, or who wins."""
        options = [OPTIONS[name] for name in self.options]
        return any(option.affects or option.group == "winning" for option in options)


Book = Mapping[str, Ruling]


def rulings(rules: Rules, house_rules: Iterable[HouseRule] = ()) -> Book:
    """Every ruling by id, in reading order."""
    book = dict(_worded(rules))
    for house_rule in house_rules:
        if house_rule.replaces in book:
            book[house_rule.replaces] = replace(book[house_rule.replaces], house_rule=house_rule)
    return book


def by_topic(book: Book) -> dict[str, list[Ruling]]:
    topics: dict[str, list[Ruling]] = {}
    for ruling in book.values():
        topics.setdefault(ruling.topic, []).append(ruling)
    return topics


def lesson(rules: Rules, house_rules: Iterable[HouseRule] = ()) -> dict[str, list[Ruling]]:
    """The sections of a page that teaches the game, from the deal to the win."""
    book, facts = rulings(rules, house_rules), facts_of(rules)
    left_out = {
        name
        for name, conditions in _LESSON["only"].items()
        if not book[name].house_rule and not any(holds(each, facts) for each in conditions)
    }
    return {
        title: [book[name] for name in names if name not in left_out]
        for title, names in _LESSON["sections"].items()
    }


@lru_cache(maxsize=64)
def _worded(rules: Rules) -> Book:
    facts = facts_of(rules)
    return {
        name: _ruling(name, topic["title"], _fields(entry, facts), rules)
        for topic in _TOPICS
        for name, entry in topic.items()
        if name != "title"
    }


def _fields(entry: dict[str, Any], facts: Facts) -> dict[str, Any]:
    """An entry's fields, with its `when` tables applied and its placeholders filled."""
    fields = {name: value for name, value in entry.items() if name != "when"}
    for condition, changes in entry.get("when", {}).items():
        if holds(condition, facts):
            for name, value in changes.items():
                if isinstance(value, str):
                    value = value.replace("{usual}", fields.get(name, ""))
                fields[name] = value
    return {
        name: value.format_map(facts) if isinstance(value, str) else value
        for name, value in fields.items()
    }


def _ruling(name: str, topic: str, fields: dict[str, Any], rules: Rules) -> Ruling:
    picture = read_written_cards(fields.pop("picture", ""))
    options, tools = tuple(fields.pop("options", ())), tuple(fields.pop("tools", ()))
    ruling = Ruling(name, topic, picture=picture, options=options, tools=tools, **fields)
    if picture and all(_plays_as_usual(card, rules) for card in cards_in(picture)):
        return ruling
    return replace(ruling, picture=(), caption="")


def _plays_as_usual(card: Card, rules: Rules) -> bool:
    """Whether a card has its usual meaning at this table. If not, a picture of it would mislead."""
    if card.rank == JOKER:
        return rules.jokers > 0 and rules.jokers_wild
    is_special = card in rules.special_cards or Card(card.rank) in rules.special_cards
    return not is_special and not rules.is_wild(card)
