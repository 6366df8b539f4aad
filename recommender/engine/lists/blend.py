"""The smooth part of the ranker: what the personal sources say together, times what everyone is choosing.

With its starting weights it ranks sensibly from the first event, so a site with too little data to learn from needs
no other path.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numba import njit

from ..arrays import Floats
from .features import FEATURES
from .sources import LIFTS, PERSONAL, SHARED

STARTING_WEIGHTS = dict.fromkeys(PERSONAL, 0.005) | {
    "ease": 0.2,
    "ease_recent": 0.2,
    "neighbours": 0.1,
    "neighbours_recent": 0.1,
    "als": 0.1,
    "lately": 0.1,
    "sequels": 0.05,
    "user_cf": 0.03,
    "segment": 0.05,
    "text": 0.15,
    "text_recent": 0.04,
    "creator": 0.05,
    "follows": 0.15,
    "peers": 0.05,
}
STARTING_POWERS = {"trending": 0.25, "lasting": 0.1, "popular": 0.15, "lift": 0.1, "kin": 0.1}
FAME = np.array([FEATURES.index(name) for name in [f"{n}_relative" for n in SHARED] + [f"{n}_score" for n in LIFTS]])
LOGGED = len(SHARED)  # of those; the lifts are logarithms already


@dataclass(frozen=True)
class Blend:
    """`power · log(floor + weights · features) + crowd · log(shared sources, lifts)`, on the scale of log-odds."""

    weights: Floats  # per feature
    crowd: Floats  # per shared source, and then per lift
    floor: float = 0.03
    power: float = 2.0

    @classmethod
    def of(cls, sources: Mapping[str, float], **features: float) -> "Blend":
        """From a weight for each personal source or feature, and a power for each shared source."""
        named = {f"{name}_relative": sources.get(name, 0) for name in PERSONAL if name not in LIFTS} | features
        weights = np.array([named.get(name, 0) for name in FEATURES], np.float32)
        return cls(weights, np.array([sources.get(name, 0) for name in (*SHARED, *LIFTS)], np.float32))

    def scores(self, features: Floats) -> Floats:
        return _scores(features, self.weights, self.crowd, float(self.floor), float(self.power))


@njit(cache=True)
def _scores(features: Floats, weights: Floats, crowd: Floats, floor: float, power: float) -> Floats:
    scores, logs = support(features, weights), fame(features)
    for column in range(len(scores)):
        scores[column] = np.float32(power) * np.log(np.float32(floor) + scores[column])
        for row in range(len(crowd)):
            scores[column] += crowd[row] * logs[row, column]
    return scores


@njit(cache=True)
def support(features: Floats, weights: Floats) -> Floats:
    total = np.zeros(features.shape[1], np.float32)
    for row in range(len(weights)):
        for column in range(len(total) if weights[row] else 0):
            total[column] += weights[row] * max(features[row, column], np.float32(0))
    return total


@njit(cache=True)
def fame(features: Floats) -> Floats:
    """The shared sources and the lifts, all as logarithms."""
    rows = np.empty((len(FAME), features.shape[1]), np.float32)
    for row, feature in enumerate(FAME):
        for column, value in enumerate(features[feature]):
            rows[row, column] = np.log(value + np.float32(0.03)) if row < LOGGED else value
    return rows


STARTING = Blend.of(STARTING_WEIGHTS | STARTING_POWERS)
