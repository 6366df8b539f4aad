"""What came of the lists that were served: clicks, purchases, coverage, and searches that found nothing.

A shown item is clicked if any event but a dislike names it and its list, and converted if that event is a purchase.
"""

import time
from collections import defaultdict

import numpy as np
from django.db import transaction
from django.db.models import Count, F, Max, Min
from django.db.models.functions import Lower, Trim

from recommender.engine.arrays import Ints, Mask
from recommender.models import Channel, Event, Impression, Item
from recommender.services import records

from ...models import Label, ListTotal
from . import columns
from .activity import present
from .scope import DAY, Asked, Figure, Scope, figure, items_of, share
from .tables import EVENTS, SHOWN, integers

KEPT_DAYS, KEPT_ROWS = 90, 2_000_000  # of shown items; of older ones, daily totals remain
ARCHIVED_AT_ONCE = 20_000  # lists, for which other writers wait
SEARCHES = ("search", "suggestions")  # placements that answer a question, and so are no recommendations
MOST_SEARCHES = 100
MEASURES = ["shown", "clicked", "converted", "click_through", "conversion"]


def scope(asked: Asked) -> Scope:
    days = ListTotal.objects.aggregate(Min("day"), Max("day")).values()
    return Scope(columns.current(SHOWN), asked, [day for day in days if day is not None])


def results(shown: Scope) -> dict[str, Figure]:
    """By placement, by source, and over time. Searches count only under their own placements."""
    archived = ListTotal.objects.filter(day__range=(shown.first, shown.last))
    if shown.asked.channel:
        archived = archived.filter(channel=shown.asked.channel)
    old = np.array(archived.values_list("day", "label", *MEASURES[:3]), np.int64).reshape(-1, 5)
    labels = Label.objects.in_bulk()
    size = max(labels, default=0) + 1
    offered = np.ones(size, np.bool_)
    offered[[key for key, label in labels.items() if label.placement in SEARCHES]] = False
    masks = [shown["item"] > 0, *_outcomes(shown["via"], shown["item"])]

    by_label = np.column_stack([np.bincount(shown["label"][mask], minlength=size) for mask in masks])
    np.add.at(by_label, old[:, 1], old[:, 2:])
    found = {}
    for field, counted in {"placement": np.ones_like(offered), "source": offered}.items():
        sums: dict[str, Ints] = defaultdict(lambda: np.zeros(3, np.int64))
        for key in np.flatnonzero(by_label[:, 0] * counted).tolist():
            sums[getattr(labels[key], field)] += by_label[key]
        ordered = sorted(sums.items(), key=lambda pair: (-pair[1][0], pair[0]))
        found[f"{field}s"] = figure([field, *MEASURES], [_row(*pair) for pair in ordered])

    unit, names, edges = shown.buckets(100, ("day", "week", "month"))
    recommended, old = offered[shown["label"]], old[offered[old[:, 1]]]
    by_time = np.column_stack([np.diff(np.searchsorted(shown["micros"][mask & recommended], edges)) for mask in masks])
    np.add.at(by_time, np.searchsorted(edges, old[:, 0] * DAY, side="right") - 1, old[:, 2:])
    return found | {"results": figure([unit, *MEASURES], map(_row, names, by_time))}


def coverage(shown: Scope) -> Figure:
    """Of each channel's items that are not hidden, how many a list other than a search has shown."""
    searches = list(Label.objects.filter(placement__in=SEARCHES).values_list("pk", flat=True))
    offered = np.flatnonzero(present(shown["item"][~np.isin(shown["label"], searches)]))
    rows = []
    for name in [shown.asked.channel] if shown.asked.channel else Channel.objects.values_list("name", flat=True):
        [listed] = integers(["id"], f"{Item._meta.db_table} WHERE channel = %s AND NOT hidden", [name])
        if len(listed):
            covered = int(np.isin(listed, offered).sum())
            rows.append([name, len(listed), covered, share(covered, len(listed))])
    return figure(["channel", "items", "recommended", "coverage"], sorted(rows))


