"""Each web process's background work: keeping the column files current, and the log of served lists within bounds."""

from recommender.services.serving import live

from . import columns, served
from .tables import EVENTS, SHOWN

PAUSE = 1.0  # seconds
ARCHIVE_EVERY = 20  # pauses
TIDY_EVERY = 600  # pauses: the longest that an erased person's rows stay on disk, though no figure counts them


def take_turn(turn: int) -> None:
    columns.catch_up(EVENTS)
    live.current()  # taking in a large import is slow too, and would fall to the next page
    if turn % ARCHIVE_EVERY == 0:
        served.archive()
        columns.catch_up(SHOWN)  # not at every turn, as a busy site would spend its time rewriting them
    if turn % TIDY_EVERY == 0:
        for table in (EVENTS, SHOWN):
            columns.fold(table, least=1)
