"""Checking a list of records and storing all of it, or none."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from ...ingest.batches import MOST_RECORDS, Batch, from_records
from ...models import Follow
from . import events, sql, upserts
from .counts import Counts
from .keys import Keys


def store(table: str, records: Sequence[Mapping[str, Any]], *, live: bool = True) -> Counts:
    """Store up to `MOST_RECORDS` items, users, follows or events, or raise `InvalidInput` and store nothing.

    Values are as JSON holds them; a time may also be a datetime. An event with no timestamp happened now if it is
    `live`, and otherwise at an unknown time.
    """
    batch = from_records(table, records)
    if table == "events":
        batch = events.fingerprinted(events.happened_now(batch) if live else batch)
    return write(table, batch)


def store_all(table: str, records: Sequence[Mapping[str, Any]], *, live: bool = True) -> None:
    """Any number of records that we have made ourselves. Call it in a transaction."""
    for start in range(0, len(records), MOST_RECORDS):
        store(table, records[start : start + MOST_RECORDS], live=live)


def write(table: str, batch: Batch, keys: Keys | None = None) -> Counts:
    """Store checked records in one transaction."""
    if not batch:
        return Counts()
    with sql.writing():
        if table in upserts.MODELS:
            return (upserts.write_items if table == "items" else upserts.write_users)(batch)
        return (events.write if table == "events" else _write_follows)(batch, keys or Keys())


def _write_follows(batch: Batch, keys: Keys) -> Counts:
    # Following oneself says nothing, and public follow graphs have such rows: they are skipped.
    users = keys.of_users(list(chain(*zip(batch.columns["user_id"], batch.columns["followee_id"], strict=True))))
    pairs = [
        (follower, followee) for follower, followee in zip(users[::2], users[1::2], strict=True) if follower != followee
    ]
    added = sql.insert(Follow, {"follower_id": [pair[0] for pair in pairs], "followee_id": [pair[1] for pair in pairs]})
    return Counts(added=added, skipped=len(batch) - added)
