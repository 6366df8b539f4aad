"""The log of the lists that were served. It is written in batches, so that no list waits for the database's lock."""

import json
import logging
import threading
import time
from collections import deque

from django.db import Error, OperationalError, connection

from ...models import Enrolment, Experiment, Impression, Profile
from ..records import sql, writing

PAUSE = 2.0  # seconds between writes; a process that ends loses at most these

MOST_AT_ONCE = 20_000
_COLUMNS = [field.attname for field in Impression._meta.concrete_fields if not field.primary_key]

log = logging.getLogger(__name__)
_waiting: deque[tuple[Impression, Enrolment | None]] = deque(maxlen=50_000)


def note(impression: Impression, enrolment: Enrolment | None) -> None:
    _waiting.append((impression, enrolment))


def flush() -> None:
    """Lists that meet a busy or absent database wait for the next turn."""
    batch = [_waiting.popleft() for _ in range(min(len(_waiting), MOST_AT_ONCE))]
    try:
        if batch:
            _write(batch)
    except OperationalError:
        _waiting.extendleft(reversed(batch))
        raise


def _write(batch: list[tuple[Impression, Enrolment | None]]) -> None:
    # Under the writers' lock, rows become visible in the order of their keys, which the console's figures rely on.
    with writing():
        # A person who has been erased since leaves no trace here either.
        named = {impression.profile_id for impression, _ in batch if impression.profile_id}
        present = {None, *Profile.objects.filter(pk__in=named).values_list("pk", flat=True)}
        experiments = set(Experiment.objects.values_list("pk", flat=True))
        batch = [entry for entry in batch if entry[0].profile_id in present]
        columns = {name: [getattr(impression, name) for impression, _ in batch] for name in _COLUMNS}
        sql.insert(Impression, columns | {name: [*map(json.dumps, columns[name])] for name in ("items", "sources")})
        enrolments = [one for _, one in batch if one and one.experiment_id in experiments]
        Enrolment.objects.bulk_create(enrolments, ignore_conflicts=True)


def keep_flushing() -> None:
    """For as long as this process lives."""

    def loop() -> None:
        while True:
            time.sleep(PAUSE)
            try:
                flush()
            except Error as error:
                log.warning("Served lists could not be logged: %s", error)
                connection.close()

    threading.Thread(target=loop, daemon=True).start()


def discard() -> None:
    _waiting.clear()
