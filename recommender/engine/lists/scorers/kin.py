"""How near the user stands to each item's audience, on a coarse map of people drawn from choices and follows together.

The map has few dimensions, so it holds only what is broad, such as a community or a generation. That is what carries
over to a channel in which the user has done nothing.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...arrays import Floats, Ints, unit_rows
from ..feedback import Taste
from .segments import SMALLEST_CROWD
from .tables import scaled

MOST_AXES, PEOPLE_PER_AXIS = 20, 15
SHARPNESS = 5.0  # turns a cosine into log-odds
DOUBT = 3.0  # imaginary average people in every audience


@dataclass(frozen=True)
class Landmarks:
    """Where items, or people, pull those who are tied to them. The rare pull harder."""

    rarity: Floats
    axes: Floats

    def place(self, ties: Ints, weights: Floats) -> Floats:
        known = ties < len(self.rarity)
        return unit_rows(weights[known] * self.rarity[ties[known]]) @ self.axes[ties[known]]


@dataclass(frozen=True)
class Kin:
    items: Landmarks
    people: Landmarks
    followers: sparse.csr_array  # users by users
    middle: Floats
    audiences: Floats  # items by axes, from the middle

    @classmethod
    def fit(cls, matrix: sparse.csr_array, lately: sparse.csr_array, follows: sparse.csr_array) -> "Kin":
        linked = (follows + follows.T).sign()
        circles = (linked + sparse.diags_array(np.diff(linked.indptr) > 0, dtype=np.float32)).tocsr()
        rarities = [(1 / np.sqrt(side.sum(axis=0) + 5)).astype(np.float32) for side in (matrix, circles)]
        sides = [side.multiply(rarity).tocsr() for side, rarity in zip((matrix, circles), rarities, strict=True)]
        sides = [scaled(side, 1 / np.sqrt(np.maximum(side.power(2).sum(axis=1), 1e-9))) for side in sides]
        ties = sparse.hstack(sides, format="csr")
        axes = _main_axes(ties, min(np.count_nonzero(np.diff(matrix.indptr)) // PEOPLE_PER_AXIS, MOST_AXES))
        places = unit_rows(ties @ axes)
        votes = scaled(lately, np.maximum(matrix.sum(axis=1), 1) ** -0.25)
        middle = votes.sum(axis=1) @ places / max(votes.sum(), 1e-9)
        audiences = SHARPNESS * (votes.T @ (places - middle)) / (votes.sum(axis=0) + DOUBT)[:, None]
        audiences[np.bincount(matrix.indices, minlength=matrix.shape[1]) < SMALLEST_CROWD] = 0
        items, people = map(Landmarks, rarities, np.split(axes, [matrix.shape[1]]))
        return cls(items, people, follows.T.tocsr(), middle.astype(np.float32), audiences.astype(np.float32))

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        place, circle = self.items.place(taste.items, taste.weights), taste.query.followees
        if (user := taste.query.user) >= 0 and self.followers.nnz:
            fans = self.followers.indices[self.followers.indptr[user] : self.followers.indptr[user + 1]]
            circle = np.unique(np.concatenate([circle, fans, [user] if len(circle) + len(fans) else fans]))
        if len(circle):
            place = place + self.people.place(circle, np.ones(len(circle), np.float32))
        if place.any():
            scores[: len(self.audiences)] += self.audiences @ (unit_rows(place) - self.middle)

    def contributions(self, taste: Taste, items: Ints) -> None:
        """A place on the map is the whole history's doing."""


def _main_axes(ties: sparse.csr_array, count: int) -> Floats:
    """Columns by axes."""
    if min(count, *ties.shape) < 2:
        return np.zeros((ties.shape[1], 0), np.float32)
    from sklearn.utils.extmath import randomized_svd

    rows = ties[np.flatnonzero(np.diff(ties.indptr))]
    return np.ascontiguousarray(randomized_svd(rows, count, n_iter=5, random_state=0)[2].T, np.float32)
