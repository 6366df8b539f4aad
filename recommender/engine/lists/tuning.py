"""Picking each source's regularisation on one window of the operator's own data."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from ..data import Dataset
from ..evaluation.metrics import ndcg
from ..stages import one_core
from .features import DEPTH
from .feedback import Choices, Taste
from .scorers import ease
from .scorers.factors import Factors
from .scorers.neighbours import Neighbours
from .scorers.scorer import Scorer
from .selection import best
from .sources import Settings
from .windows import Question

EASE_RIDGES = (3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0)
ALS_RIDGES = (1.0, 3.0, 8.0, 20.0, 50.0, 120.0, 300.0)
DAMPINGS = (0.0, 0.15, 0.3, 0.5, 0.7)
FEWEST_QUESTIONS = 50


def tune(past: Dataset, questions: Sequence[Question]) -> Settings:
    """Each setting starts where the size of the data suggests, and climbs while its source alone gets better."""
    choices = Choices.of(past)
    matrix = choices.matrix()
    asked = [
        (question, taste) for question in questions if len((taste := Taste.of(question.query, choices.unit)).items)
    ]

    def quality(scorer: Scorer) -> float:
        total = 0.0
        with one_core():
            for question, taste in asked:
                scores = scorer.scores(scorer.fold_in(taste) if isinstance(scorer, Factors) else taste)
                total += ndcg(best(*scores, question.allowed(past.channels), DEPTH), question.items, DEPTH)
        return total

    def pick(options: Sequence[float], guess: float, fit: Callable[[float], Scorer]) -> float:
        start = int(np.abs(np.log1p(options) - np.log1p(guess)).argmin())
        if len(asked) < FEWEST_QUESTIONS:
            return options[start]
        return options[_climb(cache(lambda place: quality(fit(options[place]))), start, len(options))]

    scale = float(np.sqrt(matrix.nnz))
    return Settings(
        ease_ridge=pick(EASE_RIDGES, scale / 2, lambda ridge: ease.fit(matrix, ridge)),
        als_ridge=pick(ALS_RIDGES, scale / 10, lambda ridge: Factors.fit(matrix, ridge)[0]),
        damping=pick(DAMPINGS, 0.3, lambda damping: Neighbours.walk(matrix, matrix, damping)),
    )


def _climb(quality: Callable[[int], float], start: int, count: int) -> int:
    for step in (1, -1):
        place = start
        while 0 <= place + step < count and quality(place + step) > quality(place) * 1.002:
            place += step
        if place != start:
            return place
    return start
