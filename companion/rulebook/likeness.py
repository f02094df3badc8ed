"""How much a question sounds like the ways in which people raise each topic.

Cues are exact and miss what their writer did not foresee. This is the soft half of the search:
TF-IDF cosine against a topic's nearest wording, and against all of its wordings together.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
Features = frozenset[str]

NEIGHBOUR_WEIGHT = 0.45  # Each idea is in several `a+b` features, which would swamp it.
NEAREST_SHARE = 0.4


class Likeness:
    def __init__(self, wordings: Mapping[str, Sequence[Features]]) -> None:
        counts = {key: Counter(f for each in some for f in each) for key, some in wordings.items()}
        spread = Counter(feature for count in counts.values() for feature in count)
        self._weights = {
            feature: math.log(1 + len(counts) / topics)
            * (NEIGHBOUR_WEIGHT if "+" in feature else 1)
            for feature, topics in spread.items()
        }
        self._topics: _Vectors[str] = _Vectors()
        self._wordings: _Vectors[tuple[str, int]] = _Vectors()
        for key, count in counts.items():
            self._topics.add(key, {f: self._weights[f] * math.sqrt(n) for f, n in count.items()})
            for at, features in enumerate(wordings[key]):
                self._wordings.add((key, at), self._vector(features))

    def scores(self, features: Features) -> Mapping[str, float]:
        """From 0 to 1 for each topic."""
        vector = self._vector(features)
        nearest: dict[str, float] = {}
        for (key, _), cosine in self._wordings.cosines(vector).items():
            if cosine > nearest.get(key, 0):
                nearest[key] = cosine
        return {
            key: NEAREST_SHARE * nearest[key] + (1 - NEAREST_SHARE) * cosine
            for key, cosine in self._topics.cosines(vector).items()
        }

    def _vector(self, features: Iterable[str]) -> dict[str, float]:
        return {f: self._weights[f] for f in sorted(features) if f in self._weights}


class _Vectors(Generic[K]):
    """Unit vectors, stored by feature so that a question meets only those it shares one with."""

    def __init__(self) -> None:
        self._having: dict[str, list[tuple[K, float]]] = defaultdict(list)

    def add(self, name: K, vector: Mapping[str, float]) -> None:
        length = math.hypot(*vector.values())
        for feature, weight in vector.items():
            self._having[feature].append((name, weight / length))

    def cosines(self, vector: Mapping[str, float]) -> dict[K, float]:
        length = math.hypot(*vector.values())
        cosines: dict[K, float] = defaultdict(float)
        for feature, weight in vector.items():
            share = weight / length
            for name, other in self._having[feature]:
                cosines[name] += share * other
        return cosines
