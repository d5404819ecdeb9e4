"""Softmax regression over TF-IDF vectors. It knows nothing about cards."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
_Vector = tuple[NDArray[np.intp], NDArray[np.float32]]  # rows of the weights, and their values

_SCALE = 10  # the score of a perfect match, before training
_PASSES, _STEP = 3, 3
_LEARNT = 0.9  # skipping examples that already have this chance keeps training quick


class Ranker:
    def __init__(self, examples: Iterable[tuple[str, Features]]) -> None:
        """Reads the examples one at a time, as their features take much room together."""
        numbering: dict[str, int] = defaultdict(count().__next__)
        labels, vectors = [], []
        for label, features in examples:
            labels.append(label)
            vectors.append(_vector(map(numbering.__getitem__, features), features))
        self._rows = dict(numbering)
        self._labels = list(dict.fromkeys(labels))
        # The last row is for every feature that was never met. Its weights stay at zero, so a
        # strange question scores little.
        uses = np.append(np.bincount(np.concatenate([rows for rows, _ in vectors])), 1)
        self._rarity = np.sqrt(np.log1p(len(vectors) / uses), dtype=np.float32)
        self._weights = np.zeros((len(uses), len(self._labels)), np.float32)
        self._train(
            [
                (self._labels.index(label), self._weighted(vector))
                for label, vector in zip(labels, vectors, strict=True)
            ]
        )

    def chances(self, features: Features) -> dict[str, float]:
        """How likely each label is. They add up to 1."""
        known = (self._rows.get(feature, -1) for feature in features)
        rows, values = self._weighted(_vector(known, features))
        chances = _softmax(values @ self._weights[rows])
        return dict(zip(self._labels, chances.tolist(), strict=True))

    def rarity(self, feature: str) -> float:
        return float(self._rarity[self._rows.get(feature, -1)])

    def _weighted(self, vector: _Vector) -> _Vector:
        """With rare features counting for more, and a length of 1."""
        rows, values = vector
        values = values * self._rarity[rows]
        return rows, values / (math.sqrt(values @ values) or 1)

    def _train(self, examples: list[tuple[int, _Vector]]) -> None:
        # Begin at the middle of each label's examples, damped so that rare wordings count.
        for label, (rows, values) in examples:
            self._weights[rows, label] += values
        for column in self._weights.T:
            column[:] = _SCALE * np.sqrt(column / column.sum())
        # Then learn what tells close neighbours apart.
        shuffle = random.Random(0).shuffle
        for _ in range(_PASSES):
            shuffle(examples)
            for label, (rows, values) in examples:
                weights = self._weights.take(rows, axis=0)
                errors = _softmax(values @ weights)
                if errors[label] < _LEARNT:
                    errors[label] -= 1
                    self._weights[rows] = weights - values[:, None] * (_STEP * errors)


def _vector(rows: Iterable[int], features: Features) -> _Vector:
    return np.fromiter(rows, np.intp), np.fromiter(features.values(), np.float32)


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds: NDArray[np.float32] = np.exp(scores)
    odds /= odds.sum()
    return odds
