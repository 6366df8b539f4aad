"""95% confidence intervals for two arms, and for the second's lead. Each value is one user's."""

import numpy as np
from scipy.special import stdtrit

from recommender.engine.arrays import Floats
from recommender.engine.evaluation.metrics import Estimate

Z = 1.959964


def of_shares(first: Floats, second: Floats) -> tuple[Estimate, Estimate, Estimate]:
    """Wilson's score intervals, and Newcombe's for their difference. They hold for rare outcomes too."""
    a, b = _wilson(first), _wilson(second)
    lead = b.mean - a.mean
    below, above = np.hypot(b.mean - b.low, a.high - a.mean), np.hypot(b.high - b.mean, a.mean - a.low)
    return a, b, Estimate(lead, float(lead - below), float(lead + above))


def of_means(first: Floats, second: Floats) -> tuple[Estimate, Estimate, Estimate]:
    """Student's intervals, and Welch's for their difference. Each arm needs two users."""
    means = [float(arm.mean()) for arm in (first, second)]
    squares = np.array([arm.var(ddof=1) / len(arm) for arm in (first, second)])
    freedoms = np.array([len(first), len(second)]) - 1
    joint = squares.sum() ** 2 / (squares**2 / freedoms).sum() if squares.any() else 1
    a, b = map(_student, means, squares, freedoms)
    return a, b, _student(means[1] - means[0], squares.sum(), joint)


def _wilson(outcomes: Floats) -> Estimate:
    count, share = len(outcomes), float(outcomes.mean())
    centre = (share * count + Z**2 / 2) / (count + Z**2)
    margin = Z * (share * (1 - share) * count + Z**2 / 4) ** 0.5 / (count + Z**2)
    return Estimate(share, max(centre - margin, 0), min(centre + margin, 1))


def _student(mean: float, square: float, freedom: float) -> Estimate:
    margin = float(stdtrit(freedom, 0.975) * square**0.5)
    return Estimate(mean, mean - margin, mean + margin)
