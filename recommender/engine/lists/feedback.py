"""What events mean: from all that a user did with an item to one strength, for training and serving alike."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from ..arrays import Floats, Ints, sparse_matrix
from ..data import Dataset, Events, Kind, Query

# By Kind. A rating's strength comes from its stars.
STRENGTHS = np.array([0.25, 1.0, 0.7, 1.0, 0.0, -1.0], np.float32)
STARS, STAR_STRENGTHS = np.array([[1.0, 2.0, 2.5, 3.0, 4.0, 5.0], [-1.0, -0.4, 0.3, 0.7, 1.0, 1.1]])
# A low rating is a verdict on one item, where a dislike asks for less of the kind. So its push fades as items follow.
GRUDGE_HALF_LIFE, LASTING_GRUDGE = 10, 0.2
LONGEST_HISTORY = 600  # a user's newest items; older ones say little, and cost grows with the square


@njit(cache=True, nogil=True)
def strengths(kinds: Ints, values: Floats) -> Floats:
    """From -1, a dislike, to about 1, a purchase."""
    found, rated = STRENGTHS[kinds], np.flatnonzero(kinds == Kind.RATING.value)
    found[rated] = np.interp(values[rated], STARS, STAR_STRENGTHS)
    return found


def settle(pairs: Ints, kinds: Ints, values: Floats) -> tuple[Ints, Ints, Floats]:
    """For each distinct pair of a user and an item: its first row, its last row and its strength.

    The strongest act counts, however often it is repeated. A dislike cancels what came before it, and any later
    act but a view cancels the dislike.
    """
    return _settle(pairs, pairs.argsort(kind="stable"), kinds, values)


@njit(cache=True, nogil=True)
def _settle(pairs: Ints, order: Ints, kinds: Ints, values: Floats) -> tuple[Ints, Ints, Floats]:
    given = strengths(kinds, values)
    first, last, standing = np.empty_like(order), np.empty_like(order), np.empty_like(given)
    pair = -1
    for row in order:
        if pair < 0 or pairs[row] != pairs[first[pair]]:
            pair += 1
            first[pair], standing[pair] = row, given[row]
        elif given[row] < 0:
            standing[pair] = given[row]
        elif standing[pair] >= 0 or kinds[row] != Kind.VIEW.value:
            standing[pair] = max(standing[pair], given[row])
        last[pair] = row
    return first[: pair + 1], last[: pair + 1], standing[: pair + 1]


def pairs_of(events: Events) -> Ints:
    return events.users.astype(np.int64) << 32 | events.items


@dataclass(frozen=True)
class Choices:
    """The items that users liked, a row for each pair, in the order in which the pairs began."""

    shape: tuple[int, int]
    users: Ints
    items: Ints
    weights: Floats  # strengths over `unit`
    began: Floats  # times
    ages: Floats  # how many later pairs there are; the whole count where the time is unknown
    unit: float  # the mean strength, so that a log of views and a log of purchases are regularised alike

    @classmethod
    def of(cls, data: Dataset) -> "Choices":
        events = data.events
        first, _, strength = settle(pairs_of(events), events.kinds, events.values)
        order = np.argsort(first)
        order = order[strength[order] > 0]
        rows, weights = first[order], strength[order]
        unit = float(weights.mean()) if len(rows) else 1.0
        began = events.times[rows]
        ages = _later(began).astype(np.float32)
        ages[np.isnan(began)] = len(rows)
        return cls(data.shape, events.users[rows], events.items[rows], weights / np.float32(unit), began, ages, unit)

    @property
    def timed(self) -> bool:
        return bool(len(self.began)) and not np.isnan(self.began[-1])

    def matrix(self, half_life: float | None = None) -> sparse.csr_array:
        """Users by items, each user's newest alone. With a half-life, counted in pairs, older pairs weigh less."""
        weights = self.weights if half_life is None else self.weights * np.exp2(-self.ages / np.float32(half_life))
        kept = (weights > 1e-3) & (_later_by_user(self.users, self.shape[0]) < LONGEST_HISTORY)
        return sparse_matrix(weights[kept], self.users[kept], self.items[kept], self.shape)


@njit(cache=True, nogil=True)
def _later_by_user(users: Ints, count: int) -> Ints:
    later, seen = np.empty(len(users), np.int32), np.zeros(count, np.int32)
    for row in range(len(users) - 1, -1, -1):
        later[row] = seen[users[row]]
        seen[users[row]] += 1
    return later


@njit(cache=True, nogil=True)
def _later(times: Floats) -> Ints:
    """How many of the sorted `times` come strictly after each. Unknown times count as the oldest."""
    later = np.zeros(len(times), np.int32)
    for row in range(len(times) - 2, -1, -1):
        tied = times[row] == times[row + 1] or np.isnan(times[row + 1])
        later[row] = later[row + 1] if tied else len(times) - 1 - row
    return later


class Taste(NamedTuple):
    """A query as the scorers read it: the items that the user liked, oldest first, each with a weight."""

    query: Query
    items: Ints
    weights: Floats
    later: Ints  # per item: how many came after it
    disliked: Ints
    distaste: Floats  # per disliked item, up to 1
    vector: Floats = np.empty(0, np.float32)  # in the space of the item factors
    equations: tuple[Floats, ...] = ()  # behind the vector: see `Factors`

    @classmethod
    def of(cls, query: Query, unit: float) -> "Taste":
        order = query.items.argsort(kind="stable")
        return cls(query, *_taste(query.items, order, query.kinds, query.values, query.times, float(unit)))

    def fading(self, half_life: float) -> "Taste":
        """With each item's weight halved for every `half_life` items that came after it."""
        return self._replace(weights=self.weights * np.exp2(self.later * (-1 / half_life), dtype=np.float32))


@njit(cache=True)
def _taste(
    items: Ints, order: Ints, kinds: Ints, values: Floats, times: Floats, unit: float
) -> tuple[Ints, Floats, Ints, Ints, Floats]:
    _, last, standing = _settle(items, order, kinds, values)
    strength, closing = np.zeros(len(items), np.float32), np.zeros(len(items), np.bool_)
    strength[last], closing[last] = standing, True
    rows = np.flatnonzero(closing)
    liked, disliked = np.flatnonzero(strength > 0)[-LONGEST_HISTORY:], np.flatnonzero(strength < 0)[-LONGEST_HISTORY:]
    since = np.zeros(len(items), np.int32)
    since[rows] = _later(times[rows])
    distaste = -strength[disliked]
    for place, row in enumerate(disliked):
        if kinds[row] == Kind.RATING.value:
            later = len(rows) - 1 if np.isnan(times[row]) else since[row]
            distaste[place] *= max(0.5 ** (later / GRUDGE_HALF_LIFE), LASTING_GRUDGE)
    return items[liked], strength[liked] / np.float32(unit), _later(times[liked]), items[disliked], distaste
