"""Scorers that lend the lists what other models know: LDA topics, and predicted stars."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints, unit_rows
from ...ratings.predictor import Predictor
from ...topics.model import Topics
from ..feedback import Taste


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

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        if self.topics.words:
            mix = unit_rows(self.topics.of_query(taste.query)).astype(np.float32)
            scores[: len(self.directions)] += self.directions @ mix

    def contributions(self, taste: Taste, items: Ints) -> None:
        """A mix is the whole history's doing."""


@dataclass(frozen=True)
class Stars:
    """How far above the usual a fused factor model expects the user to rate each item."""

    predictor: Predictor | None

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        if self.predictor is not None:
            everything = np.arange(len(scores), dtype=np.int32)
            stars = self.predictor.predict(taste.query, everything, np.full(len(scores), np.nan))
            scores += stars - stars.mean()

    def contributions(self, taste: Taste, items: Ints) -> None:
        """The stars are the whole history's doing."""
