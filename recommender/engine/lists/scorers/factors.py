"""Implicit ALS as a source, with the history folded in at each query."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import sposv

from ...arrays import Floats, Ints
from ..feedback import Taste
from . import als
from .vectors import LongestVectors


@dataclass(frozen=True)
class Factors:
    items: Floats  # items by factors
    gram: Floats  # of `items`, with the ridge added
    scored: LongestVectors

    @classmethod
    def fit(cls, matrix: sparse.csr_array, ridge: float) -> tuple["Factors", Floats]:
        """The model, and the vectors of the users that it was fitted on."""
        users, items = als.fit(matrix, ridge)
        gram = (items.T @ items + ridge * np.eye(items.shape[1])).astype(np.float32)
        return cls(items, gram, LongestVectors.of(items)), users

    def fold_in(self, taste: Taste) -> Floats:
        """The vector that fitting would give a user with this history."""
        if not len(taste.items):
            return np.zeros(len(self.gram), np.float32)
        system, vectors, pulls = self._equations(taste)
        return sposv(system, pulls @ vectors)[1]

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        if taste.vector.any():
            self.scored.add_products(taste.vector, scores)

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        system, vectors, pulls = self._equations(taste)
        scored = self.scored.at(items).T
        if len(vectors) > len(items):
            return pulls[:, None] * (vectors @ sposv(system, scored)[1])
        return pulls[:, None] * (sposv(system, vectors.T)[1].T @ scored)

    def vectors(self, items: Ints) -> Floats:
        """Zero for an item that is newer than the model."""
        vectors = np.zeros((len(items), len(self.gram)), np.float32)
        known = items < len(self.items)
        vectors[known] = self.items[items[known]]
        return vectors

    def _equations(self, taste: Taste) -> tuple[Floats, Floats, Floats]:
        """The matrix, and the right-hand side as vectors and the pull of each."""
        vectors, extra = self.vectors(taste.items), taste.weights * np.float32(als.CONFIDENCE)
        # An item of little weight must pull little, so the pull of being chosen at all is weighted too.
        return self.gram + (vectors.T * extra) @ vectors, vectors, extra + np.minimum(taste.weights, 1)
