"""Finding the few best of many scores."""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, Mask

BLOCK = 32
LOW_HALF = 2**32 - 1


@njit(cache=True)
def best(values: Floats, items: Ints, allowed: Mask, depth: int) -> Ints:
    """The allowed items of highest positive score, best first, padded with -1. The first two arguments are `Scores`."""
    found = np.empty(depth, np.int32)
    fill_with_best(values, items, allowed, found, np.empty(depth, np.float32))
    return found


@njit(cache=True)
def fill_with_best(values: Floats, items: Ints, allowed: Mask, found: Ints, tops: Floats) -> None:
    """`tops` gets their scores, padded with zero. Between equals, the lower item comes first.

    Positive floats sort as their bits do, and the largest of many integers is found at the speed of memory. That
    gives a floor, which is lowered only if too few allowed items clear it.
    """
    assert values.itemsize == 4
    bits, keys, top_bits = values.view(np.int32), np.zeros(len(found), np.int64), tops.view(np.int32)
    floor = _floor(bits, len(found) + len(found) // 4)
    if len(found) and not _collect(bits, items, allowed, floor, keys) and floor:
        _collect(bits, items, allowed, 0, keys)
    for place, key in enumerate(keys):
        found[place], top_bits[place] = LOW_HALF - (key & LOW_HALF) if key else -1, key >> 32


@njit(cache=True)
def _floor(bits: Ints, count: int) -> int:
    """A value that `count` of them exceed, and seldom many more."""
    peaks, floor = np.zeros((count // 8 + 1) * BLOCK, np.int32), np.int32(0)
    if len(bits) < 2 * count:
        return 0
    for start in range(0, len(bits), len(peaks)):
        part = bits[start : start + len(peaks)]
        for lane in range(len(part)):
            peaks[lane] = max(peaks[lane], part[lane])
    for bit in range(30, 15, -1):
        tried, above = np.int32(floor | 1 << bit), np.int32(0)
        for lane in range(len(peaks)):
            above = np.int32(above + (peaks[lane] > tried))
        floor = tried if above >= count else floor
    return int(floor)


@njit(cache=True)
def _collect(bits: Ints, items: Ints, allowed: Mask, floor: int, keys: Ints) -> bool:
    """Fill `keys` with the best above the floor, each a score and an item in one. False if they are too few."""
    least, count, last = np.int32(floor + 1), 0, len(keys) - 1
    for start in range(0, len(bits), BLOCK):
        if start + BLOCK <= len(bits):
            peak = np.int32(0)
            for step in range(BLOCK):
                peak = max(peak, bits[np.uint64(start + step)])
            if peak < least:
                continue
        for cell in range(np.uint64(start), np.uint64(min(start + BLOCK, len(bits)))):
            if bits[cell] >= least:
                item = np.int64(items[cell]) if len(items) else np.int64(cell)
                key = np.int64(bits[cell]) << 32 | LOW_HALF - item
                if (count <= last or key > keys[last]) and allowed[item]:
                    place = min(count, last)
                    while place and keys[place - 1] < key:
                        keys[place], place = keys[place - 1], place - 1
                    keys[place], count = key, count + 1
                    least = np.int32(keys[last] >> 32) if count > last else least
    return count > last
