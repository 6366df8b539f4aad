"""A factor model whose user vector fuses ratings, topics and follows (Eq. 8).

    F = w_r·F_r + w_t·F_t + w_s·F_s

w_r is the reliability of the user's ratings. The topic and social domains share the rest as 3 to 2, each scaled
by the user's evidence there; what they leave goes to the average user, whose vector is zero. So a user whose ratings
are half reliable, with full evidence elsewhere, has the paper's weights: 0.5, 0.3 and 0.2.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..attributes import OneHot
from ..data import RATING_SCALE, Query
from ..ratings.table import LONGEST_HISTORY
from .factors import Factors
from .projection import Projection, pooled

SHARES = (0.6, 0.4)


def fuse(own: Floats, reliability: Floats, topic: Floats, social: Floats, gains: Floats) -> Floats:
    """Eq. 8 for one user or many. `own` is the ridge solution, which is w_r·F_r already."""
    return own + (1 - reliability) * (SHARES[0] * gains[0] * topic + SHARES[1] * gains[1] * social)


@dataclass(frozen=True)
class Fused:
    factors: Factors  # with attributes and topics fused into its item vectors
    people: OneHot
    topic: Projection
    social: Projection
    gains: Floats  # two by width: how far held-out ratings bore each projection out
    bounds: tuple[float, float] = RATING_SCALE

    def vector(self, query: Query) -> Floats:
        own, reliability = self.factors.fold_in(query)
        return fuse(own, reliability, self._side(self.topic, query), self._side(self.social, query), self.gains)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        return self.factors.stars(self.vector(query), items).clip(*self.bounds)

    def predict_all(self, query: Query) -> Floats:
        """For every item that it was fitted on."""
        return self.factors.stars(self.vector(query), None).clip(*self.bounds)

    def _side(self, projection: Projection, query: Query) -> Floats:
        """One user's row of `projection.apply`, from the query and not from the data set."""
        vector = projection.offset
        for name, table in projection.tables.items():
            if name == "person":
                vector = vector + table[self.people.of(query.person)].sum(axis=0)
            elif name == "reviews":
                vector = vector + table[query.user] if 0 <= query.user < len(table) else vector
            elif name in ("genres", "topics"):
                vector = vector + pooled(table, query.items[-LONGEST_HISTORY:])
            else:
                vector = vector + pooled(table, query.followees[query.followees != query.user])
        return vector.astype(np.float32, copy=False)
