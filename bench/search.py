"""How well the rulebook's search does on questions that may be used to tune it.

python -m bench.search
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from scorekeeper.rulebook.search import UNCOVERED, Matches, Search, phrasings, read_phrasings

PRACTICE = Path(__file__).parent.parent / "tests/cases/practice-questions.toml"
FOLDS = 5
TYPO_SHARE = 1 / 6

Result = tuple[str, Matches]  # the right label, and what was found


def with_typo(question: str, pick: random.Random) -> str:
    """One letter of a longer word is dropped, doubled or swapped with the next."""
    words = question.split()
    long_enough = [at for at, word in enumerate(words) if len(word) > 4 and word.isalpha()]
    if long_enough:
        at = pick.choice(long_enough)
        cut = pick.randrange(1, len(words[at]) - 1)
        first, second = words[at][cut], words[at][cut + 1]
        slip = pick.choice([second, first + first + second, second + first])
        words[at] = words[at][:cut] + slip + words[at][cut + 2 :]
    return " ".join(words)


def cross_validated() -> Iterator[Result]:
    """Each phrasing, put to a search that has learnt from the other folds only."""
    everything, pick = phrasings(), random.Random(0)
    for fold in range(FOLDS):
        search = Search([each for at, each in enumerate(everything) if at % FOLDS != fold])
        for label, question in everything[fold::FOLDS]:
            typed = with_typo(question, pick) if pick.random() < TYPO_SHARE else question
            yield label, search.find(typed)


def practised() -> Iterator[Result]:
    search = Search(phrasings())
    for label, question in read_phrasings(PRACTICE):
        yield label, search.find(question)


def summary(results: Sequence[Result]) -> str:
    covered = [(label, found) for label, found in results if label != UNCOVERED]
    shares = {
        "first": [found.ids[:1] == [label] for label, found in covered],
        "in three": [label in found.ids[:3] for label, found in covered],
        "sure": [found.sure for _, found in covered],
        "right when sure": [found.ids[0] == label for label, found in covered if found.sure],
        "sure of uncovered": [found.sure for label, found in results if label == UNCOVERED],
    }
    return ", ".join(f"{name} {mean(share):.1%}" for name, share in shares.items())


if __name__ == "__main__":
    print("Cross-validated:", summary(list(cross_validated())))
    print("Practice set:", summary(list(practised())))
