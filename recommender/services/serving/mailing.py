"""Lists for many users at once, as for a mailing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...processes import on_every_core
from . import lists
from .asking import Request

STEP = 50  # users

Row = tuple[str, str, int, float]


def for_each(request: Request, user_ids: Sequence[str]) -> Iterator[Row]:
    """Rows of user, item, rank and score."""
    steps = [user_ids[start : start + STEP] for start in range(0, len(user_ids), STEP)]
    return on_every_core(partial(_rows, request), steps)


def _rows(request: Request, user_ids: Sequence[str]) -> list[Row]:
    return [
        (user_id, item_id, rank, score)
        for user_id in user_ids
        for rank, (item_id, score) in enumerate(lists.bare(replace(request, user_id=user_id)), start=1)
    ]
