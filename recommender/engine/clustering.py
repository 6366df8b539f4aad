"""k-means seeded by rat swarm optimisation (Li 2025, with the swarm's rule from Dhiman and others 2021).

A rat is a set of k centres, and its fitness is the sum of squared distances (SSE) of a sample of the points.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from .arrays import Floats, Ints

SWARM_SAMPLE = 512  # points that score the swarm, at least
POLISH_SAMPLE = 16_384  # points that k-means iterates on
BLOCK = 16_384  # points measured against the centres at a time
PATIENCE = 5  # rounds without a real gain before the swarm stops
REAL_GAIN = 2e-3


@dataclass(frozen=True)
class Clustering:
    centres: Floats  # clusters by dimensions; at most k, and none is empty
    labels: Ints  # per point, int32
    sse: float
    curve: Floats  # the best rat's fitness at the start and after each round, scaled up to all points

    def assign(self, points: Floats) -> Ints:
        """The nearest centre of each row of `points`, or -1 if there are no centres."""
        if not len(self.centres):
            return np.full(len(points), -1, np.int32)
        return _nearest(points, self.centres)


def rso_kmeans(points: Floats, k: int, *, seed: int = 0, rats: int = 50, rounds: int = 300) -> Clustering:
    """Cluster the rows of `points`. With k distinct rows or fewer, each is a cluster of its own."""
    points = np.asarray(points, np.result_type(points, np.float32))
    if not len(points):
        return Clustering(points.copy(), np.empty(0, np.int32), 0.0, np.zeros(1))
    if len(points) <= k or not points.shape[1]:
        return kmeans(points, points[:k], np.zeros(1))
    random = np.random.default_rng(seed)
    chosen = points[random.choice(len(points), min(len(points), POLISH_SAMPLE), replace=False)]
    sample = chosen[: max(SWARM_SAMPLE, 8 * k)]
    centres, curve = swarm(sample, k, random, rats=min(rats, len(points)), rounds=rounds)
    if len(chosen) < len(points):
        centres = _iterate(chosen, centres, 30)
    return kmeans(points, centres, curve * len(points) / len(sample), steps=30 if len(chosen) == len(points) else 1)


def kmeans(points: Floats, centres: Floats, curve: Floats, steps: int = 100) -> Clustering:
    """Lloyd's iterations from the given centres."""
    centres = _iterate(points, centres, steps)
    labels = _nearest(points, centres)
    used = np.bincount(labels, minlength=len(centres)) > 0
    sse = float(_totals(points, centres, labels)[2].sum())
    return Clustering(centres[used], (np.cumsum(used, dtype=np.int32) - 1)[labels], sse, curve)


def chase(rats: Floats, best: Floats, a: Floats, c: Floats) -> Floats:
    """The published move: `P = A·x + C·(best - x)`, then `x' = |best - P|`."""
    return np.abs(best - (a * rats + c * (best - rats)))


def swarm(
    points: Floats, k: int, random: np.random.Generator, *, rats: int, rounds: int, published: bool = False
) -> tuple[Floats, Floats]:
    """The best centres that the swarm ever saw, and the best fitness by round.

    The published rule moves all of a rat's centres at once, which almost never betters the best start. Ours lets
    each rat copy the leader but for one centre, which chases and lands on the nearest point; then the rat takes a
    k-means step. It stops once it stalls.
    """
    corner = points.min(axis=0)
    span = float((points - corner).max()) or 1.0
    # The rule needs the unit cube. One scale for all features keeps the SSE that k-means goes on to lower.
    cube = ((points - corner) / span).astype(np.float32)
    pack = cube[random.random((rats, len(cube))).argsort(axis=1)[:, :k]]
    reach, each = random.uniform(1, 5, (rats, 1, 1)), np.arange(rats)
    best, curve = pack[0], [np.inf]
    for turn in range(rounds + 1):
        if not published:
            pack = _score(cube, pack)[1]
        fitness, settled = _score(cube, pack)
        if fitness.min() < curve[-1]:
            best = (pack if published else settled)[fitness.argmin()]
        curve.append(min(curve[-1], fitness.min()))
        if not published and turn >= PATIENCE and curve[-1] >= curve[-1 - PATIENCE] * (1 - REAL_GAIN):
            break
        moved = chase(pack, best, reach * (1 - turn / max(rounds, 1)), random.uniform(0, 2, (rats, 1, 1)))
        if published:
            pack = np.minimum(moved, 1).astype(np.float32)
        else:
            pack = np.repeat(best[None], rats, axis=0)
            landing = _nearest(np.minimum(moved[each, random.integers(k, size=rats)], 1), cube)
            pack[each, random.integers(k, size=rats)] = cube[landing]
    return (best * span + corner).astype(points.dtype), np.array(curve[1:]) * span**2


