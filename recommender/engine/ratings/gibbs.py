"""The Gibbs sampler of the factorization.

A rating's hidden score is the dot product of a user's vector, (bias, 1, factors), and an item's, (1, bias, factors).
Each vector is normal around a linear function of its owner's features, and every variance is sampled too.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ..arrays import Floats, Ints
from .stars import Stars

USER_BIAS, ITEM_BIAS, FACTORS = 0, 1, slice(2, None)
BIAS_VARIANCE = 0.2
WEIGHT_VARIANCE = 0.01
PRIOR_OWNERS = 10  # the starting variances count as much as this many users or items


@dataclass(frozen=True)
class Posterior:
    """Averages over the draws, for users or for items. The first axis is the dimension."""

    vectors: Floats
    variances: Floats  # of the vectors
    weights: Floats  # per feature
    prior_variances: Floats  # of a vector around what its features suggest


class Side:
    """The users, or the items: their current draw, and running totals of the draws that count."""

    def __init__(
        self, owners: Ints, others: Ints, groups: Sequence[sparse.csr_array], bias: int, rank: int, spread: float
    ) -> None:
        """`owners` and `others` are per rating. `groups` are owners by features; each has a variance of its own."""
        self.bias, self.constant = bias, 1 - bias
        self.counts = np.bincount(owners)
        self.order = np.argsort(owners, kind="stable")
        # Unsigned indices spare the compiled loops a test for negative ones.
        self.ratings = (np.r_[0, np.cumsum(self.counts)].astype(np.uint32), others[self.order].astype(np.uint32))
        features = sparse.hstack(groups, format="csc", dtype=np.float32)
        self.features = (features.indptr.astype(np.uint32), features.indices.astype(np.uint32), features.data)
        self.group_sizes = np.array([group.shape[1] for group in groups])
        self.groups = np.repeat(np.arange(len(groups)), self.group_sizes)

        self.vectors, self.suggested, self.centres = np.zeros((3, rank + 2, len(self.counts)), np.float32)
        self.vectors[self.constant] = self.centres[self.constant] = 1
        self.weights: Floats = np.zeros((rank + 2, features.shape[1]), np.float32)
        self.start = np.r_[BIAS_VARIANCE, BIAS_VARIANCE, np.full(rank, spread)]
        self.precisions = 1 / self.start
        self.group_precisions = np.full((rank + 2, len(groups)), 0.5 / WEIGHT_VARIANCE)

        self.kept = 0
        self.total, self.total_squares = np.zeros((2, *self.vectors.shape), np.float32)
        self.total_weights, self.total_variances = np.zeros_like(self.weights), np.zeros(rank + 2)

    def draw(self, other: "Side", misses: Floats, random: np.random.Generator) -> None:
        """New vectors, weights and variances given the other side. Keeps `misses`, one per rating, up to date."""
        own = misses[self.order]
        noise = random.standard_normal(self.vectors.shape, np.float32)
        weight_noise = random.standard_normal(self.weights.shape, np.float32)
        for d in (self.bias, *range(2, len(self.vectors))):
            _draw_dimension(
                self.ratings, own, other.vectors[d], self.vectors[d], self.centres[d], self.suggested[d], noise[d],
                self.precisions[d], self.features, self.weights[d], weight_noise[d],
                self.group_precisions[d, self.groups],
            )  # fmt: skip
        misses[self.order] = own

        # The factors share one variance, so that their prior looks the same however they are rotated.
        squares = np.square(self.vectors - self.suggested).sum(axis=1) + PRIOR_OWNERS * self.start
        count = len(self.counts) + PRIOR_OWNERS
        self.precisions[self.bias] = random.chisquare(count) / squares[self.bias]
        self.precisions[FACTORS] = random.chisquare(count * len(squares[FACTORS])) / squares[FACTORS].sum()
        squares = np.square(self.weights) @ np.eye(len(self.group_sizes), dtype=np.float32)[self.groups]
        self.group_precisions = random.chisquare(self.group_sizes + 1, squares.shape) / (squares + WEIGHT_VARIANCE)

    def alignment(self) -> Floats:
        """The rotation that brings the factors closest to those kept so far. Unaligned draws would cancel out."""
        rotation = np.eye(len(self.vectors), dtype=np.float32)
        if self.kept:
            left, _, right = np.linalg.svd((self.total[FACTORS] * self.counts) @ self.vectors[FACTORS].T)
            rotation[FACTORS, FACTORS] = left @ right
        return rotation

    def keep(self, rotation: Floats) -> None:
        # The centre of each draw has the same mean as the draw, with far less noise where ratings are few.
        centres = rotation @ self.centres
        self.kept += 1
        self.total += centres
        self.total_squares += np.square(centres) + np.square(rotation @ (self.vectors - self.centres))
        self.total_weights += rotation @ self.weights
        self.total_variances += 1 / self.precisions

    def posterior(self) -> Posterior:
        vectors, prior_variances = self.total / self.kept, self.total_variances / self.kept
        prior_variances[self.constant] = 0
        variances = np.maximum(self.total_squares / self.kept - np.square(vectors), 0)
        return Posterior(vectors, variances, self.total_weights / self.kept, prior_variances)


def sample(users: Side, items: Side, ratings: Floats, sweeps: int) -> Stars:
    """Run the chain, keeping the last three quarters of its draws in the two sides. Returns the mean cuts."""
    random = np.random.default_rng(0)
    stars = Stars.of(ratings)
    levels, scores, cuts = stars.levels(ratings), np.zeros(len(ratings), np.float32), []
    for sweep in range(sweeps):
        misses = stars.draw_noise(levels, scores, random).astype(np.float32)
        scores += misses
        users.draw(items, misses, random)
        items.draw(users, misses, random)
        scores -= misses
        stars = stars.recut(scores, random)
        if sweep >= sweeps // 4:
            rotation = items.alignment()
            users.keep(rotation)
            items.keep(rotation)
            cuts.append(stars.cuts)
    return Stars(stars.values, stars.shares, np.mean(cuts, axis=0))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _draw_dimension(
    ratings: tuple[Ints, Ints],
    misses: Floats,
    opposite: Floats,
    values: Floats,
    centres: Floats,
    suggested: Floats,
    noise: Floats,
    precision: float,
    features: tuple[Ints, Ints, Floats],
    weights: Floats,
    weight_noise: Floats,
    weight_precisions: Floats,
) -> None:
    """Draw one dimension of a side, in place.

    The weights are drawn with the owners' own values integrated out. Given those values they would hardly move
    where most owners have a rating or two.
    """
    starts, others = ratings
    feature_starts, holders, amounts = features
    # What an owner's ratings alone say: a value, how sure they are of it, and how far that bears on the weights.
    said, sureness, bearing, gaps = np.empty_like(noise), np.empty_like(noise), np.empty_like(noise), centres
    for owner in range(len(values)):
        squares, products = np.float32(1e-9), np.float32(0)
        for rating in range(starts[owner], starts[owner + 1]):
            value = opposite[others[rating]]
            squares += value * value
            products += value * misses[rating]
        said[owner], sureness[owner] = values[owner] + products / squares, squares
        bearing[owner] = squares * precision / (squares + precision)
        gaps[owner] = said[owner] - suggested[owner]

    for feature in range(len(weights)):
        squares, products = np.float32(0), np.float32(0)
        for entry in range(feature_starts[feature], feature_starts[feature + 1]):
            amount = bearing[holders[entry]] * amounts[entry]
            squares += amount * amounts[entry]
            products += amount * gaps[holders[entry]]
        total = squares + weight_precisions[feature]
        drawn = (products + squares * weights[feature]) / total + weight_noise[feature] / np.sqrt(total)
        step = np.float32(drawn - weights[feature])
        weights[feature] += step
        for entry in range(feature_starts[feature], feature_starts[feature + 1]):
            gaps[holders[entry]] -= step * amounts[entry]
            suggested[holders[entry]] += step * amounts[entry]

    for owner in range(len(values)):
        total = sureness[owner] + precision
        centres[owner] = (sureness[owner] * said[owner] + precision * suggested[owner]) / total
        step = np.float32(centres[owner] + noise[owner] / np.sqrt(total) - values[owner])
        values[owner] += step
        for rating in range(starts[owner], starts[owner + 1]):
            misses[rating] -= step * opposite[others[rating]]
