"""The web application, as each server process loads it."""

import gc
import logging
import os

from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver
from threadpoolctl import threadpool_limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recsite.settings")

gc.disable()  # what is loaded here stays for good, so collecting it, now or later, is wasted time
_django = get_wsgi_application()

from . import gateway, housekeeping  # noqa: E402 - they need Django set up

application = gateway.wrap(_django)


def _warm_up() -> None:
    """Load the model and the compiled loops before the first request does."""
    from recommender.services.serving import exposure, lists

    get_resolver().resolve("/healthz")
    threadpool_limits(1)  # requests run side by side, so each keeps to one core
    try:
        lists.warm_up()
    except Exception:
        logging.getLogger(__name__).exception("The first list failed")
    connection.close()
    exposure.keep_flushing()
    housekeeping.start()


_warm_up()
gc.freeze()
gc.enable()
