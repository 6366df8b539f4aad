"""Gorse's feedback: one for each type, user and item. An event keeps the type, whatever its kind, in its id."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.functions import Substr

from ...engine.data import RATING_SCALE
from ...errors import Fault
from ...ingest.batches import from_records, refuse
from ...ingest.values import KINDS
from ...models import Event
from .. import records
from ..records import reading
from .entities import NO_TIME, fields_of, time_of

PREFIX = "gorse:"
TYPE_STARTS = len(PREFIX) + 33  # after a UUID and a colon
LONGEST_TYPE = 200
AT_ONCE = 400
USUAL_TYPES = {
    "favorite": "like star favourite love bookmark save share",
    "cart": "add_to_cart addtocart wishlist",
    "purchase": "buy order checkout",
    "rating": "rate",
    "dislike": "downvote not_interested",
}
_USUAL_KINDS = {name: kind for kind, names in USUAL_TYPES.items() for name in names.split()} | {k: k for k in KINDS}


def as_events(given: Sequence[Mapping[str, Any]], user_id: str | None = None) -> list[dict[str, Any]]:
    sent = fields_of(given)
    message = f"It must be text of 1 to {LONGEST_TYPE} characters."
    refuse([Fault(message, "FeedbackType", row) for row, one in enumerate(sent, 1) if not _is_type(one)])
    return [
        {
            "user_id": user_id or one.get("userid"),
            "item_id": one.get("itemid"),
            "kind": _kind(one["feedbacktype"], one.get("value")),
            "value": one.get("value") or None,
            "timestamp": time_of(one.get("timestamp")),
            "text": one.get("comment", ""),
            "event_id": f"{PREFIX}{uuid.uuid4().hex}:{one['feedbacktype']}",
        }
        for one in sent
    ]


def save(given: Sequence[Mapping[str, Any]], *, adding: bool) -> int:
    """Each replaces the earlier of its type, user and item. With `adding`, their values add up, but for ratings."""
    events = as_events(given)
    checked = from_records("events", events).columns
    with records.writing():
        held: dict[tuple[str, str, str], list[tuple[int | None, float | None]]] = {}
        for start in range(0, len(events), AT_ONCE):
            pairs = {name: checked[name][start : start + AT_ONCE] for name in ("user_id", "item_id")}
            earlier = reading.matching("events", pairs).filter(event_id__startswith=PREFIX)
            columns = ("pk", "value", "event_id", "profile__external_id", "item__external_id")
            for pk, value, event_id, user, item in earlier.values_list(*columns):
                if (pk, value) not in (same := held.setdefault((event_id[TYPE_STARTS:], user, item), [])):
                    same.append((pk, value))
        latest, replaced = {}, []
        for event, user, item in zip(events, checked["user_id"], checked["item_id"], strict=True):
            key = (event["event_id"][TYPE_STARTS:], user, item)
            before = held.get(key, [])
            if adding and _kind(key[0], RATING_SCALE[1]) != "rating":
                event["value"] = sum(value or 0 for _, value in before) + (event["value"] or 0) or None
            replaced += [pk for pk, _ in before if pk]
            held[key], latest[key] = [(None, event["value"])], event
        for start in range(0, len(replaced), AT_ONCE):
            records.delete_events(Event.objects.filter(pk__in=replaced[start : start + AT_ONCE]))
        records.store("events", list(latest.values()))
    return len(events)


def matching(feedback_type: str = "", **ids: str) -> QuerySet[Event]:
    return _of_type(feedback_type, ids).filter(Q(superseded=False) | Q(event_id__startswith=PREFIX))


def _of_type(feedback_type: str, ids: Mapping[str, str]) -> QuerySet[Event]:
    """An event that came another way has its kind for a type."""
    events = reading.matching("events", {name: [value] for name, value in ids.items()})
    if not feedback_type:
        return events
    ours = ~Q(event_id__startswith=PREFIX) & Q(kind=KINDS.get(feedback_type, -1))
    typed = events.alias(type=Substr("event_id", TYPE_STARTS + 1))
    return typed.filter(Q(event_id__startswith=PREFIX, type=feedback_type) | ours)


def delete(feedback_type: str = "", **ids: str) -> int:
    """Replaced ratings go too, or one of them would stand again."""
    return records.delete_events(_of_type(feedback_type, ids))


def described(event: Mapping[str, Any]) -> dict[str, Any]:
    event_id = event["event_id"] or ""
    return {
        "FeedbackType": event_id[TYPE_STARTS:] if event_id.startswith(PREFIX) else event["kind"],
        "UserId": event["user_id"],
        "ItemId": event["item_id"],
        "Value": event["value"] or 0,
        "Timestamp": event["timestamp"] or NO_TIME,
        "Comment": event["text"],
    }


def _kind(feedback_type: str, value: Any) -> str:
    name = feedback_type.lower()
    kind = settings.GORSE_KINDS.get(name) or _USUAL_KINDS.get(name, "view")
    on_scale = isinstance(value, int | float) and RATING_SCALE[0] <= value <= RATING_SCALE[1]
    return "view" if kind == "rating" and not on_scale else kind


def _is_type(given: Mapping[str, Any]) -> bool:
    return isinstance(name := given.get("feedbacktype"), str) and 0 < len(name) <= LONGEST_TYPE
