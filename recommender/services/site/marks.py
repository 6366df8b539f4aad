"""A profile's marks on items: favourite, shopping list, not interested, rating and review. All are events."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core import signing
from django.db.models import F, QuerySet
from django.utils import timezone

from ...errors import Fault, InvalidInput
from ...ingest.values import to_micros
from ...models import Event, Item, Profile
from .. import records
from . import visible

Kind = Event.Kind
SWITCHES = {"favorite": Kind.FAVORITE, "cart": Kind.CART, "dislike": Kind.DISLIKE}
ONE_VISIT = timedelta(minutes=30)
UNDO_LASTS = timedelta(hours=1)


@dataclass
class Marks:
    item_id: str
    favorite: bool = False
    cart: bool = False
    dislike: bool = False
    rating: float | None = None
    review: str = ""


def of(profile: Profile, item: Item | None = None) -> list[Marks]:
    kinds = [*SWITCHES.values(), Kind.RATING]
    events = (
        _own(profile, item, kinds).filter(superseded=False)
        if item
        else visible.events().filter(profile=profile, kind__in=kinds)
    )
    found: dict[str, Marks] = {}
    for item_id, kind, value, text in events.values_list("item__external_id", "kind", "value", "text"):
        marks = found.setdefault(item_id, Marks(item_id))
        if kind == Kind.RATING:
            marks.rating, marks.review = value, text
        else:
            setattr(marks, Kind(kind).label, True)
    return list(found.values())


@records.writing()
def change(*, profile: Profile, item: Item, wanted: Mapping[str, Any], recommendation_id: str = "") -> str:
    """Set the marks named in `wanted` and keep the rest. Returns a token for `undo`."""
    [held] = of(profile, item) or [Marks(item.external_id)]
    changes: dict[int, dict[str, Any] | None] = {
        kind: {} if wanted[name] else None
        for name, kind in SWITCHES.items()
        if name in wanted and wanted[name] != getattr(held, name)
    }
    rating = wanted.get("rating", held.rating)
    review = wanted.get("review", held.review if rating else "")
    if review and not rating:
        raise InvalidInput("A review needs a rating.", [Fault("Choose a rating first.", "rating")])
    if (rating, review) != (held.rating, held.review):
        # The old rating is removed, not superseded, so that the words of a deleted review are really gone.
        changes[Kind.RATING] = {"value": rating, "text": review} if rating else None

    token = _remove(profile, item, changes)
    common = {"item_id": item.external_id, "recommendation_id": recommendation_id}
    _add(profile, [common | more | {"kind": Kind(kind).label} for kind, more in changes.items() if more is not None])
    return token


@records.writing()
def view(*, profile: Profile, item: Item, recommendation_id: str = "") -> None:
    """Record a view. Reloading the page is not another one, but arriving from another list is."""
    since = to_micros(timezone.now() - ONE_VISIT)
    views = _own(profile, item, [Kind.VIEW]).values_list("micros", "recommendation_id")
    lately = {source for micros, source in views if (micros or 0) > since}
    if not lately or (recommendation_id and recommendation_id not in lately):
        _add(profile, [{"item_id": item.external_id, "kind": "view", "recommendation_id": recommendation_id}])


@records.writing()
def forget(*, profile: Profile, item: Item) -> str:
    """Remove all that the profile did with the item. Returns a token for `undo`."""
    return _remove(profile, item, Kind.values)


@records.writing()
def undo(*, profile: Profile, token: str) -> None:
    """Put back what one change replaced, with its original times."""
    try:
        item_id, kinds, before = signing.loads(token, salt=profile.external_id, max_age=UNDO_LASTS)
    except signing.BadSignature:
        raise InvalidInput("This can no longer be undone.") from None
    _remove(profile, visible.item(item_id), [kind for kind in kinds if kind not in (Kind.VIEW, Kind.PURCHASE)])
    _add(profile, before)


def _add(profile: Profile, events: Sequence[dict[str, Any]]) -> None:
    records.store_all("events", [event | {"user_id": profile.external_id} for event in events])


def _own(profile: Profile, item: Item, kinds: Sequence[int]) -> QuerySet[Event]:
    # Adding 0 keeps the planner off the index of item and kind, which would read all of a popular item's events.
    return Event.objects.filter(profile=profile, item=item).alias(plain_kind=F("kind") + 0).filter(plain_kind__in=kinds)


def _remove(profile: Profile, item: Item, kinds: Iterable[int]) -> str:
    """The token carries the removed events, so the server keeps no copy of what someone asked it to drop."""
    kinds = list(kinds)
    events = _own(profile, item, kinds)
    before = visible.as_records(events.filter(superseded=False))
    events.delete()
    return signing.dumps([item.external_id, kinds, before], salt=profile.external_id, compress=True)
