"""EASE (Steck 2019): a ridge regression of each item on all the others, in closed form.

With `P = (XᵀX + λI)⁻¹`, the weight from item i to item j is `-P[i, j] / P[j, j]`. Where users are few, the same
weights come from the small inverse `(XXᵀ + λI)⁻¹`, which lets far more items take part.
"""

import numpy as np
from numba import njit
from scipy import linalg, sparse

from ...arrays import Floats, Ints, sparse_matrix
from .weights import Weights, diagonal, most_of, rows_for

MOST_ITEMS = 4000  # the most popular; the inverse costs their cube, and the table their square


def fit(matrix: sparse.csr_array, ridge: float) -> Weights:
    size, active = matrix.shape[1], matrix[np.flatnonzero(np.diff(matrix.indptr))]
    users, counts = active.shape[0], np.bincount(matrix.indices, minlength=size)
    through_users = 2 * users < np.count_nonzero(counts) and users <= MOST_ITEMS / 2
    chosen = most_of(counts, 2 * MOST_ITEMS**2 // users if through_users else MOST_ITEMS)
    block = active[:, chosen]
    if through_users:
        inner = block.T.tocsr() @ _inverse(block.T.tocsr(), ridge)
        cell_users = np.repeat(np.arange(users), np.diff(block.indptr))
        leverage = np.bincount(block.indices, block.data * inner[block.indices, cell_users], len(chosen))
        weights = block.data / (1 - leverage)[block.indices]
        outer = sparse_matrix(weights, block.indices, cell_users, (len(chosen), users))
    else:
        inner = _inverse(block, ridge)
        outer = diagonal(-1 / np.diagonal(inner))
        np.fill_diagonal(inner, 0)
    return Weights(rows_for(chosen, size), inner, chosen, outer)


def _inverse(block: sparse.csr_array, ridge: float) -> Floats:
    """`(BᵀB + ridge·I)⁻¹`."""
    gram = _gram(block.indptr, block.indices, block.data, block.shape[1])
    if not len(gram):
        return gram
    # The floor keeps the matrix positive definite in single precision.
    gram[np.diag_indices_from(gram)] += max(ridge, 1e-4 * gram.diagonal().max())
    factor, _ = linalg.lapack.spotrf(gram.T, lower=True, overwrite_a=True)
    upper = linalg.lapack.spotri(factor, lower=True, overwrite_c=True)[0].T
    for row in range(len(upper)):  # mirrored in place: a copy would be training's peak of memory
        upper[row + 1 :, row] = upper[row, row + 1 :]
    return upper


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
