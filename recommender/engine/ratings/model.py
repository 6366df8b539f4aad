"""The rating model: "you will probably rate this 4.3"."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, Kind, Query
from ..progress import Progress, silent
from .biases import Biases
from .table import errors, ratings_of


@dataclass(frozen=True)
class RatingModel:
    biases: Biases
    # "ratings" and "held_out" are counts. "model" and each entry of "baselines" and "members" hold "rmse" and "mae"
    # on the held-out ratings (None where there are none). "served" names the members in use.
    report: dict[str, Any]

    @classmethod
    def fit(cls, data: Dataset, progress: Progress = silent) -> "RatingModel | None":
        """None where the data has no ratings."""
        rows = np.flatnonzero(data.events.kinds == Kind.RATING)
        if not len(rows):
            return None
        progress("Fitting ratings", 0.0)
        hidden = np.zeros(len(data.events), bool)
        hidden[np.random.default_rng(0).permutation(rows)[: len(rows) // 5]] = True
        rest, held = data.keep(~hidden), data.events[hidden]
        trial, predicted = Biases.fit(rest), np.zeros(len(held))
        for user in np.unique(held.users):
            own = held.users == user
            predicted[own] = trial.predict(rest.query(user), held.items[own], held.times[own])
        scores = errors(predicted, held.values)
        mean = errors(np.full(len(held), ratings_of(rest).values.mean()), held.values)
        report = {
            "ratings": len(rows),
            "held_out": len(held),
            "model": scores,
            "baselines": {"global mean": mean, "biases": scores},
            "members": {"biases": scores},
            "served": ("biases",),
        }
        return cls(Biases.fit(data), report)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        return self.biases.predict(query, items, times)
