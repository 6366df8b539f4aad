"""Four ways to factorize the observed ratings: ALS, SVD, NMF and LFM."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..arrays import Floats
from .factors import Factors, Penalty, Ratings
from .ridge import descend, products

RANK = 15
FIRST_FACTOR_SPREAD = 0.35  # about where the other methods end up, so that one penalty means the same to all


@dataclass(frozen=True)
class Settings:
    """The ridge penalties."""

    user_bias: float = 6.0
    item_bias: float = 6.0
    factors: float = 4.0

    @property
    def sides(self) -> tuple[Penalty, Penalty]:
        return Penalty(self.user_bias, self.factors), Penalty(self.item_bias, self.factors)


@dataclass(frozen=True)
class Fit:
    """A model, and how much of each item vector rests on ratings."""

    factors: Factors
    reliability: Floats


Method = Callable[[Ratings, Settings], Fit]


def biases(ratings: Ratings, settings: Settings) -> Fit:
    """No factors at all: the baseline."""
    return _alternate(ratings, *settings.sides, *_start(ratings, 0), rounds=5)


def als(ratings: Ratings, settings: Settings) -> Fit:
    """Alternating least squares: each side in turn is a ridge regression on the other."""
    return _alternate(ratings, *settings.sides, *_start(ratings, RANK), rounds=8)


def nmf(ratings: Ratings, settings: Settings) -> Fit:
    """The same with no negative factor. The biases keep their sign."""
    on_users, on_items = (replace(penalty, floor=0.0) for penalty in settings.sides)
    users, items = _start(ratings, RANK)
    return _alternate(ratings, on_users, on_items, np.abs(users), np.abs(items), rounds=12)


def svd(ratings: Ratings, settings: Settings) -> Fit:
    """A truncated SVD of what the biases leave, with the items then refitted to the observed ratings.

    The decomposition alone takes a missing rating for an average one, which makes every product far too small.
    """
    baseline, matrix = biases(ratings, settings).factors, ratings.by_user
    user_biases = baseline.fold_in_all(ratings)[0]
    left_over = matrix.data - products(user_biases, baseline.items, ratings.users, matrix.indices)
    # Without this scaling the first directions describe only the busiest users and items.
    rows, columns = ((np.diff(side.indptr) + 10.0) ** -0.5 for side in (matrix, ratings.by_item))
    scaled = (left_over * rows[ratings.users] * columns[matrix.indices]).astype(np.float32)
    left, strengths, _ = truncated_svd(sparse.csr_array((scaled, matrix.indices, matrix.indptr), matrix.shape), RANK)
    users, items = _start(ratings, RANK)
    tastes = left * (strengths / max(strengths[0], 1e-9)) ** 3  # the weaker directions are mostly noise
    spread = np.sqrt(np.mean(tastes[ratings.users, 0] ** 2))
    users[:, 0], users[:, 1:] = user_biases[:, 0], tastes * (FIRST_FACTOR_SPREAD / max(spread, 1e-9))
    on_users, on_items = settings.sides
    reliability = on_items.solve(ratings.by_item, users, items, 8)
    return Fit(Factors(ratings.mean, items, on_users), reliability)


def lfm(ratings: Ratings, settings: Settings, epochs: int = 24) -> Fit:
    """The latent factor model: stochastic gradient descent on the same objective as ALS."""
    users, items = _start(ratings, RANK)
    order = np.random.default_rng(0).permutation(len(ratings.users))
    entries = ratings.users[order], ratings.by_user.indices[order], ratings.by_user.data[order]
    on_users, on_items = settings.sides
    decays = _decay(on_users, ratings.by_user), _decay(on_items, ratings.by_item)
    for rate in np.linspace(0.06, 0.005, epochs):
        descend(*entries, users, items, *decays, rate)
    return Fit(Factors(ratings.mean, items, on_users), on_items.solve(ratings.by_item, users, items, 0))


METHODS: dict[str, Method] = {"als": als, "svd": svd, "nmf": nmf, "lfm": lfm}


def truncated_svd(matrix: sparse.csr_array, rank: int) -> tuple[Floats, Floats, Floats]:
    """Left vectors, singular values and right vectors (as columns), padded with zeros to `rank`."""
    from sklearn.utils.extmath import randomized_svd

    left, strengths, right = randomized_svd(matrix, min(rank, *matrix.shape), n_iter=5, random_state=0)
    missing = (0, rank - len(strengths))
    return np.pad(left, ((0, 0), missing)), np.pad(strengths, missing), np.pad(right.T, ((0, 0), missing))


def _start(ratings: Ratings, rank: int) -> tuple[Floats, Floats]:
    random = np.random.default_rng(0)
    users, items = (0.1 * random.standard_normal((size, 1 + rank), np.float32) for size in ratings.by_user.shape)
    users[:, 0] = items[:, 0] = 0
    return users, items


def _alternate(
    ratings: Ratings, on_users: Penalty, on_items: Penalty, users: Floats, items: Floats, rounds: int
) -> Fit:
    for _ in range(rounds):
        on_users.solve(ratings.by_user, items, users, 2)
        reliability = on_items.solve(ratings.by_item, users, items, 2)
    return Fit(Factors(ratings.mean, items, on_users), reliability)


def _decay(penalty: Penalty, matrix: sparse.csr_array) -> Floats:
    counts = np.maximum(np.diff(matrix.indptr), 1)
    return np.column_stack([penalty.bias / counts, penalty.on_factors(counts) / counts]).astype(np.float32)
