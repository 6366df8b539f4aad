"""One profile as the engine's query, read afresh for every list so that the last click counts."""

import json
from dataclasses import dataclass, field
from zlib import crc32

import numpy as np
from django.db import connection

from ...engine.arrays import positions
from ...engine.data import Kind, Person, Query
from ..rows import in_time_order, numbers
from .live import Live


@dataclass(frozen=True)
class Subject:
    query: Query = field(default_factory=Query)
    novelty: float | None = None
    dials: dict[str, float] = field(default_factory=dict)
    seed: int = 0
    key: int | None = None  # of the profile, if there is one


def read(live: Live, user_id: str | None) -> Subject:
    """An unknown user is one with no history. Plain SQL, as the ORM would cost more than the ranking."""
    if user_id is None:
        return Subject()
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT id, age, gender, occupation, interests, novelty, dials,
                EXISTS (SELECT 1 FROM recommender_follow WHERE follower_id = profile.id)
            FROM recommender_profile AS profile WHERE external_id = %s""",
            [user_id],
        )
        row = cursor.fetchone()
    seed = crc32(user_id.encode())
    if row is None:
        return Subject(seed=seed)
    key, age, gender, occupation, interests, novelty, dials, follows = row

    sql = """SELECT item_id, kind, value, micros FROM recommender_event
        WHERE profile_id = %s AND NOT superseded ORDER BY id"""
    events = numbers(sql, [key], 4)
    order, times = in_time_order(events[3])
    keys, kinds, values = events[:3, order]
    items = live.stock.indices(keys.astype(np.int64))
    people = [key]
    if follows:
        people += numbers("SELECT followee_id FROM recommender_follow WHERE follower_id = %s", [key], 1)[0].tolist()
    known = positions(live.user_keys, np.array(people, np.int64))
    query = Query(
        items=items,
        kinds=kinds.astype(np.int8),
        values=np.where(kinds == Kind.RATING.value, values, np.nan).astype(np.float32),
        times=times,
        person=Person(age, gender, occupation, tuple(json.loads(interests))),
        followees=known[1:][known[1:] >= 0],
        user=int(known[0]),
    )
    return Subject(query.keep(items >= 0), novelty, json.loads(dials), seed, key)
