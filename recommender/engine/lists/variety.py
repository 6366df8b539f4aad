"""Choosing a page one item at a time, each discounted for what it repeats of the nine before it."""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, Mask
from .sources import Sources

SPAN = 10
TWIN_FROM = 0.8  # the share of terms in common from which two items begin to count as the same thing
TWIN_PUSH = 2.0  # for each of two copies at most
CREATOR_PUSH, GROUP_PUSH, UNPROVEN_PUSH = 8.0, 0.1, 2.5
CHANNEL_PUSH = 0.8  # for a stranger, who should see that there is more than the busiest channel
FREE = (4, 4, 2, 1)  # how many of one creator, one group, the unproven and one channel go without a push


def arrange(
    sources: Sources,
    items: Ints,
    scores: Floats,
    earlier: Ints,
    newcomers: Mask,
    limit: int,
    boldness: float,
    known: int,
) -> tuple[Ints, Floats]:
    """The places in `items` of the next `limit` to show after `earlier`, and their discounted scores.

    `boldness` is 1 at the default novelty. `known` is the length of the user's history.
    """
    earlier = earlier[-(SPAN - 1) :]
    pool = np.concatenate([earlier, items], dtype=np.int32)
    creators = sources.background.texts["creators"].entries(pool)
    labels = _labels(pool, *creators, sources.groups, newcomers, sources.background.channels)
    pushes = np.array([CREATOR_PUSH, boldness * GROUP_PUSH, UNPROVEN_PUSH, CHANNEL_PUSH / (1 + known) ** 1.5])
    owners, hashes, _ = sources.text.entries(pool)
    return _arrange(scores, (-scores).argsort(kind="stable"), owners, hashes, labels, pushes, min(limit, len(items)))


@njit(cache=True)
def _labels(
    pool: Ints, owners: Ints, creators: Ints, weights: Floats, groups: Ints, newcomers: Mask, channels: Ints
) -> Ints:
    """In the order of FREE: each item's main creator, its group, whether it is unproven, and its channel; or -1."""
    labels, heaviest = np.full((len(FREE), len(pool)), -1), np.zeros(len(pool), np.float32)
    for entry, owner in enumerate(owners):
        if weights[entry] >= heaviest[owner]:
            labels[0, owner], heaviest[owner] = creators[entry], weights[entry]
    several = False
    for place, item in enumerate(pool):
        if item < len(groups):
            labels[1, place], labels[3, place] = groups[item], channels[item]
        if newcomers[item] and labels[1, place] < 0:
            labels[2, place] = 0
        several = several or labels[3, place] != labels[3, 0]
    if not several:
        labels[3] = -1
    return labels


@njit(cache=True)
def _arrange(
    scores: Floats, by_score: Ints, owners: Ints, hashes: Ints, labels: Ints, pushes: Floats, limit: int
) -> tuple[Ints, Floats]:
    """The items of the pool that have no score are those shown earlier."""
    offset = labels.shape[1] - len(scores)
    order, standing, taken = np.arange(offset + limit), np.empty(limit, np.float32), np.zeros(len(scores), np.bool_)
    ends, lengths = np.zeros(labels.shape[1], np.int64), np.zeros(labels.shape[1], np.int64)
    for entry, owner in enumerate(owners):
        ends[owner], lengths[owner] = entry + 1, lengths[owner] + 1
    for turn in range(offset, offset + limit):
        top, before = -np.inf, order[max(turn - SPAN + 1, 0) : turn]
        for place in by_score:
            if scores[place] <= top:
                break
            if taken[place]:
                continue
            item, score, sameness = offset + place, np.float64(scores[place]), 0.0
            for kind, own in enumerate(labels[:, item]):
                alike = 0
                for other in before:
                    alike += labels[kind, other] == own >= 0
                score -= pushes[kind] * max(alike + 1 - FREE[kind], 0)
            for other in before:
                if sameness < 2 and score - TWIN_PUSH * sameness > top:
                    shared = _overlap(hashes, ends[item], lengths[item], ends[other], lengths[other])
                    sameness = min(sameness + max(shared - TWIN_FROM, 0) / (1 - TWIN_FROM), 2)
            if score - TWIN_PUSH * sameness > top:
                top, order[turn] = score - TWIN_PUSH * sameness, item
        taken[order[turn] - offset], standing[turn - offset] = True, top
    return order[offset:] - offset, standing


@njit(cache=True, inline="always")
def _overlap(hashes: Ints, end: int, length: int, other_end: int, other_length: int) -> float:
    """The share of terms that two items have in common, however rare the terms are. Each item's are sorted."""
    one, other, shared = end - length, other_end - other_length, 0
    while one < end and other < other_end:
        left, right = hashes[one], hashes[other]
        one, other, shared = one + (left <= right), other + (right <= left), shared + (left == right)
    return shared / np.sqrt(max(length * other_length, 1))
