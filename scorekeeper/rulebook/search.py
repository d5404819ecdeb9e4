"""Finding the rulings that answer a question, and knowing when none does."""

import re
import threading
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scorekeeper.rummy.rules import Rules

from .book import rulings
from .ranking import Features, Ranker
from .spelling import Speller
from .words import COMMON, SLANG_WORDS, is_off_topic, terms, words

UNCOVERED = "uncovered"  # This labels the phrasings that no ruling answers.

_SURE = 0.7  # From this probability up, the best ruling is given as the answer.
_WORTH_LISTING = 0.05  # Below this probability, even the best ruling is not shown.
_RUNNER_UP = 0.01  # Another ruling is listed if it has this share of the best one's probability.
_MOST = 4
# A single term has a weight of 1.
_COMMON_WEIGHT, _PAIR_WEIGHT, _WORDING_WEIGHT, _LETTER_RUN_WEIGHT = 0.5, 0.7, 0.4, 0.3
_SITUATION_WEIGHT = 2
_TRAINING = threading.Lock()
_WINNING_SCORE = re.compile(r"(?!500)[5-9]\d\d")
_HAND_SCORE = re.compile(r"[2-9]\d|[12]\d\d")


class Matches(NamedTuple):
    ids: list[str]  # The best match is first.
    sure: bool  # This says whether the first is the answer, or only the closest.


class Search:
    """Learns from pairs of a ruling's id and a way to ask for it."""

    def __init__(self, phrasings: Sequence[tuple[str, str]]) -> None:
        examples = [(label, words(text)) for label, text in phrasings]
        self.speller = Speller([*SLANG_WORDS, *(word for _, said in examples for word in said)])
        self.ranker = Ranker((label, _features(said)) for label, said in examples)

    def find(self, question: str) -> Matches:
        said = self.speller.read(question)
        chances = self.ranker.chances(_features(said))
        del chances[UNCOVERED]
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST]
        best = chances[ranked[0]]
        if best < _WORTH_LISTING or not terms(said):
            return Matches([], sure=False)
        return Matches(
            [name for name in ranked if chances[name] >= best * _RUNNER_UP], best >= _SURE
        )


def trained_search() -> Search:
    """Returns the search, which is trained on first use so that it slows no command's start."""
    with _TRAINING:  # Each letter typed is a request, and only one of them should do the training.
        return _train()


@cache
def _train() -> Search:
    return Search(phrasings())


def phrasings() -> list[tuple[str, str]]:
    """Returns the training examples: each ruling's own text, and the questions in asked/."""
    found = [
        (name, text)
        for name, ruling in rulings(Rules()).items()
        for text in (ruling.subject, ruling.headline, ruling.answer)
    ]
    for path in sorted(Path(__file__).parent.glob("asked/*.toml")):
        found += read_phrasings(path)
    return found


def read_phrasings(path: Path) -> list[tuple[str, str]]:
    asked = tomllib.loads(path.read_text("utf-8"))
    return [(label, line) for label, lines in asked.items() for line in lines.splitlines()]


def _features(said: list[str]) -> Features:
    asked = terms(said)
    features = {term: _COMMON_WEIGHT if term in COMMON else 1.0 for term in asked}
    for pair in pairwise(asked):
        features[" ".join(pair)] = _PAIR_WEIGHT
    # Terms leave out the small words, which tell "should I" from "must I".
    for pair in pairwise(["<", *said, ">"]):
        features["_".join(pair)] = _WORDING_WEIGHT
    for word in said:
        features.update(_letter_runs(word))
    return features | dict.fromkeys(_situations(said), _SITUATION_WEIGHT)


def _situations(said: list[str]) -> Iterator[str]:
    """Names what a question has in common with others that share none of its words."""
    # "565 and 565" and "510 and 510" are both a tie.
    if scores := list(filter(_WINNING_SCORE.fullmatch, said)):
        yield f"{len(scores)} scores, {len(set(scores))} different"
    if len(set(filter(_HAND_SCORE.fullmatch, said))) == 2:
        yield "two different counts"
    if is_off_topic(said):
        yield "not about the rules"


@lru_cache(maxsize=4096)
def _letter_runs(word: str) -> Features:
    """Runs of three and four letters, which "reshuffle" shares with "shuffled"."""
    marked = f"<{word}>"
    return {
        "#" + marked[at : at + size]: _LETTER_RUN_WEIGHT
        for size in (3, 4)
        for at in range(len(marked) - size + 1)
    }
