"""The ratings of a data set or of a query, in the forms that the predictors share."""

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..data import Dataset, Events, Kind, Query

# Older ratings than these say little more about a user, and leaving them out bounds the time of a prediction.
LONGEST_HISTORY = 1000


def ratings_of(data: Dataset) -> Events:
    return data.events[data.events.kinds == Kind.RATING]


def thinned(data: Dataset, most: int) -> Dataset:
    """At most `most` ratings, from a random choice of users. A predictor folds the other users in."""
    rated = data.events.kinds == Kind.RATING
    if rated.sum() <= most:
        return data
    data = data.keep(newest_in_group(2 * data.events.users + rated, min(most, LONGEST_HISTORY)))
    order = np.random.default_rng(0).permutation(data.shape[0])
    counts = np.bincount(ratings_of(data).users, minlength=len(order))
    return data.keep(np.isin(data.events.users, order[np.cumsum(counts[order]) <= most]))


def latest_ratings(query: Query) -> Query:
    """The same user with their latest ratings as the whole history."""
    return query.keep((query.kinds == Kind.RATING.value).nonzero()[0][-LONGEST_HISTORY:])


def newest_in_group(groups: Ints, most: int) -> Mask:
    """Which rows are among the last `most` of their group."""
    order, kept = np.argsort(groups, kind="stable"), np.empty(len(groups), bool)
    kept[order] = np.cumsum(np.bincount(groups))[groups[order]] - np.arange(len(groups)) <= most
    return kept


def with_unknown(rows: Floats, fill: float = 0.0) -> Floats:
    """`rows` and one more, which `look_up` gives for anything added since fitting."""
    return np.concatenate([rows, np.full((1, *rows.shape[1:]), fill, rows.dtype)])


def look_up(rows: Floats, indices: Ints) -> Floats:
    """The wanted rows of a table made by `with_unknown`."""
    return rows.take(indices, axis=0, mode="clip")


def shrunk_means(groups: Ints, values: Floats, size: int, shrink: float) -> Floats:
    """The mean of each group, as if it also held `shrink` zeros."""
    return np.bincount(groups, values, size) / np.maximum(np.bincount(groups, minlength=size) + shrink, 1e-9)


def two_way_effects(ratings: Events, values: Floats, shape: tuple[int, int], shrink: float) -> tuple[Floats, Floats]:
    """Ridge regression of `values` on the user and the item of each rating, by alternating between the two."""
    of_users, of_items = np.zeros(shape[0]), np.zeros(shape[1])
    for _ in range(10):
        of_items[:] = shrunk_means(ratings.items, values - of_users[ratings.users], shape[1], shrink)
        of_users[:] = shrunk_means(ratings.users, values - of_items[ratings.items], shape[0], shrink)
    return of_users, of_items


def errors(predicted: Floats, actual: Floats) -> dict[str, float | None]:
    """RMSE and MAE, or None where there is nothing to score."""
    if not len(actual):
        return {"rmse": None, "mae": None}
    misses = predicted.astype(np.float64) - actual
    return {"rmse": float(np.sqrt(np.mean(misses**2))), "mae": float(np.mean(np.abs(misses)))}
