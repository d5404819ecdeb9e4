"""Softmax regression over TF-IDF vectors. It knows nothing about cards."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
# A sparse vector is the features' row numbers, and their values.
_Vector = tuple[NDArray[np.intp], NDArray[np.float32]]

_SCALE = 15  # A perfect match has this score before training.
_PASSES, _STEP = 3, 3
_MARGIN = 4  # Training takes this off the right label's score, so that it learns to win clearly.
_LEARNT = 0.9  # Training skips examples that already have this probability, which keeps it quick.


class Ranker:
    def __init__(self, examples: Iterable[tuple[str, Features]]) -> None:
        """Trains on the examples.

        They are read one at a time, as together they take much memory.
        """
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

    def _weighted(self, vector: _Vector) -> _Vector:
        """Weights a vector so that rare features count for more, and scales it to a length of 1."""
        rows, values = vector
        values = values * self._rarity[rows]
        return rows, values / (math.sqrt(values @ values) or 1)

    def _train(self, examples: list[tuple[int, _Vector]]) -> None:
        # Each label starts as the average of its examples. The root lets rare wordings count.
        for label, (rows, values) in examples:
            self._weights[rows, label] += values
        for column in self._weights.T:
            column[:] = _SCALE * np.sqrt(column / column.sum())
        # Gradient descent then learns what tells similar labels apart.
        shuffle = random.Random(0).shuffle
        for _ in range(_PASSES):
            shuffle(examples)
            for label, (rows, values) in examples:
                weights = self._weights.take(rows, axis=0)
                scores = values @ weights
                scores[label] -= _MARGIN
                errors = _softmax(scores)
                if errors[label] < _LEARNT:
                    errors[label] -= 1
                    self._weights[rows] = weights - values[:, None] * (_STEP * errors)


def _vector(rows: Iterable[int], features: Features) -> _Vector:
    return np.fromiter(rows, np.intp), np.fromiter(features.values(), np.float32)


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds: NDArray[np.float32] = np.exp(scores)
    odds /= odds.sum()
    return odds
