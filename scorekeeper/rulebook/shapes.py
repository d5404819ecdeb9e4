"""What the cards and scores in a question amount to, whichever ones they happen to be.

"5 6 7" and "9 10 J" share no word, but both ask about a run.
"""

import re
from itertools import pairwise

from ..rummy.cards import SUITS
from .words import stem

_RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
_SUITS = {stem(name) for name in SUITS.values()}
_RANK = f"(?:{'|'.join(_RANKS[1:])})"
_LADDERS = "|".join(" ".join(_RANKS[at : at + 3]) for at in range(1, 11))
# Each is looked for in the question's terms, less its suits.
_PATTERNS = {
    name: re.compile(rf"\b(?:{pattern})\b")
    for name, pattern in {
        "rank": _RANK,
        "ladder": _LADDERS,
        "sameranks": rf"({_RANK}) \1 \1|[34] (?!4 5|5 6){_RANK}(?<!2 3 4)",
        "lowace": "ace 2|3 2 ace|low ace",
        "highace": "king ace|ace king|high ace",
        "cornercards": "king (?:ace )?2|2 ace king",
        "aceset": "ace ace|(?<!2 )(?<!2 3 )[34] ace",
        "manyjokers": "joker joker|(?:2|3|both|second|sever) joker",
    }.items()
}


def shapes(terms: list[str]) -> list[str]:
    """Extra terms for a question."""
    ranks = " ".join(term for term in terms if term not in _SUITS)
    cards = [pair for pair in pairwise(terms) if pair[0] in _RANKS and pair[1] in _SUITS]
    scores = [term for term in terms if re.fullmatch("[4-9][0-9][0-9]", term) and term != "500"]
    found = {name: bool(pattern.search(ranks)) for name, pattern in _PATTERNS.items()} | {
        "twincard": len(set(cards)) < len(cards) and "joker" not in terms,
        "mixedsuits": len(_SUITS.intersection(terms)) > 1,
        "bigscore": bool(scores),
        "equalscores": len(set(scores)) < len(scores),
        "unequalscores": len(set(scores)) > 1,
    }
    return [stem(name) for name, present in found.items() if present]
