"""The items that people choose most, and those that they are starting to."""

import numpy as np

from recommender.engine.arrays import Ints
from recommender.models import Item

from .scope import DAY, Figure, Scope, figure

MOST = 100


def top(events: Scope) -> Figure:
    counts = np.bincount(events["item"])
    return figure(["item_id", "title", "events"], _rows(counts, counts))


def rising(events: Scope) -> Figure:
    """The last quarter of the period against the one before, in whole days, by how far the gain exceeds chance."""
    end, days = (events.last + 1) * DAY, events.last + 1 - events.first
    quarter, size = days // 4 * DAY or days * DAY // 4, int(events["item"].max(initial=0)) + 1
    start, middle = np.searchsorted(events["micros"], [end - 2 * quarter, end - quarter])
    before, after = (np.bincount(part, minlength=size) for part in np.split(events["item"][start:], [middle - start]))
    surprise = (after - before) / np.sqrt(after + before + 1)
    return figure(["item_id", "title", "before", "after"], _rows(surprise, before, after), days=quarter / DAY)


def named(keys: list[int]) -> dict[int, tuple[str, str]]:
    """The id and the title of each. A bare item's id stands in for its title."""
    rows = Item.objects.filter(pk__in=keys).values_list("pk", "external_id", "title")
    return {key: (item_id, title or item_id) for key, item_id, title in rows}


def _rows(merit: np.ndarray, *counts: Ints) -> list[list[object]]:
    keys = np.flatnonzero(merit > 0)
    best = keys[np.argsort(-merit[keys], kind="stable")[:MOST]].tolist()
    names = named(best)
    return [[*names[key], *(int(column[key]) for column in counts)] for key in best if key in names]
