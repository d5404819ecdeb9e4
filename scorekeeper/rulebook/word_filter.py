"""What a phone needs, besides the rulings' text, to find one by its words with no server."""

import tomllib
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .search import phrasings
from .words import terms, words


class FilterWords(NamedTuple):
    slang: dict[str, Any]  # This is slang.toml as it stands.
    # For each ruling's id, this counts the terms that people ask for it in.
    asked: dict[str, dict[str, int]]


@cache
def filter_words() -> FilterWords:
    """A term that was used only once for a ruling is left out, to keep the page small."""
    used: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for ruling, question in phrasings():
        used[ruling].update(terms(words(question)))
    asked = {
        ruling: {term: count for term, count in counts.items() if count > 1}
        for ruling, counts in used.items()
    }
    slang = tomllib.loads((Path(__file__).parent / "slang.toml").read_text("utf-8"))
    return FilterWords(slang, asked)
