"""Item neighbours: a table from each item to those that go with it, summed over the history."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ...arrays import Floats, Ints, sparse_matrix
from ..feedback import Choices, Taste
from ..scores import Scores
from .tables import cells, scaled, strongest_products, sum_of_rows

NEIGHBOURS = 200
SHRINKAGE = 3.0  # imaginary users of every item, so that a pair seen once is not taken for a rule
STEPS_AHEAD = 5


@dataclass(frozen=True)
class Neighbours:
    table: sparse.csr_array  # items by items

    @classmethod
    def walk(cls, matrix: sparse.csr_array, onward: sparse.csr_array, damping: float) -> "Neighbours":
        """RP3beta (Paudel and others 2016): the chance of walking from an item, through a user, to another item.

        The way in follows `matrix` and the way out `onward`. Each end is divided by its popularity to the power of
        `damping`.
        """
        inward = matrix.T.tocsr()
        popularity = inward.sum(axis=1) + SHRINKAGE
        outward = scaled(onward, 1 / np.sqrt(np.maximum(matrix.sum(axis=1), 1)))
        return cls(strongest_products(scaled(inward, 1 / popularity), outward, popularity**-damping, NEIGHBOURS))

    @classmethod
    def sequels(cls, choices: Choices, half_life: float) -> "Neighbours":
        """What people chose within a few steps after each item, lately."""
        order = np.argsort(choices.users, kind="stable")
        users, items, began = choices.users[order], choices.items[order], choices.began[order]
        freshness = choices.weights[order] * np.exp2(-choices.ages[order] / np.float32(half_life))
        count = choices.shape[1]
        table = sparse_matrix(np.empty(0), items[:0], items[:0], (count, count))
        for step in range(1, STEPS_AHEAD + 1):
            follows = (users[step:] == users[:-step]) & (began[step:] >= began[:-step]) & (freshness[step:] > 1e-3)
            before = np.flatnonzero(follows)
            table += sparse_matrix(freshness[before + step] / step, items[before], items[before + step], table.shape)
        start = sparse_matrix(1 / (table.sum(axis=1) + SHRINKAGE), np.arange(count), np.arange(count), table.shape)
        return cls(strongest_products(start, table, np.ones(count), NEIGHBOURS))

    def strongest(self, items: Ints) -> Floats:
        """The weight of each item's best neighbour; 1 where it has none."""
        return np.append(self._peaks, np.float32(1))[np.minimum(items, len(self._peaks))]

    @cached_property
    def _peaks(self) -> Floats:
        peaks, filled = np.ones(self.table.shape[0], np.float32), np.diff(self.table.indptr) > 0
        peaks[filled] = np.maximum.reduceat(self.table.data, self.table.indptr[:-1][filled])
        return peaks

    def scores(self, taste: Taste) -> Scores:
        return sum_of_rows(self.table, taste.items, taste.weights)

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        return cells(self.table, taste.items, items) * taste.weights[:, None]