def missed_searches(shown: Scope, *, fewest_people: int) -> Figure:
    """Suggestions while typing are left out: they would count every half-typed word."""
    missed = Impression.objects.filter(micros__gte=shown.first * DAY, micros__lt=(shown.last + 1) * DAY)
    missed = missed.exclude(missed_search="").exclude(placement="suggestions")
    if shown.asked.channel:
        missed = missed.filter(channel__iexact=shown.asked.channel)
    counted = (
        missed.values(words=Lower(Trim("missed_search")))
        .annotate(searches=Count("pk"), people=Count("profile", distinct=True))
        .filter(people__gte=fewest_people)
        .order_by("-searches", "words")
    )
    fields = ["words", "searches", "people"]
    return figure(fields, counted.values_list(*fields)[:MOST_SEARCHES])


def archive() -> None:
    """Replace the lists that are too old or too many by daily totals."""
    shown = columns.current(SHOWN)
    micros = shown["micros"]
    cut = max(int(time.time() * 1e6) - KEPT_DAYS * DAY, micros[-KEPT_ROWS] if len(micros) > KEPT_ROWS else 0)
    if not (old := int(np.searchsorted(micros, cut))):
        return
    keys, vias, items, labels = (shown[name][:old] for name in ("key", "via", "item", "label"))
    names = ["", *Channel.objects.values_list("name", flat=True)]
    channels = np.zeros(old, np.int64)
    for number, name in enumerate(names[1:], start=1):
        channels[np.isin(items, items_of(name))] = number
    groups = np.column_stack([micros[:old] // DAY, labels, channels])
    counts, lists = np.column_stack([items > 0, *_outcomes(vias, items)]), np.unique(keys)
    for start in range(0, len(lists), ARCHIVED_AT_ONCE):
        step = lists[start : start + ARCHIVED_AT_ONCE]
        rows = np.isin(keys, step) & (items > 0)
        with records.writing():
            if Impression.objects.filter(pk__in=step.tolist()).delete()[0] < len(step):
                transaction.set_rollback(True)  # another process has counted some of them, or they were erased
                return
            _add_totals(groups[rows], counts[rows], names)


def _add_totals(groups: Ints, counts: Mask, channels: list[str]) -> None:
    distinct, places = np.unique(groups, axis=0, return_inverse=True)
    sums = np.column_stack([np.bincount(places, column) for column in counts.T]).astype(np.int64)
    for (day, label, channel), amounts in zip(distinct.tolist(), sums.tolist(), strict=True):
        total = ListTotal.objects.get_or_create(day=day, label_id=label, channel=channels[channel])[0]
        added = {name: F(name) + amount for name, amount in zip(MEASURES, amounts, strict=False)}
        ListTotal.objects.filter(pk=total.pk).update(**added)


def _outcomes(vias: Ints, items: Ints) -> tuple[Mask, Mask]:
    """For each shown item, whether it was clicked, and whether it converted."""
    events = columns.current(EVENTS)
    led = np.flatnonzero(events["via"])
    acts, kinds, shown = events["via"][led] ^ events["item"][led], events["kind"][led], vias ^ items
    # A sieve on the low bits spares most rows the search.
    maybe = np.flatnonzero(present(acts & 0xFFFFFF, 1 << 24)[shown & 0xFFFFFF])
    clicked, converted = np.zeros((2, len(shown)), np.bool_)
    clicked[maybe] = np.isin(shown[maybe], acts[kinds != Event.Kind.DISLIKE.value])
    converted[maybe] = np.isin(shown[maybe], acts[kinds == Event.Kind.PURCHASE.value])
    return clicked, converted


def _row(name: str, counts: Ints) -> list[object]:
    shown, clicked, converted = counts.tolist()
    return [name, shown, clicked, converted, share(clicked, shown), share(converted, shown)]
