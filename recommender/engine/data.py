"""What the engine learns from (a `Dataset`) and what it is asked about (a `Query`).

Users and items are dense indices. A query or a prediction may name an item index past the end of the data set
that a model was fitted on: that is an item added since, and every method must answer for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from scipy import sparse

from .arrays import Floats, Ints, Mask

RATING_SCALE = (0.5, 5.0)


class Kind(IntEnum):
    """What a user did. The numbers are stored in the database."""

    VIEW = 0
    FAVORITE = 1
    CART = 2
    PURCHASE = 3
    RATING = 4
    DISLIKE = 5


@dataclass(frozen=True)
class Events:
    """Columns of equal length, oldest first; events of unknown time come before all others.

    A user has at most one rating of an item.
    """

    users: Ints  # int32
    items: Ints  # int32
    kinds: Ints  # int8, a Kind
    values: Floats  # float32, the stars of a rating, otherwise NaN
    times: Floats  # float64 seconds since 1970, NaN where unknown
    reviews: Ints  # int32 index into Dataset.reviews, -1 where there is no text

    def __len__(self) -> int:
        return len(self.users)

    def __getitem__(self, rows: Ints | Mask | slice) -> "Events":
        columns: tuple[np.ndarray, ...] = (self.users, self.items, self.kinds, self.values, self.times, self.reviews)
        return Events(*(column[rows] for column in columns))


@dataclass(frozen=True, slots=True)
class Item:
    """What is known about an item before anyone acts on it."""

    title: str = ""
    description: str = ""
    creator: str = ""
    categories: tuple[str, ...] = ()
    channel: str = ""
    price: float | None = None
    year: int | None = None
    published: float | None = None  # seconds since 1970


@dataclass(frozen=True, slots=True)
class Person:
    """What a user has said about themselves."""

    age: int | None = None
    gender: str = ""
    occupation: str = ""
    interests: tuple[str, ...] = ()


@dataclass(frozen=True)
class Query:
    """One user as of now. The history columns are as in `Events`, oldest first."""

    items: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    kinds: Ints = field(default_factory=lambda: np.empty(0, np.int8))
    values: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    times: Floats = field(default_factory=lambda: np.empty(0, np.float64))
    person: Person = Person()
    followees: Ints = field(default_factory=lambda: np.empty(0, np.int32))  # only users of the data set
    # The user's own index in the data set, or -1. It finds what a history cannot carry, such as the topics of
    # their reviews, and keeps them out of their own neighbours. No method may need it to answer.
    user: int = -1

    def keep(self, rows: Ints | Mask | slice) -> "Query":
        """The same user with part of the history."""
        return replace(
            self, items=self.items[rows], kinds=self.kinds[rows], values=self.values[rows], times=self.times[rows]
        )


@dataclass(frozen=True)
class Dataset:
    events: Events
    items: Sequence[Item]
    people: Sequence[Person]
    follows: sparse.csr_array  # users by users; 1 where the row follows the column
    reviews: Sequence[str] = ()

    @classmethod
    def empty(cls) -> "Dataset":
        nobody = Query()
        events = Events(nobody.items, nobody.items, nobody.kinds, nobody.values, nobody.times, nobody.items)
        return cls(events, (), (), sparse.csr_array((0, 0), dtype=np.float32))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.people), len(self.items)

    @cached_property
    def channels(self) -> Ints:
        """Per item: the place of its channel among the sorted names."""
        return np.unique([item.channel for item in self.items], return_inverse=True)[1].astype(np.int32)

    def keep(self, rows: Ints | Mask | slice) -> "Dataset":
        """The same people and items with part of the events. `rows` must keep their order."""
        return replace(self, events=self.events[rows])

    def query(self, user: int) -> Query:
        """What serving would ask for this user, if these events were all there is."""
        order, starts = self._by_user
        rows, events = order[starts[user] : starts[user + 1]], self.events
        followees = self.follows.indices[self.follows.indptr[user] : self.follows.indptr[user + 1]]
        history = (events.items[rows], events.kinds[rows], events.values[rows], events.times[rows])
        return Query(*history, person=self.people[user], followees=followees, user=int(user))

    @cached_property
    def _by_user(self) -> tuple[Ints, Ints]:
        counts = np.bincount(self.events.users, minlength=len(self.people))
        return np.argsort(self.events.users, kind="stable"), np.concatenate([[0], np.cumsum(counts)])
