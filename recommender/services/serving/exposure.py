"""The log of the lists that were served. It is written in batches, so that no list waits for the database's lock."""

import json
from collections import deque
from typing import NamedTuple

from django.db import OperationalError

from ...models import Enrolment, Experiment, Impression, Profile
from ..records import sql, writing

PAUSE = 2.0  # seconds between writes; a process that ends loses at most these
MOST_AT_ONCE = 20_000


class Served(NamedTuple):
    """The columns of an `Impression`, which costs several times more to make."""

    recommendation_id: str
    micros: int
    profile_id: int | None
    placement: str
    channel: str
    items: list[int]
    sources: list[str]
    missed_search: str


_waiting: deque[tuple[Served, Enrolment | None]] = deque(maxlen=50_000)


def note(served: Served, enrolment: Enrolment | None) -> None:
    _waiting.append((served, enrolment))


def flush() -> None:
    """Lists that meet a busy or absent database wait for the next turn."""
    batch = [_waiting.popleft() for _ in range(min(len(_waiting), MOST_AT_ONCE))]
    try:
        if batch:
            _write(batch)
    except OperationalError:
        _waiting.extendleft(reversed(batch))
        raise


def _write(batch: list[tuple[Served, Enrolment | None]]) -> None:
    # Under the writers' lock, rows become visible in the order of their keys, which the console's figures rely on.
    with writing():
        # A person who has been erased since leaves no trace here either.
        named = {impression.profile_id for impression, _ in batch if impression.profile_id}
        present = {None, *Profile.objects.filter(pk__in=named).values_list("pk", flat=True)}
        experiments = set(Experiment.objects.values_list("pk", flat=True))
        batch = [entry for entry in batch if entry[0].profile_id in present]
        columns = {name: [getattr(impression, name) for impression, _ in batch] for name in Served._fields}
        sql.insert(Impression, columns | {name: [*map(json.dumps, columns[name])] for name in ("items", "sources")})
        enrolments = [one for _, one in batch if one and one.experiment_id in experiments]
        Enrolment.objects.bulk_create(enrolments, ignore_conflicts=True)


def discard() -> None:
    _waiting.clear()
