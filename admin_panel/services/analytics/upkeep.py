"""Keeping the column files current in the background, so that no page has to."""

import logging
import threading
import time
from functools import cache
from itertools import count

from django.db import connection

from recommender.services import live

from . import columns, served
from .tables import EVENTS, SHOWN

PAUSE = 1.0  # seconds
TIDY_EVERY = 600  # pauses: the longest that an erased person's rows stay on disk, though no figure counts them

log = logging.getLogger(__name__)


def tidy() -> None:
    served.archive()
    for table in (EVENTS, SHOWN):
        columns.fold(table, least=1)


@cache
def start() -> None:
    """For as long as this process lives."""

    def loop() -> None:
        for turn in count(1):
            try:
                columns.catch_up() if turn % TIDY_EVERY else tidy()
                live.current()  # taking in a large import is slow too, and would fall to the next page
            except Exception as error:
                log.warning("The console's figures were not brought up to date: %s", error)
                connection.close()
            time.sleep(PAUSE)

    threading.Thread(target=loop, daemon=True).start()
