"""Short names, for where a whole one has no room. No two people at a table share one.

static/scripts/short_names.js does the same, and both are held to tests/cases/short-names.json.
"""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from flask import g

from scorekeeper.storage.tables import people_of

_MOST_LETTERS = 4
_JOINER = "\u200d"


def short_name(name: str) -> str:
    """Returns "" for someone who is not at this request's table, as they may be like anyone."""
    if "short_names" not in g:
        g.short_names = short_names(tuple(people_of(g.table).values())) if "table" in g else {}
    return str(g.short_names.get(name, ""))


@lru_cache(maxsize=128)
def short_names(names: tuple[str, ...]) -> Mapping[str, str]:
    """Shortens each name as far as the others allow: B, Ma and Mi, Ann and Anna, Gma and Gpa."""
    starts = Counter(start for name in names for start in _starts(name))
    initials = Counter(_initials(name) for name in names)
    short = {name: _shorten(name, starts, initials) for name in names}
    uses = Counter(each.lower() for each in short.values())
    # Names that are still alike get a number, which no name's own letters could give.
    return {
        name: each if uses[each.lower()] == 1 else f"{_letters(each)[0]} {place}"
        for place, (name, each) in enumerate(short.items(), 1)
    }


def _shorten(name: str, starts: Counter[str], initials: Counter[str]) -> str:
    first, *rest = letters = _letters(name)
    shared = sum(starts[start] > 1 for start in _starts(name))
    if shared < _MOST_LETTERS or len(letters) <= _MOST_LETTERS:
        return first.upper() + "".join(rest[:shared])
    if _initials(name) and initials[_initials(name)] == 1:
        return _initials(name)
    # The first letter is followed by two from where the name parts from the one most like it.
    return first.upper() + "".join(letters[min(shared, len(letters) - 2) :][:2])


def _starts(name: str) -> list[str]:
    letters = _letters(name.lower())
    return ["".join(letters[:count]) for count in range(1, len(letters) + 1)]


def _initials(name: str) -> str:
    """Returns "" unless the name has several words, and few enough."""
    firsts = [letters[0] for letters in map(_letters, name.split()) if letters]
    return "".join(firsts).upper() if 1 < len(firsts) <= _MOST_LETTERS else ""


def _letters(text: str) -> list[str]:
    """Splits text into what a reader takes for letters, so an accent or an emoji stays whole."""
    letters: list[str] = []
    for character in text.replace(" ", ""):
        if letters and _continues(letters[-1], character):
            letters[-1] += character
        elif unicodedata.category(character) != "Cf":
            letters.append(character)
    return letters


def _continues(letter: str, character: str) -> bool:
    is_mark = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    is_skin_tone = "🏻" <= character <= "🏿"
    ends_flag = len(letter) == 1 and all("🇦" <= half <= "🇿" for half in (letter, character))
    return is_mark or is_skin_tone or ends_flag or letter.endswith(_JOINER)
