"""The order of the candidates: a blend of the sources, corrected by LightGBM's trees.

Both learn one loss: the cross-entropy of a softmax over each question's candidates. It ranks as well as lambdarank,
allows for sampled negatives, and leaves scores on the scale of log-odds, to which the policy can add.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from ..forest import FIXED_SETTINGS, Forest, lightgbm
from ..progress import Progress, silent
from .blend import STARTING, Blend, fame
from .examples import Examples
from .features import FEATURES

FEWEST_QUESTIONS = 200
MOST_TREES, PATIENCE = 200, 20
# Numbers of questions, and the learning rate for each. Few need small steps; many would run out of trees.
PACE = (4000, 20_000), (0.08, 0.18)
RESTRAINT = 3.0  # how firmly the blend is held to its starting weights, in questions' worth
TREE_SETTINGS = FIXED_SETTINGS | {
    "objective": "none",
    "num_leaves": 31,
    "min_data_in_leaf": 200,
    "min_sum_hessian_in_leaf": 3,
    "lambda_l2": 200,
    "feature_fraction": 0.25,
    "max_bin": 63,
}


@dataclass(frozen=True)
class Ranker:
    blend: Blend
    forest: Forest = field(default_factory=lambda: Forest.of(None))

    def scores(self, features: Floats) -> Floats:
        """`features` is features by candidates."""
        return self.blend.scores(features) + self.forest.predict(features)


def fit(windows: Sequence[Examples], progress: Progress = silent) -> tuple[Ranker, Ranker, dict[str, float]]:
    """The ranker, its twin that has not learned from the last window, and each feature's share of the trees' gain."""
    if sum(len(window.sizes) for window in windows[:-1]) < FEWEST_QUESTIONS:
        return Ranker(STARTING), Ranker(STARTING), {}
    blend = _fit_blend(Examples.joined(windows[:-1]))
    examples = Examples.joined(windows)
    start, known = blend.scores(examples.features.T), len(examples.gains) - len(windows[-1].gains)
    checked = len(examples.sizes) - len(windows[-1].sizes)
    _blank_repeats(examples.features)
    settings = TREE_SETTINGS | {"learning_rate": float(np.interp(len(examples.sizes), *PACE))}
    table = lightgbm().Dataset(examples.features, examples.gains, init_score=start, params=settings)
    booster, losses = lightgbm().Booster(settings, table), []

    def from_earlier(scores: Floats, _: object) -> tuple[Floats, Floats]:
        loss, slopes, curves = _loss(examples, scores)
        losses.append(loss[checked:].sum())
        slopes[known:], curves[known:] = 0, 0
        return slopes, curves

    # The last window says how many trees help. It is also the most like what comes next, so a few more learn from it.
    while len(losses) <= min(int(np.argmin(losses or [0])) + PATIENCE, MOST_TREES):
        progress("Boosting the ranker", len(losses) / MOST_TREES)
        booster.update(fobj=from_earlier)
    helpful = int(np.argmin(losses))
    while booster.current_iteration() > helpful:
        booster.rollback_one_iter()
    if not helpful:
        return Ranker(blend), Ranker(blend), {}
    twin = Ranker(blend, Forest.of(booster))
    for _ in range(helpful // 3):
        booster.update(fobj=lambda scores, _: _loss(examples, scores)[1:])
    gains = booster.feature_importance("gain")
    shares = dict(zip(FEATURES, (gains / gains.sum()).round(4).tolist(), strict=True))
    return Ranker(blend, Forest.of(booster)), twin, shares


def _fit_blend(examples: Examples) -> Blend:
    from scipy.optimize import minimize

    used = np.flatnonzero(STARTING.weights)
    support = np.vstack([np.maximum(examples.features.T[used], 0), np.ones(len(examples.gains), np.float32)])
    crowd = fame(examples.features.T)
    start = np.concatenate([np.log([*STARTING.weights[used], STARTING.floor]), [STARTING.power], STARTING.crowd])
    count = len(support)

    def cost(values: Floats) -> tuple[float, Floats]:
        weights, power, powers = np.exp(values[:count]).astype(np.float32), values[count], values[count + 1 :]
        total = weights @ support
        loss, slopes, _ = _loss(examples, power * np.log(total) + powers.astype(np.float32) @ crowd)
        by_weight = weights * (support @ (slopes / total)) * power
        slope, drift = np.concatenate([by_weight, [slopes @ np.log(total)], crowd @ slopes]), values - start
        return loss.sum() + RESTRAINT * drift @ drift, slope + 2 * RESTRAINT * drift

    # Whatever the data says, a history and a fresh trend must still count for something.
    bounds = [
        *((value - 3, value + 3) for value in start[:count]),
        (0.3, 4),
        (-2, 2),
        (0.1, 4),
        (-2, 2),
        (0, 3),
        (0, 3),
    ]
    found = minimize(cost, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 30}).x
    weights = np.zeros_like(STARTING.weights)
    weights[used] = np.exp(found[: count - 1])
    return Blend(weights, found[count + 1 :].astype(np.float32), float(np.exp(found[count - 1])), float(found[count]))


def _blank_repeats(rows: Floats) -> None:
    """Zero each feature that only repeats an earlier one, as a trend repeats popularity in a log without times.

    Trees would split on either at random, and then misread the two once live events set them apart.
    """
    sample = rows[:: len(rows) // 5000 + 1].T.copy()
    for column, values in enumerate(sample):
        if np.ptp(values) < 1e-5 or np.isclose(sample[:column], values, 1e-4, 1e-9).mean(axis=1).max(initial=0) > 0.99:
            rows[:, column] = 0


def _loss(examples: Examples, scores: Floats) -> tuple[Floats, Floats, Floats]:
    """Each question's loss, and its first and second derivative by each row's score."""
    return _softmax(scores.astype(np.float32), examples.gains, examples.weights, examples.sizes)


@njit(cache=True, nogil=True, fastmath=True)
def _softmax(scores: Floats, gains: Floats, weights: Floats, sizes: Ints) -> tuple[Floats, Floats, Floats]:
    losses, slopes, curves, first = np.zeros(len(sizes)), np.empty_like(scores), np.empty_like(scores), 0
    for question, size in enumerate(sizes):
        top, total, gain = scores[first], 0.0, 0.0
        for row in range(first, first + size):
            top = max(top, scores[row])
        for row in range(first, first + size):
            slopes[row] = weights[row] * np.exp(scores[row] - top)
            total, gain = total + slopes[row], gain + gains[row]
        say = gain**-0.5  # a user with many answers says more, but not in proportion
        for row in range(first, first + size):
            chance = slopes[row] / total
            slopes[row], curves[row] = say * (gain * chance - gains[row]), say * gain * chance * (1 - chance) + 1e-6
            losses[question] += say * gains[row] * (np.log(total) + top - scores[row]) if gains[row] else 0
        first += size
    return losses, slopes, curves
