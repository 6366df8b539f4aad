"""Finding, editing and deleting items."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import BooleanField, Count, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from recommender.engine.tokens import terms
from recommender.errors import Fault, InvalidInput, NotFound
from recommender.ingest.tables import TABLES
from recommender.models import Event, Item, Rule, search
from recommender.services import catalogue, records
from recommender.services.records import removal
from recommender.services.serving import steering

FIELDS = [name for name in TABLES["items"] if name != "item_id"]
STATES = ("listed", "hidden", "expired", "bare")
BULK_ACTIONS = {
    "hide": "Hid items",
    "show": "Showed items",
    "move": "Moved items",
    "tag": "Added a category to items",
    "untag": "Removed a category from items",
    "delete": "Deleted items",
}
MOST_MATCHES = 5000


def find(*, q: str = "", channel: str = "", category: str = "", state: str = "") -> QuerySet[Item]:
    """Newest first."""
    items = in_category(category) if category else Item.objects.all()
    if q:
        # The index knows words in any order, case and script; the scan knows ids and parts of words.
        words = terms(q)[:20]
        indexed = search.matches(words, in_title=False, prefix=True)[-MOST_MATCHES:] if words else []
        items = items.filter(Q(pk__in=indexed) | Q(title__icontains=q) | Q(external_id__icontains=q))
    if channel:
        items = items.filter(channel=channel)
    if state:
        hidden, expired, bare = Q(hidden=True), Q(expires_at__lte=timezone.now()), Q(title="")
        items = items.filter(
            {"hidden": hidden, "expired": expired, "bare": bare}.get(state, ~(hidden | expired | bare))
        )
    return items.order_by("-pk")


def in_category(name: str) -> QuerySet[Item]:
    if connection.vendor == "postgresql":
        return Item.objects.filter(categories__contains=[name])
    return Item.objects.filter(RawSQL("%s IN (SELECT value FROM json_each(categories))", [name], BooleanField()))


def get(key: int) -> Item:
    if item := Item.objects.filter(pk=key).first():
        return item
    raise NotFound("There is no such item.")


def by_id(item_id: str) -> Item:
    if item := Item.objects.filter(external_id=item_id).first():
        return item
    raise InvalidInput("There is no such item.", [Fault("There is no item with this id.", "item_id")])


def card(item: Item) -> dict[str, Any]:
    fields = {name: item.serializable_value(name) for name in FIELDS}
    expired = item.expires_at is not None and item.expires_at <= timezone.now()
    state = "hidden" if item.hidden else "expired" if expired else "listed" if item.title else "bare"
    return {"key": item.pk, "item_id": item.external_id, "state": state, **fields}


def describe(items: Sequence[Item]) -> list[dict[str, Any]]:
    counts = dict(Event.objects.filter(item__in=items).values_list("item").annotate(Count("pk")))
    return [card(item) | {"events": counts.get(item.pk, 0)} for item in items]


def add(fields: Mapping[str, Any]) -> Item:
    """Unlike an upsert, this never overwrites an item."""
    item_id = fields.get("item_id") or f"item-{uuid.uuid4().hex[:10]}"
    with records.writing():
        if not records.store("items", [{**fields, "item_id": item_id}]).added:
            raise InvalidInput("That id is taken.", [Fault("Another item has this id.", "item_id")])
        return Item.objects.latest("pk")


def edit(item: Item, fields: Mapping[str, Any]) -> list[str]:
    """Returns the names of the fields that changed."""
    before = card(item)
    records.store("items", [{**fields, "item_id": item.external_id}])
    item.refresh_from_db()
    return [name for name, value in card(item).items() if name in FIELDS and value != before[name]]


def impact(keys: Sequence[int]) -> dict[str, int]:
    """What deleting these items would take with it."""
    events = Event.objects.filter(item__in=keys)
    ratings = events.filter(kind=Event.Kind.RATING, superseded=False)
    return {
        "item": Item.objects.filter(pk__in=keys).count(),
        "event": events.count(),
        "rating": ratings.count(),
        "review": ratings.exclude(text="").count(),
        "rule": Rule.objects.filter(item__in=keys).count(),
    }


def in_bulk(keys: Sequence[int], action: str, value: str = "") -> list[str]:
    """Returns the ids of the items. `value` is the channel or the category."""
    if action in ("move", "tag", "untag") and not value:
        raise InvalidInput("A name is needed.", [Fault("This is required.", "value")])
    with records.writing():
        found = dict(Item.objects.filter(pk__in=keys).values_list("external_id", "categories"))
        if action == "delete":
            removal.delete_items(list(found))
            steering.publish()
        elif action in ("hide", "show"):
            # Not through `store`, which asks a bare item for a title.
            Item.objects.filter(pk__in=keys).update(hidden=action == "hide")
            catalogue.publish(keys)
        else:
            records.store("items", [{"item_id": name, **_change(action, value, held)} for name, held in found.items()])
    return list(found)


def _change(action: str, value: str, categories: list[str]) -> dict[str, Any]:
    if action == "move":
        return {"channel": value}
    others = [name for name in categories if name.casefold() != value.casefold()]
    if action == "untag":
        return {"categories": others}
    return {"categories": [*others, value] if others == categories else categories}
