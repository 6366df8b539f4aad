"""Reading the whole database as the data set that training learns from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Max

from ... import models
from ...engine.arrays import Ints, positions, sparse_matrix
from ...engine.data import Dataset, Events, Person
from ..rows import in_time_order, numbers, read_items

STEP = 200_000  # rows read at a time


@dataclass(frozen=True)
class Snapshot:
    data: Dataset
    item_keys: Ints  # sorted primary keys: an item's index is its place here
    user_keys: Ints
    last_event: int  # what came after these two is not in it
    revision: int


def take() -> Snapshot:
    """No transaction holds the tables still, as it would block SQLite's writers; orphaned rows are dropped."""
    last_event = models.Event.objects.aggregate(last=Max("pk"))["last"] or 0
    revision = models.State.objects.get().revision
    items = read_items(models.Item.objects.all())
    item_keys, user_keys = np.array(list(items), np.int64), _keys_of_profiles()
    people = _people(user_keys)

    pairs = numbers("SELECT follower_id, followee_id FROM recommender_follow", [], 2).astype(np.int64)
    followers, followees = (positions(user_keys, column) for column in pairs)
    both = (followers >= 0) & (followees >= 0)
    follows = sparse_matrix(np.ones(both.sum()), followers[both], followees[both], (len(people), len(people)))

    reviews = dict(
        models.Event.objects.exclude(text="").filter(superseded=False).order_by("pk").values_list("pk", "text")
    )
    events = _events(last_event, user_keys, item_keys, np.array(list(reviews), np.int64))
    data = Dataset(events, list(items.values()), people, follows, list(reviews.values()))
    return Snapshot(data, item_keys, user_keys, last_event, revision)


def _keys_of_profiles() -> Ints:
    return np.fromiter(models.Profile.objects.order_by("pk").values_list("pk", flat=True).iterator(STEP), np.int64)


def _people(user_keys: Ints) -> list[Person]:
    """Most have said nothing of themselves, and share one record."""
    people = [Person()] * len(user_keys)
    blank: dict[str, Any] = {"age": None, "gender": "", "occupation": "", "interests": []}
    rows = list(models.Profile.objects.exclude(**blank).values_list("pk", *blank))
    places = positions(user_keys, np.array([row[0] for row in rows], np.int64))
    for place, (_, age, gender, occupation, interests) in zip(places.tolist(), rows, strict=True):
        if place >= 0:
            people[place] = Person(age, gender, occupation, tuple(interests))
    return people


def _events(last: int, user_keys: Ints, item_keys: Ints, review_keys: Ints) -> Events:
    sql = """SELECT id, profile_id, item_id, kind, value, micros FROM recommender_event
        WHERE id > %s AND id <= %s AND NOT superseded ORDER BY id LIMIT %s"""
    parts, after = [], 0
    while True:
        keys, profiles, items, kinds, values, micros = numbers(sql, [after, last, STEP], 6)
        parts.append(
            (
                positions(user_keys, profiles.astype(np.int64)),
                positions(item_keys, items.astype(np.int64)),
                kinds.astype(np.int8),
                np.where(kinds == models.Event.Kind.RATING, values, np.nan).astype(np.float32),
                micros.copy(),
                positions(review_keys, keys.astype(np.int64)),
            )
        )
        if len(keys) < STEP:
            break
        after = int(keys[-1])
    stored = Events(*map(np.concatenate, zip(*parts, strict=True)))
    stored = stored[(stored.users >= 0) & (stored.items >= 0)]
    order, times = in_time_order(stored.times)
    events = stored[order]
    events.times[:] = times
    return events
