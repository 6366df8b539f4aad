"""The stars that a user will probably give an item."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np

from ...errors import InvalidInput
from ...models import Item
from ...processes import on_every_core
from ..records import sql
from . import live, subjects

Pair = tuple[str | None, str, float | None]  # a user, an item, and a time in seconds if it is known
STEP = 500


def predict(user_id: str | None, item_id: str) -> float | None:
    """None where the model was trained on no ratings."""
    return round(_predict([(user_id, item_id, time.time())])[0], 2) if live.current().model.ratings else None


def predict_each(pairs: Sequence[Pair]) -> Iterator[tuple[str | None, str, float]]:
    """One answer for every pair, in order, for unknown users and items too."""
    if live.current().model.ratings is None:
        raise InvalidInput("No model has been trained on ratings. Ingest some, then run `recsite train`.")
    by_user = defaultdict(list)
    for row, pair in enumerate(pairs):
        by_user[pair[0]].append(row)
    order = [row for rows in by_user.values() for row in rows]  # so that each history is read about once
    steps = [[pairs[row] for row in order[start : start + STEP]] for start in range(0, len(order), STEP)]
    stars = np.empty(len(pairs))
    stars[order] = list(on_every_core(_predict, steps))
    for (user_id, item_id, _), one in zip(pairs, stars.round(4).tolist(), strict=True):
        yield user_id, item_id, one


def _predict(pairs: Sequence[Pair]) -> list[float]:
    """Each user's pairs stand together."""
    now, keys = live.current(), sql.lookup(Item, "external_id", list({pair[1] for pair in pairs}))
    assert now.model.ratings is not None
    items = now.stock.indices(np.array([keys.get(pair[1], -1) for pair in pairs], np.int64))
    items[items < 0] = len(now.stock.keys)
    times, stars = np.array([pair[2] for pair in pairs], np.float64), list[float]()
    for user_id, own in groupby(pairs, itemgetter(0)):
        rows = slice(len(stars), len(stars) + len(list(own)))
        stars += now.model.ratings.predict(subjects.read(now, user_id).query, items[rows], times[rows]).tolist()
    return stars
