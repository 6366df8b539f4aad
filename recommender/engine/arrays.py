"""Array types, and the few array operations that several methods share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def unit_rows(matrix: Floats) -> Floats:
    """Rows scaled to length one. Zero rows stay zero."""
    return matrix / np.sqrt(np.vecdot(matrix, matrix) + 1e-24)[..., None]


def sparse_matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """A float32 matrix with int32 indices, the one layout that the compiled loops take. Repeats add up."""
    coordinates = (rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False))
    return sparse.csr_array((values.astype(np.float32, copy=False), coordinates), shape=shape)


def positions(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key stands in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1, np.int32)
    found = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1).astype(np.int32)
