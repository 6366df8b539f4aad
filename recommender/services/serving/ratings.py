"""The stars that a user will probably give an item."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from ...errors import InvalidInput
from ...models import Item
from . import live, subjects
from .live import Live

Pair = tuple[str | None, str, float | None]  # a user, an item, and a time in seconds if it is known
STEP = 20_000


def predict(user_id: str | None, item_id: str) -> float | None:
    """None where the model was trained on no ratings."""
    now = live.current()
    return round(_predict(now, [(user_id, item_id, time.time())])[0], 2) if now.model.ratings else None


def predict_each(pairs: Iterable[Pair]) -> Iterator[tuple[str | None, str, float]]:
    """One answer for every pair, in order, for unknown users and items too."""
    now, rest = live.current(), iter(pairs)
    if now.model.ratings is None:
        raise InvalidInput("No model has been trained on ratings. Ingest some, then run `recsite train`.")
    while step := list(islice(rest, STEP)):
        for (user_id, item_id, _), stars in zip(step, _predict(now, step), strict=True):
            yield user_id, item_id, round(stars, 4)


def _predict(now: Live, pairs: Sequence[Pair]) -> list[float]:
    assert now.model.ratings is not None
    keys = dict(Item.objects.filter(external_id__in={pair[1] for pair in pairs}).values_list("external_id", "pk"))
    items = now.stock.indices(np.array([keys.get(pair[1], -1) for pair in pairs], np.int64))
    items[items < 0] = len(now.stock.keys)
    times, stars = np.array([pair[2] for pair in pairs], np.float64), np.empty(len(pairs))
    by_user = defaultdict(list)
    for row, pair in enumerate(pairs):
        by_user[pair[0]].append(row)
    for user_id, rows in by_user.items():
        stars[rows] = now.model.ratings.predict(subjects.read(now, user_id).query, items[rows], times[rows])
    return stars.tolist()
