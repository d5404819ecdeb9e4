"""Repairing typos and finishing a half-typed word."""

from collections import Counter
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .words import stem, words


class Speller:
    def __init__(self, known: Iterable[str]) -> None:
        self._uses = Counter(known)
        # The commonest words come first, so that the likelier of two repairs wins.
        self._words = [word for word, _ in self._uses.most_common()]
        self._stems = set(map(stem, self._words))

    def extended(self, known: Iterable[str]) -> "Speller":
        return Speller([*self._uses.elements(), *known])

    def read(self, text: str) -> list[str]:
        """Returns the text's words with typos repaired. An unfinished last word is completed."""
        said = words(text)
        last = len(said) - 1 if text[-1:].isalpha() else None
        return [self._mend(word, at == last) for at, word in enumerate(said)]

    def _mend(self, word: str, typing: bool) -> str:
        if word in self._uses or not word.isalpha():
            return word
        if typing and (whole := next((w for w in self._words if w.startswith(word)), None)):
            return whole
        if len(word) < 3 or stem(word) in self._stems:
            return word
        slips = 1 if len(word) < 8 else 2
        near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=slips, limit=20)
        return next((meant for meant, _, _ in near if _is_slip(word, meant)), word)


def _is_slip(typed: str, meant: str) -> bool:
    """Whether `typed` is likely a typo.

    It rules out pairs such as dinner and winner, or love and lose.
    """
    if sorted(typed) == sorted(meant):
        return True
    return typed[0] == meant[0] and not len(typed) == len(meant) <= 4
