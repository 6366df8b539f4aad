import atexit
import sys
from contextlib import suppress

from django.apps import AppConfig
from django.db import DatabaseError
from django.db.models.signals import post_migrate

BULK_COMMANDS = ("ingest", "restore")
MOST_FOLDED = 4_000_000  # rows. More are left to the server, so that a command's memory stays bounded.


class AdminPanelConfig(AppConfig):
    """The recommender may not import the console, so what its commands owe the figures is hooked on from here."""

    name = "admin_panel"

    def ready(self) -> None:
        from .models import triggers

        post_migrate.connect(triggers.install, sender=self)
        if sys.argv[1:2] and sys.argv[1] in BULK_COMMANDS and not {"-h", "--help"} & set(sys.argv):
            atexit.register(_catch_up)


def _catch_up() -> None:
    """After a load with no server running, so that the first page is as quick as any."""
    from .services.analytics import columns
    from .services.analytics.tables import EVENTS

    with suppress(DatabaseError, OSError):  # the command has reported these, and a server catches up by itself
        columns.catch_up(EVENTS, most=MOST_FOLDED)
