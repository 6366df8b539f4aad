"""Ratings held out at random, and the questions that they answer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, Kind, Query
from .predictor import Predictor

FOLDS = 5


@dataclass(frozen=True)
class Question:
    """One user as the rest of the data knows them, and their held-out ratings."""

    user: int
    query: Query
    items: Ints
    times: Floats
    answers: Floats

    def ask(self, predictor: Predictor) -> Floats:
        return predictor.predict(self.query, self.items, self.times)


@dataclass(frozen=True)
class Fold:
    data: Dataset
    hidden: Ints  # rows of the events, by user

    @cached_property
    def rest(self) -> Dataset:
        kept = np.ones(len(self.data.events), bool)
        kept[self.hidden] = False
        return self.data.keep(kept)

    @cached_property
    def questions(self) -> list[Question]:
        held = self.data.events[self.hidden]
        users, starts = np.unique(held.users, return_index=True)
        columns = (np.split(column, starts[1:]) for column in (held.items, held.times, held.values))
        return [Question(user, self.rest.query(user), *own) for user, *own in zip(users, *columns, strict=True)]

    @property
    def answers(self) -> Floats:
        return self.data.events.values[self.hidden]

    def ask(self, predictor: Predictor) -> Floats:
        """A prediction for each answer, from a predictor fitted on `rest`."""
        return np.concatenate([question.ask(predictor) for question in self.questions])

    def sample(self, most_rows: int, most_users: int, seed: int = 0) -> "Fold":
        """The held-out ratings of some of the users. The others' go back to the rest."""
        users = self.data.events.users[self.hidden]
        present, counts = np.unique(users, return_counts=True)
        order = np.random.default_rng(seed).permutation(len(present))[:most_users]
        enough = np.searchsorted(np.cumsum(counts[order]), most_rows) + 1
        return Fold(self.data, self.hidden[np.isin(users, present[order[:enough]])][:most_rows])


def deal(data: Dataset, count: int = FOLDS) -> list[Fold]:
    """The ratings in `count` random parts, or no parts if there are fewer ratings than that."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(data.events.kinds == Kind.RATING))
    parts = [np.sort(part) for part in np.array_split(rows, count)] if len(rows) >= count else []
    return [Fold(data, part[np.argsort(data.events.users[part], kind="stable")]) for part in parts]
