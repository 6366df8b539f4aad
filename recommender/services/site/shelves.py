"""A profile's own items, latest first: all of its history, or those with one kind of mark."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Max, Q

from ...models import Event, Profile
from ..serving.cards import cards
from . import visible

Kind = Event.Kind
SHELVES = {
    "history": Q(),
    "ratings": Q(kind=Kind.RATING),
    "favorites": Q(kind=Kind.FAVORITE),
    "cart": Q(kind=Kind.CART),
    "dislikes": Q(kind=Kind.DISLIKE),
    "liked": Q(kind=Kind.FAVORITE) | Q(kind=Kind.RATING, value__gte=4),
}


def page(profile: Profile, shelf: str, rows: slice, item_ids: Sequence[str] = ()) -> list[dict[str, Any]]:
    events = visible.events().filter(SHELVES[shelf], profile=profile)
    if item_ids:
        events = events.filter(item__external_id__in=item_ids)
    latest = events.values_list("item").annotate(last=Max("micros"))
    found = dict(latest.order_by(F("last").desc(nulls_last=True), "-item")[rows])
    items = cards(list(found))
    return [{"item": items[key], "time": visible.moment(micros)} for key, micros in found.items()]
