"""The audience in RSO-k-means segments: what a segment likes, and user-based CF inside one (Li 2025, Eq. 1-3)."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints, Mask, sparse_matrix, unit_rows
from ...clustering import rso_kmeans
from ..feedback import Taste
from ..scores import NO_SCORES, Scores
from ..selection import fill_with_best
from .tables import scaled, sum_of_rows

MOST_CLUSTERS = 24
SMALLEST_CROWD = 3  # what fewer people than this did is theirs alone, and is not passed on as a group's taste
POOL = 3000  # users of a segment among whom neighbours are sought
NEAREST = 60


def cluster(vectors: Floats, active: Ints) -> tuple[Floats, Ints]:
    """Centres, and each row's cluster by the direction of its vector; -1 outside `active`."""
    clusters = int(np.clip(np.sqrt(len(active) / 4), 2, MOST_CLUSTERS))
    found = rso_kmeans(unit_rows(vectors[active]), clusters)
    labels = np.full(len(vectors), -1, np.int32)
    labels[active] = found.labels
    return found.centres, labels


def group_shares(membership: sparse.csr_array, matrix: sparse.csr_array) -> sparse.csr_array:
    """Groups by items: the mean of the members' rows, for items that a crowd of them chose."""
    crowded = membership @ matrix.sign() >= SMALLEST_CROWD
    return scaled((membership @ matrix).multiply(crowded).tocsr(), 1 / np.maximum(membership.sum(axis=1), 1))


@dataclass(frozen=True)
class Segments:
    """Scores what is popular in the user's segment or, with no history, in the segments of those they follow."""

    centres: Floats
    labels: Ints  # per user
    shares: sparse.csr_array  # segments by items

    @classmethod
    def fit(cls, matrix: sparse.csr_array, lately: sparse.csr_array, users: Floats) -> "Segments":
        active = np.flatnonzero(np.diff(matrix.indptr))
        centres, labels = cluster(users, active)
        membership = sparse_matrix(np.ones(len(active)), labels[active], active, (len(centres), len(users)))
        return cls(centres, labels, group_shares(membership, lately))

    def scores(self, taste: Taste) -> Scores:
        own = nearest_centre(self.centres, taste.vector)
        if own >= 0:
            return sum_of_rows(self.shares, np.array([own], np.int32), np.ones(1, np.float32))
        voters = self.labels[taste.query.followees]
        votes = np.bincount(voters[voters >= 0]).astype(np.float32)
        return sum_of_rows(self.shares, np.arange(len(votes), dtype=np.int32), votes / max(len(voters), 1))

    def contributions(self, taste: Taste, items: Ints) -> None:
        """A segment is the whole history's doing."""


@dataclass(frozen=True)
class UserNeighbours:
    """The similarity-weighted mean of the nearest users' rows, by the cosine of their factor vectors."""

    centres: Floats
    starts: Ints  # segments + 1: where each segment's pool begins
    users: Ints
    vectors: Floats  # per pooled user, of unit length
    rows: sparse.csr_array  # pooled users by items

    @classmethod
    def fit(cls, matrix: sparse.csr_array, users: Floats, segments: Segments) -> "UserNeighbours":
        telling = np.argsort(-np.diff(matrix.indptr), kind="stable")
        telling = telling[np.diff(matrix.indptr)[telling] > 1]
        pools = [telling[segments.labels[telling] == label][:POOL] for label in range(len(segments.centres))]
        pooled = np.concatenate([telling[:0], *pools])
        starts = np.cumsum([0, *map(len, pools)])
        return cls(segments.centres, starts, pooled, unit_rows(users[pooled]), matrix[pooled])

    def scores(self, taste: Taste) -> Scores:
        segment = nearest_centre(self.centres, taste.vector)
        if segment < 0:
            return NO_SCORES
        first, end = self.starts[segment : segment + 2].tolist()
        others = self.users[first:end] != taste.query.user
        return sum_of_rows(self.rows, *_nearest(self.vectors[first:end] @ taste.vector, others, first))

    def contributions(self, taste: Taste, items: Ints) -> None:
        """Neighbours are the whole history's doing."""


@njit(cache=True)
def _nearest(similarity: Floats, others: Mask, first: int) -> tuple[Ints, Floats]:
    """Their rows, and weights that add up to one. None, if they are too few to hide each other."""
    rows, weights = np.empty(NEAREST, np.int32), np.empty(NEAREST, np.float32)
    fill_with_best(similarity, rows[:0], others, rows, weights)
    count = np.count_nonzero(weights) if weights[SMALLEST_CROWD - 1] else 0
    return rows[:count] + np.int32(first), weights[:count] / weights.sum()


@njit(cache=True, fastmath=True)
def nearest_centre(centres: Floats, vector: Floats) -> int:
    """-1 for the zero vector: a user with no history that the model knows."""
    nearest, least, length = -1, np.float32(5), np.sqrt((vector * vector).sum())
    for centre in range(len(centres) if length else 0):
        distance = np.float32(0)
        for axis in range(len(vector)):
            distance += (centres[centre, axis] - vector[axis] / length) ** 2
        if distance < least:
            nearest, least = centre, distance
    return nearest
