"""Item vectors that are scored by their product with the user's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit

from ...arrays import Floats, Ints
from ..scores import NO_SCORES, Scores
from .weights import most_of, rows_for

FEWEST_VECTORS, MOST_VECTORS = 4000, 12_000
KEPT_SHARE = 0.995  # of the sum of the squared lengths


@dataclass(frozen=True)
class LongestVectors:
    """A short vector scores next to nothing for anyone. Leaving those out bounds the cost of a list."""

    items: Ints  # sorted
    vectors: Floats

    @classmethod
    def of(cls, vectors: Floats) -> "LongestVectors":
        lengths = np.vecdot(vectors, vectors)
        enough = np.searchsorted(np.sort(lengths)[::-1].cumsum(dtype=np.float64), KEPT_SHARE * lengths.sum()) + 1
        items = most_of(lengths, int(np.clip(enough, FEWEST_VECTORS, MOST_VECTORS)))
        return cls(items, np.ascontiguousarray(vectors[items], np.float32))

    def products(self, vector: Floats) -> Scores:
        return Scores(self.vectors @ vector, self.items) if np.count_nonzero(vector) else NO_SCORES

    def at(self, items: Ints) -> Floats:
        """Zero for an item that was left out."""
        return _at(self._rows, self.vectors, items)

    @cached_property
    def _rows(self) -> Ints:
        return rows_for(self.items, self.items.max(initial=-1) + 1)


@njit(cache=True)
def _at(rows: Ints, vectors: Floats, items: Ints) -> Floats:
    found = np.zeros((len(items), vectors.shape[1]), np.float32)
    for place, item in enumerate(items):
        row = rows[item] if item < len(rows) else -1
        for axis in range(vectors.shape[1] if row >= 0 else 0):
            found[place, axis] = vectors[row, axis]
    return found
