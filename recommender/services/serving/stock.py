"""What may be shown: the catalogue as arrays, which each server process keeps in step with the database."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
from django.db import connection

from ...engine.arrays import Floats, Ints, Mask, positions
from ...engine.tokens import fold
from ...models import Channel
from ..rows import seconds

DAY = 86_400
HALVINGS = 10  # of an item's odds over the lifetime of its channel
ROW = np.dtype(
    [("listed", "?"), ("titled", "?"), ("channel", "i4"), ("expires", "f8"), ("published", "f8"), ("created", "f8")]
)


@dataclass(frozen=True)
class Stock:
    """An item's index is the model's; items that the model lacks follow."""

    keys: Ints
    rows: np.ndarray  # of ROW; `listed` is false for the hidden and the deleted
    channels: dict[str, int] = field(default_factory=dict)
    lifetimes: dict[str, float] = field(default_factory=dict)  # of the channels whose items age, in seconds
    categories: dict[str, tuple[int, str]] = field(default_factory=dict)  # by folded name: a number and a spelling
    tags: Ints = field(default_factory=lambda: np.empty((2, 0), np.int32))  # items, and a category of each

    @classmethod
    def load(cls, model_keys: Ints) -> "Stock":
        return cls(model_keys, np.zeros(len(model_keys), ROW)).updated(since=-1)

    def updated(self, since: int) -> "Stock":
        """With the items of later revisions. Plain SQL, as the ORM would slow a server's start."""
        with connection.cursor() as cursor:
            cursor.execute(
                """SELECT id, NOT hidden, title <> '', channel, expires_at, published_at, created_at, categories
                FROM recommender_item WHERE revision > %s""",
                [since],
            )
            found = sorted(cursor.fetchall())
        keys = np.array([row[0] for row in found], np.int64)
        places = self.indices(keys)
        new = places < 0
        places[new] = len(self.keys) + np.arange(new.sum())
        channels, categories, rows = dict(self.channels), dict(self.categories), []
        tags: list[tuple[int, int]] = []

        @cache
        def numbers(names: str) -> set[int]:
            return {categories.setdefault(fold(name), (len(categories), name))[0] for name in json.loads(names)}

        when = cache(seconds)
        for place, (_, listed, titled, channel, *moments, names) in zip(places.tolist(), found, strict=True):
            rows.append((listed, titled, channels.setdefault(channel or "", len(channels)), *map(when, moments)))
            tags += [(place, number) for number in numbers(names)]
        table = np.concatenate([self.rows, np.zeros(new.sum(), ROW)])
        table[places] = np.array(rows, ROW)
        kept = self.tags[:, ~np.isin(self.tags[0], places[~new])]
        ageing = Channel.objects.exclude(lifetime_days=None).values_list("name", "lifetime_days")
        return Stock(
            keys=np.concatenate([self.keys, keys[new]]),
            rows=table,
            channels=channels,
            lifetimes={name: days * DAY for name, days in ageing if days},
            categories=categories,
            tags=np.hstack([kept, np.array(tags, np.int32).reshape(-1, 2).T]),
        )

    def only(self, existing: Ints) -> "Stock":
        """Without the items whose keys are not among `existing`."""
        rows = self.rows.copy()
        rows["listed"] &= np.isin(self.keys, existing)
        return replace(self, rows=rows)

    def indices(self, keys: Ints) -> Ints:
        """-1 for a key that is not known."""
        order, ordered = self._sorted
        return order[positions(ordered, keys)]

    def eligible(self, now: float, channel: str = "", categories: Sequence[str] = (), titled: bool = False) -> Mask:
        """The items on offer. With several categories, an item needs one of them."""
        mask = self._standing(now)[0].copy()
        if titled:
            mask &= self._titled
        return mask & self.having(channel, categories) if channel or categories else mask

    def having(self, channel: str = "", categories: Sequence[str] = (), key: int | None = None) -> Mask:
        """The items, on offer or not, that meet each condition that is given."""
        mask = np.ones(len(self.keys), np.bool_) if key is None else self.keys == key
        if channel:
            mask &= self._channel_of == self.channels.get(channel, -1)
        if categories:
            numbers = [self.categories[name][0] for name in map(fold, categories) if name in self.categories]
            tagged = np.zeros_like(mask)
            tagged[self.tags[0, np.isin(self.tags[1], numbers)]] = True
            mask &= tagged
        return mask

    def staleness(self, now: float) -> Floats:
        """The log-odds that each item has lost to age."""
        return self._standing(now)[1]

    def _standing(self, now: float) -> tuple[Mask, Floats]:
        """Worked out again only once an item expires or comes out."""
        until, mask, staleness = self._memo.get("standing", (-np.inf, None, None))
        if now >= until:
            rows = self.rows
            mask, ages = rows["listed"] & ~(rows["expires"] <= now), np.zeros(len(rows), np.float32)
            for name, lifetime in self.lifetimes.items():
                dated = rows["listed"] & (rows["channel"] == self.channels.get(name, -1)) & (rows["published"] <= now)
                # Age is counted from the channel's newest item, so that an archive, or a quiet week, is not emptied.
                published = rows["published"][dated]
                ages[dated] = (published.max(initial=-np.inf) - published) / lifetime
            mask, staleness = mask & (ages <= 1), ages * np.float32(HALVINGS * np.log(2))
            coming = np.concatenate([rows["expires"], rows["published"]])
            self._memo["standing"] = (coming[coming > now].min(initial=np.inf), mask, staleness)
        return mask, staleness

    @cached_property
    def _titled(self) -> Mask:
        return self.rows["titled"].copy()  # side by side, which reads many times faster

    @cached_property
    def _channel_of(self) -> Ints:
        return self.rows["channel"].copy()

    @cached_property
    def _memo(self) -> dict[str, tuple]:
        return {}

    @cached_property
    def _sorted(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.keys, kind="stable")
        return np.append(order, -1).astype(np.int32), self.keys[order]
