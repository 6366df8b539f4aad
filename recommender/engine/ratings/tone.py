"""The tone of reviews: how much warmer the words are than the stars that came with them.

Five stars with complaints and five stars with praise look alike to a factorization, but not in the next rating.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from ..data import Events
from ..tokens import terms
from .table import shrunk_means

REVIEWS = (200, 50_000)  # the fewest to learn from, and the most
LONGEST_REVIEW = 3000  # characters
LEAST_USES = 3
PARTS = 4


def tones(ratings: Events, reviews: Sequence[str]) -> tuple[Ints, Floats]:
    """The rows of `ratings` whose review was read, and the tone of each in stars."""
    rows = np.flatnonzero(ratings.reviews >= 0)[-REVIEWS[1] :]
    if len(rows) < REVIEWS[0]:
        return rows[:0], np.empty(0)
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
    from sklearn.linear_model import Ridge

    hashing = HashingVectorizer(analyzer=_phrases, n_features=2**20, binary=True, norm=None, dtype=np.float32)
    counts = hashing.transform(reviews[at] for at in ratings.reviews[rows])
    common = np.flatnonzero(np.bincount(counts.indices) >= LEAST_USES)
    if not len(common):
        return rows[:0], np.empty(0)
    words = TfidfTransformer().fit_transform(counts[:, common])
    stars, guessed = ratings.values[rows], np.empty(len(rows))
    # Each review is read by a regression that has not seen it.
    for part in range(PARTS):
        own = np.arange(len(rows)) % PARTS == part
        guessed[own] = Ridge(solver="lsqr", tol=1e-3).fit(words[~own], stars[~own]).predict(words[own])
    halves = np.rint(2 * stars).astype(np.intp)
    return rows, guessed - shrunk_means(halves, guessed, halves.max() + 1, 0)[halves]


def _phrases(text: str) -> list[str]:
    """Words and pairs of words: "not good" is not "good"."""
    words = terms(text[:LONGEST_REVIEW])
    return words + [f"{first} {second}" for first, second in pairwise(words)]
