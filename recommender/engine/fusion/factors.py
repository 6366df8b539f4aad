"""A plain factor model with biases: the item vectors, and any user's vector from their ratings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints, sparse_matrix
from ..data import RATING_SCALE, Events, Query
from ..ratings.table import latest_ratings, look_up
from .ridge import solve_rows

FOLD_IN_SWEEPS = 12
GROWTH = 0.25
NO_FLOOR = -1e6


@dataclass(frozen=True)
class Ratings:
    """The observed ratings, less their mean. The last item is one that nobody rated: it stands for unknown ones."""

    mean: float
    by_user: sparse.csr_array

    @classmethod
    def of(cls, ratings: Events, shape: tuple[int, int]) -> "Ratings":
        mean = float(ratings.values.mean(dtype=np.float64))
        return cls(mean, sparse_matrix(ratings.values - mean, ratings.users, ratings.items, (shape[0], shape[1] + 1)))

    @cached_property
    def by_item(self) -> sparse.csr_array:
        return self.by_user.T.tocsr()

    @cached_property
    def users(self) -> Ints:
        """The row of each entry of `by_user`."""
        return np.repeat(np.arange(self.by_user.shape[0], dtype=np.int32), np.diff(self.by_user.indptr))


@dataclass(frozen=True)
class Penalty:
    """The ridge penalty on one side's vectors."""

    bias: float
    factors: float
    floor: float = NO_FLOOR  # of every factor

    def on_factors(self, counts: Ints) -> Floats:
        """A busy row's penalty grows slowly with its ratings, which predicts better than a flat one."""
        return (self.factors * np.maximum(counts, 1) ** GROWTH).astype(np.float32)

    def solve(self, matrix: sparse.csr_array, others: Floats, vectors: Floats, sweeps: int) -> Floats:
        """Improve the vectors of the matrix's rows in place. Returns their reliability."""
        return self.solve_entries(matrix.indptr, matrix.indices, matrix.data, others, vectors, sweeps)

    def solve_entries(
        self, starts: Ints, columns: Ints, excess: Floats, others: Floats, vectors: Floats, sweeps: int
    ) -> Floats:
        # A stored model's arrays are read-only, and Numba would compile again, while serving, for the difference.
        others = others.view()
        others.flags.writeable = False
        penalties = self.on_factors(starts[1:] - starts[:-1])
        return solve_rows(starts, columns, excess, others, self.bias, penalties, self.floor, sweeps, vectors)


@dataclass(frozen=True)
class Factors:
    mean: float
    items: Floats  # items + 1 by width, float32: a bias, then the factors
    penalty: Penalty  # on users

    def fold_in(self, query: Query) -> tuple[Floats, Floats]:
        """The vector that fits this user's ratings, and the reliability of each coordinate."""
        history = latest_ratings(query)
        starts = np.array([0, len(history.items)], np.int32)
        columns = np.minimum(history.items, len(self.items) - 1, dtype=np.int32)
        excess = (history.values - self.mean).astype(np.float32)
        vector = np.zeros((1, self.items.shape[1]), np.float32)
        reliability = self.penalty.solve_entries(starts, columns, excess, self.items, vector, FOLD_IN_SWEEPS)
        return vector[0], reliability[0]

    def fold_in_all(self, ratings: Ratings) -> tuple[Floats, Floats]:
        vectors = np.zeros((ratings.by_user.shape[0], self.items.shape[1]), np.float32)
        return vectors, self.penalty.solve(ratings.by_user, self.items, vectors, FOLD_IN_SWEEPS)

    def vector(self, query: Query) -> Floats:
        return self.fold_in(query)[0]

    def stars(self, vector: Floats, items: Ints | None) -> Floats:
        """What a user with this vector would give the items, or all that are known, not yet held to the scale."""
        weights = vector.copy()
        weights[0] = 1
        excess = (self.items[:-1] if items is None else look_up(self.items, items)) @ weights
        return excess + (self.mean + vector[0])

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        return self.stars(self.vector(query), items).clip(*RATING_SCALE)
