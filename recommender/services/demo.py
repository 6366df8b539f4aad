"""Filling a home with the sample content and its simulated audience."""

from django.db import transaction
from django.utils import timezone

from ..ingest.batches import MOST_RECORDS
from ..models import State
from ..sample import audience, catalogue
from .records import store


@transaction.atomic
def load() -> None:
    now = timezone.now()
    items = catalogue.items(now)
    simulated = audience.simulate(items, now)
    tables = {"items": items, "users": simulated.users, "follows": simulated.follows, "events": simulated.events}
    for table, records in tables.items():
        for start in range(0, len(records), MOST_RECORDS):
            store(table, records[start : start + MOST_RECORDS])
    State.objects.update(sample=True)
