import logging
import os
from typing import Any

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recsite.settings")

app = Celery("recsite", include=["recommender.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@signals.setup_logging.connect
def _log_as_the_server_does(**_: Any) -> None:
    """With a receiver here, Celery leaves Django's logging alone. A worker also says that it is up, and each stage."""
    for name in ("celery.apps.worker", "recommender.services.learning.spread"):
        logging.getLogger(name).setLevel(logging.INFO)
