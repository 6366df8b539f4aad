"""Reviews are public at once. Staff work through them afterwards: approve, take the words down, or delete."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import Q

from recommender.models import Event
from recommender.services import records
from recommender.services.records import removal
from recommender.services.site import people, visible

from ..models import ApprovedReview
from .analytics import columns
from .analytics.tables import EVENTS, integers

ACTIONS = {"approve": "Approved reviews", "remove_text": "Removed the words of reviews", "delete": "Deleted reviews"}


def find(*, q: str = "", waiting: bool = False) -> list[int]:
    """The keys of their events, newest first. No index finds reviews among millions of events, but the columns do."""
    events = columns.current(EVENTS)
    keys = events["key"][events["reviewed"] & (events["kind"] == Event.Kind.RATING.value)][::-1]
    if waiting:
        keys = keys[~np.isin(keys, integers(["event"], ApprovedReview._meta.db_table)[0])]
    if q and len(keys):
        reviews = Event.objects.filter(pk__range=(int(keys.min()), int(keys.max()))).exclude(text="")
        found = reviews.filter(Q(text__icontains=q) | Q(item__title__icontains=q)).values_list("pk", flat=True)
        keys = keys[np.isin(keys, list(found))]
    return keys.tolist()


def describe(keys: list[int]) -> list[dict[str, Any]]:
    found = Event.objects.select_related("item", "profile__account").in_bulk(keys)
    events, approved = [found[key] for key in keys if key in found], ApprovedReview.objects.in_bulk(keys)
    return [
        {
            "key": event.pk,
            "author": author["name"],
            "item_id": event.item.external_id,
            "title": event.item.title or event.item.external_id,
            "rating": event.value,
            "text": event.text,
            "time": visible.moment(event.micros),
            "approved": event.pk in approved,
        }
        for event, author in zip(events, people.named(event.profile for event in events), strict=True)
    ]


def act(keys: Sequence[int], action: str) -> int:
    """Returns how many reviews that was."""
    with records.writing():
        reviews = list(Event.objects.filter(pk__in=keys, kind=Event.Kind.RATING).exclude(text=""))
        if action == "approve":
            ApprovedReview.objects.bulk_create((ApprovedReview(one.pk) for one in reviews), ignore_conflicts=True)
            return len(reviews)
        for review in reviews:
            # With the ratings that it replaced, or an older wording could take its place.
            own = Event.objects.filter(profile=review.profile_id, item=review.item_id).values_list("pk", "kind")
            ratings = Event.objects.filter(pk__in=[key for key, kind in own if kind == Event.Kind.RATING])
            removal.delete_events(ratings) if action == "delete" else ratings.update(text="")
        ApprovedReview.objects.filter(pk__in=keys).delete()
    return len(reviews)