def _score(points: Floats, pack: Floats) -> tuple[Floats, Floats]:
    """Each rat's fitness, and its centres after one k-means step."""
    return _settle(points, pack, pack.reshape(-1, points.shape[1]) @ points.T)


@njit(cache=True, nogil=True, fastmath=True)
def _settle(points: Floats, pack: Floats, products: Floats) -> tuple[Floats, Floats]:
    rats, k, width = pack.shape
    fitness, settled = np.zeros(rats), np.zeros_like(pack)
    least, owner = np.empty(len(points), np.float32), np.zeros(len(points), np.int32)
    lengths, squares = (pack * pack).sum(axis=2), (points.astype(np.float64) ** 2).sum()
    for rat in range(rats):
        least[:] = 1e30
        for centre in range(k):
            row, length = products[rat * k + centre], lengths[rat, centre]
            for point in range(len(points)):
                distance = length - row[point] - row[point]
                owner[point] = centre if distance < least[point] else owner[point]
                least[point] = min(distance, least[point])
        counts = np.zeros(k, np.float32)
        for point in range(len(points)):
            fitness[rat] += least[point]
            centre = owner[point]
            counts[centre] += 1
            for axis in range(width):
                settled[rat, centre, axis] += points[point, axis]
        for centre in range(k):
            for axis in range(width):
                total = settled[rat, centre, axis]
                settled[rat, centre, axis] = total / counts[centre] if counts[centre] else pack[rat, centre, axis]
    return np.maximum(fitness + squares, 0), settled


def _nearest(points: Floats, centres: Floats) -> Ints:
    # Measured from the centres' middle, so that points far from the origin lose no precision.
    middle = centres.mean(axis=0)
    spokes = centres - middle
    halves, labels = (spokes * spokes).sum(axis=1) / 2, np.empty(len(points), np.int32)
    for start in range(0, len(points), BLOCK):
        closeness = (points[start : start + BLOCK] - middle) @ spokes.T
        closeness -= halves
        labels[start : start + BLOCK] = closeness.argmax(axis=1)
    return labels


def _iterate(points: Floats, centres: Floats, steps: int) -> Floats:
    last = np.inf
    for _ in range(steps):
        sums, counts, errors = _totals(points, centres, _nearest(points, centres))
        centres = (sums / np.maximum(counts, 1)[:, None]).astype(points.dtype)
        # A centre that owns nothing restarts on the point that is served worst.
        for empty in np.flatnonzero(counts == 0):
            centres[empty] = points[errors.argmax()]
            errors = np.minimum(errors, ((points - centres[empty]) ** 2).sum(axis=1))
        if (counts.all() and errors.sum() >= last * (1 - 2e-4)) or not errors.any():
            break
        last = errors.sum()
    return centres


@njit(cache=True, nogil=True, fastmath=True)
def _totals(points: Floats, centres: Floats, labels: Ints) -> tuple[Floats, Ints, Floats]:
    """The sum and number of each cluster's points, and each point's squared distance from its centre."""
    sums, counts, errors = np.zeros(centres.shape), np.zeros(len(centres), np.int64), np.zeros(len(points))
    for point, label in enumerate(labels):
        counts[label] += 1
        error = 0.0
        for axis in range(points.shape[1]):
            sums[label, axis] += points[point, axis]
            error += (points[point, axis] - centres[label, axis]) ** 2
        errors[point] = error
    return sums, counts, errors
