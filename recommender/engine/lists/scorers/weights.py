"""Dense item-to-item weights over part of the catalogue, summed over the history."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints, sparse_matrix
from ..feedback import Taste
from ..scores import NO_SCORES, Scores
from .tables import place_of

FAINT = 1e-3  # a weight below this is not worth reading its row for


@dataclass(frozen=True)
class Weights:
    """The weights are `inner @ outer.T`."""

    rows: Ints  # per item: its row of `inner`, or -1
    inner: Floats
    targets: Ints  # sorted: the item of each row of `outer`
    outer: sparse.csr_array
    damping: float = 0.0  # the sum is divided by the history's whole weight to this power

    def scores(self, taste: Taste) -> Scores:
        values = _scores(*self._read(taste))
        return Scores(values, self.targets) if len(values) else NO_SCORES

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        return _parts(*self._read(taste), self.targets, items)

    def _read(self, taste: Taste) -> tuple[Floats, Ints, Floats, Ints, Ints, Floats]:
        rows, weights = _known(self.rows, taste.items, taste.weights, self.damping)
        return self.inner, rows, weights, self.outer.indptr, self.outer.indices, self.outer.data


def most_of(amounts: Floats | Ints, count: int) -> Ints:
    """The items with the `count` largest amounts above zero, in the order of their indices."""
    return np.sort(np.argsort(-amounts, kind="stable")[: min(np.count_nonzero(amounts), count)]).astype(np.int32)


def rows_for(chosen: Ints, size: int) -> Ints:
    rows = np.full(size, -1, np.int32)
    rows[chosen] = np.arange(len(chosen))
    return rows


def diagonal(scales: Floats) -> sparse.csr_array:
    """An `outer` that hands each column of `inner`, scaled, to one target."""
    places = np.arange(len(scales))
    return sparse_matrix(scales, places, places, (len(scales), len(scales)))


@njit(cache=True, nogil=True)
def _known(row_of: Ints, items: Ints, weights: Floats, damping: float) -> tuple[Ints, Floats]:
    rows, kept = np.zeros(len(items), np.int32), np.zeros(len(items), np.float32)
    for place, item in enumerate(items):
        if item < len(row_of) and row_of[item] >= 0:
            rows[place], kept[place] = row_of[item], weights[place]
    return rows, kept / np.float32(max(kept.sum(), 1) ** damping)


@njit(cache=True, nogil=True, fastmath=True)
def _scores(inner: Floats, rows: Ints, weights: Floats, starts: Ints, middles: Ints, values: Floats) -> Floats:
    """One for each target, or none if no item of the history counts."""
    mixed, used = np.zeros(inner.shape[1], np.float32), np.flatnonzero(weights > FAINT)
    for place in used:
        own, weight = inner[rows[place]], weights[place]
        for column in range(len(mixed)):
            mixed[column] += weight * own[column]
    scores = np.empty(len(starts) - 1 if len(used) else 0, np.float32)
    for target in range(len(scores)):
        total = np.float32(0)
        for cell in range(np.uint32(starts[target]), np.uint32(starts[target + 1])):
            total += values[cell] * mixed[np.uint32(middles[cell])]
        scores[target] = total
    return scores


@njit(cache=True, nogil=True, fastmath=True)
def _parts(
    inner: Floats, rows: Ints, weights: Floats, starts: Ints, middles: Ints, values: Floats, targets: Ints, items: Ints
) -> Floats:
    parts, found = np.zeros((len(rows), len(items)), np.float32), np.empty(len(items), np.int64)
    for column, item in enumerate(items):
        found[column] = place_of(targets, item)
    for place in np.flatnonzero(weights > FAINT):
        own = inner[rows[place]]
        for column, target in enumerate(found):
            if target >= 0:
                for cell in range(starts[target], starts[target + 1]):
                    parts[place, column] += weights[place] * own[middles[cell]] * values[cell]
    return parts
