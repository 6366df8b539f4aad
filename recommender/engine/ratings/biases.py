"""The baseline: the mean rating, plus how generous the user is, plus how well liked the item is."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..data import RATING_SCALE, Dataset, Query
from .table import latest_ratings, look_up, ratings_of, two_way_effects, with_unknown

SHRINK = 5.0


@dataclass(frozen=True)
class Biases:
    mean: float
    item_biases: Floats

    @classmethod
    def fit(cls, data: Dataset) -> "Biases":
        ratings = ratings_of(data)
        mean = float(ratings.values.mean(dtype=np.float64))
        _, of_items = two_way_effects(ratings, ratings.values - mean, data.shape, SHRINK)
        return cls(mean, with_unknown(of_items.astype(np.float32)))

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        history = latest_ratings(query)
        excess = history.values - self.mean - look_up(self.item_biases, history.items)
        user_bias = excess.sum() / (len(excess) + SHRINK)
        return np.clip(self.mean + user_bias + look_up(self.item_biases, items), *RATING_SCALE)
