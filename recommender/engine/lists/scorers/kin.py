"""How near the user stands to each item's audience, on a coarse map of people drawn from choices and follows together.

The map has few dimensions, so it holds only what is broad, such as a community or a generation. That is what carries
over to a channel in which the user has done nothing. A coarser and a finer map are read for candidates alone.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints, Mask, unit_rows
from ..feedback import Taste
from ..scores import Scores
from .segments import SMALLEST_CROWD
from .tables import scaled
from .vectors import LongestVectors
from .weights import most_of

AXES, OTHER_AXES, PEOPLE_PER_AXIS = 20, (8, 60), 15
SURVEYED = 20_000  # people who set the axes: those with the most ties
SHARPNESS = 5.0  # turns a cosine into log-odds
DOUBT = 3.0  # imaginary average people in every audience


@dataclass(frozen=True)
class Landmarks:
    """Where items, or people, pull those who are tied to them. The rare pull harder."""

    rarity: Floats
    axes: Floats

    def place(self, ties: Ints, weights: Floats) -> Floats:
        return _place(self.rarity, self.axes, ties.astype(np.int32, copy=False), weights)


@dataclass(frozen=True)
class Map:
    """It uses the first so many axes."""

    middle: Floats
    audiences: LongestVectors  # from the middle

    @classmethod
    def of(cls, places: Floats, votes: sparse.csr_array, crowded: Mask) -> "Map":
        places = unit_rows(places)
        middle = (votes.sum(axis=1) @ places / max(votes.sum(), 1e-9)).astype(np.float32)
        audiences = (votes.T @ (places - middle)) * (SHARPNESS * crowded / (votes.sum(axis=0) + DOUBT))[:, None]
        return cls(middle, LongestVectors.of(audiences))


@dataclass(frozen=True)
class Kin:
    items: Landmarks
    people: Landmarks
    followers: sparse.csr_array  # users by users
    main: Map
    others: tuple[Map, ...]

    @classmethod
    def fit(cls, matrix: sparse.csr_array, lately: sparse.csr_array, follows: sparse.csr_array) -> "Kin":
        linked = (follows + follows.T).sign()
        circles = (linked + sparse.diags_array(np.diff(linked.indptr) > 0, dtype=np.float32)).tocsr()
        rarities = [(1 / np.sqrt(side.sum(axis=0) + 5)).astype(np.float32) for side in (matrix, circles)]
        sides = [side.multiply(rarity).tocsr() for side, rarity in zip((matrix, circles), rarities, strict=True)]
        sides = [scaled(side, 1 / np.sqrt(np.maximum(side.power(2).sum(axis=1), 1e-9))) for side in sides]
        ties = sparse.hstack(sides, format="csr")
        axes = _main_axes(ties, min(int(np.count_nonzero(np.diff(matrix.indptr))) // PEOPLE_PER_AXIS, max(OTHER_AXES)))
        voters = np.flatnonzero(np.diff(lately.indptr))
        places, votes = ties[voters] @ axes, scaled(lately, np.maximum(matrix.sum(axis=1), 1) ** -0.25)[voters]
        crowded = np.bincount(matrix.indices, minlength=matrix.shape[1]) >= SMALLEST_CROWD
        main, *others = (Map.of(places[:, :count], votes, crowded) for count in (AXES, *OTHER_AXES))
        size, known = matrix.shape[1], len(rarities[1]) if linked.nnz else 0  # without follows, nobody pulls anyone
        items, people = Landmarks(rarities[0], axes[:size].copy()), Landmarks(rarities[1][:known], axes[size:][:known])
        return cls(items, people, follows.T.tocsr(), main, tuple(others))

    def scores(self, taste: Taste) -> Scores:
        return self.main.audiences.products(_offset(self._place(taste), self.main.middle))

    def contributions(self, taste: Taste, items: Ints) -> None:
        """A place on the map is the whole history's doing."""

    def closeness(self, taste: Taste, items: Ints) -> tuple[Floats, ...]:
        """On each of the other maps."""
        place = self._place(taste)
        return tuple(other.audiences.at(items) @ _offset(place, other.middle) for other in self.others)

    def _place(self, taste: Taste) -> Floats:
        place, circle = self.items.place(taste.items, taste.weights), taste.query.followees
        if (user := taste.query.user) >= 0 and self.followers.nnz:
            fans = self.followers.indices[self.followers.indptr[user] : self.followers.indptr[user + 1]]
            circle = np.unique(np.concatenate([circle, fans, [user] if len(circle) + len(fans) else fans]))
        if len(circle):
            place = place + self.people.place(circle, np.ones(len(circle), np.float32))
        return place


@njit(cache=True, nogil=True, fastmath=True)
def _place(rarity: Floats, axes: Floats, ties: Ints, weights: Floats) -> Floats:
    place, length = np.zeros(axes.shape[1], np.float32), 1e-24
    for step, tie in enumerate(ties):
        if tie < len(rarity):
            pull = weights[step] * rarity[tie]
            length += pull * pull
            for axis in range(len(place)):
                place[axis] += pull * axes[tie, axis]
    return place / np.float32(np.sqrt(length))


@njit(cache=True)
def _offset(place: Floats, middle: Floats) -> Floats:
    """From the middle of a map; zero for a user who has no place."""
    own = place[: len(middle)]
    return own / np.float32(np.sqrt((own * own).sum() + 1e-24)) - middle if place.any() else np.zeros_like(middle)


def _main_axes(ties: sparse.csr_array, count: int) -> Floats:
    """Columns by axes."""
    if min(count, *ties.shape) < 2:
        return np.zeros((ties.shape[1], 0), np.float32)
    from sklearn.utils.extmath import randomized_svd

    rows = ties[most_of(np.diff(ties.indptr), SURVEYED)]
    used, axes = np.flatnonzero(np.bincount(rows.indices)), np.zeros((ties.shape[1], count), np.float32)
    found = randomized_svd(rows[:, used], count, n_iter=4, random_state=0)[2]
    axes[used, : len(found)] = found.T
    return axes
