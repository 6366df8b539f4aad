"""The audience in RSO-k-means segments: what a segment likes, and user-based CF inside one (Li 2025, Eq. 1-3)."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints, sparse_matrix, unit_rows
from ...clustering import rso_kmeans
from ..feedback import Taste
from ..selection import best
from .tables import add_rows, scaled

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

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        own = nearest_centre(self.centres, taste.vector)
        if own >= 0:
            add_rows(self.shares, np.array([own], np.int32), np.ones(1, np.float32), scores)
        elif len(voters := self.labels[taste.query.followees]):
            votes = np.bincount(voters[voters >= 0]).astype(np.float32)
            add_rows(self.shares, np.arange(len(votes), dtype=np.int32), votes / len(voters), scores)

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

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        segment = nearest_centre(self.centres, taste.vector)
        if segment < 0:
            return
        pool = slice(self.starts[segment], self.starts[segment + 1])
        similarity = self.vectors[pool] @ taste.vector
        nearest = best(similarity[None], self.users[pool] != taste.query.user, NEAREST)[0]
        if nearest[SMALLEST_CROWD - 1] >= 0:
            weights = similarity[nearest] * (nearest >= 0)
            add_rows(self.rows, nearest + np.int32(pool.start), weights / weights.sum(), scores)

    def contributions(self, taste: Taste, items: Ints) -> None:
        """Neighbours are the whole history's doing."""


@njit(cache=True, nogil=True, fastmath=True)
def nearest_centre(centres: Floats, vector: Floats) -> int:
    """-1 for the zero vector: a user with no history that the model knows."""
    nearest, least, length = -1, 5.0, np.sqrt((vector * vector).sum())
    for centre in range(len(centres) if length else 0):
        distance = ((centres[centre] - vector / length) ** 2).sum()
        if distance < least:
            nearest, least = centre, distance
    return nearest
