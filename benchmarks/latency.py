"""Timing one kind of request with one client."""

from collections.abc import Callable

import numpy as np

from .client import Client

WARM_UP = 10  # requests
LONG_HISTORY, BATCH = 10_000, 500


def spread(client: Client, request: Callable[[int], object], count: int) -> list[float]:
    """The median, p95 and p99 in ms of the client's last call in each turn."""
    times = [(request(turn), client.seconds * 1000)[1] for turn in range(count + WARM_UP)]
    return np.percentile(times[WARM_UP:], [50, 95, 99]).tolist()


def give_long_history(api: Client, user: str, items: list[str], kinds: tuple[str, ...] = ("view",)) -> None:
    events = [{"user_id": user, "item_id": item, "kind": kinds[turn % len(kinds)]} for turn, item in enumerate(items)]
    events = [event | {"value": 4} if event["kind"] == "rating" else event for event in events]
    for start in range(0, len(events), BATCH):
        api.call("events/", events[start : start + BATCH])
