"""A graph convolution over follows (Eq. 3), trained to tell a user's rating vector from the people they follow.

    hidden = tanh(A · profiles · first)
    output = A · [hidden, rating vectors] · second

A averages over the people that a user follows. Rating vectors enter at the second layer only: from the first, a
mutual follow would hand each user their own vector back, and training would learn to copy it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats
from .projection import sample, unshrunk

HIDDEN = 8
DECAY = 3.0
STEPS = 25


@dataclass(frozen=True)
class Convolution:
    """The training problem, over the users who are trained on and those whom they follow."""

    follows: sparse.csr_array  # A: trained users by followed users
    inputs: Floats  # per followed user, A · profiles
    vectors: Floats  # per followed user
    targets: Floats  # per trained user
    reliability: Floats  # of the targets

    def layers(self, weights: Floats) -> tuple[Floats, Floats]:
        """The two weight matrices in a flat array."""
        first, second = np.split(weights.astype(self.inputs.dtype), [self.inputs.shape[1] * HIDDEN])
        return first.reshape(-1, HIDDEN), second.reshape(-1, self.targets.shape[1])

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Half the weighted squared error plus weight decay, and its gradient."""
        first, second = self.layers(weights)
        states = _states(self.inputs, self.vectors, first)
        misses = self.follows @ (states @ second) - self.targets
        weighted = self.reliability * misses
        back = self.follows.T @ weighted
        into_hidden = (back @ second[:HIDDEN].T) * (1 - states[:, :HIDDEN] ** 2)
        gradient = np.concatenate([(self.inputs.T @ into_hidden).ravel(), (states.T @ back).ravel()])
        error = (weighted * misses).sum(dtype=np.float64)
        return float(error + DECAY * weights @ weights) / 2, gradient + DECAY * weights


def messages(follows: sparse.csr_array, profiles: Floats, vectors: Floats, reliability: Floats) -> Floats:
    """What each user passes to their followers. A user's output is the mean over those whom they follow."""
    from scipy.optimize import minimize

    inputs = follows @ profiles
    trained = sample(np.flatnonzero((np.diff(follows.indptr) > 0) & (reliability[:, 0] > 0)))
    followed = np.unique(follows[trained].indices)
    targets = unshrunk(vectors[trained], reliability[trained])
    problem = Convolution(
        follows[trained][:, followed], inputs[followed], vectors[followed], targets, reliability[trained]
    )
    width = vectors.shape[1]
    start = np.zeros(profiles.shape[1] * HIDDEN + (HIDDEN + width) * width)
    start[: profiles.shape[1] * HIDDEN] = np.random.default_rng(0).normal(0, 0.2, profiles.shape[1] * HIDDEN)
    result = minimize(problem.loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    first, second = problem.layers(result.x)
    return _states(inputs, vectors, first) @ second


def _states(inputs: Floats, vectors: Floats, first: Floats) -> Floats:
    return np.hstack([np.tanh(inputs @ first), vectors])
