"""Item vectors that are scored by their product with the user's."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ...arrays import Floats, Ints
from .tables import place_of
from .weights import most_of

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

    def add_products(self, vector: Floats, scores: Floats) -> None:
        _scatter(self.items, self.vectors @ vector.astype(np.float32), scores)

    def at(self, items: Ints) -> Floats:
        """Zero for an item that was left out."""
        return _at(self.items, self.vectors, items)


@njit(cache=True, nogil=True)
def _at(kept: Ints, vectors: Floats, items: Ints) -> Floats:
    found = np.zeros((len(items), vectors.shape[1]), np.float32)
    for place, item in enumerate(items):
        row = place_of(kept, item)
        for axis in range(vectors.shape[1] if row >= 0 else 0):
            found[place, axis] = vectors[row, axis]
    return found


@njit(cache=True, nogil=True)
def _scatter(items: Ints, amounts: Floats, scores: Floats) -> None:
    for place, item in enumerate(items):
        scores[np.uint32(item)] += amounts[place]
