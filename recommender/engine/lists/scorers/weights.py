"""Dense item-to-item weights over part of the catalogue, summed over the history."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints, sparse_matrix
from ..feedback import Taste
from .tables import add_rows, cells


@dataclass(frozen=True)
class Weights:
    """The weights are `inner @ outer`."""

    rows: Ints  # per item: its row of `inner`, or -1
    inner: Floats
    outer: sparse.csr_array
    damping: float = 0.0  # the sum is divided by the history's whole weight to this power

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        middle = _mix(self.inner, *self._read(taste))
        add_rows(self.outer, np.arange(len(middle), dtype=np.int32), middle, scores)

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        block = cells(self.outer, np.arange(self.outer.shape[0], dtype=np.int32), items)
        return _through(self.inner, *self._read(taste), block)

    def _read(self, taste: Taste) -> tuple[Ints, Floats]:
        rows = np.full(len(taste.items), -1, np.int32)
        known = taste.items < len(self.rows)
        rows[known] = self.rows[taste.items[known]]
        weights = taste.weights * (rows >= 0)
        return rows, weights / np.float32(max(weights.sum(), 1) ** self.damping)


def most_of(amounts: Floats | Ints, count: int) -> Ints:
    """The items with the `count` largest amounts above zero, in the order of their indices."""
    return np.sort(np.argsort(-amounts, kind="stable")[: min(np.count_nonzero(amounts), count)])


def rows_for(chosen: Ints, size: int) -> Ints:
    rows = np.full(size, -1, np.int32)
    rows[chosen] = np.arange(len(chosen))
    return rows


def onto(chosen: Ints, scales: Floats, size: int) -> sparse.csr_array:
    """An `outer` that hands each column of `inner`, scaled, to one item."""
    return sparse_matrix(scales, np.arange(len(chosen)), chosen, (len(chosen), size))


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
