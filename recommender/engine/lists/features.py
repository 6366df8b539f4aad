"""What the ranker sees of a candidate.

Shares, ranks and ratios, because the sources are refitted after the ranker is trained and raw counts would drift.
"""

import math

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from .feedback import Taste
from .scorers.tables import cells
from .sources import NAMES, Sources
from .trends import SPEEDS

MEASURES = ("score", "relative", "place")
STANDING = tuple(f"{name}_{measure}" for measure in MEASURES for name in NAMES)
CONTEXT = (
    *(f"share_{speed}" for speed in ("all", *range(SPEEDS))),
    *(f"growth_{speed}" for speed in range(SPEEDS)),
    "item_age",
    "item_quiet",
    "age_over_absence",
    "history_length",
    "absence",
    "followees",
    "mainstream",
    "popularity_gap",
    "price_gap",
    "year_gap",
    "channel_share",
    "group_share",
    "closest_text",
    "closest_neighbour",
    "neighbour_share",
    "far_kin",
    "near_kin",
    "category_lift",
    "audience_keenness",
    "keenness_gap",
    "item_stars",
)
FEATURES = (*STANDING, *CONTEXT)
RELATIVE = slice(len(NAMES), 2 * len(NAMES))
UNKNOWN = -1.0
USUAL_CHOICES = 5  # imaginary ones in every history, spread over the categories like everyone's
PAIRED = 200  # the newest items of a history that are compared with each candidate one by one


@njit(cache=True, nogil=True)
def standing(scores: Floats, leaders: Ints, items: Ints) -> Floats:
    """For each source: the item's score, that over the mean of the source's leaders, and its place among them."""
    sources, depth = leaders.shape
    block, tops = np.zeros((3 * sources, len(items)), np.float32), np.empty(depth, np.float32)
    for source in range(sources):
        count, total = 0, np.float32(0)
        for item in leaders[source]:
            if item >= 0:
                tops[count] = scores[source, item]
                total += tops[count]
                count += 1
        for column, item in enumerate(items):
            score, ahead = scores[source, item], 0
            block[source, column] = score
            if total > 0 and score > 0:
                for place in range(count):
                    ahead += tops[place] > score
                block[2 * sources + source, column] = depth - ahead
            if total > 0:
                block[sources + source, column] = score * count / total
    return block


def context(sources: Sources, views: tuple[Taste, ...], items: Ints) -> Floats:
    """The rest: the item's trend, the user's state, and how the two fit."""
    taste, trends, background = views[0], sources.trends, sources.background
    own, weights = taste.items[-PAIRED:], taste.weights[-PAIRED:]
    floor = np.float32(0.1 / max(trends.clock, sources.size, 1))
    shares = np.log(trends.shares[:, items] + floor)
    age = np.log1p(np.maximum(trends.clock - trends.first[items], 0))
    absence = np.log1p(trends.since(taste.query.times[-1:])).sum()
    mainstream = np.log(trends.shares[-1, own] + floor).sum() / max(len(own), 1)
    neighbours, audiences = cells(sources.neighbours.table, own, items), sources.audiences
    keenness = _known(audiences.keenness, items)
    rows = (
        age,
        np.log1p(trends.clock - trends.last[items]),
        age - absence,
        len(taste.items),
        absence,
        len(taste.query.followees),
        mainstream,
        shares[-1] - mainstream,
        _gap(background.prices, own, items),
        _gap(background.years, own, items),
        _share(background.channels, own, weights, items),
        _share(sources.groups, own, weights, items),
        sources.text.cosines(own, items).max(axis=0, initial=0),
        neighbours.max(axis=0, initial=0),
        np.count_nonzero(neighbours, axis=0) / max(len(own), 1),
        *sources.kin.closeness(taste, items),
        _lift(background.categories, audiences.categories, own, items),
        keenness,
        keenness + (audiences.usual_length - math.log1p(len(taste.items))),
        _known(audiences.stars, items),
    )
    block = np.empty((len(CONTEXT), len(items)), np.float32)
    block[0], block[1 : 1 + SPEEDS], block[1 + SPEEDS : -len(rows)] = shares[-1], shares[:-1], shares[:-1] - shares[1:]
    for row, values in zip(block[-len(rows) :], rows, strict=True):
        row[:] = values
    return block


@njit(cache=True, nogil=True)
def _known(values: Floats, items: Ints) -> Floats:
    """Zero for an item that is newer than the values."""
    found = np.zeros(len(items), np.float32)
    for column, item in enumerate(items):
        if item < len(values):
            found[column] = values[item]
    return found


@njit(cache=True, nogil=True)
def _lift(labels: Ints, usual: Floats, own: Ints, items: Ints) -> Floats:
    """The logarithm of how much more often than everyone the user chose items with each item's label."""
    counts, lifts = np.zeros(len(usual), np.int32), np.zeros(len(items), np.float32)
    for item in own:
        if item < len(labels) and labels[item] >= 0:
            counts[labels[item]] += 1
    for column, item in enumerate(items):
        if item < len(labels) and labels[item] >= 0:
            label = labels[item]
            lifts[column] = np.log((counts[label] / usual[label] + USUAL_CHOICES) / (len(own) + USUAL_CHOICES))
    return lifts


@njit(cache=True, nogil=True)
def _gap(values: Floats, own: Ints, items: Ints) -> Floats:
    """How far each item's value is from the mean over the user's own items."""
    total, count = 0.0, 0
    for item in own:
        if item < len(values) and not np.isnan(values[item]):
            total, count = total + values[item], count + 1
    gaps = np.full(len(items), UNKNOWN, np.float32)
    for column, item in enumerate(items):
        if count and item < len(values) and not np.isnan(values[item]):
            gaps[column] = abs(values[item] - total / count)
    return gaps


@njit(cache=True, nogil=True)
def _share(labels: Ints, own: Ints, weights: Floats, items: Ints) -> Floats:
    """The share of the user's own items that carry each item's label."""
    totals, whole = np.zeros(64), 1e-9
    for place, item in enumerate(own):
        if item < len(labels) and labels[item] >= 0:
            totals[labels[item] % 64] += weights[place]
            whole += weights[place]
    shares = np.zeros(len(items), np.float32)
    for column, item in enumerate(items):
        if item < len(labels) and labels[item] >= 0:
            shares[column] = totals[labels[item] % 64] / whole
    return shares
