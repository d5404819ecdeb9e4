"""Softmax regression over TF-IDF vectors. It knows nothing about cards."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
_Vector = tuple[NDArray[np.intp], NDArray[np.float32]]  # rows of the weights, and their values

_SCALE = 10  # the score of a perfect match, before training
_PASSES, _STEP = 3, 3
_LEARNT = 0.9  # skipping examples that already have this chance keeps training quick


class Ranker:
    def __init__(self, examples: Sequence[tuple[str, Features]]) -> None:
        uses = Counter(chain.from_iterable(features for _, features in examples))
        self._rows = {feature: row for row, feature in enumerate(uses)}
        # The last row is for every feature that was never met. Its weights stay at zero, so a
        # strange question scores little.
        counts = np.array([*uses.values(), 1], np.float32)
        self._rarity = np.sqrt(np.log1p(len(examples) / counts))
        self._labels = list(dict.fromkeys(label for label, _ in examples))
        self._weights = np.zeros((len(counts), len(self._labels)), np.float32)
        self._train([(self._labels.index(label), self._vector(each)) for label, each in examples])

    def chances(self, features: Features) -> dict[str, float]:
        """How likely each label is. They add up to 1."""
        rows, values = self._vector(features)
        chances = _softmax(values @ self._weights[rows])
        return dict(zip(self._labels, chances.tolist(), strict=True))

    def rarity(self, feature: str) -> float:
        return float(self._rarity[self._rows.get(feature, -1)])

    def _vector(self, features: Features) -> _Vector:
        rows = np.array([self._rows.get(feature, -1) for feature in features], np.intp)
        values = np.fromiter(features.values(), np.float32) * self._rarity[rows]
        return rows, values / (math.sqrt(values @ values) or 1)

    def _train(self, examples: list[tuple[int, _Vector]]) -> None:
        # Begin at the middle of each label's examples, damped so that rare wordings count.
        for label, (rows, values) in examples:
            self._weights[rows, label] += values
        self._weights = _SCALE * np.sqrt(self._weights / self._weights.sum(axis=0))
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


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds: NDArray[np.float32] = np.exp(scores)
    odds /= odds.sum()
    return odds
