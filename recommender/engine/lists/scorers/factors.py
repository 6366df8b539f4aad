"""Implicit alternating least squares (Hu, Koren and Volinsky 2008), with the history folded in at each query."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints
from ..feedback import Taste

MOST_FACTORS = 64
SWEEPS = 8
GRADIENT_STEPS = 3
CONFIDENCE = 5.0  # how much more a chosen item counts than one that was not


@dataclass(frozen=True)
class Factors:
    items: Floats  # items by factors
    gram: Floats  # of `items`, with the ridge added

    @classmethod
    def fit(cls, matrix: sparse.csr_array, ridge: float) -> tuple["Factors", Floats]:
        """The model, and the vectors of the users that it was fitted on."""
        transposed = matrix.T.tocsr()
        active = min(np.count_nonzero(np.diff(side.indptr)) for side in (matrix, transposed))
        rank = int(np.clip(active // 48 * 8, 8, MOST_FACTORS))
        users = np.zeros((matrix.shape[0], rank), np.float32)
        items = np.random.default_rng(0).normal(0, 0.1, (matrix.shape[1], rank)).astype(np.float32)
        items[np.diff(transposed.indptr) == 0] = 0
        for _ in range(SWEEPS):
            users, items = _solve_side(matrix, users, items, ridge)
            items, users = _solve_side(transposed, items, users, ridge)
        return cls(items, (items.T @ items + ridge * np.eye(items.shape[1])).astype(np.float32)), users

    def fold_in(self, taste: Taste) -> Floats:
        """The vector that fitting would give a user with this history."""
        if not len(taste.items):
            return np.zeros(len(self.gram), np.float32)
        system, pulls = self._equations(taste)
        return np.linalg.solve(system, pulls.sum(axis=0))

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        if taste.vector.any():
            scores[: len(self.items)] += self.items @ taste.vector

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        system, pulls = self._equations(taste)
        return np.linalg.solve(system, pulls.T).T @ self.vectors(items).T

    def vectors(self, items: Ints) -> Floats:
        """Zero for an item that is newer than the model."""
        vectors = np.zeros((len(items), len(self.gram)), np.float32)
        known = items < len(self.items)
        vectors[known] = self.items[items[known]]
        return vectors

    def _equations(self, taste: Taste) -> tuple[Floats, Floats]:
        vectors, weights = self.vectors(taste.items), taste.weights[:, None]
        extra = vectors * (weights * np.float32(CONFIDENCE))
        # An item of little weight must pull little, so the pull of being chosen at all is weighted too.
        return self.gram + vectors.T @ extra, extra + vectors * np.minimum(weights, 1)


def _solve_side(matrix: sparse.csr_array, own: Floats, other: Floats, ridge: float) -> tuple[Floats, Floats]:
    """Improve `own` with `other` fixed. Both come back rotated, which changes no product of the two.

    In the eigenbasis of `otherᵀ other` the term that all rows share is diagonal, so a step costs the rank, not
    its square.
    """
    spectrum, basis = np.linalg.eigh(other.T @ other)
    # The ridge drives the directions that it does not need towards zero, where arithmetic is many times slower.
    alive = -8 * max(-(-np.count_nonzero(spectrum > 1e-6 * ridge) // 8), 1)
    spectrum, basis = spectrum[alive:], basis[:, alive:] * (spectrum[alive:] > 1e-9 * ridge)
    own, other = own @ basis, other @ basis
    shared = (spectrum + ridge).astype(np.float32)
    _conjugate_gradients(matrix.indptr, matrix.indices, matrix.data, np.float32(CONFIDENCE), shared, own, other)
    return own, other


@njit(cache=True, nogil=True, fastmath=True)
def _conjugate_gradients(
    starts: Ints, columns: Ints, weights: Floats, confidence: float, shared: Floats, own: Floats, other: Floats
) -> None:
    rank = len(shared)
    residual, direction, product = np.empty(rank, np.float32), np.empty(rank, np.float32), np.empty(rank, np.float32)
    for row in range(len(own)):
        if starts[row] == starts[row + 1]:
            continue
        vector, size = own[row], np.float32(0)
        for axis in range(rank):
            residual[axis] = -shared[axis] * vector[axis]
        for cell in range(starts[row], starts[row + 1]):
            neighbour, extra = other[columns[cell]], confidence * weights[cell]
            pull = min(weights[cell], np.float32(1)) + extra - extra * _dot(neighbour, vector)
            for axis in range(rank):
                residual[axis] += pull * neighbour[axis]
        for axis in range(rank):
            direction[axis] = residual[axis] / shared[axis]
            size += residual[axis] * direction[axis]
        for _ in range(GRADIENT_STEPS):
            if size < 1e-12:
                break
            for axis in range(rank):
                product[axis] = shared[axis] * direction[axis]
            for cell in range(starts[row], starts[row + 1]):
                neighbour = other[columns[cell]]
                pull = confidence * weights[cell] * _dot(neighbour, direction)
                for axis in range(rank):
                    product[axis] += pull * neighbour[axis]
            step, smaller = size / _dot(direction, product), np.float32(0)
            for axis in range(rank):
                vector[axis] += step * direction[axis]
                residual[axis] -= step * product[axis]
                smaller += residual[axis] * residual[axis] / shared[axis]
            for axis in range(rank):
                direction[axis] = residual[axis] / shared[axis] + smaller / size * direction[axis]
            size = smaller


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _dot(one: Floats, other: Floats) -> np.float32:
    total = np.float32(0)
    for axis in range(len(one)):
        total += one[axis] * other[axis]
    return total
