"""Naive Bayes on the items of the moment: how much likelier each is for people with this history than for anyone.

It says who an item is for, apart from how popular it is. Where everyone reads the same few things, as with news,
little else is personal.
"""

import numpy as np
from scipy import sparse

from ...arrays import Floats
from .weights import Weights, diagonal, most_of, rows_for

TARGETS, CLUES = 300, 20_000  # the hottest items, and the items of histories that speak for or against them
DOUBT = 1.5  # imaginary co-occurrences, so that rare pairs say little


def fit(matrix: sparse.csr_array, lately: sparse.csr_array, heat: Floats) -> Weights:
    """Rows of `matrix` are the histories, and rows of `lately` what the same people have been choosing."""
    targets, activity = most_of(heat, TARGETS), lately.sum(axis=1)
    later_choices = np.maximum(matrix.T @ activity - matrix.multiply(lately).sum(axis=0), 0)
    clues = most_of(later_choices, CLUES)
    seen = (matrix[:, clues].T.tocsr() @ lately[:, targets]).toarray()
    expected = np.outer(later_choices[clues], lately.sum(axis=0)[targets] / max(activity.sum(), 1e-9))
    lifts = np.log((seen + DOUBT) / (expected + DOUBT)).astype(np.float32)
    lifts[clues[:, None] == targets] = 0
    # The items of one history are far from independent witnesses, hence the square root.
    return Weights(rows_for(clues, len(heat)), lifts, targets, diagonal(np.ones(len(targets))), damping=0.5)
