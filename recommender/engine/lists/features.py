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

DEPTH = 40  # how much of each source's top sets the scale and the ranks of its scores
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


@njit(cache=True)
def standing(scores: Floats, tops: Floats) -> Floats:
    """For each source: the item's score, that over the mean of the source's leaders, and its place among them.

    `scores` is sources by items, and `tops` holds the leaders' scores, padded with zero.
    """
    sources = len(tops)
    block = np.zeros((3 * sources, scores.shape[1]), np.float32)
    for source in range(sources):
        leading = tops[source, : np.count_nonzero(tops[source])]
        total = leading.sum()
        for column, score in enumerate(scores[source]):
            block[source, column] = score
            block[sources + source, column], block[2 * sources + source, column] = measure(score, leading, total)
    return block


@njit(cache=True, inline="always")
def measure(score: np.float32, leading: Floats, total: np.float32) -> tuple[float, float]:
    """The last two measures of one score, from the leaders' scores and their sum."""
    if total <= 0 or score == 0:
        return 0.0, 0.0
    ahead = np.int32(0)
    for place in range(len(leading)):
        ahead = np.int32(ahead + (leading[place] > score))
    return np.float64(score * len(leading) / total), float(DEPTH - ahead) * (score > 0)


def context(sources: Sources, taste: Taste, items: Ints) -> Floats:
    """The rest: the item's trend, the user's state, and how the two fit."""
    trends, background, audiences = sources.trends, sources.background, sources.audiences
    own, times = taste.items[-PAIRED:], taste.query.times
    return _context(
        items,
        (own, taste.weights[-PAIRED:], len(taste.items), len(taste.query.followees)),
        math.log1p(trends.since(times[-1])) if len(times) else 0.0,
        (trends.shares, trends.first, trends.last, float(trends.clock)),
        (background.prices, background.years, background.channels, background.categories, sources.groups),
        (audiences.categories, audiences.keenness, float(audiences.usual_length), audiences.stars),
        (sources.text.cosines(own, items), cells(sources.neighbours.table, own, items)),
        sources.kin.closeness(taste, items),
    )


@njit(cache=True)
def _context(
    items: Ints, user: tuple, absence: float, trends: tuple, catalogue: tuple, crowd: tuple, pairs: tuple, kin: tuple
) -> Floats:
    (own, weights, length, followees), (shares, first, last, clock), (texts, neighbours) = user, trends, pairs
    (prices, years, channels, categories, groups), (usual, keenness, usual_length, stars) = catalogue, crowd
    block, floor = np.empty((len(CONTEXT), len(items)), np.float32), np.float32(0.1 / max(clock, len(first), 1))
    mainstream = np.float32(0)
    for item in own:
        mainstream += np.log(shares[-1, item] + floor) / np.float32(len(own))
    price_gaps, year_gaps = _gap(prices, own, items), _gap(years, own, items)
    lifts = _lift(categories, usual, own, items)
    in_channel, in_group = _share(channels, own, weights, items), _share(groups, own, weights, items)
    for column, item in enumerate(items):
        share = slower = block[0, column] = np.log(shares[-1, item] + floor)
        for speed in range(SPEEDS - 1, -1, -1):
            faster = np.log(shares[speed, item] + floor)
            block[1 + speed, column], block[1 + SPEEDS + speed, column], slower = faster, faster - slower, faster
        closest_text, closest_neighbour, ties = 0.0, 0.0, 0
        for place in range(len(own)):
            closest_text = max(closest_text, texts[place, column])
            closest_neighbour = max(closest_neighbour, neighbours[place, column])
            ties += neighbours[place, column] != 0
        age, known = np.log1p(max(clock - first[item], 0.0)), item < len(keenness)
        keen = keenness[item] if known else 0.0
        rest = (
            age,
            np.log1p(clock - last[item]),
            age - absence,
            np.float64(length),
            absence,
            np.float64(followees),
            np.float64(mainstream),
            np.float64(share - mainstream),
            price_gaps[column],
            year_gaps[column],
            in_channel[column],
            in_group[column],
            closest_text,
            closest_neighbour,
            ties / max(len(own), 1),
            np.float64(kin[0][column]),
            np.float64(kin[1][column]),
            lifts[column],
            keen,
            keen + usual_length - np.log1p(length),
            stars[item] if known else 0.0,
        )
        for place, value in enumerate(rest):
            block[1 + 2 * SPEEDS + place, column] = value
    return block


@njit(cache=True, nogil=True)
def _lift(labels: Ints, usual: Floats, own: Ints, items: Ints) -> Floats:
    """The logarithm of how much more often than everyone the user chose items with each item's label."""
    counts, lifts = np.zeros(len(usual), np.int32), np.zeros(len(items))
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
    gaps = np.full(len(items), UNKNOWN)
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
    shares = np.zeros(len(items))
    for column, item in enumerate(items):
        if item < len(labels) and labels[item] >= 0:
            shares[column] = totals[labels[item] % 64] / whole
    return shares
