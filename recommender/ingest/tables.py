"""The four tables and their fields. Validation, file headers, export and the OpenAPI document all follow this."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from ..models.catalogue import LONGEST_ID
from . import values

Shape = Literal["id", "text", "names", "number", "whole", "flag", "kind", "time", "object"]


@dataclass(frozen=True)
class Field:
    shape: Shape
    check: Callable[[Any], Any]
    schema: dict[str, Any]  # JSON Schema of a value that is not null
    empty: Any = None  # what null and an empty cell stand for
    required: bool = False


def _id(*, required: bool = True) -> Field:
    written = {"type": "string", "minLength": int(required), "maxLength": LONGEST_ID}
    return Field("id", values.identifier, {"oneOf": [written, {"type": "integer"}]}, "", required)


def _text(longest: int, check: Callable[..., str] = values.label) -> Field:
    return Field("text", partial(check, longest=longest), {"type": "string", "maxLength": longest}, "")


def _number(least: float, most: float) -> Field:
    schema = {"type": "number", "minimum": least, "maximum": most}
    return Field("number", partial(values.number, least=least, most=most), schema)


def _whole(least: int, most: int) -> Field:
    schema = {"type": "integer", "minimum": least, "maximum": most}
    return Field("whole", partial(values.whole_number, least=least, most=most), schema)


def _time(first_year: int, days_ahead: int | None) -> Field:
    limit = f", at most {days_ahead:,} days ahead" if days_ahead else ""
    description = f"ISO 8601 (UTC unless it says), or seconds or milliseconds since 1970. From {first_year}{limit}."
    schema = {"oneOf": [{"type": "string", "format": "date-time"}, {"type": "number"}], "description": description}
    return Field("time", values.instant(first_year, days_ahead), schema)


_NAMES = Field(
    "names",
    values.names,
    {"type": "array", "maxItems": values.MOST_NAMES, "items": {"type": "string", "maxLength": values.LONGEST_NAME}},
    [],
)

_CLIENT_DATA = Field("object", values.json_object, {"type": "object", "description": "Yours: it is kept and returned."})

TABLES: dict[str, dict[str, Field]] = {
    "items": {
        "item_id": _id(),
        "title": _text(1_000),
        "channel": _text(100),
        "description": _text(50_000, values.text),
        "creator": _text(2_000),
        "categories": _NAMES,
        "url": _text(4_000),
        "image_url": _text(4_000),
        "price": _number(0, 1e12),
        "year": _whole(-9999, 9999),
        "published_at": _time(1000, 3650),
        "expires_at": _time(1000, None),
        "hidden": Field("flag", values.flag, {"type": "boolean"}, False),
        "client_data": _CLIENT_DATA,
    },
    "users": {
        "user_id": _id(),
        "age": _whole(0, 150),
        "gender": _text(200),
        "occupation": _text(200),
        "interests": _NAMES,
        "client_data": _CLIENT_DATA,
    },
    "follows": {"user_id": _id(), "followee_id": _id()},
    "events": {
        "user_id": _id(),
        "item_id": _id(),
        "kind": Field("kind", values.kind, {"type": "string", "enum": [*values.KINDS]}),
        "value": _number(-1e12, 1e12),
        # A rating from the far future would stand against every later one. Two days allow for any time zone.
        "timestamp": _time(1900, 2),
        "text": _text(50_000, values.text),
        "event_id": _id(required=False),
        "recommendation_id": _id(required=False),
    },
}
