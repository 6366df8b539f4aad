"""Fitting implicit alternating least squares (Hu, Koren and Volinsky 2008) by conjugate gradients."""

import os
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints

MOST_FACTORS = 64
SWEEPS = 8
GRADIENT_STEPS = 3
CONFIDENCE = 5.0  # how much more a chosen item counts than one that was not
PIECE = 40_000  # rows and cells that one thread takes at a time


def rank_for(matrix: sparse.csr_array) -> int:
    active = min(np.count_nonzero(np.diff(matrix.indptr)), np.count_nonzero(np.bincount(matrix.indices)))
    return int(np.clip(active // 48 * 8, 8, MOST_FACTORS))


def fit(matrix: sparse.csr_array, ridge: float) -> tuple[Floats, Floats]:
    """The vectors of the users and of the items. The number of threads has no effect on them."""
    transposed, rank = matrix.T.tocsr(), rank_for(matrix)
    users = np.zeros((matrix.shape[0], rank), np.float32)
    items = np.random.default_rng(0).normal(0, 0.1, (matrix.shape[1], rank)).astype(np.float32)
    items[np.diff(transposed.indptr) == 0] = 0
    gram = items.T @ items
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for _ in range(SWEEPS):
            users, items, gram = _solve_side(pool, matrix, users, items, gram, ridge)
            items, users, gram = _solve_side(pool, transposed, items, users, gram, ridge)
    return users, items


def _solve_side(
    pool: Executor, matrix: sparse.csr_array, own: Floats, other: Floats, gram: Floats, ridge: float
) -> tuple[Floats, Floats, Floats]:
    """Improve `own` with `other` fixed. Both come back rotated, which changes no product of the two.

    In the eigenbasis of `gram`, which is `otherᵀ other`, the term that all rows share is diagonal, so a step costs
    the rank, not its square. The Gram matrix of the new `own` comes back too.
    """
    spectrum, basis = np.linalg.eigh(gram)
    # The ridge drives the directions that it does not need towards zero, where arithmetic is many times slower.
    alive = -8 * max(-(-int(np.count_nonzero(spectrum > 1e-6 * ridge)) // 8), 1)
    spectrum, basis = spectrum[alive:], basis[:, alive:] * (spectrum[alive:] > 1e-9 * ridge)
    shared, basis = (spectrum + ridge).astype(np.float32), basis.astype(np.float32)
    mine, theirs = (side if len(shared) == len(basis) else side[:, : len(shared)].copy() for side in (own, other))

    def rotate(rows: slice) -> None:
        theirs[rows] = other[rows] @ basis

    def improve(rows: slice) -> Floats:
        vectors, starts = own[rows] @ basis, matrix.indptr[rows.start : rows.stop + 1]
        _conjugate_gradients(starts, matrix.indices, matrix.data, np.float32(CONFIDENCE), shared, vectors, theirs)
        mine[rows] = vectors
        return vectors.T @ vectors

    list(pool.map(rotate, _pieces(10 * np.arange(len(other) + 1))))
    grams = pool.map(improve, _pieces(matrix.indptr + 4 * np.arange(len(own) + 1)))
    return mine, theirs, sum(grams, np.zeros((len(shared), len(shared)), np.float32))


def _pieces(costs: Ints) -> list[slice]:
    """Stretches of rows of about equal cost, from the cost of all rows before each."""
    cuts = np.searchsorted(costs, np.linspace(0, costs[-1], 2 * (costs[-1] // (2 * PIECE)) + 3))
    return [slice(*ends) for ends in pairwise(np.unique(cuts).tolist())]


@njit(cache=True, nogil=True, fastmath=True)
def _conjugate_gradients(
    starts: Ints, columns: Ints, weights: Floats, confidence: np.float32, shared: Floats, own: Floats, other: Floats
) -> None:
    rank, inverse = len(shared), np.float32(1) / shared
    residual, direction, product = np.empty(rank, np.float32), np.empty(rank, np.float32), np.empty(rank, np.float32)
    for row in range(len(own)):
        first, last = starts[row], starts[row + 1]
        if first == last:
            continue
        size = np.float32(0)
        for axis in range(rank):
            direction[axis] = -own[row, axis]
        _multiply(first, last, columns, weights, confidence, np.float32(1), shared, other, direction, residual)
        for axis in range(rank):
            direction[axis] = residual[axis] * inverse[axis]
            size += residual[axis] * direction[axis]
        for _ in range(GRADIENT_STEPS):
            if size < 1e-12:
                break
            _multiply(first, last, columns, weights, confidence, np.float32(0), shared, other, direction, product)
            curve, smaller = np.float32(0), np.float32(0)
            for axis in range(rank):
                curve += direction[axis] * product[axis]
            step = size / curve
            for axis in range(rank):
                own[row, axis] += step * direction[axis]
                residual[axis] -= step * product[axis]
                smaller += residual[axis] * residual[axis] * inverse[axis]
            kept, size = smaller / size, smaller
            for axis in range(rank):
                direction[axis] = residual[axis] * inverse[axis] + kept * direction[axis]


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _multiply(
    first: int,
    last: int,
    columns: Ints,
    weights: Floats,
    confidence: np.float32,
    wanted: np.float32,
    shared: Floats,
    other: Floats,
    vector: Floats,
    product: Floats,
) -> None:
    """A row's matrix times `vector`, plus `wanted` times its right-hand side.

    Four cells go at a time, so that their sums, and their waits for memory, overlap.
    """
    zero, one = np.float32(0), np.float32(1)
    for axis in range(len(shared)):
        product[axis] = shared[axis] * vector[axis]
    for cell in range(first, last, 4):
        i, j, k, m = cell, min(cell + 1, last - 1), min(cell + 2, last - 1), min(cell + 3, last - 1)
        a, b, c, d = np.uint32(columns[i]), np.uint32(columns[j]), np.uint32(columns[k]), np.uint32(columns[m])
        wa, wb, wc, wd = weights[i], weights[j] * (j > i), weights[k] * (k > j), weights[m] * (m > k)
        pa = pb = pc = pd = zero
        for axis in range(len(shared)):
            pa += other[a, axis] * vector[axis]
            pb += other[b, axis] * vector[axis]
            pc += other[c, axis] * vector[axis]
            pd += other[d, axis] * vector[axis]
        pa = confidence * wa * (pa + wanted) + wanted * min(wa, one)
        pb = confidence * wb * (pb + wanted) + wanted * min(wb, one)
        pc = confidence * wc * (pc + wanted) + wanted * min(wc, one)
        pd = confidence * wd * (pd + wanted) + wanted * min(wd, one)
        for axis in range(len(shared)):
            product[axis] += pa * other[a, axis] + pb * other[b, axis] + pc * other[c, axis] + pd * other[d, axis]
