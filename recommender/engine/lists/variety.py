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
    pool = np.concatenate([earlier, items]).astype(np.int32)
    groups, channels = (_labels_of(pool, labels) for labels in (sources.groups, sources.background.channels))
    kinds = (  # a label for each item or -1, how many alike go free, and the push for each further one
        (_main_creators(sources, pool), 4, CREATOR_PUSH),
        (groups, 4, boldness * GROUP_PUSH),
        (np.where(newcomers[pool] & (groups < 0), 0, -1), 2, UNPROVEN_PUSH),
        (channels, 1, CHANNEL_PUSH / (1 + known) ** 1.5 * (len(set(channels.tolist())) > 1)),
    )
    labels, free, pushes = (np.array(column) for column in zip(*kinds, strict=True))
    owners, hashes, _ = sources.text.entries(pool)
    return _arrange(scores, len(earlier), owners, hashes, labels, free, pushes, min(limit, len(items)))


def _labels_of(items: Ints, labels: Ints) -> Ints:
    """-1 for an item that is newer than the labels."""
    found, known = np.full(len(items), -1), items < len(labels)
    found[known] = labels[items[known]]
    return found


def _main_creators(sources: Sources, items: Ints) -> Ints:
    owners, hashes, weights = sources.background.texts["creators"].entries(items)
    creators, order = np.full(len(items), -1), np.argsort(weights)
    creators[owners[order]] = hashes[order]
    return creators


@njit(cache=True, nogil=True)
def _arrange(
    scores: Floats, offset: int, owners: Ints, hashes: Ints, labels: Ints, free: Ints, pushes: Floats, limit: int
) -> tuple[Ints, Floats]:
    order, standing, taken = np.arange(offset + limit), np.empty(limit, np.float32), np.zeros(len(scores), np.bool_)
    lengths, twins = np.zeros(labels.shape[1]), np.zeros((SPAN, labels.shape[1]))
    for owner in owners:
        lengths[owner] += 1
    for turn in range(offset + limit):
        top = -np.inf
        for place in range(len(scores) if turn >= offset else 0):
            if taken[place] or scores[place] <= top:
                continue
            item, sameness, before = offset + place, 0.0, max(turn - SPAN + 1, 0)
            for past in range(before, turn):
                sameness += max(twins[past % SPAN, item] - TWIN_FROM, 0) / (1 - TWIN_FROM)
            score = scores[place] - TWIN_PUSH * min(sameness, 2)
            for kind, own in enumerate(labels[:, item]):
                alike = 0
                for other in order[before:turn]:
                    alike += labels[kind, other] == own >= 0
                score -= pushes[kind] * max(alike + 1 - free[kind], 0)
            if score > top:
                top, order[turn] = score, item
        if turn >= offset:
            taken[order[turn] - offset], standing[turn - offset] = True, top
        _overlaps(owners, hashes, lengths, order[turn], twins[turn % SPAN])
    return order[offset:] - offset, standing


@njit(cache=True, nogil=True)
def _overlaps(owners: Ints, hashes: Ints, lengths: Floats, one: int, shares: Floats) -> None:
    """The share of terms that each item has in common with `one`, however rare the terms are."""
    marks, shares[:] = np.full(4096, -1), 0
    for entry, owner in enumerate(owners):
        if owner == one:
            marks[hashes[entry] % 4096] = hashes[entry]
    for entry, owner in enumerate(owners):
        if marks[hashes[entry] % 4096] == hashes[entry]:
            shares[owner] += 1 / np.sqrt(lengths[owner] * lengths[one])
