"""The public side of ratings: an item's spread of stars, and lists of reviews."""

from typing import Any

from django.db.models import Count, F, Max, QuerySet

from ...models import Event, Follow, Item, Profile
from ..serving.cards import cards
from . import people, visible

# No index finds reviews among millions of events, so the site's latest are sought in this many of the newest.
LATEST_EVENTS = 50_000


def spread(item: Item) -> dict[str, Any]:
    """The count, the mean, and how many ratings fall on each half star from 0.5 to 5."""
    ratings = Event.objects.filter(item=item, kind=Event.Kind.RATING, superseded=False)
    halves, total = [0] * 10, 0.0
    for value, count in ratings.values_list("value").annotate(Count("pk")):
        halves[int(value * 2 + 0.5) - 1] += count
        total += value * count
    return {"count": sum(halves), "average": total / sum(halves) if total else None, "halves": halves}


def of_item(item: Item) -> QuerySet[Event]:
    return _reviews().filter(item=item)


def by_person(person: Profile, *, bare_ratings: bool) -> QuerySet[Event]:
    return (visible.ratings() if bare_ratings else _reviews()).filter(profile=person)


def by_followed(viewer: Profile | None) -> QuerySet[Event]:
    return _reviews().filter(profile__in=Follow.objects.filter(follower=viewer).values("followee"))


def latest() -> QuerySet[Event]:
    newest = Event.objects.aggregate(key=Max("pk"))["key"] or 0
    return _reviews().filter(pk__range=(newest - LATEST_EVENTS, newest))


def page(ratings: QuerySet[Event], rows: slice) -> list[dict[str, Any]]:
    """Newest first."""
    events = list(ratings.select_related("profile__account").order_by(F("micros").desc(nulls_last=True), "-pk")[rows])
    items = cards([event.item_id for event in events])
    return [
        {
            "id": event.pk,
            "person": person,
            "item": items[event.item_id],
            "rating": event.value,
            "text": event.text,
            "time": visible.moment(event.micros),
        }
        for event, person in zip(events, people.named(event.profile for event in events), strict=True)
    ]


def _reviews() -> QuerySet[Event]:
    return visible.ratings().exclude(text="")
