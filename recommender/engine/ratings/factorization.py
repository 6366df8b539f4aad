"""The core of the rating model: a Bayesian factorization with side information, and its fold-in."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints, positions, sparse_matrix
from ..attributes import OneHot
from ..data import Dataset, Query
from .gibbs import ITEM_BIAS, USER_BIAS, Side, sample
from .stars import Stars
from .table import latest_ratings, look_up, ratings_of

LEAST_HOLDERS = 3  # a rarer feature says nothing that its holders' own vectors cannot
MOST_ATTRIBUTES = 100_000
NEARLY_EVERYONE = 0.95
RANKS = (4, 12)
SWEEPS = (40, 120)
SWEEP_BUDGET = 8_000_000  # ratings times sweeps
NEWTON_STEPS = 3
# The variance that the factors start with. Chains from the two settle on different fits, and either may be better.
WIDE, NARROW = 0.06, 0.02


@dataclass(frozen=True)
class Taste:
    """A user folded in."""

    vector: Floats
    covariance: Floats
    surprises: Floats  # per rating of the history: how far above the score that the user's other ratings suggest


@dataclass(frozen=True)
class FeatureWeights:
    """What each of a set of features adds to a user's vector."""

    features: Ints  # sorted
    weights: Floats  # features by dimensions
    # The stand-in for a user who has none of them. Where nearly everyone has some, as with the ages of imported
    # users, having none means "unknown", and the user's ratings must make up for it.
    absent_mean: Floats
    absent_covariance: Floats

    @classmethod
    def of(cls, features: Ints, held: sparse.csr_array, weights: Floats) -> "FeatureWeights":
        added = held @ weights.astype(np.float64) * (np.mean(np.diff(held.indptr) > 0) >= NEARLY_EVERYONE)
        return cls(features, weights, added.mean(axis=0), np.cov(added.T, bias=True))

    def add(self, held: Ints, mean: Floats, covariance: Floats) -> None:
        """Add to a user's prior, in place."""
        found = positions(self.features, held) if len(held) else held
        found = found[found >= 0]
        if len(found):
            mean += np.full(len(found), len(held) ** -0.5, np.float32) @ self.weights.take(found, axis=0)
        else:
            mean += self.absent_mean
            covariance += self.absent_covariance


