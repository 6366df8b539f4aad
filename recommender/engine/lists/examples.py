"""The ranker's training rows: candidates from one window's past, labelled by its future."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .candidates import gather
from .features import FEATURES
from .sources import Sources
from .windows import Question

STRONG = 0.5  # the strength from which a choice is more than a glance


@dataclass(frozen=True)
class Examples:
    features: Floats  # rows by features
    labels: Ints  # 0 not chosen, 1 glanced at, 2 chosen
    sizes: Ints  # rows of each question

    @classmethod
    def of(cls, sources: Sources, questions: Sequence[Question]) -> "Examples":
        """Questions whose answer no source finds teach nothing, and are left out."""
        blocks, labels = [np.empty((0, len(FEATURES)), np.float32)], [np.empty(0, np.int8)]
        for question in questions:
            found = gather(sources, sources.views(question.query), allowed_for(sources, question))
            grades = np.zeros(sources.size, np.int8)
            grades[question.items] = 1 + (question.strengths >= STRONG)
            if grades[found.items].any():
                blocks.append(found.features.T)
                labels.append(grades[found.items])
        return cls(np.vstack(blocks), np.concatenate(labels), np.array([len(part) for part in labels[1:]], np.int32))

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__annotations__))


def allowed_for(sources: Sources, question: Question) -> np.ndarray:
    # The catalogue is today's. An item that nobody had chosen by the cut may not have existed, and its being in
    # the catalogue would tell the ranker that somebody is about to.
    allowed = sources.trends.people > 0
    allowed[question.query.items] = False
    return allowed if question.channel < 0 else allowed & (sources.background.channels == question.channel)
