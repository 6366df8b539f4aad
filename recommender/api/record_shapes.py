"""The shapes of records for the OpenAPI document, made from the fields that check them."""

from collections.abc import Collection
from typing import Any

from rest_framework import serializers

from ..ingest.batches import MOST_RECORDS
from ..ingest.tables import TABLES, Field
from ..services import visitors
from ..services.records import updating

Schema = dict[str, Any]


class CountsSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="Records that changed nothing.")


class DeletedSerializer(serializers.Serializer):
    deleted = serializers.IntegerField(help_text="0 if there was nothing to delete, so a retry is safe.")


def to_store(table: str) -> dict[str, Schema]:
    fields = TABLES[table]
    records = _list(_record(table, fields, [name for name in fields if fields[name].required]), MOST_RECORDS)
    if table != "events":
        return {"application/json": records}
    own = _list(_record(table, visitors.FIELDS, ["item_id"]), visitors.MOST_EVENTS)
    return {"application/json": {"anyOf": [records, own | {"description": "With a public key."}]}}


def to_update(table: str) -> dict[str, Schema]:
    if table != "events":
        return to_store(table)
    record = _record(table, updating.CHANGEABLE, ["id"])
    record["properties"]["id"] = {"type": "integer", "minimum": 1}
    return {"application/json": _list(record, updating.MOST_EVENTS)}


def page(table: str) -> Schema:
    properties = {name: _returned(name, field) for name, field in TABLES[table].items()}
    if table == "events":
        properties["id"] = {"type": "integer", "description": "Names it for PATCH and DELETE."}
        properties["superseded"] = {"type": "boolean", "description": "A later rating stands in its place."}
    results = {"type": "array", "items": _object(properties, properties)}
    return _object(
        {"results": results, "next_cursor": {"type": "string", "nullable": True}}, ["results", "next_cursor"]
    )


def _list(record: Schema, most: int) -> Schema:
    return {"type": "array", "maxItems": most, "items": record}


def _record(table: str, names: Collection[str], required: Collection[str]) -> Schema:
    return _object({name: _taken(TABLES[table][name]) for name in names}, required)


def _object(properties: dict[str, Schema], required: Collection[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _taken(field: Field) -> Schema:
    schema = dict(field.schema)
    if field.required:
        return schema
    # In OpenAPI 3.0, `nullable` counts only beside a `type`, and does not reach into an `enum`.
    if "oneOf" in schema:
        first, *others = schema["oneOf"]
        return schema | {"oneOf": [first | {"nullable": True}, *others]}
    if "enum" in schema:
        schema["enum"] = [*schema["enum"], None]
    return schema | {"nullable": True}


def _returned(name: str, field: Field) -> Schema:
    plain = {"id": {"type": "string"}, "time": {"type": "string", "format": "date-time"}}
    nullable = name in ("channel", "event_id") or (field.empty is None and name != "kind")
    return plain.get(field.shape, field.schema) | ({"nullable": True} if nullable else {})
