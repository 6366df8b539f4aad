"""What people do, when, and whether they come back."""

from itertools import pairwise

import numpy as np

from recommender.engine.arrays import Ints, Mask
from recommender.models import Event

from .scope import HOUR, Figure, Scope, figure, share
from .tables import UNDATED

Kind = Event.Kind
FUNNEL = (Kind.VIEW, Kind.FAVORITE, Kind.CART, Kind.PURCHASE)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def present(keys: Ints, size: int = 0) -> Mask:
    """By key: whether it is among `keys`."""
    found = np.zeros(size or int(keys.max(initial=0)) + 1, np.bool_)
    found[keys] = True
    return found


def distinct(keys: Ints) -> int:
    return int(np.count_nonzero(present(keys)))


def totals(events: Scope) -> Figure:
    undated = int(np.searchsorted(events["micros"], UNDATED, side="right"))
    purchases = int(np.count_nonzero(events["kind"] == Kind.PURCHASE.value))
    row = [len(events["kind"]), distinct(events["profile"]), distinct(events["item"]), purchases, undated]
    return figure(["events", "users", "items", "purchases", "undated"], [row])


def over_time(events: Scope) -> Figure:
    unit, names, edges = events.buckets(100)
    rows = [
        [name, distinct(events["profile"][part]), *np.bincount(events["kind"][part], minlength=len(Kind)).tolist()]
        for name, part in zip(names, _parts(events, edges), strict=True)
    ]
    return figure([unit, "active_users", *Kind.labels], rows)


def funnel(events: Scope) -> Figure:
    """People may skip steps, so each is counted by itself, and also among those who took the one before."""
    before: Mask | None = None
    rows, size = [], int(events["profile"].max(initial=0)) + 1
    for kind in FUNNEL:
        profiles = events["profile"][events["kind"] == kind.value]
        users = present(profiles, size)
        carried = None if before is None else share(np.count_nonzero(users & before), np.count_nonzero(before))
        rows.append([kind.label, int(np.count_nonzero(users)), len(profiles), carried])
        before = users
    return figure(["step", "users", "events", "share_of_step_before"], rows)


def by_hour(events: Scope) -> Figure:
    # The rows are in time order, so each hour's count is a difference of places.
    hours = np.arange(events.first * 24, (events.last + 1) * 24 + 1)
    counts = np.diff(np.searchsorted(events["micros"], hours * HOUR))
    week = np.bincount((hours[:-1] + 3 * 24) % (7 * 24), counts, 7 * 24).astype(np.int64)  # 1970 began on a Thursday
    rows = [[WEEKDAYS[hour // 24], hour % 24, count] for hour, count in enumerate(week.tolist())]
    return figure(["weekday", "hour", "events"], rows)


def retention(events: Scope) -> Figure:
    """Of the users whose first event ever fell in each part of the period, how many were active in each later part."""
    unit, names, edges = events.buckets(20, ("day", "week", "month"))
    size = int(events.columns["profile"].max(initial=0)) + 1
    known, cohort_of = present(events.earlier("profile"), size), np.full(size, len(names))
    active = np.zeros((len(names), len(names)), np.int64)
    for number, part in enumerate(_parts(events, edges)):
        users = present(events["profile"][part], size)
        cohort_of[users & ~known] = number
        known |= users
        active[:, number] = np.bincount(cohort_of[users], minlength=len(names) + 1)[:-1]
    rows = [
        [name, counts[cohort], later - cohort, counts[later], share(counts[later], counts[cohort])]
        for cohort, (name, counts) in enumerate(zip(names, active.tolist(), strict=True))
        for later in range(cohort, len(names))
        if counts[cohort]
    ]
    return figure(["cohort", "new_users", f"{unit}s_later", "active_users", "share"], rows, unit=unit)


def ratings(events: Scope) -> Figure:
    counts = np.bincount(events["halves"][events["kind"] == Kind.RATING.value], minlength=11)
    return figure(["stars", "ratings"], [[half / 2, int(counts[half])] for half in range(1, 11)])


def _parts(events: Scope, edges: Ints) -> list[slice]:
    return [slice(*pair) for pair in pairwise(np.searchsorted(events["micros"], edges).tolist())]
