"""Similar users and similar items (Eq. 1-4 of Li and others, 2015), found without a dense matrix."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ..arrays import Floats, Ints, positions, sparse_matrix
from ..data import Dataset, Query
from .table import LONGEST_HISTORY, look_up, newest_in_group, ratings_of, shrunk_means, with_unknown

# A similarity from n ratings in common is multiplied by n / (n + SHRINK). Otherwise two in common give a perfect one.
SHRINK = 50.0
# Neighbours come from the most active users, as many as fit within both limits.
POOL_USERS, POOL_RATINGS = 20_000, 500_000
MOST_SIMILAR_ITEMS = 1000
SIMILARITY_BUDGET = 4_000_000  # pairs of items kept

Rows = tuple[Ints, Ints, Floats]  # the three arrays of a CSR matrix: starts, columns, values


def rows_of(matrix: sparse.csr_array) -> Rows:
    return matrix.indptr, matrix.indices, matrix.data


@dataclass(frozen=True)
class Neighbourhood:
    """The ratings that neighbours are drawn from. Each table by item has a last row for an item added since."""

    pearson: bool  # or cosine
    shrink: float
    mean: float
    pool: Ints  # the data set's index of each user here, sorted
    user_means: Floats
    item_means: Floats
    by_user: sparse.csr_array
    by_item: sparse.csr_array
    similar_items: sparse.csr_array  # each row runs from the most similar down

    @classmethod
    def fit(cls, data: Dataset, *, pearson: bool, shrink: float = SHRINK) -> "Neighbourhood":
        ratings, items = ratings_of(data), data.shape[1]
        mean = float(ratings.values.mean(dtype=np.float64))
        item_means = with_unknown(mean + shrunk_means(ratings.items, ratings.values - mean, items, 0), mean)
        ratings = ratings[newest_in_group(ratings.users, LONGEST_HISTORY)]
        counts = np.bincount(ratings.users)
        active = np.argsort(-counts, kind="stable")[:POOL_USERS]
        ratings = ratings[np.isin(ratings.users, active[np.cumsum(counts[active]) <= POOL_RATINGS])]
        pool, users = np.unique(ratings.users, return_inverse=True)
        user_means = shrunk_means(users, ratings.values, len(pool), 0)
        by_user = sparse_matrix(ratings.values, users, ratings.items, (len(pool), items + 1))
        by_item = by_user.T.tocsr()

        # One rating in common says nothing: its cosine is always one.
        comparable = np.flatnonzero(np.diff(by_item.indptr) > 1)
        most = min(MOST_SIMILAR_ITEMS, SIMILARITY_BUDGET // max(len(comparable), 1))
        centres, sums = item_means * pearson, np.zeros((items + 1, 4))
        found: list[Ints] = [np.empty(0, np.int32)]
        weights: list[Floats] = [np.empty(0, np.float32)]
        lengths = np.zeros(items + 2, np.int32)
        for item in comparable.tolist():
            own = slice(by_item.indptr[item], by_item.indptr[item + 1])
            centred = by_item.data[own] - centres[item]
            others, alike = _nearest(by_item.indices[own], centred, by_user, centres, item, shrink, sums)
            found.append(others[:most].copy())
            weights.append(alike[:most].copy())
            lengths[item + 1] = len(found[-1])
        arrays = (np.concatenate(weights), np.concatenate(found), np.cumsum(lengths, dtype=np.int32))
        similar_items = sparse.csr_array(arrays, shape=(items + 1, items + 1))
        return cls(pearson, shrink, mean, pool, user_means, item_means, by_user, by_item, similar_items)

    def rows(self, items: Ints) -> Ints:
        """Each item's row in the tables by item."""
        return np.minimum(items, len(self.item_means) - 1).astype(np.int32)

    def user_mean(self, history: Query) -> float:
        return float(history.values.mean(dtype=np.float64)) if len(history.values) else self.mean

    def means_of(self, items: Ints) -> Floats:
        return look_up(self.item_means, items)

    def similar_users(self, history: Query) -> tuple[Ints, Floats]:
        """Places in the pool and their similarities, from the most similar down. `history` holds ratings alone."""
        centred = history.values.astype(np.float64) - self.user_mean(history) * self.pearson
        itself = positions(self.pool, np.array([history.user]))[0]
        centres, sums = self.user_means * self.pearson, np.zeros((len(self.pool), 4))
        return _nearest(self.rows(history.items), centred, self.by_item, centres, itself, self.shrink, sums)


def _nearest(
    keys: Ints, values: Floats, by_key: sparse.csr_array, centres: Floats, itself: int, shrink: float, sums: Floats
) -> tuple[Ints, Floats]:
    others, alike = _similarities(keys, values, rows_of(by_key), centres, int(itself), float(shrink), sums)
    order = np.argsort(-alike, kind="stable")
    return others[order], alike[order]


@njit(cache=True, nogil=True)
def _similarities(
    keys: Ints, values: Floats, by_key: Rows, centres: Floats, itself: int, shrink: float, sums: Floats
) -> tuple[Ints, Floats]:
    """Everyone with a positive similarity to a sparse vector, over the two or more keys that they share with it.

    `sums` is zeroed scratch space, left zeroed, so that the work follows the overlaps and not the number of others.
    """
    starts, holders, ratings = by_key
    others, met = np.empty(len(sums), np.int32), 0
    for place in range(len(keys)):
        own = values[place]
        for entry in range(starts[keys[place]], starts[keys[place] + 1]):
            other = holders[entry]
            theirs = ratings[entry] - centres[other]
            if sums[other, 0] == 0:
                others[met] = other
                met += 1
            sums[other, 0] += 1
            sums[other, 1] += own * theirs
            sums[other, 2] += own * own
            sums[other, 3] += theirs * theirs
    alike, kept = np.empty(met, np.float32), 0
    for place in range(met):
        other = others[place]
        shared, product = sums[other, 0], sums[other, 1]
        if other != itself and shared > 1 and product > 1e-9:
            others[kept] = other
            alike[kept] = product / np.sqrt(sums[other, 2] * sums[other, 3]) * shared / (shared + shrink)
            kept += 1
        for column in range(4):
            sums[other, column] = 0
    return others[:kept], alike[:kept]
