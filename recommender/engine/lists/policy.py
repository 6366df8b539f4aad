"""What the product promises whatever the ranker has learned, as additions to its log-odds.

A ranker can only learn what its data shows. A site on its first day has no dislikes, interests or dials to learn
from, and they must work all the same.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Mask
from .blend import Blend
from .features import DEPTH
from .feedback import Taste
from .scorers.tables import cells
from .scores import IN_ORDER
from .selection import best
from .sources import SHARED, Sources

DEFAULT_NOVELTY = 0.3
NOVELTY_PULL = 2.0  # per unit of log popularity, for the whole range of the parameter
INTEREST_PULL = 12.0  # for a user with no history; it fades as their acts say more than their words
DIAL_UP, DIAL_DOWN = 3.0, 6.0
DISTASTE_PUSH = 4.0
SURGE_PULL, SURGE_DOUBT = 2.0, 8.0  # the doubt is in choices, so that chance makes no surge


@dataclass(frozen=True)
class Wishes:
    """What a user's interests and dials add to each item of the catalogue."""

    phrases: tuple[str, ...]
    pulls: Floats  # phrases by items

    @classmethod
    def of(cls, sources: Sources, taste: Taste, dials: Mapping[str, float]) -> "Wishes":
        strengths = dict.fromkeys(taste.query.person.interests, INTEREST_PULL / (1 + len(taste.items)) ** 0.8)
        for phrase, dial in dials.items():
            strengths[phrase] = dial * DIAL_DOWN if dial < 0 else strengths.get(phrase, 0) + dial * DIAL_UP
        pulls = np.zeros((len(strengths), sources.size), np.float32)
        for row, (phrase, strength) in zip(pulls, strengths.items(), strict=True):
            row[:] = strength * sources.text.matches(phrase, sources.size)
        return cls(tuple(strengths), pulls)

    def on(self, items: Ints) -> Floats:
        if not self.phrases:
            return np.zeros(len(items), np.float32)
        pulls = self.pulls[:, items]
        return pulls.max(axis=0, initial=0) + pulls.min(axis=0, initial=0)


def favourites(sources: Sources, pulls: Floats, allowed: Mask, wanted: int) -> Ints:
    """For each row of pulls, the most popular of the items that it pulls hardest: the sources may not find them."""
    if not len(pulls):
        return np.empty(0, np.int32)
    popularity = sources.trends.shares[-1] ** 0.1 + np.float32(0.2)
    each = max(wanted, DEPTH // len(pulls))
    return np.concatenate([best((row * popularity).astype(np.float32), IN_ORDER, allowed, each) for row in pulls])


def distaste(sources: Sources, taste: Taste, items: Ints) -> Floats:
    """A push down by the share of dislikes among the user's verdicts on items like this one."""
    if not len(taste.disliked):
        return np.zeros(len(items), np.float32)
    against = 2 * taste.distaste @ _likeness(sources, taste.disliked, items)
    in_favour = taste.weights * sources.unit @ _likeness(sources, taste.items, items)
    return DISTASTE_PUSH * against / (against + in_favour + 0.5)


def adventure(sources: Sources, items: Ints, novelty: float) -> Floats:
    """Above the default, a lift for what few have chosen; below it, for what many have."""
    if novelty == DEFAULT_NOVELTY:
        return np.zeros(len(items), np.float32)
    fame = np.log1p(sources.trends.people[items], dtype=np.float32)
    return NOVELTY_PULL * (DEFAULT_NOVELTY - novelty) * (fame - np.log1p(sources.trends.typical_audience))


def momentum(sources: Sources, blend: Blend, taste: Taste, items: Ints) -> Floats:
    """For someone with little history, a lift for what is taking off, as far as the blend does not give one already."""
    trends, speed = sources.trends, SHARED["trending"]
    usual = trends.shares[-1, items] * trends.recent_choices[speed]
    surge = np.log((trends.counts[speed, items] + SURGE_DOUBT) / (usual + SURGE_DOUBT))
    unlearned = max(1 - blend.crowd[list(SHARED).index("trending")], 0)
    return SURGE_PULL * unlearned / (1 + len(taste.items)) ** 2 * np.maximum(surge, 0)


def _likeness(sources: Sources, own: Ints, items: Ints) -> Floats:
    """From 0 to 1: shared text or a shared audience, whichever says more. Squared, so that faint ties add no noise."""
    neighbours = sources.neighbours
    shared_audience = cells(neighbours.table, own, items) / neighbours.strongest(own)[:, None]
    return np.maximum(shared_audience, np.minimum(1.5 * sources.text.cosines(own, items), 1)) ** 2
