"""The ranker's training rows: candidates from one window's past, labelled by its future."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ..arrays import Floats, Ints, Mask
from .blend import STARTING
from .candidates import gather
from .features import FEATURES
from .sources import Sources
from .windows import Question

STRONG = 0.5  # the strength from which a choice is more than a glance, and worth twice as much
NEGATIVES = 25  # sampled for each question, and two more for each of its answers


@dataclass(frozen=True)
class Examples:
    """Most candidates that were not chosen are left out, and each that stays stands for `weights` of them."""

    features: Floats  # rows by features
    gains: Floats  # zero for what was not chosen
    weights: Floats
    sizes: Ints  # rows of each question

    @classmethod
    def of(cls, sources: Sources, questions: Sequence[Question]) -> "Examples":
        """Questions whose answer no source finds teach nothing, and are left out."""
        random, nothing = np.random.default_rng(0), np.empty(0, np.float32)
        parts = [cls(np.empty((0, len(FEATURES)), np.float32), nothing, nothing, np.empty(0, np.int64))]
        for question in questions:
            found = gather(sources, sources.views(question.query), _allowed(sources, question))
            worth = np.zeros(sources.size, np.float32)
            worth[question.items] = np.where(question.strengths >= STRONG, 1, 0.5)
            gains = worth[found.items]
            if gains.any():
                promise = np.exp(STARTING.scores(found.features) / 2)
                odds = (NEGATIVES + 2 * np.count_nonzero(gains)) * (promise / promise.sum() + 1 / len(gains)) / 2
                chances = np.where(gains > 0, 1, np.minimum(odds, 1)).astype(np.float32)
                kept = random.random(len(gains)) < chances
                parts.append(cls(found.features.T[kept], gains[kept], 1 / chances[kept], np.array([kept.sum()])))
        return cls.joined(parts)

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def _allowed(sources: Sources, question: Question) -> Mask:
    # The catalogue is today's. An item that nobody had chosen by the cut may not have existed, and its being in
    # the catalogue would tell the ranker that somebody is about to.
    return question.allowed(sources.background.channels) & (sources.trends.people > 0)
