"""Clearing away what has expired. Each web process does it at its start and then hourly; twice does no harm."""

import logging
import threading
import time

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts import counters

PAUSE = 3600  # seconds
STEP = 500  # rows: a long delete would hold up SQLite's other writers

log = logging.getLogger(__name__)


def sweep() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:STEP]):
        expired.filter(pk__in=keys).delete()
    counters.sweep()


def start() -> None:
    """For as long as this process lives."""

    def loop() -> None:
        while True:
            try:
                sweep()
            except Exception as error:
                log.warning("Expired sessions were not cleared: %s", error)
            connection.close()
            time.sleep(PAUSE)

    threading.Thread(target=loop, daemon=True).start()
