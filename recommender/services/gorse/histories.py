"""Lists for a history that is not simply the stored one: a session's, or one without feedback that is yet to come."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...engine.data import Kind, Query
from ...ingest.batches import from_records
from ...models import Item
from ..records import sql
from ..rows import in_time_order
from ..serving import lists
from ..serving.asking import Asking, Request
from . import feedback

Scored = list[tuple[str, float]]


def for_session(request: Request, given: Sequence[Mapping[str, Any]]) -> Scored:
    """Nothing is stored."""
    columns = from_records("events", feedback.as_events(given, "session")).columns
    keys = sql.lookup(Item, "external_id", columns["item_id"])
    order, times = in_time_order(np.array([micros or time.time() * 1e6 for micros in columns["timestamp"]], float))
    kinds = np.array(columns["kind"], np.int8)[order]
    values = np.where(kinds == Kind.RATING, np.array(columns["value"], float)[order], np.nan).astype(np.float32)

    def history(asking: Asking) -> Query:
        items = asking.live.stock.indices(np.array([keys.get(name, 0) for name in columns["item_id"]], np.int64))[order]
        return Query(items=items, kinds=kinds, values=values, times=times).keep(items >= 0)

    return lists.bare(request, history)


def until_now(request: Request) -> Scored:
    """Feedback that is written back with a delay lies in the future, so that a client can page until then."""
    began = time.time()  # a history gives future events the time at which it is read, which is later than this
    return lists.bare(request, lambda asking: asking.ask.query.keep(~(asking.ask.query.times >= began)))
