"""Scorers that lend the lists what other models know: LDA topics, and predicted stars."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, unit_rows
from ...fusion.fused import Fused
from ...topics.model import Topics
from ..feedback import Taste
from ..scores import NO_SCORES, Scores


@dataclass(frozen=True)
class TopicMatch:
    """The cosine of the user's topic mix and the item's."""

    topics: Topics
    directions: Floats  # the items' mixes, of unit length

    @classmethod
    def of(cls, topics: Topics) -> "TopicMatch":
        return cls(topics, unit_rows(topics.items).astype(np.float32))

    def label(self, topic: int) -> str:
        return ", ".join(self.topics.words[topic][:3])

    def scores(self, taste: Taste) -> Scores:
        mix = self.topics.of_query(taste.query) if self.topics.words else NO_SCORES.values
        return Scores(self.directions @ unit_rows(mix).astype(np.float32)) if np.count_nonzero(mix) else NO_SCORES

    def contributions(self, taste: Taste, items: Ints) -> None:
        """A mix is the whole history's doing."""


@dataclass(frozen=True)
class Stars:
    """How far above the usual a fused factor model expects the user to rate each item."""

    predictor: Fused | None

    def scores(self, taste: Taste) -> Scores:
        if self.predictor is None:
            return NO_SCORES
        stars = self.predictor.predict_all(taste.query)
        return Scores(stars - stars.mean())

    def contributions(self, taste: Taste, items: Ints) -> None:
        """The stars are the whole history's doing."""
