"""What the correction knows about a prediction: the factorization's view, and what that leaves out."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, unit_rows
from ..attributes import OneHot
from ..data import Dataset, Events, Query
from .biases import SHRINK
from .factorization import Factorization, Taste
from .gibbs import FACTORS, ITEM_BIAS, USER_BIAS
from .table import latest_ratings, newest_in_group, ratings_of, shrunk_means, two_way_effects
from .tone import tones

DAY = 86_400.0
# Ratings given together move together: on one page, in one sitting, on one day, in one month.
USER_WINDOWS = np.array([0.5, 60, 600, DAY / 2, 30 * DAY])
ITEM_WINDOWS = np.array([3 * DAY, 180 * DAY])
LATEST_RATERS = 1000


@dataclass(frozen=True)
class Context:
    factorization: Factorization
    mean: float
    item_facts: Floats  # items by facts; every table by item or user has a last row for one added since
    item_births: Floats  # the time of the first rating
    last_time: float
    categories: Ints  # per item, a bit for each of the 64 commonest
    creators: Ints  # per item, 0 where unknown
    user_tones: Floats
    rater_starts: Ints  # per item, into the next three
    raters: Ints
    rater_times: Floats
    rater_misses: Floats  # the rating minus what the biases predict

    @classmethod
    def fit(cls, data: Dataset) -> "Context":
        ratings, (users, items) = ratings_of(data), data.shape
        mean = float(ratings.values.mean(dtype=np.float64))
        user_biases, item_biases = two_way_effects(ratings, ratings.values - mean, data.shape, SHRINK)
        misses = ratings.values - mean - user_biases[ratings.users] - item_biases[ratings.items]
        reviewed, tone = tones(ratings, data.reviews)
        user_tones, item_tones = two_way_effects(ratings[reviewed], tone, (users + 1, items + 1), SHRINK)
        births = np.full(items + 1, np.nan)
        np.fmin.at(births, ratings.items, ratings.times)
        categories = OneHot.fit(data.items, most=64, only="category=").matrix(data.items).astype(np.uint64)
        creators = {"": 0}
        latest = np.flatnonzero(newest_in_group(ratings.items, LATEST_RATERS))
        latest = latest[np.argsort(ratings.items[latest], kind="stable")]
        return cls(
            factorization=Factorization.fit(data),
            mean=mean,
            item_facts=_item_facts(data, ratings, misses, item_tones),
            item_births=births,
            last_time=float(np.fmax.reduce(ratings.times, initial=0.0)),
            categories=np.append(categories @ 2 ** np.arange(categories.shape[1], dtype=np.uint64), np.uint64(0)),
            creators=np.array([*(creators.setdefault(item.creator, len(creators)) for item in data.items), 0]),
            user_tones=user_tones,
            rater_starts=np.searchsorted(ratings.items[latest], np.arange(items + 2)),
            raters=ratings.users[latest],
            rater_times=ratings.times[latest],
            rater_misses=misses[latest].astype(np.float32),
        )

    def columns(self, query: Query, items: Ints, times: Floats) -> Floats:
        """Features by items, all finite. The first is the factorization's prediction."""
        history, core = latest_ratings(query), self.factorization
        items, times = np.minimum(items, len(self.creators) - 1, dtype=np.intp), np.array(times, np.float64)
        taste = core.fold_in(history)
        scores, variances = core.scores(taste, items)
        of_user = self._user_facts(history, taste)
        # The data says nothing about times well past its end, which is where serving usually is.
        age = np.where(times < self.last_time + 30 * DAY, times - self.item_births[items], np.nan) / DAY
        return np.vstack(
            [
                core.stars.expected(scores, variances),
                scores,
                variances,
                core.item_vectors[items, ITEM_BIAS],
                np.isnan(age),
                np.arcsinh(np.where(np.isnan(age), 0, age)),
                self.item_facts[items].T,
                np.broadcast_to(of_user[:, None], (len(of_user), len(items))),
                self._like_history(history, taste, items, times),
                _among_raters(
                    items, times, int(query.user), np.sort(query.followees).astype(np.int32),
                    self.rater_starts, self.raters, self.rater_times, self.rater_misses,
                ),
            ],
            dtype=np.float32,
        )  # fmt: skip

    def _user_facts(self, history: Query, taste: Taste) -> Floats:
        centred, count = history.values - self.mean, len(history.values)
        mean = centred.sum() / (count + 1)
        return np.array(
            [
                np.log1p(count),
                taste.vector[USER_BIAS],
                mean,
                np.sqrt((np.square(centred - mean).sum() + 1) / (count + 1)),
                (taste.surprises @ taste.surprises + 2) / (count + 2),
                np.square(centred - mean) @ (centred - mean) / (count + 2),
                centred.max(initial=-5),
                self.user_tones[min(history.user, len(self.user_tones) - 1)],
            ]
        )

    def _like_history(self, history: Query, taste: Taste, items: Ints, times: Floats) -> Floats:
        rated, vectors = np.minimum(history.items, len(self.creators) - 1), self.factorization.item_vectors
        cosines = unit_rows(vectors[items, FACTORS]) @ unit_rows(vectors[rated, FACTORS]).T
        own, others = self.categories[items, None], self.categories[rated]
        overlaps = np.bitwise_count(own & others) / np.maximum(np.bitwise_count(own | others), 1, dtype=np.float32)
        same_creator = self.creators[items, None] == np.where(self.creators[rated], self.creators[rated], -1)
        likeness = np.array([np.square(np.square(np.maximum(cosines, 0))), np.square(overlaps), same_creator])
        stars = history.values.astype(np.float64) - self.mean
        return _among_history(likeness, times, np.array(history.times, np.float64), taste.surprises, stars)


