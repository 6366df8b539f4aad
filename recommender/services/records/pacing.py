"""The pace of a long load on SQLite: as quick as it can be while other writers get their turn.

PostgreSQL needs none of this, as its writers queue and it writes a changed page once in minutes.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from ...models import Event

GAP = 0.11  # seconds. Writers that wait try again every tenth of a second, so a shorter one could pass them by for good
# In a large table, one step changes a page of an index for every other row, and writes all of those pages. The cache
# and the log must hold them, and longer steps write them less often.
SETTINGS = {"cache_size": -320 * 1024, "journal_size_limit": 320 * 2**20, "wal_autocheckpoint": 0}
EVENTS_A_STRIDE, LONGEST_STRIDE = 1_500_000, 5


class Pace:
    """Enter it around all the steps."""

    def __init__(self) -> None:
        self._applies = connection.vendor == "sqlite" and not connection.in_atomic_block
        self._usual = {name: _pragma(name) for name in SETTINGS} if self._applies else {}
        self._seen: int | None = None

    def __enter__(self) -> "Pace":
        for name in self._usual:
            _pragma(f"{name} = {SETTINGS[name]}")
        return self

    def __exit__(self, *error: object) -> None:
        for name, value in self._usual.items():
            _pragma(f"{name} = {value}")

    def stride(self) -> int:
        """How many steps of events to take as one. More than one only while nobody else is writing."""
        if not self._applies:
            return 1
        before, self._seen = self._seen, _pragma("data_version")
        stored = Event.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        return min(1 + stored // EVENTS_A_STRIDE, LONGEST_STRIDE) if before == self._seen else 1

    @contextmanager
    def step(self) -> Iterator[None]:
        """Around one transaction. Folding the log into the database blocks no writer, so it fills the gap after it."""
        yield
        if self._applies:
            resume = time.monotonic() + GAP
            _pragma("wal_checkpoint")
            time.sleep(max(0, resume - time.monotonic()))


def _pragma(words: str) -> int:
    with connection.cursor() as cursor:
        return (cursor.execute(f"PRAGMA {words}").fetchone() or [0])[0]
