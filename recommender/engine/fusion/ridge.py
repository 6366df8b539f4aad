"""The compiled loops that minimise squared error on observed ratings plus a ridge penalty (Eq. 6-7).

A vector holds a bias and then the factors. A rating's excess over the mean is modelled as the two biases plus
the product of the factors.
"""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints


@njit(cache=True, nogil=True, fastmath=True)
def solve_rows(
    starts: Ints,
    columns: Ints,
    excess: Floats,
    others: Floats,
    bias_penalty: float,
    factor_penalties: Floats,
    floor: float,
    sweeps: int,
    vectors: Floats,
) -> Floats:
    """Move each row's vector, in place, to its ridge solution given the other side's, with no factor below `floor`.

    Gauss-Seidel sweeps cost less than an exact solve when the start is warm, and can keep to a floor. Returns each
    coordinate's reliability: the share, from 0 to 1, that the ratings have in it against the penalty.
    """
    width = vectors.shape[1]
    gram, slope = np.empty((width, width), np.float32), np.empty(width, np.float32)
    other, squares, reliability = np.ones(width, np.float32), np.empty_like(slope), np.zeros_like(vectors)
    for row in range(len(vectors)):
        vector = vectors[row]
        if starts[row] == starts[row + 1]:
            vector[:] = 0
            continue
        gram[:], slope[:], squares[:] = 0, 0, 0
        for entry in range(starts[row], starts[row + 1]):
            column = columns[entry]
            error = excess[entry] - others[column, 0] - vector[0]
            for axis in range(1, width):
                other[axis] = others[column, axis]
                error -= other[axis] * vector[axis]
            for axis in range(0 if sweeps else width):  # reliability needs the diagonal alone
                squares[axis] += other[axis] * other[axis]
            for axis in range(width if sweeps else 0):
                value = other[axis]
                slope[axis] += error * value
                for across in range(width):
                    gram[axis, across] += value * other[across]
        for axis in range(width):
            penalty = factor_penalties[row] if axis else bias_penalty
            gram[axis, axis] += squares[axis]
            reliability[row, axis] = gram[axis, axis] / (gram[axis, axis] + penalty)
            gram[axis, axis] += penalty
            slope[axis] -= penalty * vector[axis]
        for _ in range(sweeps):
            for axis in range(width):
                step = slope[axis] / gram[axis, axis]
                if axis:
                    step = max(step, np.float32(floor) - vector[axis])
                vector[axis] += step
                for across in range(width):
                    slope[across] -= step * gram[axis, across]
    return reliability


@njit(cache=True, nogil=True, fastmath=True)
def descend(
    users: Ints,
    items: Ints,
    excess: Floats,
    of_users: Floats,
    of_items: Floats,
    user_decay: Floats,
    item_decay: Floats,
    rate: float,
) -> None:
    """One pass of stochastic gradient descent, in place.

    A decay is a row's penalties (bias, factors) over its number of ratings. Dividing by it, in place of
    subtracting, is stable however large it is.
    """
    step, one = np.float32(rate), np.float32(1)
    user_keeps, item_keeps = one / (one + step * user_decay), one / (one + step * item_decay)
    for entry in range(len(excess)):
        user, item = np.uint32(users[entry]), np.uint32(items[entry])
        # The loops take the biases along, as a whole row is faster than all but its first. They are put right after.
        user_bias, item_bias = of_users[user, 0], of_items[item, 0]
        modelled = user_bias + item_bias - user_bias * item_bias
        for axis in range(of_users.shape[1]):
            modelled += of_users[user, axis] * of_items[item, axis]
        error, user_keep, item_keep = step * (excess[entry] - modelled), user_keeps[user, 1], item_keeps[item, 1]
        for axis in range(of_users.shape[1]):
            taste, trait = of_users[user, axis], of_items[item, axis]
            of_users[user, axis] = (taste + error * trait) * user_keep
            of_items[item, axis] = (trait + error * taste) * item_keep
        of_users[user, 0] = (user_bias + error) * user_keeps[user, 0]
        of_items[item, 0] = (item_bias + error) * item_keeps[item, 0]


@njit(cache=True, nogil=True, fastmath=True)
def products(of_users: Floats, of_items: Floats, users: Ints, items: Ints) -> Floats:
    """The modelled excess of each pair."""
    excess = np.empty(len(users), np.float32)
    for pair in range(len(users)):
        user, item = users[pair], items[pair]
        total = of_users[user, 0] + of_items[item, 0]
        for axis in range(1, of_users.shape[1]):
            total += of_users[user, axis] * of_items[item, axis]
        excess[pair] = total
    return excess
