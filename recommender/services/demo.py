"""Filling a home with the sample content and its simulated audience."""

from django.db import transaction
from django.utils import timezone

from ..models import State
from ..sample import audience, catalogue
from .records import store_all


@transaction.atomic
def load() -> None:
    now = timezone.now()
    items = catalogue.items(now)
    simulated = audience.simulate(items, now)
    tables = {"items": items, "users": simulated.users, "follows": simulated.follows, "events": simulated.events}
    for table, records in tables.items():
        store_all(table, records)
    State.objects.update(sample=True)
