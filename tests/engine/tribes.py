"""Simulated raters in two tribes of opposite taste, where one chosen kind of side information gives the tribe away."""

import numpy as np

from recommender.engine.arrays import sparse_matrix
from recommender.engine.data import Dataset, Events, Item, Kind, Person

THEMES = (
    ["guitar", "drum", "melody", "chord", "piano", "violin", "singer", "concert", "rhythm", "trumpet"],
    ["tomato", "garlic", "onion", "recipe", "kitchen", "oven", "butter", "pepper", "salad", "noodle"],
)


def ratings(users, items, values, reviews=None):
    count = len(users)
    return Events(
        np.asarray(users, np.int32),
        np.asarray(items, np.int32),
        np.full(count, Kind.RATING, np.int8),
        np.asarray(values, np.float32),
        np.full(count, np.nan),
        np.full(count, -1, np.int32) if reviews is None else np.asarray(reviews, np.int32),
    )


def dataset(events, users, items, follows=(), reviews=()):
    """`users` and `items` are counts, or the people and items themselves."""
    people = [Person()] * users if isinstance(users, int) else users
    catalogue = [Item(f"Item {number}") for number in range(items)] if isinstance(items, int) else items
    edges = np.unique(np.array(follows, np.int32).reshape(-1, 2), axis=0)
    return Dataset(events, catalogue, people, sparse_matrix(np.ones(len(edges)), *edges.T, (len(people),) * 2), reviews)


def tribes(signal, users=400, items=40):
    """The data, and the true stars of every pair. Odd users love odd items. The last quarter of users rate one item.

    Follows, reviews and occupations are all there, but those that are not the `signal` are random.
    """
    random = np.random.default_rng(0)
    truth = np.where((np.arange(users)[:, None] + np.arange(items)) % 2 == 0, 4.5, 1.5)
    counts = np.where(np.arange(users) < users * 3 // 4, 12, 1)
    who = np.repeat(np.arange(users), counts)
    what = np.concatenate([random.choice(items, count, replace=False) for count in counts])
    stars = np.clip(truth[who, what] + random.normal(0, 0.4, len(who)), 0.5, 5)

    def tribe(user, kind):
        return user % 2 if kind == signal else random.integers(2)

    follows = [(user, 2 * random.integers(users // 2) + tribe(user, "follows")) for user in list(range(users)) * 6]
    reviews = [" ".join(random.choice(THEMES[tribe(user, "text")], 8)) for user in who]
    people = [Person(occupation=("baker", "drummer")[tribe(user, "attributes")]) for user in range(users)]
    return dataset(ratings(who, what, stars, np.arange(len(who))), people, items, follows, reviews), truth
