"""Reading events and served lists from the database as columns of numbers."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain

import numpy as np
from django.db import connection

from recommender.engine.arrays import Ints
from recommender.models import Event, Impression

from ...models import Label

UNDATED = -(2**62)  # in place of a time, so that such rows sort first

Block = dict[str, np.ndarray]


@dataclass(frozen=True)
class Table:
    name: str
    read: Callable[[str], Block]  # the rows that meet an SQL condition; each block has `key` and `micros`
    step: int  # keys that are read at a time, in about a tenth of a second


def integers(expressions: Sequence[str], source: str, parameters: Sequence[str | int] = ()) -> list[Ints]:
    """Whole columns as one text each: several times as fast as rows, and other threads run meanwhile."""
    joined = "string_agg(({})::text, ',')" if connection.vendor == "postgresql" else "group_concat({})"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(joined.format, expressions))} FROM {source}", parameters)
        return [np.fromstring(text or "", np.int64, sep=",") for text in cursor.fetchone()]


def digest(recommendation_id: str) -> int:
    """Never 0, which stands for none."""
    return int.from_bytes(blake2b(recommendation_id.encode(), digest_size=7).digest()) + 1


def _read_events(condition: str) -> Block:
    """Those that stand. `halves` is a rating in half stars, and `via` the list that led to the event."""
    source = f"{Event._meta.db_table} WHERE {condition} AND NOT superseded"
    traits = f"""kind + CASE WHEN text = '' THEN 0 ELSE 8 END + CASE WHEN recommendation_id = '' THEN 0 ELSE 16 END
        + CASE WHEN kind = {Event.Kind.RATING.value} THEN 32 * CAST(round(value * 2 + 1e-9) AS integer) ELSE 0 END"""
    keys, profiles, items, micros, packed = integers(
        ["id", "profile_id", "item_id", f"COALESCE(micros, {UNDATED})", traits], source
    )
    via, led = np.zeros(len(keys), np.int64), packed & 16 > 0
    if led.any():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT id, recommendation_id FROM {source} AND recommendation_id <> ''")
            lists = dict(cursor.fetchall())
        via[led] = [digest(lists.get(key, "")) for key in keys[led].tolist()]
    return {
        "key": keys,
        "micros": micros,
        "profile": profiles.astype(np.int32),
        "item": items.astype(np.int32),
        "kind": (packed & 7).astype(np.int8),
        "reviewed": packed & 8 > 0,
        "halves": (packed >> 5).astype(np.int8),
        "via": via,
    }


def _read_lists(condition: str) -> Block:
    """A row for each item shown. An empty list has one, of item 0."""
    with connection.cursor() as cursor:
        fields = "id, micros, recommendation_id, placement, items, sources"
        cursor.execute(f"SELECT {fields} FROM {Impression._meta.db_table} WHERE {condition}")
        rows = cursor.fetchall()
    items = [json.loads(row[4]) or [0] for row in rows]
    pairs = [(row[3], source) for row in rows for source in json.loads(row[5]) or [""]]
    labels = {pair: Label.objects.get_or_create(placement=pair[0], source=pair[1])[0].pk for pair in set(pairs)}
    sizes = np.array([len(shown) for shown in items], np.int64)
    keys, micros, via = np.array([(row[0], row[1], digest(row[2])) for row in rows], np.int64).reshape(-1, 3).T
    return {
        "key": keys.repeat(sizes),
        "micros": micros.repeat(sizes),
        "via": via.repeat(sizes),
        "item": np.fromiter(chain.from_iterable(items), np.int32),
        "label": np.array([labels[pair] for pair in pairs], np.int32),
    }


EVENTS = Table(Event._meta.db_table, _read_events, 100_000)
SHOWN = Table(Impression._meta.db_table, _read_lists, 5_000)
