"""From a query to candidates and their features. Training, evaluation, export and serving all come through here."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, Mask
from . import features
from .feedback import Taste
from .selection import best
from .sources import NAMES, Sources

DEPTH = 40  # how much of each source's top sets the scale and the ranks of its scores
# Candidates from each source. Those that seldom find what the others miss bring few.
MINOR = {
    "text_recent": 5,
    "creator": 15,
    "topics": 3,
    "lift": 3,
    "kin": 3,
    "stars": 3,
    "text": 15,
    "segment": 20,
    "popular": 20,
}
QUOTAS = np.array([MINOR.get(name, DEPTH) for name in NAMES])


@dataclass(frozen=True)
class Candidates:
    views: tuple[Taste, ...]
    items: Ints
    features: Floats  # features by items
    scores: Floats  # sources by the whole catalogue
    leaders: Ints  # sources by DEPTH: each source's best items among all that the user has not touched; -1 pads

    @property
    def taste(self) -> Taste:
        return self.views[0]


def gather(
    sources: Sources, views: tuple[Taste, ...], allowed: Mask, wanted: int = 10, invited: Ints | None = None
) -> Candidates:
    """At least `wanted` of the `allowed` items, if there are so many.

    An item's features do not depend on what else is allowed, so it has one score in every list and on every page.
    `invited` items join whatever the sources think of them; -1 among them is padding.
    """
    scores = sources.scores(views)
    untouched = np.ones(sources.size, np.bool_)
    untouched[views[0].query.items] = False
    leaders = best(scores, untouched, DEPTH)
    quotas, deepest = _quotas(wanted)
    if deepest > DEPTH or allowed[views[0].query.items].any():
        found = best(scores, allowed, deepest)
    else:  # only a source that loses a leader to the filter has to look again
        found = leaders.copy()
        _look_again(scores, allowed, found)
    items = _union(found, quotas, allowed, wanted)
    if invited is not None and len(invited):
        items = np.union1d(items, invited[invited >= 0]).astype(np.int32)
    standing = features.standing(scores, leaders, items)
    return Candidates(
        views, items, np.concatenate([standing, features.context(sources, views, items)]), scores, leaders
    )


@cache
def _quotas(wanted: int) -> tuple[Ints, int]:
    """And the largest of them."""
    quotas = QUOTAS + QUOTAS * 2 * min(max(wanted - DEPTH // 2, 0), 200) // DEPTH
    quotas[NAMES.index("popular")] += wanted - min(wanted, DEPTH // 2)
    return quotas, int(quotas.max())


@njit(cache=True, nogil=True)
def _look_again(scores: Floats, allowed: Mask, found: Ints) -> None:
    for source in range(len(found)):
        for item in found[source]:
            if item >= 0 and not allowed[item]:
                found[source] = best(scores[source : source + 1], allowed, DEPTH)[0]
                break


@njit(cache=True, nogil=True)
def _union(found: Ints, quotas: Ints, allowed: Mask, wanted: int) -> Ints:
    """The sources' finds, filled up with the newest allowed items where nothing speaks for enough of them."""
    taken, items, count = np.zeros(len(allowed), np.bool_), np.empty(found.size + wanted, np.int32), 0
    for source in range(len(found)):
        for item in found[source, : quotas[source]]:
            if item >= 0 and not taken[item]:
                taken[item], items[count] = True, item
                count += 1
    for item in range(len(allowed) - 1, -1, -1):
        if count >= wanted:
            break
        if allowed[item] and not taken[item]:
            items[count] = item
            count += 1
    return items[:count]
