"""One set of events, and the work on it that the models share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..data import Dataset
from ..ratings.table import ratings_of
from ..topics import Topics
from .factors import Factors, Ratings
from .fused import SHARES
from .methods import Fit, Method, Settings, als
from .projection import Block, Projection, project
from .sides import Facts, Sides

WAYS = ("mean", "concatenation")


@dataclass(frozen=True)
class Users:
    """Every user's rating vector under one model, and their side information."""

    own: Floats
    reliability: Floats
    profiles: dict[str, Block]
    follows: dict[str, Block]

    def projections(self, way: str) -> tuple[Projection, Projection]:
        """A weighted mean projects each domain by itself; concatenation learns one projection of both."""
        if way == "mean":
            return project(self.profiles, self.own, self.reliability), project(self.follows, self.own, self.reliability)
        joint = project(self.profiles | self.follows, self.own, self.reliability)
        # Dividing by the shares cancels them: a joint projection has weighed the domains already.
        topic, social = (
            {name: joint.tables[name] / np.float32(share) for name in blocks}
            for blocks, share in zip((self.profiles, self.follows), SHARES, strict=True)
        )
        return Projection(topic, joint.offset / np.float32(SHARES[0])), Projection(social, 0 * joint.offset)

    def sides(self, topic: Projection, social: Projection) -> tuple[Floats, Floats]:
        return topic.apply(self.profiles), social.apply(self.follows)


class Stage:
    def __init__(self, data: Dataset, facts: Facts, topics: Topics | None = None) -> None:
        self.ratings = Ratings.of(ratings_of(data), data.shape)
        self.sides = Sides(data, facts, topics)
        self._fits: dict[tuple[Method, Settings], Fit] = {}

    def fit(self, method: Method, settings: Settings) -> Fit:
        if (method, settings) not in self._fits:
            self._fits[method, settings] = method(self.ratings, settings)
        return self._fits[method, settings]

    def item_pull(self, fit: Fit) -> Floats:
        """How attributes and topics would move each item vector: most, where it has few ratings."""
        blocks = self.sides.of_items
        return (1 - fit.reliability) * project(blocks, fit.factors.items, fit.reliability).apply(blocks)

    def users(self, factors: Factors) -> Users:
        return Users(*factors.fold_in_all(self.ratings), self.sides.of_profiles, self._follows)

    @cached_property
    def _follows(self) -> dict[str, Block]:
        """The convolution is trained once, for ALS. Other models project its output into their own space."""
        if not self.sides.facts.follows.nnz:
            return {}
        return self.sides.of_follows(*self.fit(als, Settings()).factors.fold_in_all(self.ratings))
