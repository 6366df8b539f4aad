"""Predictions from the nearest people who rated an item: by fused vector (Eq. 9-10) or by profile (Eq. 1-2).

Neighbours vote with how far their rating stood from the bias baseline. Averaging raw ratings, as the paper does,
would forget how generous the user is.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, unit_rows
from ..attributes import OneHot
from ..data import RATING_SCALE, Person, Query
from ..ratings.table import LONGEST_HISTORY, shrunk_means
from .factors import Factors, Ratings
from .fused import Fused
from .projection import pooled
from .ridge import products
from .sides import Sides

NEIGHBOURS = 50
MOST_RATERS = 400  # kept per item: those with the most ratings
DAMPING = 10.0  # similarity that votes for the baseline, so that one lone neighbour cannot decide
AGE_UNIT = 20.0  # years that count as one unit of distance
GENRE_WEIGHT = 3.0  # shares of genres differ by far less than one


@dataclass(frozen=True)
class Raters:
    """Who rated each item, and by how much they differed from the baseline."""

    baseline: Factors
    starts: Ints
    users: Ints
    deviations: Floats

    @classmethod
    def of(cls, ratings: Ratings, baseline: Factors) -> "Raters":
        users, items, biases = ratings.users, ratings.by_user.indices, baseline.fold_in_all(ratings)[0]
        deviations = ratings.by_user.data - products(biases, baseline.items, users, items)
        # What all of an item's raters share is the part of its bias that the penalty held back on purpose.
        deviations -= shrunk_means(items, deviations, ratings.by_user.shape[1], 0)[items]
        order = np.lexsort((-np.diff(ratings.by_user.indptr)[users], items))
        kept = order[np.arange(len(order)) - ratings.by_item.indptr[items[order]] < MOST_RATERS]
        counts = np.minimum(np.diff(ratings.by_item.indptr), MOST_RATERS)
        return cls(baseline, np.concatenate([[0], np.cumsum(counts)]), users[kept], deviations[kept])

    def stars(self, query: Query, items: Ints, points: Floats, point: Floats, cosine: bool, counts: Ints) -> Floats:
        """Counts by items: the prediction from each number of neighbours nearest to `point`."""
        known = np.minimum(items, len(self.starts) - 2, dtype=np.int32)
        votes = _votes(
            self.starts,
            self.users,
            self.deviations,
            points,
            point.astype(np.float32),
            query.user,
            known,
            cosine,
            counts,
        )
        return (self.baseline.stars(self.baseline.vector(query), items) + votes).clip(*RATING_SCALE)


@dataclass(frozen=True)
class VectorNeighbours:
    model: Factors | Fused
    directions: Floats  # per user: the factors, at length one
    raters: Raters

    @classmethod
    def of(cls, model: Factors | Fused, vectors: Floats, raters: Raters) -> "VectorNeighbours":
        return cls(model, unit_rows(vectors[:, 1:]), raters)

    def by_count(self, query: Query, items: Ints, counts: Ints) -> Floats:
        return self.raters.stars(query, items, self.directions, unit_rows(self.model.vector(query)[1:]), True, counts)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        return self.by_count(query, items, np.array([NEIGHBOURS]))[0]


@dataclass(frozen=True)
class Imputation:
    """Needs no ratings from the user: age, gender and the genres that they look at are enough."""

    usual_age: float
    genders: OneHot
    genres: Floats  # per item
    points: Floats  # per user
    raters: Raters

    @classmethod
    def of(cls, sides: Sides, raters: Raters) -> "Imputation":
        people, genres = sides.data.people, sides.genres
        ages = [person.age for person in people if person.age is not None]
        usual_age, genders = float(np.median(ages or [0])), OneHot.fit(people, most=4, only="gender=")
        columns = (
            np.array([_age(person, usual_age) for person in people]),
            genders.matrix(people).toarray(),
            GENRE_WEIGHT * (genres.weights @ genres.table),
        )
        return cls(usual_age, genders, genres.table, np.column_stack(columns).astype(np.float32), raters)

    def by_count(self, query: Query, items: Ints, counts: Ints) -> Floats:
        gender = np.bincount(self.genders.of(query.person), minlength=self.genders.width)
        taste = GENRE_WEIGHT * pooled(self.genres, query.items[-LONGEST_HISTORY:])
        point = np.concatenate([[_age(query.person, self.usual_age)], gender, taste])
        return self.raters.stars(query, items, self.points, point, False, counts)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        return self.by_count(query, items, np.array([NEIGHBOURS]))[0]


def _age(person: Person, usual: float) -> float:
    return 0.0 if person.age is None else (person.age - usual) / AGE_UNIT


@njit(cache=True, nogil=True, fastmath=True)
def _votes(
    starts: Ints,
    users: Ints,
    deviations: Floats,
    points: Floats,
    point: Floats,
    own: int,
    items: Ints,
    cosine: bool,
    counts: Ints,
) -> Floats:
    votes = np.zeros((len(counts), len(items)), np.float32)
    likeness, said = np.empty(MOST_RATERS, np.float32), np.empty(MOST_RATERS, np.float32)
    for place, item in enumerate(items):
        found = 0
        for entry in range(starts[item], starts[item + 1]):
            user, total = users[entry], np.float32(0)
            if user != own:
                for axis in range(len(point)):
                    other = points[user, axis]
                    total += other * point[axis] if cosine else (other - point[axis]) ** 2
                likeness[found], said[found] = total if cosine else 1 / (1 + np.sqrt(total)), deviations[entry]
                found += 1
        nearest = np.argsort(-likeness[:found])
        for row, count in enumerate(counts):
            vote, weight = 0.0, DAMPING
            for rater in nearest[:count]:
                vote += likeness[rater] * said[rater]
                weight += abs(likeness[rater])
            votes[row, place] = vote / weight
    return votes
