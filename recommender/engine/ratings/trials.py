"""The held-out questions that the rating model is chosen, corrected and scored on."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..data import Dataset
from .context import Context
from .folds import FOLDS, Fold, Question, deal
from .predictor import Predictor
from .table import latest_ratings, ratings_of

FOLD_BUDGET = 500_000  # ratings times folds
FOLD_ROWS, FOLD_USERS = 60_000, 8000
SCREENED_USERS = 1500
# With fewer ratings than this, more folds and questions would cost more time than the correction can repay.
SMALL, SMALL_SCREENED_USERS = 5000, 100
NEWCOMER_EVERY, NEWCOMER_RATINGS = 12, 6


@dataclass(frozen=True)
class Trial:
    """Data to fit on, and questions that it does not answer."""

    rest: Dataset
    questions: list[Question]

    @property
    def answers(self) -> Floats:
        return np.concatenate([question.answers for question in self.questions])

    def ask(self, predictor: Predictor) -> Floats:
        return np.concatenate([question.ask(predictor) for question in self.questions])

    def columns(self, context: Context) -> Floats:
        return np.hstack([context.columns(asked.query, asked.items, asked.times) for asked in self.questions])


def plan(data: Dataset) -> tuple[list[Trial], Trial | None]:
    """A trial for each fold, and the screening that every candidate sits.

    The first trial starts with the screening's questions, and, where they have times, the same ones without.
    """
    size = len(ratings_of(data))
    count, users = (
        (1, SMALL_SCREENED_USERS) if size < SMALL else (np.clip(FOLD_BUDGET // size, 1, FOLDS), SCREENED_USERS)
    )
    folds = [fold.sample(FOLD_ROWS, FOLD_USERS, seed) for seed, fold in enumerate(deal(data)[:count])]
    if not folds:
        return [], None
    first = [folds[0].questions[at] for at in np.random.default_rng(0).permutation(len(folds[0].questions))]
    screened, others = first[:users], first[users:]
    # Random folds nearly always leave a rating from the same sitting in the history. Serving seldom does.
    timed = np.isfinite(data.events.times).any()
    questions = [screened + _untimed(screened) * int(timed) + others, *(fold.questions for fold in folds[1:])]
    trials = [Trial(fold.rest, own + _newcomers(fold)) for fold, own in zip(folds, questions, strict=True)]
    return trials, Trial(folds[0].rest, screened)


def _untimed(questions: list[Question]) -> list[Question]:
    return [replace(question, times=np.full(len(question.times), np.nan)) for question in questions]


def _newcomers(fold: Fold) -> list[Question]:
    """Some users again, with only their first few ratings: an imported data set may have nobody that new."""
    return [
        replace(asked, query=replace(latest_ratings(asked.query).keep(slice(place % NEWCOMER_RATINGS)), user=-1))
        for place, asked in enumerate(fold.questions[::NEWCOMER_EVERY])
    ]
