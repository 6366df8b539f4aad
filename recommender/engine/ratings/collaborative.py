"""User-based and item-based collaborative filtering: a mean, plus the weighted deviations of the k nearest."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from ..data import RATING_SCALE, Query
from .similarity import Neighbourhood, Rows, rows_of
from .table import latest_ratings

NEIGHBOURS = 80


@dataclass(frozen=True)
class UserFiltering:
    """The user's mean, moved by how the k most similar users who rated the item rated it against their own means."""

    neighbourhood: Neighbourhood
    k: int = NEIGHBOURS

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        near, history = self.neighbourhood, latest_ratings(query)
        users, alike = near.similar_users(history)
        wanted, places = np.unique(near.rows(items), return_inverse=True)
        moves = _among_users(users, alike, rows_of(near.by_user), near.user_means, _slots(near, wanted), self.k)
        return np.clip(near.user_mean(history) + moves[places], *RATING_SCALE)


@dataclass(frozen=True)
class ItemFiltering:
    """The item's mean, moved by how the user rated the k most similar items that they rated, against those means."""

    neighbourhood: Neighbourhood
    k: int = NEIGHBOURS

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        near, history = self.neighbourhood, latest_ratings(query)
        deviations, slots = history.values - near.means_of(history.items), _slots(near, near.rows(history.items))
        moves = _among_items(near.rows(items), rows_of(near.similar_items), deviations, slots, self.k)
        return np.clip(near.means_of(items) + moves, *RATING_SCALE)


def _slots(near: Neighbourhood, rows: Ints) -> Ints:
    """Per item, its place in `rows` counted from one, or zero."""
    slots = np.zeros(len(near.item_means), np.int32)
    slots[rows] = np.arange(1, len(rows) + 1)
    return slots


@njit(cache=True, nogil=True)
def _among_users(users: Ints, alike: Floats, by_user: Rows, means: Floats, slots: Ints, k: int) -> Floats:
    starts, items, ratings = by_user
    sums = np.zeros((slots.max() + 1, 3))
    for place in range(len(users)):
        user = users[place]
        for entry in range(starts[user], starts[user + 1]):
            slot = slots[items[entry]]
            if slot and sums[slot, 0] < k:
                sums[slot, 0] += 1
                sums[slot, 1] += alike[place]
                sums[slot, 2] += alike[place] * (ratings[entry] - means[user])
    moves = np.zeros(len(sums) - 1)
    for slot in range(1, len(sums)):
        if sums[slot, 0]:
            moves[slot - 1] = sums[slot, 2] / sums[slot, 1]
    return moves


@njit(cache=True, nogil=True)
def _among_items(items: Ints, similar: Rows, deviations: Floats, slots: Ints, k: int) -> Floats:
    starts, others, alike = similar
    moves = np.zeros(len(items))
    for place in range(len(items)):
        found, weight, total = 0, 0.0, 0.0
        for entry in range(starts[items[place]], starts[items[place] + 1]):
            slot = slots[others[entry]]
            if slot:
                found += 1
                weight += alike[entry]
                total += alike[entry] * deviations[slot - 1]
                if found == k:
                    break
        if found:
            moves[place] = total / weight
    return moves
