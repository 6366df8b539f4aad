"""Stars as an ordered probit: a hidden score plus standard normal noise, cut into levels.

That lets the steps between stars differ in width, and lets a user who gives nearly everything five stars sit far
above the top cut.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numba import njit
from scipy.special import ndtr, ndtri

from ..arrays import Floats, Ints

# Whole stars that nobody has given yet get this count, so that a later rating of that level can still be read.
UNSEEN_COUNT = 0.1
FAR = 1e3
TAIL = 5.0  # further out, the normal's mass is lost to rounding


@dataclass(frozen=True)
class Stars:
    values: Floats  # per level, rising
    shares: Floats  # per inner cut: the share of ratings below it
    cuts: Floats  # levels + 1, from -FAR to FAR

    @classmethod
    def of(cls, ratings: Floats) -> "Stars":
        """One level for each half star in use."""
        values = np.concatenate([ratings, np.arange(1.0, 6.0)])
        weights = np.concatenate([np.ones(len(ratings)), np.full(5, UNSEEN_COUNT)])
        halves = np.rint(2 * values).astype(np.intp)
        counts, totals = np.bincount(halves, weights), np.bincount(halves, weights * values)
        counts, totals = counts[counts > 0], totals[counts > 0]
        shares = np.cumsum(counts)[:-1] / counts.sum()
        return cls(totals / counts, shares, np.r_[-FAR, ndtri(shares), FAR])

    def recut(self, scores: Floats, random: np.random.Generator) -> "Stars":
        """With the cuts at which these scores give each level as often as people do."""
        draws = max(len(scores), 2000)
        inner = np.quantile(np.resize(scores, draws) + random.standard_normal(draws), self.shares)
        return replace(self, cuts=np.r_[-FAR, inner, FAR])

    def levels(self, ratings: Floats) -> Ints:
        return np.searchsorted((self.values[1:] + self.values[:-1]) / 2, ratings)

    def expected(self, scores: Floats, variances: Floats) -> Floats:
        """The mean rating for normally distributed scores."""
        above = ndtr((scores[:, None] - self.cuts[1:-1]) / np.sqrt(1 + variances)[:, None])
        return self.values[0] + above @ (self.values[1:] - self.values[:-1])

    def draw_noise(self, levels: Ints, scores: Floats, random: np.random.Generator) -> Floats:
        """Noise that carries each score into its level."""
        low, high = (ndtr(bound) for bound in self._bounds(levels, scores))
        return ndtri(np.clip(low + random.random(len(scores)) * (high - low), 1e-12, 1 - 1e-12))

    def evidence(self, levels: Ints, scores: Floats) -> tuple[Floats, Floats]:
        """The slope of each rating's log likelihood in its score, and minus its curvature."""
        return _evidence(*self._bounds(levels, scores))

    def _bounds(self, levels: Ints, scores: Floats) -> tuple[Floats, Floats]:
        return np.minimum(self.cuts[levels] - scores, TAIL), np.maximum(self.cuts[levels + 1] - scores, -TAIL)


@njit(cache=True, nogil=True, error_model="numpy")
def _evidence(lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
    """The mean of a standard normal between each pair of bounds, and one minus its variance."""
    slopes, curvatures = np.empty_like(lows), np.empty_like(lows)
    for place in range(len(lows)):
        low, high = lows[place], highs[place]
        mass = max(math.erf(high / 2**0.5) - math.erf(low / 2**0.5), 1e-15) * (math.pi / 2) ** 0.5
        at_low, at_high = math.exp(-0.5 * low * low) / mass, math.exp(-0.5 * high * high) / mass
        slopes[place] = at_low - at_high
        curvatures[place] = min(max((at_low - at_high) ** 2 + high * at_high - low * at_low, 0.0), 1.0)
    return slopes, curvatures
