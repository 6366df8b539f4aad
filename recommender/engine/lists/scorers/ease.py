"""EASE (Steck 2019): a ridge regression of each item on all the others, in closed form.

With `P = (XᵀX + λI)⁻¹`, the weight from item i to item j is `-P[i, j] / P[j, j]`. Where users are few, the same
weights come from the small inverse `(XXᵀ + λI)⁻¹`, which lets far more items take part.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import linalg, sparse

from ...arrays import Floats, Ints, sparse_matrix
from ..feedback import Taste
from .tables import add_rows, cells, scaled

MOST_ITEMS = 4000  # the most popular; the inverse costs their cube, and the table their square


@dataclass(frozen=True)
class Ease:
    """The weights are `inner @ outer`."""

    rows: Ints  # per item: its row of `inner`, or -1
    inner: Floats
    outer: sparse.csr_array

    @classmethod
    def fit(cls, matrix: sparse.csr_array, ridge: float) -> "Ease":
        counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
        active = matrix[np.flatnonzero(np.diff(matrix.indptr))]
        users, chosen = active.shape[0], np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        through_users = 2 * users < len(chosen) and users <= MOST_ITEMS / 2
        chosen = np.sort(chosen[: 2 * MOST_ITEMS**2 // users if through_users else MOST_ITEMS])
        rows = np.full(matrix.shape[1], -1, np.int32)
        rows[chosen] = np.arange(len(chosen))
        block = active[:, chosen]
        if through_users:
            inner = block.T.tocsr() @ _inverse(block.T.tocsr(), ridge)
            cell_users = np.repeat(np.arange(users), np.diff(block.indptr))
            leverage = np.bincount(block.indices, block.data * inner[block.indices, cell_users], len(chosen))
            weights = block.data / (1 - leverage)[block.indices]
            return cls(rows, inner, sparse_matrix(weights, cell_users, chosen[block.indices], (users, len(rows))))
        inner = _inverse(block, ridge)
        place = sparse_matrix(np.ones(len(chosen)), np.arange(len(chosen)), chosen, (len(chosen), len(rows)))
        outer = scaled(place, -1 / np.diagonal(inner))
        np.fill_diagonal(inner, 0)
        return cls(rows, inner, outer)

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        middle = _mix(self.inner, self._rows_of(taste.items), taste.weights)
        add_rows(self.outer, np.arange(len(middle), dtype=np.int32), middle, scores)

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        block = cells(self.outer, np.arange(self.outer.shape[0], dtype=np.int32), items)
        return _through(self.inner, self._rows_of(taste.items), taste.weights, block)

    def _rows_of(self, items: Ints) -> Ints:
        rows = np.full(len(items), -1, np.int32)
        known = items < len(self.rows)
        rows[known] = self.rows[items[known]]
        return rows


def _inverse(block: sparse.csr_array, ridge: float) -> Floats:
    """`(BᵀB + ridge·I)⁻¹`."""
    gram = _gram(block.indptr, block.indices, block.data, block.shape[1])
    if not len(gram):
        return gram
    # The floor keeps the matrix positive definite in single precision.
    gram[np.diag_indices_from(gram)] += max(ridge, 1e-4 * gram.diagonal().max())
    factor, _ = linalg.lapack.spotrf(gram.T, lower=True, overwrite_a=True)
    upper = linalg.lapack.spotri(factor, lower=True, overwrite_c=True)[0].T
    return upper + np.triu(upper, 1).T


@njit(cache=True, nogil=True)
def _gram(starts: Ints, columns: Ints, values: Floats, width: int) -> Floats:
    """The upper triangle of `BᵀB`."""
    gram = np.zeros((width, width), np.float32)
    for row in range(len(starts) - 1):
        for one in range(starts[row], starts[row + 1]):
            for other in range(one, starts[row + 1]):
                low, high = min(columns[one], columns[other]), max(columns[one], columns[other])
                gram[low, high] += values[one] * values[other]
    return gram


@njit(cache=True, nogil=True, fastmath=True)
def _mix(inner: Floats, rows: Ints, weights: Floats) -> Floats:
    mixed = np.zeros(inner.shape[1], np.float32)
    for place, row in enumerate(rows):
        if row >= 0 and weights[place] > 1e-3:
            own, weight = inner[row], weights[place]
            for column in range(len(mixed)):
                mixed[column] += weight * own[column]
    return mixed


@njit(cache=True, nogil=True)
def _through(inner: Floats, rows: Ints, weights: Floats, block: Floats) -> Floats:
    """`weights * inner[rows] @ block`, for a block that is mostly zeros."""
    middles, columns = np.nonzero(block)
    product = np.zeros((len(rows), block.shape[1]), np.float32)
    for place, row in enumerate(rows):
        if row >= 0 and weights[place] > 1e-3:
            for cell in range(len(middles)):
                middle, column = middles[cell], columns[cell]
                product[place, column] += weights[place] * inner[row, middle] * block[middle, column]
    return product
