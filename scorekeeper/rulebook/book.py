"""The rulings in topics/, worded for one table's options.

A ruling gives its usual wording first. Each `when` table whose condition holds then replaces the
fields that it names, in order; there, `{usual}` stands for the text being replaced. Conditions
and all other placeholders are those of `facts`.
"""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..rummy.cards import JOKER, Pile, cards_in, read_written
from ..rummy.rules import Rules
from .facts import facts, holds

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
    picture: Pile = ()
    caption: str = ""
    others: str = ""  # what other tables play
    options: tuple[str, ...] = ()  # the names in OPTIONS that the answer follows
    suggestion: bool = False  # no published rule is behind it


@lru_cache(maxsize=64)
def rulings(rules: Rules) -> dict[str, Ruling]:
    """Every ruling by id, in reading order. Callers share the result, so must not change it."""
    return {
        name: _ruling(name, topic["title"], entry, rules)
        for topic in _TOPICS
        for name, entry in topic.items()
        if name != "title"
    }


def lesson(rules: Rules) -> list[tuple[str, list[Ruling]]]:
    """The sections of a page that teaches the game, from the deal to the win."""
    book = rulings(rules)
    wanted = {name: holds(condition, rules) for name, condition in _LESSON["only"].items()}
    return [
        (title, [book[name] for name in names if wanted.get(name, True)])
        for title, names in _LESSON["sections"].items()
    ]


def _ruling(name: str, topic: str, entry: dict[str, Any], rules: Rules) -> Ruling:
    texts = {field: text for field, text in entry.items() if isinstance(text, str)}
    options = entry.get("options", ())
    for condition, changes in entry.get("when", {}).items():
        if holds(condition, rules):
            options = changes.get("options", options)
            for field in changes.keys() - {"options"}:
                texts[field] = changes[field].replace("{usual}", texts.get(field, ""))
    known = facts(rules)
    picture = read_written(texts.pop("picture", ""))
    if not rules.jokers and any(card.rank == JOKER for card in cards_in(picture)):
        picture = ()
    if not picture:
        texts.pop("caption", None)
    return Ruling(
        name,
        topic,
        picture=picture,
        options=tuple(options),
        suggestion=entry.get("suggestion", False),
        **{field: text.format_map(known) for field, text in texts.items()},
    )
