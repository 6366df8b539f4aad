"""Choosing a page one item at a time, each discounted for what it repeats of the nine before it."""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, Mask
from .sources import Sources

SPAN = 10
TWIN_FROM = 0.8  # the share of terms in common from which two items begin to count as the same thing
TWIN_PUSH = 2.0  # for each of two copies at most
FREE_OF_CREATOR, CREATOR_PUSH = 4, 8.0
FREE_OF_GROUP, GROUP_PUSH = 4, 0.1  # the push is for each further one
FREE_UNPROVEN, UNPROVEN_PUSH = 2, 2.5


def arrange(
    sources: Sources, items: Ints, scores: Floats, earlier: Ints, newcomers: Mask, limit: int, strength: float
) -> tuple[Ints, Floats]:
    """The places in `items` of the next `limit` to show after `earlier`, and their discounted scores."""
    earlier = earlier[-(SPAN - 1) :]
    pool = np.concatenate([earlier, items]).astype(np.int32)
    groups = np.append(sources.groups, -1)[np.minimum(pool, len(sources.groups))]
    owners, hashes, _ = sources.text.entries(pool)
    unproven = newcomers[pool] & (groups < 0)
    traits = (_main_creators(sources, pool), groups, unproven)
    return _arrange(scores, len(earlier), owners, hashes, *traits, min(limit, len(items)), strength)


def _main_creators(sources: Sources, items: Ints) -> Ints:
    owners, hashes, weights = sources.background.texts["creators"].entries(items)
    creators, order = np.full(len(items), -1), np.argsort(weights)
    creators[owners[order]] = hashes[order]
    return creators


@njit(cache=True, nogil=True)
def _arrange(
    scores: Floats,
    offset: int,
    owners: Ints,
    hashes: Ints,
    creators: Ints,
    groups: Ints,
    unproven: Mask,
    limit: int,
    strength: float,
) -> tuple[Ints, Floats]:
    order, standing, taken = np.arange(offset + limit), np.empty(limit, np.float32), np.zeros(len(scores), np.bool_)
    lengths, twins = np.zeros(len(groups)), np.zeros((SPAN, len(groups)))
    for owner in owners:
        lengths[owner] += 1
    for turn in range(offset + limit):
        top = -np.inf
        for place in range(len(scores) if turn >= offset else 0):
            if taken[place] or scores[place] <= top:
                continue
            item, sameness, of_creator, of_group, of_unproven = offset + place, 0.0, 0, 0, 0
            for past in range(max(turn - SPAN + 1, 0), turn):
                other = order[past]
                sameness += max(twins[past % SPAN, item] - TWIN_FROM, 0) / (1 - TWIN_FROM)
                of_creator += creators[other] == creators[item] >= 0
                of_group += groups[other] == groups[item] >= 0
                of_unproven += unproven[other] and unproven[item]
            score = scores[place] - TWIN_PUSH * min(sameness, 2) - CREATOR_PUSH * (of_creator >= FREE_OF_CREATOR)
            score -= strength * GROUP_PUSH * max(of_group + 1 - FREE_OF_GROUP, 0)
            score -= UNPROVEN_PUSH * (of_unproven >= FREE_UNPROVEN)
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
