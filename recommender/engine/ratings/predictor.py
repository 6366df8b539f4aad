"""What every rating predictor offers."""

from typing import Protocol

from ..arrays import Floats, Ints
from ..data import Query


class Predictor(Protocol):
    """A frozen dataclass that `storage` can save, made by a `fit` that takes a `Dataset`."""

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        """The stars that this user would give each item at each time (NaN where unknown).

        Finite for any user and item, known or not. Follows the ratings in the query, not those seen in fitting.
        """
