"""The order of the candidates: a fixed blend of the sources, corrected by LightGBM's trees.

The blend alone ranks sensibly from the first event, so a site with too little data for trees needs no other path.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats
from ..forest import FIXED_SETTINGS, Forest, lightgbm
from .examples import Examples
from .features import FEATURES, RISING

BLEND = {
    "ease": 0.2,
    "ease_recent": 0.2,
    "neighbours": 0.1,
    "neighbours_recent": 0.1,
    "als": 0.1,
    "lately": 0.1,
    "sequels": 0.05,
    "user_cf": 0.03,
    "segment": 0.05,
    "text": 0.1,
    "text_recent": 0.03,
    "creator": 0.05,
    "follows": 0.15,
    "peers": 0.05,
    "trending": 0.08,
    "rising": 0.04,
    "popular": 0.04,
}
FEWEST_QUESTIONS = 200
MOST_TREES = 300
TREE_SETTINGS = FIXED_SETTINGS | {
    "objective": "lambdarank",
    "label_gain": [0, 1, 2],
    "metric": "ndcg",
    "eval_at": [30],
    "num_leaves": 15,
    "learning_rate": 0.06,
    "min_data_in_leaf": 100,
    "lambda_l2": 10,
    "feature_fraction": 0.5,
    "max_bin": 63,
    "monotone_constraints": [int(name in RISING) for name in FEATURES],
}


@dataclass(frozen=True)
class Ranker:
    """Scores are on the scale of log-odds."""

    blend: Floats  # per feature
    forest: Forest

    @classmethod
    def blending(cls, sources: Mapping[str, float], **features: float) -> "Ranker":
        weights = {f"{name}_relative": weight for name, weight in sources.items()} | features
        return cls(np.array([weights.get(name, 0) for name in FEATURES], np.float32), Forest.of(None))

    def scores(self, features: Floats) -> Floats:
        """`features` is features by candidates."""
        return 2 * np.log(0.05 + self.blend @ np.maximum(features, 0)) + self.forest.predict(features)


def fit(windows: Sequence[Examples]) -> tuple[Ranker, Ranker, dict[str, float]]:
    """The ranker, its twin that has not been trained on the last window, and each feature's share of the gain."""
    plain = Ranker.blending(BLEND)
    if sum(len(window.sizes) for window in windows[:-1]) < FEWEST_QUESTIONS or not len(windows[-1].sizes):
        return plain, plain, {}
    module = lightgbm()

    def table(examples: Examples, start: Ranker, like: Any = None) -> Any:
        base = start.scores(examples.features.T)
        return module.Dataset(examples.features, examples.labels, group=examples.sizes, init_score=base, reference=like)

    earlier = table(Examples.joined(windows[:-1]), plain)
    stop = module.early_stopping(40, verbose=False)
    booster = module.train(TREE_SETTINGS, earlier, MOST_TREES, [table(windows[-1], plain, earlier)], callbacks=[stop])
    checked = Ranker(plain.blend, Forest.of(booster))
    gains = booster.feature_importance("gain")
    return checked, checked, dict(zip(FEATURES, (gains / max(gains.sum(), 1e-9)).round(4).tolist(), strict=True))
