"""Each web process's background work: keeping the column files current, and the log of served lists within bounds."""

import logging
import threading
import time
from functools import cache
from itertools import count

from django.db import connection

from recommender.services.serving import live

from . import columns, served
from .tables import EVENTS, SHOWN

PAUSE = 1.0  # seconds
ARCHIVE_EVERY = 20  # pauses
TIDY_EVERY = 600  # pauses: the longest that an erased person's rows stay on disk, though no figure counts them

log = logging.getLogger(__name__)


def take_turn(turn: int) -> None:
    columns.catch_up()
    live.current()  # taking in a large import is slow too, and would fall to the next page
    if turn % ARCHIVE_EVERY == 0:
        served.archive()
    if turn % TIDY_EVERY == 0:
        for table in (EVENTS, SHOWN):
            columns.fold(table, least=1)


@cache
def start() -> None:
    """For as long as this process lives."""

    def loop() -> None:
        for turn in count(1):
            try:
                take_turn(turn)
            except Exception as error:
                log.warning("The console's figures were not brought up to date: %s", error)
                connection.close()
            time.sleep(PAUSE)

    threading.Thread(target=loop, daemon=True).start()
