"""What the site may show of the catalogue, and stored events in the contract's terms."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from ...errors import NotFound
from ...ingest.values import from_micros
from ...models import Event, Item


def item(item_id: str) -> Item:
    found = Item.objects.filter(external_id=item_id, hidden=False).exclude(title="").first()
    if found is None:
        raise NotFound("There is no such item.")
    return found


def events() -> QuerySet[Event]:
    """Those that still stand, of items that may be shown."""
    return Event.objects.filter(superseded=False, item__hidden=False).exclude(item__title="")


def ratings() -> QuerySet[Event]:
    """The public events. Those of a deactivated account are withdrawn."""
    return events().filter(kind=Event.Kind.RATING).exclude(profile__account__is_active=False)


def moment(micros: int | None) -> datetime | None:
    return None if micros is None else from_micros(micros)


def as_records(stored: QuerySet[Event]) -> list[dict[str, Any]]:
    """Records that `records.store` takes back once they are given a `user_id`, oldest first."""
    rows = stored.order_by("micros", "pk").values_list(
        "item__external_id", "kind", "value", "micros", "text", "recommendation_id"
    )
    return [
        {
            "item_id": item_id,
            "kind": Event.Kind(kind).label,
            "value": value,
            "timestamp": time.isoformat() if (time := moment(micros)) else None,
            "text": text,
            "recommendation_id": recommendation_id,
        }
        for item_id, kind, value, micros, text, recommendation_id in rows
    ]
