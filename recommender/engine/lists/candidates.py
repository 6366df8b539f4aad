"""From a query to candidates and their features. Training, evaluation, export and serving all come through here."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, Mask
from . import features
from .features import DEPTH
from .feedback import Taste
from .scores import Scores
from .selection import best, fill_with_best
from .sources import NAMES, Sources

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
NOBODY = np.empty(0, np.int32)


@dataclass(frozen=True)
class Candidates:
    views: tuple[Taste, ...]
    items: Ints
    features: Floats  # features by items
    scores: list[Scores]  # per source
    leaders: Ints  # sources by DEPTH: each source's best items among all that the user has not touched; -1 pads
    tops: Floats  # their scores; zero pads

    @property
    def taste(self) -> Taste:
        return self.views[0]


def gather(
    sources: Sources, views: tuple[Taste, ...], allowed: Mask, wanted: int = 10, invited: Ints = NOBODY
) -> Candidates:
    """At least `wanted` of the `allowed` items, if there are so many.

    An item's features do not depend on what else is allowed, so it has one score in every list and on every page.
    `invited` items join whatever the sources think of them; -1 among them is padding.
    """
    scores = sources.scores(views)
    values, named = zip(*scores, strict=True)
    items, own, leaders, tops = _choose(
        values, named, sources.shortlists, views[0].query.items, allowed, _quotas(wanted), wanted, invited
    )
    block = np.concatenate([features.standing(own, tops), features.context(sources, views[0], items)])
    return Candidates(views, items, block, scores, leaders, tops)


@cache
def _quotas(wanted: int) -> Ints:
    quotas = QUOTAS + QUOTAS * 2 * min(max(wanted - DEPTH // 2, 0), 200) // DEPTH
    quotas[NAMES.index("popular")] += wanted - min(wanted, DEPTH // 2)
    return quotas


@njit(cache=True, nogil=True)
def _choose(
    values: tuple[Floats, ...],
    named: tuple[Ints, ...],
    shortlists: Ints,
    touched: Ints,
    allowed: Mask,
    quotas: Ints,
    wanted: int,
    invited: Ints,
) -> tuple[Ints, Floats, Ints, Floats]:
    """The candidates and each source's scores of them; each source's leaders and their scores.

    `shortlists` are those of the last sources.
    """
    untouched, widened = np.ones(len(allowed), np.bool_), False
    for item in touched:
        untouched[item], widened = False, widened or allowed[item]
    leaders, tops = np.empty((len(values), DEPTH), np.int32), np.empty((len(values), DEPTH), np.float32)
    slots, items = np.zeros(len(allowed), np.uint16), np.empty(quotas.sum() + wanted + len(invited), np.int32)
    assert len(items) < 2**16
    count = 0
    for source, quota in enumerate(quotas):
        found, kept, shared = leaders[source], 0, source - len(values) + len(shortlists)
        if shared >= 0:
            short = shortlists[shared][shortlists[shared] >= 0]
            fill_with_best(values[source][short], short, untouched, found, tops[source])
        if shared < 0 or found[-1] < 0 <= shortlists[shared, -1]:
            fill_with_best(values[source], named[source], untouched, found, tops[source])
        for item in found:
            kept += item >= 0 and allowed[item]
        if widened or (kept < quota and found[-1] >= 0):
            found = best(values[source], named[source], allowed, quota)
        count = _admit(found, quota, allowed, slots, items, count)
    for item in range(len(allowed) - 1, -1, -1):  # the newest fill up, where nothing speaks for enough
        if count >= wanted:
            break
        if allowed[item] and not slots[item]:
            items[count], slots[item], count = item, count + 1, count + 1
    count = _admit(invited, len(invited), allowed, slots, items, count)

    own = np.zeros((len(values), count), np.float32)
    for source in range(len(values)):
        _read(values[source], named[source], items, slots, own[source])
    return items[:count], own, leaders, tops


@njit(cache=True)
def _admit(found: Ints, quota: int, allowed: Mask, slots: Ints, items: Ints, count: int) -> int:
    """Add the first allowed ones to the `count` items, each once. A slot is an item's place among them, plus one."""
    for item in found:
        if quota and item >= 0 and allowed[item]:
            quota -= 1
            if not slots[item]:
                items[count], slots[item], count = item, count + 1, count + 1
    return count


@njit(cache=True)
def _read(values: Floats, named: Ints, items: Ints, slots: Ints, own: Floats) -> None:
    for cell in range(len(named)):
        slot = slots[np.uint32(named[cell])]
        if slot:
            own[slot - 1] = values[cell]
    for place in range(0 if len(named) else len(own)):
        if items[place] < len(values):
            own[place] = values[items[place]]
