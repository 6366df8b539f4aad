"""Processes that share out work, and hold nothing that they no longer need."""

import ctypes
import multiprocessing
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import TypeVar

from threadpoolctl import threadpool_limits

MOST_PROCESSES = 8
FEWEST_SHARED = 10  # steps

Step = TypeVar("Step")
Row = TypeVar("Row")


def die_with_parent() -> None:
    """Otherwise this process would outlive a parent that is killed, and keep its port or its memory."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()


def give_back_memory() -> None:
    """glibc keeps what threads have freed, which is over a tenth of a training's peak."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def on_every_core(work: Callable[[Step], list[Row]], steps: Sequence[Step]) -> Iterator[Row]:
    """The rows of each step, in order, with few held in memory."""
    from django.db import connection

    processes, rest = min(os.cpu_count() or 1, MOST_PROCESSES), iter(steps)
    with threadpool_limits(1):
        # The first step loads the model, which forked processes then share.
        for step in rest if len(steps) < FEWEST_SHARED or processes == 1 else islice(rest, 1):
            yield from work(step)
        if not (first := list(islice(rest, 3 * processes))):
            return
        connection.close()
        with ProcessPoolExecutor(processes, initializer=_join_django) as pool:
            coming = deque(pool.submit(work, step) for step in first)
            while coming:
                yield from coming.popleft().result()
                coming.extend(pool.submit(work, step) for step in islice(rest, 1))


def _join_django() -> None:
    import django

    die_with_parent()
    django.setup()
    threadpool_limits(1)
