"""A small linear classifier over TF-IDF vectors. It knows nothing about cards."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

Features = Mapping[str, float]

_SCALE = 10  # the score of a perfect match, before training
_PASSES, _STEP = 3, 3
_NEGLIGIBLE = 0.02  # skipping smaller corrections keeps the weights sparse, and training quick


class Ranker:
    def __init__(self, examples: Sequence[tuple[str, Features]]) -> None:
        uses = Counter(feature for _, features in examples for feature in features)
        self._rarity = {f: math.sqrt(math.log(1 + len(examples) / n)) for f, n in uses.items()}
        self._rarest = max(self._rarity.values())
        self._weights: dict[str, dict[str, float]] = {feature: {} for feature in uses}
        self._labels = list(dict.fromkeys(label for label, _ in examples))
        vectors = [(label, self._vector(features)) for label, features in examples]
        self._start(vectors)
        shuffle = random.Random(0).shuffle
        for _ in range(_PASSES):
            shuffle(vectors)
            for label, vector in vectors:
                self._correct(label, vector)

    def knows(self, feature: str) -> bool:
        return feature in self._rarity

    def scores(self, features: Features) -> dict[str, float]:
        return self._scores(self._vector(features))

    def _vector(self, features: Features) -> Features:
        """Features never met count towards the length, so a strange question scores little."""
        vector = {f: x * self._rarity.get(f, self._rarest) for f, x in features.items()}
        length = math.hypot(*vector.values())
        return {feature: x / length for feature, x in vector.items() if self.knows(feature)}

    def _scores(self, vector: Features) -> dict[str, float]:
        scores = dict.fromkeys(self._labels, 0.0)
        for feature, x in vector.items():
            for label, weight in self._weights[feature].items():
                scores[label] += x * weight
        return scores

    def _start(self, vectors: Sequence[tuple[str, Features]]) -> None:
        """Begin at the middle of each label's examples, damped so that rare wordings count."""
        sums: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for label, vector in vectors:
            for feature, x in vector.items():
                sums[label][feature] += x
        for label, summed in sums.items():
            total = sum(summed.values())
            for feature, x in summed.items():
                self._weights[feature][label] = _SCALE * math.sqrt(x / total)

    def _correct(self, right: str, vector: Features) -> None:
        """One step of softmax regression, which learns what tells close neighbours apart."""
        odds = {label: math.exp(score) for label, score in self._scores(vector).items()}
        total = sum(odds.values())
        for label, chance in odds.items():
            error = (label == right) - chance / total
            if abs(error) > _NEGLIGIBLE:
                for feature, x in vector.items():
                    weights = self._weights[feature]
                    weights[label] = weights.get(label, 0) + _STEP * error * x
