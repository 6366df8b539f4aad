"""What is known of each item from those who chose it, apart from how many they are."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..data import Events, Kind

DOUBT = 3.0  # imaginary average people in every audience


@dataclass(frozen=True)
class Audiences:
    keenness: Floats  # per item: how much longer than usual its people's histories are, as a logarithm
    usual_length: float  # likewise a logarithm
    stars: Floats  # per item: how far its ratings are above the usual
    categories: Floats  # per category: its share of all choices

    @classmethod
    def fit(cls, events: Events, matrix: sparse.csr_array, categories: Ints) -> "Audiences":
        size, lengths = matrix.shape[1], np.diff(matrix.indptr)
        ratings, logs = events[events.kinds == Kind.RATING], np.repeat(np.log1p(lengths), lengths)
        own = categories[matrix.indices]
        shares = (np.bincount(own[own >= 0], minlength=categories.max(initial=-1) + 1) + 1) / (matrix.nnz + 1)
        keenness, usual_length = _above_usual(matrix.indices, logs, size)
        return cls(keenness, usual_length, _above_usual(ratings.items, ratings.values, size)[0], shares)


def _above_usual(items: Ints, values: Floats, size: int) -> tuple[Floats, float]:
    usual = float(values.sum(dtype=np.float64)) / max(len(values), 1)
    means = np.bincount(items, values - usual, size) / (np.bincount(items, minlength=size) + DOUBT)
    return means.astype(np.float32), usual
