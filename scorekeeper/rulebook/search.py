"""Finding the rulings, and a table's own notes, that answer a question.

For each ruling, asked/ has `questions` to learn from, and `cues`: combinations of terms that point
to it. The cue "ace hold|subtract" is met by "ace" with either of the others, in any order. Cues
may use slang, and the names in `shapes`.
"""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from ..rummy.rules import Rules
from .book import rulings
from .ranking import Features, Ranker
from .shapes import shapes
from .spelling import Speller
from .words import COMMON, SLANG_WORDS, stem, terms, words

MAX_QUESTION = 1000

_COMMON_WEIGHT, _PAIR_WEIGHT = 0.7, 0.5  # beside 1 for any other term
_CUE_BONUS = 0.7
# The best ruling has to score _FLOOR, plus _DOUBT times the share of telling terms that the book
# has never met. A question with no telling term at all counts as _VAGUE.
_FLOOR, _DOUBT, _VAGUE = 1.5, 4.0, 0.4
_RUNNER_UP = 0.2  # the share of the best score that another ruling needs

_ASKED = {
    ruling: entry
    for path in sorted(Path(__file__).parent.glob("asked/*.toml"))
    for ruling, entry in tomllib.loads(path.read_text("utf-8")).items()
}
_CUES = [
    (ruling, [{terms([word])[0] for word in part.split("|")} for part in cue.split()])
    for ruling, entry in _ASKED.items()
    for cue in entry["cues"]
]


def search(question: str, limit: int = 5) -> list[str]:
    """The ids of the rulings that fit, best first."""
    speller, ranker = _index()
    asked = terms(speller.read(question[:MAX_QUESTION]))
    features = _features(asked)
    scores = ranker.scores(features)
    for ruling in scores:
        scores[ruling] += _CUE_BONUS * (f"cue:{ruling}" in features)
    best = max(scores.values())
    telling = set(asked) - COMMON
    strange = sum(not ranker.knows(term) for term in telling) / len(telling) if telling else _VAGUE
    if best < _FLOOR + _DOUBT * strange:
        return []
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [ruling for ruling in ranked[:limit] if scores[ruling] >= best * _RUNNER_UP]


def search_notes(question: str, notes: Sequence[str]) -> list[int]:
    """The indexes of the notes that fit, best first."""
    if not notes:
        return []
    said = _notes_speller(tuple(notes)).read(question[:MAX_QUESTION])
    # Slang reads every relative as "someone", but "Grandma's rule" should still be found.
    asked = set(terms(said)) - COMMON or set(map(stem, said)) - COMMON
    shared = [asked & _note_terms(note) for note in notes]
    needed = 1 if len(asked) <= 2 else 2  # in a longer question, one shared term is chance
    fitting = [at for at, found in enumerate(shared) if len(found) >= needed]
    # Of two notes that share as much, the shorter is more about it.
    return sorted(fitting, key=lambda at: (-len(shared[at]), len(notes[at])))


def _features(asked: list[str]) -> Features:
    present = {*asked, *shapes(asked)}
    cued = [ruling for ruling, cue in _CUES if not any(map(present.isdisjoint, cue))]
    return (
        {term: _COMMON_WEIGHT if term in COMMON else 1 for term in sorted(present)}
        | {" ".join(pair): _PAIR_WEIGHT for pair in pairwise(asked)}
        | {f"cue:{ruling}": 1 for ruling in cued}
    )


def _examples() -> list[tuple[str, list[str]]]:
    """The words of each question, and of each ruling's own text."""
    return [
        (name, words(text))
        for name, ruling in rulings(Rules()).items()
        for text in (
            ruling.subject,
            ruling.headline,
            ruling.answer,
            *_ASKED[name]["questions"].splitlines(),
        )
    ]


@cache
def _index() -> tuple[Speller, Ranker]:
    """Built at the first question, so that it does not slow the start of every command."""
    examples = _examples()
    speller = Speller([*SLANG_WORDS, *(word for _, said in examples for word in said)])
    return speller, Ranker([(name, _features(terms(said))) for name, said in examples])


@lru_cache(maxsize=16)
def _notes_speller(notes: tuple[str, ...]) -> Speller:
    return _index()[0].extended(word for note in notes for word in words(note))


@lru_cache(maxsize=1024)
def _note_terms(note: str) -> frozenset[str]:
    """A note as written and as repaired, since it may have typos of its own."""
    said = words(note)
    return frozenset([*terms(said), *map(stem, said), *terms(_index()[0].read(note + "."))])
