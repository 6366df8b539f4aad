"""The web application, as each server process loads it."""

import gc
import logging
import os
from itertools import count

from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver
from threadpoolctl import threadpool_limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recsite.settings")

gc.disable()  # what is loaded here stays for good, so collecting it, now or later, is wasted time
_django = get_wsgi_application()

from . import gateway  # noqa: E402 - it needs Django set up

application = gateway.wrap(_django)


def _warm_up() -> None:
    """Load the model and the compiled loops before the first request does."""
    from recommender.services.serving import lists

    get_resolver().resolve("/healthz")
    threadpool_limits(1)  # requests run side by side, so each keeps to one core
    try:
        lists.warm_up()
    except Exception:
        logging.getLogger(__name__).exception("The first list failed")
    connection.close()


def _start_chores() -> None:
    from admin_panel.services.analytics import upkeep
    from recommender.background import repeat
    from recommender.services.serving import exposure

    from . import housekeeping

    turns = count(1)
    repeat(exposure.flush, pause=exposure.PAUSE, failure="Served lists could not be logged")
    repeat(housekeeping.sweep, pause=housekeeping.PAUSE, failure="Expired sessions were not cleared")
    repeat(lambda: upkeep.take_turn(next(turns)), pause=upkeep.PAUSE, failure="The console's figures are behind")


_warm_up()
gc.freeze()
gc.enable()
_start_chores()
