"""Storing events: nothing counts twice, and a user's latest rating of an item stands."""

import struct
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import chain, islice

from django.db.models import Max

from ...ingest.batches import RATING, Batch
from ...models import Event
from . import sql
from .counts import Counts
from .keys import Keys

_TABLE = Event._meta.db_table
# Turns each rating that stands but is not the latest, or the reverse, for the users and items that a query gives.
# Adding 0 to the kind, and fixing the join's order, keep both databases on the index that starts with the profile.
_SETTLE = f"""
    UPDATE {_TABLE} SET superseded = NOT superseded WHERE id IN (
        SELECT id FROM (
            SELECT id, superseded, row_number() OVER (
                PARTITION BY profile_id, item_id ORDER BY micros DESC NULLS LAST, id DESC
            ) AS place
            FROM ({{}}) AS pairs CROSS JOIN {_TABLE}
            WHERE profile_id = column1 AND item_id = column2 AND kind + 0 = {RATING}
        ) AS ratings WHERE superseded = (place = 1)
    )"""
_NEWLY_RATED = f"""
    SELECT DISTINCT profile_id AS column1, item_id AS column2 FROM {_TABLE}
    WHERE id BETWEEN %s AND %s AND kind + 0 = {RATING}"""


def happened_now(batch: Batch) -> Batch:
    """Date the events that have no time, a microsecond apart so that they keep their order."""
    first = time.time_ns() // 1000 - len(batch)
    times = [first + place if micros is None else micros for place, micros in enumerate(batch.columns["timestamp"], 1)]
    return Batch(batch.rows, batch.columns | {"timestamp": times})


def fingerprinted(batch: Batch) -> Batch:
    """Add the column by which a repeat is known. Stored rows depend on this recipe: never change it."""
    columns = batch.columns
    times = columns["timestamp"]
    others = (columns[name] for name in ("kind", "value", "text", "event_id", "recommendation_id"))
    # Most events differ in their time alone. Mixing it in afterwards lets them share one digest.
    digests = map(cache(_digest), [micros is None for micros in times], *others)
    prints = [digest ^ (micros or 0) for digest, micros in zip(digests, times, strict=True)]
    return Batch(batch.rows, columns | {"fingerprint": prints})


def unnamed_ratings(batch: Batch) -> Iterator[tuple[int, str, str, int]]:
    """The row, user, item and fingerprint of each rating that has no event id.

    Where such a row comes twice in one load, its last place counts: 5, 3, 5 stars with no times must end at 5.
    """
    if RATING in batch.columns["kind"]:
        columns = (batch.columns[name] for name in ("kind", "event_id", "user_id", "item_id", "fingerprint"))
        for row, kind, event_id, user, item, fingerprint in zip(batch.rows, *columns, strict=True):
            if kind == RATING and not event_id:
                yield row, user, item, fingerprint


def write(batch: Batch, keys: Keys) -> Counts:
    """Store fingerprinted events. One that rates an item again counts as an update."""
    fresh = _without_resent(_without_repeated_ratings(batch))
    if not fresh:
        return Counts(skipped=len(batch))
    given = fresh.columns
    columns = {
        "profile_id": keys.of_users(given["user_id"]),
        "item_id": keys.of_items(given["item_id"]),
        "kind": given["kind"],
        "fingerprint": given["fingerprint"],
    }
    # A column that holds only its default is left to the database.
    for column, name in (("value", "value"), ("micros", "timestamp")):
        if given[name].count(None) < len(fresh):
            columns[column] = given[name]
    columns |= {name: given[name] for name in ("text", "recommendation_id") if any(given[name])}
    if any(given["event_id"]):
        columns["event_id"] = [event_id or None for event_id in given["event_id"]]

    rates = RATING in given["kind"]
    before = _last_key() if rates else 0
    stored = sql.insert(Event, columns)
    if rates:
        sql.freshen_statistics(Event, stored)
    replaced = sql.execute(_SETTLE.format(_NEWLY_RATED), [before + 1, _last_key()]) if rates and stored else 0
    return Counts(stored - replaced, replaced, len(batch) - stored)


def rewrite(changed: Sequence[Event]) -> None:
    """Save changed events. Where one now repeats another, that other one goes."""
    for event in changed:
        texts = (event.text, event.event_id or "", event.recommendation_id)
        event.fingerprint = _digest(event.micros is None, event.kind, event.value, *texts) ^ (event.micros or 0)
        event.superseded = False
        same = Event.objects.filter(profile=event.profile_id, item=event.item_id, fingerprint=event.fingerprint)
        same.exclude(pk=event.pk).delete()
        event.save()
    settle_ratings((event.profile_id, event.item_id) for event in changed)


def settle_ratings(pairs: Iterable[tuple[int, int]]) -> None:
    """Let the latest rating stand for each of these keys of a profile and an item, after some were moved or removed."""
    remaining = iter(set(pairs))
    while part := list(islice(remaining, sql.ROWS_A_STATEMENT)):
        sql.execute(_SETTLE.format("VALUES " + ", ".join(["(%s, %s)"] * len(part))), list(chain.from_iterable(part)))


def _digest(undated: bool, kind: int, value: float | None, *texts: str) -> int:
    fields = struct.pack(">?B?d", undated, kind, value is None, value or 0) + "\0".join(texts).encode()
    return int.from_bytes(blake2b(fields, digest_size=8).digest(), "big", signed=True)


def _without_repeated_ratings(batch: Batch) -> Batch:
    ratings = list(unnamed_ratings(batch))
    last = {rating[1:]: rating[0] for rating in ratings}
    if len(last) == len(ratings):
        return batch
    earlier = {rating[0] for rating in ratings} - set(last.values())
    return batch.where([row not in earlier for row in batch.rows])


def _without_resent(batch: Batch) -> Batch:
    """Drop known event ids before they can create a user or an item."""
    event_ids = batch.columns["event_id"]
    if not any(event_ids):
        return batch
    seen = set(sql.lookup(Event, "event_id", list(filter(None, event_ids))))
    keep = []
    for event_id in event_ids:
        keep.append(not event_id or event_id not in seen)
        seen.add(event_id)
    return batch.where(keep)


def _last_key() -> int:
    return Event.objects.aggregate(last=Max("pk"))["last"] or 0
