"""Scores from other people: those whom the user follows, and those with the user's attributes."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...arrays import Ints, sparse_matrix
from ...data import Dataset, Kind, Person
from ..feedback import Taste, strengths
from ..scores import NO_SCORES, Scores
from .segments import group_shares
from .tables import sum_of_rows


@dataclass(frozen=True)
class Followed:
    """What the people followed rated well. Ratings are public; anything else would leak to a lone follower."""

    ratings: sparse.csr_array  # users by items

    @classmethod
    def fit(cls, data: Dataset) -> "Followed":
        rated = data.events[data.events.kinds == Kind.RATING]
        liking = strengths(rated.kinds, rated.values)
        liked = rated[liking > 0]
        counts = np.bincount(liked.users, minlength=data.shape[0])
        weights = liking[liking > 0] / counts[liked.users] ** 0.25
        return cls(sparse_matrix(weights, liked.users, liked.items, data.shape))

    def scores(self, taste: Taste) -> Scores:
        people = taste.query.followees
        return sum_of_rows(self.ratings, people, np.ones(len(people), np.float32)) if len(people) else NO_SCORES

    def contributions(self, taste: Taste, items: Ints) -> None:
        """The history has no part."""


@dataclass(frozen=True)
class Peers:
    """How much more often than everyone the people of the user's age band, gender and occupation chose each item."""

    groups: dict[str, int]
    lifts: sparse.csr_array  # groups by items

    @classmethod
    def fit(cls, data: Dataset, matrix: sparse.csr_array) -> "Peers":
        groups: dict[str, int] = {}
        active = np.flatnonzero(np.diff(matrix.indptr))
        members = [
            (groups.setdefault(name, len(groups)), user)
            for user in active.tolist()
            for name in _groups_of(data.people[user])
        ]
        rows, users = np.array(members, np.int32).reshape(-1, 2).T
        lifts = group_shares(sparse_matrix(np.ones(len(rows)), rows, users, (len(groups), data.shape[0])), matrix)
        lifts.data = np.maximum(lifts.data - (matrix.sum(axis=0) / max(len(active), 1))[lifts.indices], 0)
        lifts.eliminate_zeros()
        return cls({name: row for name, row in groups.items() if lifts.indptr[row] < lifts.indptr[row + 1]}, lifts)

    def scores(self, taste: Taste) -> Scores:
        rows = [self.groups.get(name, -1) for name in _groups_of(taste.query.person)]
        return sum_of_rows(self.lifts, np.array(rows, np.int32), np.ones(len(rows), np.float32)) if rows else NO_SCORES

    def contributions(self, taste: Taste, items: Ints) -> None:
        """The history has no part."""


def _groups_of(person: Person) -> list[str]:
    if person.age is None and not (person.gender or person.occupation):
        return []
    band = "" if person.age is None else str(person.age // 10)
    named = (("age", band), ("gender", person.gender), ("occupation", person.occupation))
    return [f"{attribute}:{value.casefold()}" for attribute, value in named if value]