@dataclass(frozen=True)
class Factorization:
    stars: Stars
    item_vectors: Floats  # items, and one for those added since, by dimensions
    item_variances: Floats  # the same shape
    user_variances: Floats  # per dimension, before any rating is seen
    activity_weights: Floats  # for the two columns of `_activity`
    typical_count: float
    attributes: OneHot
    attribute_weights: FeatureWeights
    rated_weights: FeatureWeights
    followee_weights: FeatureWeights

    @classmethod
    def fit(cls, data: Dataset, spread: float = WIDE) -> "Factorization":
        ratings = ratings_of(data)
        raters, users = np.unique(ratings.users, return_inverse=True)
        rated, items = np.unique(ratings.items, return_inverse=True)
        by_user = sparse_matrix(np.ones(len(users)), users, ratings.items, (len(raters), data.shape[1]))
        user_counts, item_counts = np.bincount(users), np.bincount(ratings.items, minlength=data.shape[1] + 1)
        typical_count = float(np.expm1(np.log1p(user_counts)[users].mean()))

        people = [data.people[user] for user in raters]
        attributes = OneHot.fit(people)
        held = (attributes.matrix(people), by_user, data.follows[raters])
        user_features = [_common(matrix, slice(None)) for matrix in held]
        user_groups = [_activity(user_counts, typical_count), *(group for _, group in user_features)]
        item_groups = [_activity(item_counts, np.expm1(np.log1p(item_counts[ratings.items]).mean()))]
        item_groups += [_common(matrix, rated)[1] for matrix in _item_features(data, by_user)]

        rank = int(np.clip(len(ratings) // (len(raters) + len(rated)), *RANKS))
        user_side = Side(users, items, [sparse.csr_array(group) for group in user_groups], USER_BIAS, rank, spread)
        item_side = Side(items, users, [sparse.csr_array(g[rated]) for g in item_groups], ITEM_BIAS, rank, spread)
        sweeps = int(np.clip(min(SWEEP_BUDGET // len(ratings), len(ratings) // 50), *SWEEPS))
        stars = sample(user_side, item_side, ratings.values, sweeps)
        of_users, of_items = user_side.posterior(), item_side.posterior()

        # An item without ratings is what its features suggest.
        vectors = sparse.hstack([sparse.csr_array(group) for group in item_groups]) @ of_items.weights.T
        variances = np.tile(of_items.prior_variances, (len(vectors), 1))
        vectors[rated], variances[rated], vectors[:, USER_BIAS] = of_items.vectors.T, of_items.variances.T, 1
        activity, *weights = np.split(np.ascontiguousarray(of_users.weights.T), np.cumsum(user_side.group_sizes)[:-1])
        return cls(
            stars,
            vectors.astype(np.float32),
            variances.astype(np.float32),
            of_users.prior_variances,
            activity,
            typical_count,
            attributes,
            *(FeatureWeights.of(*group, rows) for group, rows in zip(user_features, weights, strict=True)),
        )

    def fold_in(self, history: Query) -> Taste:
        """The user's posterior given the items', by Newton's method. `history` holds ratings alone."""
        prior = _activity(np.array([len(history.items)]), self.typical_count)[0] @ self.activity_weights
        prior[ITEM_BIAS], covariance = 1, np.diag(np.maximum(self.user_variances, 1e-12))
        self.attribute_weights.add(self.attributes.of(history.person), prior, covariance)
        self.rated_weights.add(history.items, prior, covariance)
        self.followee_weights.add(history.followees, prior, covariance)
        prior_precision = np.linalg.inv(covariance)
        items = look_up(self.item_vectors, history.items).astype(np.float64)
        variances = look_up(self.item_variances, history.items).astype(np.float64)
        levels = self.stars.levels(history.values)
        vector = prior
        for _ in range(NEWTON_STEPS):
            slopes, curvatures = self.stars.evidence(levels, items @ vector)
            # Doubt about the items draws the vector in. Without it a fold-in overfits what the chain did not.
            doubt = curvatures @ variances
            covariance = np.linalg.inv((items.T * curvatures) @ items + prior_precision + np.diag(doubt))
            vector = vector + covariance @ (slopes @ items - prior_precision @ (vector - prior) - doubt * vector)
        leverage = curvatures * np.einsum("ij,ij->i", items @ covariance, items)
        return Taste(vector, covariance, slopes / np.maximum(1 - leverage, 0.1))

    def scores(self, taste: Taste, items: Ints) -> tuple[Floats, Floats]:
        """The mean and variance of each item's hidden score."""
        vectors = look_up(self.item_vectors, items)
        from_user = np.einsum("ij,ij->i", vectors @ taste.covariance, vectors)
        return vectors @ taste.vector, from_user + look_up(self.item_variances, items) @ np.square(taste.vector)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        return self.stars.expected(*self.scores(self.fold_in(latest_ratings(query)), items))


def _activity(counts: Ints, typical: float) -> Floats:
    """A constant, and the logarithm of the number of ratings. Below one rating there is nothing to learn from."""
    columns = np.ones((len(counts), 2))
    columns[:, 1] = np.log((np.maximum(counts, 1) + 1) / (typical + 1))
    return columns


def _item_features(data: Dataset, by_user: sparse.csr_array) -> list[sparse.csr_array]:
    """Attributes, creators and raters, with an empty last row for an item added since."""
    encoding = OneHot.fit(data.items, most=MOST_ATTRIBUTES)
    attributes = encoding.matrix(data.items)
    creators = np.array([label.startswith("creator=") for label in encoding.columns], bool)
    groups = [attributes[:, np.flatnonzero(~creators)], attributes[:, np.flatnonzero(creators)], by_user.T.tocsr()]
    for group in groups:
        group.resize((len(data.items) + 1, group.shape[1]))
    return groups


def _common(held: sparse.csr_array, rows: Ints | slice) -> tuple[Ints, sparse.csr_array]:
    """The columns that enough of `rows` hold, and the matrix of them, each row first scaled to length one."""
    kept = np.flatnonzero(np.bincount(held[rows].indices, minlength=held.shape[1]) >= LEAST_HOLDERS)
    scales = 1 / np.sqrt(np.maximum(np.diff(held.indptr), 1, dtype=np.float32))
    return kept, sparse.csr_array(held.multiply(scales[:, None]))[:, kept]
