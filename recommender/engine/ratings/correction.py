"""What the factorization misses, learned out of fold: a ridge regression, then trees on what that leaves.

Throughout, `columns` is features by ratings, and its first row is the factorization's prediction.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..forest import FIXED_SETTINGS, MOST_LEAVES, Forest, lightgbm

RIDGE = 3000.0  # on standardised features: with this many ratings, a weight is half believed
PARTS = 3
LEAST_FOR_BLEND, LEAST_FOR_MEMBERS, LEAST_FOR_TREES = 100, 500, 10_000  # held-out ratings
MOST_TREES = 300
TREE_SETTINGS = FIXED_SETTINGS | {
    "objective": "l2",
    "learning_rate": 0.05,
    "num_leaves": MOST_LEAVES,
    "min_data_in_leaf": 100,
    "lambda_l2": 50,
    "feature_fraction": 0.4,
    "extra_trees": True,
    "max_bin": 63,
    "num_threads": 1,
}
MOST_MEMBERS = 3
# To be worth serving, trees or a member must cut the squared error by this share; a member, by 3 standard errors too.
LEAST_GAIN, LEAST_T_SQUARED = 0.001, 9.0


@dataclass(frozen=True)
class Blend:
    weights: Floats
    intercept: float
    # Features are held to the range seen in fitting, as a line is not to be trusted beyond it.
    lows: Floats
    highs: Floats

    @classmethod
    def fit(cls, columns: Floats, answers: Floats) -> "Blend":
        standard, means, deviations = _standardised(columns)
        misses = answers - columns[0]
        weights = _ridge(standard, misses, RIDGE) / deviations
        return cls(weights, float(misses.mean() - weights @ means), columns.min(axis=1), columns.max(axis=1))

    def predict(self, columns: Floats) -> Floats:
        return columns[0] + self.weights @ columns.clip(self.lows[:, None], self.highs[:, None]) + self.intercept


@dataclass(frozen=True)
class Correction:
    blend: Blend | None = None
    forest: Forest | None = None

    def predict(self, columns: Floats) -> Floats:
        blended = self.blend.predict(columns) if self.blend else columns[0].astype(np.float64)
        return blended + self.forest.predict(np.vstack([columns, blended])) if self.forest else blended


def fit_correction(
    columns: Floats, answers: Floats, users: Ints, each: Callable[..., Iterable[Any]] = map
) -> tuple[Correction, Floats]:
    """The best of no correction, the blend, and the blend with trees; and its cross-validated predictions.

    The parts split users, not ratings, because one user's ratings appear in each other's features. `each` maps a
    function over the parts.
    """
    parts = np.unique(users, return_inverse=True)[1] % PARTS
    if len(answers) < LEAST_FOR_BLEND or parts.max() < PARTS - 1:
        return Correction(), columns[0]

    def validate(held: Mask) -> tuple[Floats, Any]:
        blended = Blend.fit(columns[:, ~held], answers[~held]).predict(columns)
        return blended, _boost(columns, blended, answers, MOST_TREES, held) if len(answers) >= LEAST_FOR_TREES else None

    masks = [parts == part for part in range(PARTS)]
    fits = list(each(validate, masks))
    trees = int(np.mean([booster.best_iteration if booster else 0 for _, booster in fits]))
    predicted = np.tile(columns[0].astype(np.float64), (3, 1))
    for held, (blended, booster) in zip(masks, fits, strict=True):
        predicted[1:, held] = blended[held]
        if booster:
            rows = np.vstack([columns[:, held], blended[held]]).T
            predicted[2, held] += booster.predict(rows, num_iteration=trees, num_threads=1)

    best = int((np.square(predicted - answers).sum(axis=1) * [1, 1, 1 + LEAST_GAIN]).argmin())
    if best == 0:
        return Correction(), predicted[0]
    blend = Blend.fit(columns, answers)
    forest = Forest.of(_boost(columns, blend.predict(columns), answers, trees)) if best == 2 else None
    return Correction(blend, forest), predicted[best]


def choose_members(columns: Floats, candidates: dict[str, Floats], answers: Floats) -> list[str]:
    """Forward selection of the candidates whose predictions add to what the columns already say."""
    if len(answers) < LEAST_FOR_MEMBERS:
        return []
    standard = _standardised(columns)[0]
    left = (np.array([*candidates.values(), answers], np.float64) - columns[0]).T
    left -= left.mean(axis=0) + standard.T @ _ridge(standard, left, 1.0)
    chosen: list[str] = []
    while len(chosen) < MOST_MEMBERS:
        products, squares = left[:, -1] @ left, np.square(left).sum(axis=0) + 1e-6 * len(left)
        gains = np.square(products[:-1]) / squares[:-1] / squares[-1]
        best = int(gains.argmax())
        if gains[best] < max(LEAST_GAIN, LEAST_T_SQUARED / (len(answers) - len(columns))):
            break
        chosen.append(list(candidates)[best])
        left -= np.outer(left[:, best], left[:, best] @ left / (left[:, best] @ left[:, best]))
    return chosen


def _standardised(columns: Floats) -> tuple[Floats, Floats, Floats]:
    means, deviations = columns.mean(axis=1, dtype=np.float64), columns.std(axis=1, dtype=np.float64) + 1e-3
    return (columns - means[:, None]) / deviations[:, None], means, deviations


def _ridge(standard: Floats, targets: Floats, penalty: float) -> Floats:
    return np.linalg.solve(standard @ standard.T + penalty * np.eye(len(standard)), standard @ targets)


def _boost(columns: Floats, blended: Floats, answers: Floats, trees: int, held: Mask | None = None) -> Any:
    """Trees on the blend's misses. With `held`, they learn from the other ratings until those stop gaining."""
    library, rows, misses = lightgbm(), np.vstack([columns, blended], dtype=np.float32).T, answers - blended
    if held is None:
        return library.train(TREE_SETTINGS, library.Dataset(rows, misses), trees)
    taught = library.Dataset(rows[~held], misses[~held])
    watched = [taught.create_valid(rows[held], misses[held])]
    return library.train(TREE_SETTINGS, taught, trees, watched, callbacks=[library.early_stopping(25, verbose=False)])
