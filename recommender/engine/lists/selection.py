"""Finding the few best of many scores."""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, Mask

STRETCH = 64


@njit(cache=True, nogil=True)
def best(scores: Floats, allowed: Mask, depth: int) -> Ints:
    """Each row's allowed columns of highest positive score, best first, padded with -1.

    Positive floats sort as their bits do, and the largest of a stretch of integers is found at the speed of memory.
    The stretches' peaks then give a floor, which is lowered only if too few allowed items clear it.
    """
    assert scores.itemsize == 4
    found, bits, size = np.full((len(scores), depth), -1, np.int32), scores.view(np.int32), scores.shape[1]
    peaks, values = np.empty((size + STRETCH - 1) // STRETCH, np.int32), np.empty(depth, np.int32)
    for source in range(len(scores)):
        row, own, lit = bits[source], found[source], 0
        for stretch in range(len(peaks)):
            start, peak = np.uint64(stretch * STRETCH), np.int32(0)
            for step in range(np.uint64(min(STRETCH, size - stretch * STRETCH))):
                peak = max(peak, row[start + step])
            peaks[stretch], lit = peak, lit + int(peak > 0)
        floor = _floor(peaks, depth + depth // 4) if lit > 2 * depth else 0
        if lit and not _collect(row, peaks, allowed, floor, own, values) and floor:
            _collect(row, peaks, allowed, 0, own, values)
    return found


@njit(cache=True, nogil=True)
def _floor(peaks: Ints, count: int) -> int:
    """Nearly the highest value that `count` of the peaks exceed."""
    floor = np.int32(0)
    for bit in range(30, 17, -1):
        tried, above = np.int32(floor | 1 << bit), np.int32(0)
        for place in range(len(peaks)):
            above = np.int32(above + (peaks[place] > tried))
        floor = tried if above >= count else floor
    return int(floor)


@njit(cache=True, nogil=True)
def _collect(row: Ints, peaks: Ints, allowed: Mask, floor: int, own: Ints, values: Ints) -> bool:
    """Fill `own` with the best above the floor. False if they are too few."""
    least, count, last = np.int32(floor), 0, len(own) - 1
    for stretch in range(len(peaks)):
        if peaks[stretch] > least:
            for item in range(np.uint64(stretch * STRETCH), np.uint64(min(stretch * STRETCH + STRETCH, len(row)))):
                if row[item] > least and allowed[item]:
                    place = min(count, last)
                    while place and values[place - 1] < row[item]:
                        values[place], own[place] = values[place - 1], own[place - 1]
                        place -= 1
                    values[place], own[place], count = row[item], item, count + 1
                    least = values[last] if count > last else least
    return count > last
