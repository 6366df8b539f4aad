"""Implicit ALS as a source, with the history folded in at each query."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse
from scipy.linalg.blas import ssyrk
from scipy.linalg.lapack import sposv, spotrs

from ...arrays import Floats, Ints
from ..feedback import Taste
from ..scores import Scores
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

    def fold_in(self, taste: Taste) -> Taste:
        """With the vector that fitting would give a user with this history."""
        stretched, pulled = _sides(self.items, taste.items, taste.weights)
        if not len(pulled):
            return taste._replace(vector=np.zeros(len(self.gram), np.float32), equations=(self.gram, pulled))
        system = ssyrk(1.0, stretched.T, 1.0, self.gram.T, lower=True)
        factor, vector, _ = sposv(system, pulled.sum(axis=0), lower=True, overwrite_a=True)
        return taste._replace(vector=vector, equations=(factor, pulled))

    def scores(self, taste: Taste) -> Scores:
        return self.scored.products(taste.vector)

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        (factor, pulled), scored = taste.equations, self.scored.at(items).T
        if len(pulled) > len(items):
            return pulled @ spotrs(factor, scored, lower=True)[0]
        return spotrs(factor, pulled.T, lower=True)[0].T @ scored


@njit(cache=True)
def _sides(vectors: Floats, items: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """For each item: a vector whose square it adds to the Gram matrix, and what it adds to the right-hand side."""
    stretched = np.zeros((len(items), vectors.shape[1]), np.float32)
    pulled = np.zeros_like(stretched)
    for place, item in enumerate(items):
        extra = weights[place] * als.CONFIDENCE
        # An item of little weight must pull little, so the pull of being chosen at all is weighted too.
        stretch, pull = np.float32(np.sqrt(extra)), np.float32(extra + min(weights[place], 1))
        for axis in range(vectors.shape[1] if item < len(vectors) else 0):
            stretched[place, axis], pulled[place, axis] = stretch * vectors[item, axis], pull * vectors[item, axis]
    return stretched, pulled
