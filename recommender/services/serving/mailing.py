"""Lists for many users at once, as for a mailing: on every core, in order, with few held in memory."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import islice

from django.db import connection
from threadpoolctl import threadpool_limits

from ...processes import join_django
from . import lists
from .asking import Request

STEP = 50  # users
FEWEST_TO_SHARE = 500
MOST_PROCESSES = 8

Row = tuple[str, str, int, float]


def for_each(request: Request, user_ids: Sequence[str]) -> Iterator[Row]:
    """Rows of user, item, rank and score."""
    steps = (user_ids[start : start + STEP] for start in range(1, len(user_ids), STEP))
    processes = min(os.cpu_count() or 1, MOST_PROCESSES)
    with threadpool_limits(1):
        first = _rows(request, user_ids[:1])  # loads the model, which forked processes then share
        if len(user_ids) < FEWEST_TO_SHARE or processes == 1:
            yield from first
            for step in steps:
                yield from _rows(request, step)
            return
        connection.close()
        with ProcessPoolExecutor(processes, initializer=join_django) as pool:
            coming = deque(pool.submit(_rows, request, step) for step in islice(steps, 3 * processes))
            yield from first
            while coming:
                yield from coming.popleft().result()
                coming.extend(pool.submit(_rows, request, step) for step in islice(steps, 1))


def _rows(request: Request, user_ids: Sequence[str]) -> list[Row]:
    return [
        (user_id, item_id, rank, score)
        for user_id in user_ids
        for rank, (item_id, score) in enumerate(lists.bare(replace(request, user_id=user_id)), start=1)
    ]
