"""The active model as of now: each process adds the items and events that have come since it was trained."""

import logging
import threading
import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db import connection

from ...engine.arrays import Floats, Ints, Mask
from ...engine.lists.feedback import strengths
from ...engine.lists.scorers.bags import READERS, Bag
from ...engine.model import Model
from ...engine.storage import UnreadableModel
from ...models import Item, ModelVersion, State
from ..learning import versions
from ..rows import in_time_order, numbers, read_items, seconds
from .steering import Steering
from .stock import DAY, Stock

MOST_REPLAYED = 100_000  # of a backlog of events; a larger one is an import, and training is about to read it
TRIAL_DAYS, TRIAL_PEOPLE = 14, 3  # a new item is on trial for this long, or until this many have chosen it

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Live:
    version: int | None
    model: Model
    user_keys: Ints
    stock: Stock
    revision: int
    last_event: int
    launched: float  # when the first model with events went live; what came before is the founding catalogue
    steering: Steering = field(default_factory=lambda: Steering((), None))
    steered: int = -1
    trends_due: float = 0.0
    # Only the refresh reads these, under the lock.
    bags: dict[str, dict[int, Bag]] = field(default_factory=lambda: {reader: {} for reader in READERS})
    counted: set[int] = field(default_factory=set)  # pairs of a profile and an item

    def newcomers(self, now: float) -> Mask:
        """Items that were added to a running site and have too little evidence to be judged."""
        (items, created), found = self._unproven, np.zeros(len(self.stock.rows), np.bool_)
        if len(items):
            found[items] = (created > now - TRIAL_DAYS * DAY) & (self.stock.staleness(now)[items] < 1)
        return found

    @cached_property
    def _unproven(self) -> tuple[Ints, Floats]:
        """Those that are newcomers while they are young, and when each was added."""
        rows, since = self.stock.rows, max(self.launched, time.time() - TRIAL_DAYS * DAY)
        items = np.flatnonzero(rows["created"] > since)
        items = items[rows["titled"][items] & (self.model.sources.trends.people[items] < TRIAL_PEOPLE)]
        return items, rows["created"][items]


class Status(NamedTuple):
    version: int | None
    revision: int
    steered: int
    last_event: int


_lock = threading.Lock()
_lives: dict[int | None, Live] = {}  # the active model under None, and those that an experiment names


def current(version: int | None = None) -> Live:
    """The active model, or a given version. Costs one small query while nothing has changed."""
    if (live := _lives.get(version)) is not None and _is_current(live, _status(version)):
        return live
    with _lock:
        status, live = _status(version), _lives.get(version)
        if live is None or live.version != status.version or live.revision > status.revision:
            live = _load(status.version)
        if live.steered != status.steered:
            live = replace(live, steering=Steering.load(), steered=status.steered)
            if version is None:
                _lives.clear()
        if live.revision != status.revision:
            live = _with_items(live, status.revision)
        if status.last_event > live.last_event and time.monotonic() >= live.trends_due:
            live = _with_events(live, status.last_event)
        _lives[version] = live
        return live


def drop_missing() -> None:
    """Deleting leaves no row to carry a revision, so a list that meets a deleted item calls this and starts again."""
    with _lock:
        existing = numbers("SELECT id FROM recommender_item WHERE NOT hidden", [], 1)[0].astype(np.int64)
        _lives.update({version: replace(live, stock=live.stock.only(existing)) for version, live in _lives.items()})


def forget() -> None:
    _lives.clear()


def _status(version: int | None) -> Status:
    with connection.cursor() as cursor:
        last_event = "SELECT COALESCE(MAX(id), 0) FROM recommender_event"
        cursor.execute(f"SELECT model_id, revision, steering, ({last_event}) FROM recommender_state")
        active, *rest = cursor.fetchone()
    return Status(version or versions.servable(active), *rest)


def _is_current(live: Live, status: Status) -> bool:
    trends_stand = status.last_event <= live.last_event or time.monotonic() < live.trends_due
    return (live.version, live.revision, live.steered) == status[:3] and trends_stand


def _load(version: int | None) -> Live:
    try:
        stored = versions.untrained() if version is None else versions.load(ModelVersion.objects.get(pk=version))
    except (UnreadableModel, ModelVersion.DoesNotExist) as error:
        log.warning("Serving simple lists until the next training. %s", error)
        stored = versions.untrained()
    launched = seconds(State.objects.get().launched_at) or np.inf
    stock = Stock.load(stored.item_keys)
    return _resized(Live(version, stored.model, stored.user_keys, stock, stored.revision, stored.last_event, launched))


def _with_items(live: Live, revision: int) -> Live:
    texts = read_items(Item.objects.filter(revision__gt=live.revision).exclude(title=""))
    live = _resized(replace(live, stock=live.stock.updated(since=live.revision), revision=revision))
    if not texts:
        return live
    places = live.stock.indices(np.array(list(texts), np.int64)).tolist()
    for reader, read in READERS.items():
        live.bags[reader] |= {
            place: read(item) for place, item in zip(places, texts.values(), strict=True) if place >= 0
        }
    return replace(live, model=replace(live.model, sources=live.model.sources.with_texts(live.bags)))


def _with_events(live: Live, last_event: int) -> Live:
    """Trends count a profile's first event on an item, once, even if it is undone and done again."""
    sql = """SELECT profile_id, item_id, kind, value, micros FROM recommender_event AS event
        WHERE id > %s AND id <= %s AND NOT EXISTS (SELECT 1 FROM recommender_event
            WHERE profile_id = event.profile_id AND item_id = event.item_id AND id + 0 < event.id) ORDER BY id"""
    rows = numbers(sql, [max(live.last_event, last_event - MOST_REPLAYED), last_event], 5)
    order, times = in_time_order(rows[-1])
    profiles, keys, kinds = rows[:3, order].astype(np.int64)
    items, weights = live.stock.indices(keys), strengths(kinds.astype(np.int8), rows[3, order].astype(np.float32))
    pairs = (profiles << 32 | keys).tolist()
    counts = (items >= 0) & (weights > 0) & np.array([pair not in live.counted for pair in pairs], np.bool_)
    live.counted.update(pairs)
    sources = live.model.sources
    trends = sources.trends.after(items[counts], weights[counts] / sources.unit, times[counts], sources.size)
    # A refresh costs in proportion to the catalogue, so a large one is refreshed less often.
    due = time.monotonic() + min(sources.size // 2000 * 0.1, 20)
    model = replace(live.model, sources=replace(sources, trends=trends))
    return replace(live, model=model, last_event=last_event, trends_due=due)


def _resized(live: Live) -> Live:
    sources, size = live.model.sources, len(live.stock.keys)
    if sources.size == size:
        return live
    trends = sources.trends.after(np.empty(0, np.int32), np.empty(0), np.empty(0), size)
    return replace(live, model=replace(live.model, sources=replace(sources, trends=trends)))