def _item_facts(data: Dataset, ratings: Events, misses: Floats, tone: Floats) -> Floats:
    size = len(data.items) + 1
    facts = [
        np.log1p(np.bincount(ratings.items, minlength=size)),
        shrunk_means(ratings.items, ratings.values - ratings.values.mean(), size, 2),
        shrunk_means(ratings.items, np.square(misses) - np.square(misses).mean(), size, SHRINK),
        tone,
    ]
    for known in ([item.year for item in data.items], [item.price for item in data.items]):
        # Ranks, so that a wild value cannot bend the linear blend; the middle where unknown.
        numbers = np.array([*known, None], np.float64)
        ordered = np.sort(numbers[np.isfinite(numbers)])
        facts.append(np.where(np.isfinite(numbers), np.searchsorted(ordered, numbers) / max(len(ordered), 1), 0.5))
    return np.column_stack(facts).astype(np.float32)


@njit(cache=True, nogil=True, error_model="numpy")
def _among_history(likeness: Floats, times: Floats, rated_at: Floats, surprises: Floats, stars: Floats) -> Floats:
    """For each way of being near, by likeness or in time: the weight of the user's ratings, and their two means."""
    ways = len(likeness) + len(USER_WINDOWS)
    columns = np.empty((3 * ways, len(times)))
    for place in range(len(times)):
        for way in range(ways):
            weights, of_surprises, of_stars = 0.0, 0.0, 0.0
            for rating in range(len(stars)):
                if way < len(likeness):
                    weight = float(likeness[way, place, rating])
                else:
                    weight = _nearness(times[place] - rated_at[rating], USER_WINDOWS[way - len(likeness)])
                weights += weight
                of_surprises += weight * surprises[rating]
                of_stars += weight * stars[rating]
            columns[3 * way, place] = np.log1p(weights)
            columns[3 * way + 1, place] = of_surprises / (weights + 3)
            columns[3 * way + 2, place] = of_stars / (weights + 0.5)
    return columns


@njit(cache=True, nogil=True, error_model="numpy")
def _among_raters(
    items: Ints, times: Floats, user: int, followees: Ints, starts: Ints, raters: Ints, rated_at: Floats, misses: Floats
) -> Floats:
    """For followed people, then for each window of time: the weight of others' ratings, and their mean miss."""
    columns = np.zeros((2 + 2 * len(ITEM_WINDOWS), len(items)))
    for place in range(len(items)):
        for rating in range(starts[items[place]], starts[items[place] + 1]):
            if raters[rating] == user:
                continue
            found = np.searchsorted(followees, raters[rating])
            weight = 1.0 if found < len(followees) and followees[found] == raters[rating] else 0.0
            for way in range(1 + len(ITEM_WINDOWS)):
                if way:
                    weight = _nearness(times[place] - rated_at[rating], ITEM_WINDOWS[way - 1])
                columns[2 * way, place] += weight
                columns[2 * way + 1, place] += weight * misses[rating]
        for way in range(1 + len(ITEM_WINDOWS)):
            columns[2 * way + 1, place] /= columns[2 * way, place] + 3
            columns[2 * way, place] = np.log1p(columns[2 * way, place])
    return columns


@njit(cache=True, nogil=True, error_model="numpy")
def _nearness(gap: float, window: float) -> float:
    """Falls from one, and is zero past five windows or for an unknown time, so that those two look the same."""
    ratio = (gap / window) ** 2
    return 1 / (1 + ratio) if ratio < 25 else 0.0
