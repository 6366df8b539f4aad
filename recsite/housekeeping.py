"""Clearing away what has expired. Each web process does it at its start and then hourly; twice does no harm."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import counters

PAUSE = 3600  # seconds
STEP = 500  # rows: a long delete would hold up SQLite's other writers


def sweep() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:STEP]):
        expired.filter(pk__in=keys).delete()
    counters.sweep()
