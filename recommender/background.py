"""Chores that a web process does beside its requests."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

log = logging.getLogger(__name__)


def repeat(chore: Callable[[], None], *, pause: float, failure: str) -> None:
    """Now and after each `pause` of seconds, for as long as this process lives. `failure` is what the log says."""

    def loop() -> None:
        while True:
            try:
                chore()
            except Exception as error:
                log.warning("%s: %s", failure, error)
                connection.close()
            if pause > 60:  # not worth holding for so long
                connection.close()
            time.sleep(pause)

    threading.Thread(target=loop, daemon=True).start()
