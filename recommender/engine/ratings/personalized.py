"""Personalized fitting (Eq. 5-9 of Li and others, 2015).

For each pair of user and item, the ratings that similar users gave to similar items are fitted as
λ · (the rater's mean) + μ · (the item's mean). The same two weights then predict the pair.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from ..data import RATING_SCALE, Query
from .collaborative import NEIGHBOURS
from .similarity import Neighbourhood, Rows, rows_of
from .table import latest_ratings


@dataclass(frozen=True)
class PersonalizedFitting:
    neighbourhood: Neighbourhood
    k: int = NEIGHBOURS  # similar users, and similar items
    pull: float = 1.0  # a ridge towards λ = μ = ½, without which an empty or tiny score set has no solution

    def weights(self, history: Query, items: Ints) -> tuple[Floats, Floats]:
        """λ and μ for each item: the minimum of Eq. 6, from its two normal equations."""
        near = self.neighbourhood
        xx, xy, yy, xz, yz = _score_set_sums(
            near.similar_users(history)[0][: self.k], near.rows(items), rows_of(near.by_item),
            rows_of(near.similar_items), near.user_means, near.item_means, self.k,
        )  # fmt: skip
        xx, yy, xz, yz = xx + self.pull, yy + self.pull, xz + self.pull / 2, yz + self.pull / 2
        determinant = xx * yy - xy * xy
        return (xz * yy - yz * xy) / determinant, (yz * xx - xz * xy) / determinant

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        near, history = self.neighbourhood, latest_ratings(query)
        of_user, of_item = self.weights(history, items)
        return np.clip(of_user * near.user_mean(history) + of_item * near.means_of(items), *RATING_SCALE)


@njit(cache=True, nogil=True)
def _score_set_sums(
    users: Ints, items: Ints, by_item: Rows, similar: Rows, user_means: Floats, item_means: Floats, k: int
) -> Floats:
    """Over each item's score set, the sums of xx, xy, yy, xz and yz for rater's mean x, item's mean y and rating z."""
    starts, raters, ratings = by_item
    similar_starts, others, _ = similar
    chosen = np.zeros(len(user_means), np.bool_)
    for user in users:
        chosen[user] = True
    sums = np.zeros((5, len(items)))
    for place in range(len(items)):
        first = similar_starts[items[place]]
        for neighbour in range(first, min(first + k, similar_starts[items[place] + 1])):
            item = others[neighbour]
            y = item_means[item]
            for entry in range(starts[item], starts[item + 1]):
                if chosen[raters[entry]]:
                    x, z = user_means[raters[entry]], ratings[entry]
                    sums[0, place] += x * x
                    sums[1, place] += x * y
                    sums[2, place] += y * y
                    sums[3, place] += x * z
                    sums[4, place] += y * z
    return sums
