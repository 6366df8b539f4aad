"""Compiled loops over sparse tables. Rows and columns past a table's end count as empty."""

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints
from ..scores import Scores

SPARSE = 12  # columns for each cell that is read, from which a sum is kept by name and not as a whole row


def sum_of_rows(table: sparse.csr_array, rows: Ints, weights: Floats) -> Scores:
    return Scores(*_sum_of_rows(table.indptr, table.indices, table.data, table.shape[1], rows, weights))


def cells(table: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    """The dense block at `rows` and `columns`."""
    return _cells(table.indptr, table.indices, table.data, table.shape[1], rows, columns)


def strongest_products(left: sparse.csr_array, right: sparse.csr_array, scale: Floats, keep: int) -> sparse.csr_array:
    """The square `left @ right`, its columns times `scale`, with no diagonal and each row cut to its `keep` largest."""
    parts = _strongest(
        left.indptr, left.indices, left.data, right.indptr, right.indices, right.data, scale.astype(np.float32), keep
    )
    return sparse.csr_array(parts, shape=(left.shape[0], right.shape[1]))


def scaled(table: sparse.csr_array, rows: Floats) -> sparse.csr_array:
    """Each row times its factor."""
    data = table.data * np.repeat(rows, np.diff(table.indptr)).astype(np.float32)
    return sparse.csr_array((data, table.indices, table.indptr), shape=table.shape)


@njit(cache=True, nogil=True)
def place_of(keys: Ints, key: int) -> int:
    """Where the key stands among the sorted `keys`, or -1."""
    if 0 <= key < len(keys) and keys[key] == key:  # as in a whole catalogue
        return key
    place = int(np.searchsorted(keys, key))
    return place if place < len(keys) and keys[place] == key else -1


@njit(cache=True)
def _sum_of_rows(
    starts: Ints, columns: Ints, values: Floats, width: int, rows: Ints, weights: Floats
) -> tuple[Floats, Ints]:
    used = [place for place, row in enumerate(rows) if 0 <= row < len(starts) - 1 and weights[place] != 0]
    reach = sum([starts[rows[place] + 1] - starts[rows[place]] for place in used])
    if len(used) == 1:
        cells = slice(starts[rows[used[0]]], starts[rows[used[0]] + 1])
        return values[cells] * weights[used[0]], columns[cells].astype(np.int32)
    whole = reach * SPARSE > width
    sums, items = np.zeros(width if whole else reach, np.float32), np.empty(0 if whole else reach, np.int32)
    slots, count = np.full(0 if whole else buckets_for(reach), -1, np.int32), 0
    for place in used:
        row, weight = rows[place], weights[place]
        own, amounts = columns[starts[row] : starts[row + 1]], values[starts[row] :]
        for cell in range(len(own) if whole else 0):
            sums[np.uint32(own[cell])] += weight * amounts[cell]
        for cell in range(0 if whole else len(own)):
            bucket = bucket_of(own[cell], len(slots))
            while slots[bucket] >= 0 and items[slots[bucket]] != own[cell]:
                bucket = (bucket + 1) & (len(slots) - 1)
            if slots[bucket] < 0:
                slots[bucket], items[count], count = count, own[cell], count + 1
            sums[slots[bucket]] += weight * amounts[cell]
    return sums if whole else sums[:count], items[:count]


@njit(cache=True, inline="always")
def buckets_for(keys: int) -> int:
    """The size of a hash table for so many: a power of two."""
    buckets = 16
    while buckets < 3 * keys:
        buckets *= 2
    return buckets


@njit(cache=True, inline="always")
def bucket_of(key: int, buckets: int) -> int:
    return (np.int64(key) * 0x9E3779B1 >> 15) & (buckets - 1)  # type: ignore[return-value]


@njit(cache=True, nogil=True)
def _cells(starts: Ints, columns: Ints, values: Floats, width: int, rows: Ints, wanted: Ints) -> Floats:
    assert len(wanted) < 2**16
    block, slots = np.zeros((len(rows), len(wanted)), np.float32), np.zeros(width, np.uint16)
    for slot, column in enumerate(wanted):
        if column < width:
            slots[column] = slot + 1
    for place, row in enumerate(rows):
        if 0 <= row < len(starts) - 1:
            for cell in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
                slot = slots[np.uint32(columns[cell])]
                if slot:
                    block[place, slot - 1] = values[cell]
    for slot, column in enumerate(wanted):
        if column < width and slots[column] != slot + 1:  # wanted twice
            block[:, slot] = block[:, slots[column] - 1]
    return block


@njit(cache=True, nogil=True)
def _strongest(
    starts: Ints, middles: Ints, values: Floats, starts2: Ints, ends: Ints, values2: Floats, scale: Floats, keep: int
) -> tuple[Floats, Ints, Ints]:
    rows, room = len(starts) - 1, 0
    for row in range(rows):
        reach = 0
        for middle in middles[starts[row] : starts[row + 1]]:
            reach += starts2[middle + 1] - starts2[middle]
        room += min(reach, keep)
    data, indices, indptr = np.empty(room, np.float32), np.empty(room, np.int32), np.zeros(rows + 1, np.int32)
    sums, touched, size = np.zeros(len(scale), np.float32), np.empty(len(scale) + 1, np.int32), 0
    for row in range(rows):
        count = 0
        for cell in range(starts[row], starts[row + 1]):
            middle, weight = middles[cell], values[cell]
            own, amounts = ends[starts2[middle] : starts2[middle + 1]], values2[starts2[middle] :]
            for step in range(len(own)):
                column = np.uint32(own[step])
                touched[count] = column
                count += sums[column] == 0
                sums[column] += max(weight * amounts[step], np.float32(1e-30))
        found = np.empty(count, np.float32)
        for place in range(count):
            column = touched[place]
            found[place], sums[column] = sums[column] * scale[column] * (column != row), 0
        least = np.partition(found, count - keep)[count - keep] if count > keep else np.float32(0)
        for tied in (False, True):
            for place in range(count):
                wanted = found[place] == least and least > 0 if tied else found[place] > least
                if wanted and size - indptr[row] < keep:
                    data[size], indices[size] = found[place], touched[place]
                    size += 1
        indptr[row + 1] = size
    return data[:size].copy(), indices[:size].copy(), indptr
