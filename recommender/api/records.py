"""`POST items/`, `users/`, `follows/` and `events/`: a server sends its records."""

from dataclasses import asdict
from typing import Any, cast

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import HasKey, KeyAuthentication

from ..errors import InvalidInput
from ..ingest.batches import MOST_RECORDS
from ..ingest.tables import TABLES, Field
from ..services.records import store
from .errors import FailureSerializer
from .parsers import BatchJSONParser

RULES = {
    "items": "Fields left out keep their values, and null clears one. `title` and `channel` are required until the "
    "item has them, and cannot be cleared. A new channel name creates the channel.",
    "users": "Fields left out keep their values, and null clears one.",
    "follows": "Unknown users are created. A follow that is already stored, or of oneself, is skipped.",
    "events": "Unknown users and items are created. With no `kind`, an event with a `value` is a rating and any other "
    "is a view. A rating needs a value from 0.5 to 5, and the latest stands. With no `timestamp` an event happened "
    "now. One that is sent again with its `event_id` or its `timestamp` is skipped.",
}


class CountsSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="Records that changed nothing.")


class RecordsView(APIView):
    authentication_classes = [KeyAuthentication]
    permission_classes = [HasKey]
    parser_classes = [BatchJSONParser]
    table = ""

    def post(self, request: Request) -> Response:
        if "Transfer-Encoding" in request.headers and not request.data:  # Django reads no chunked body
            raise InvalidInput("Send the body with a Content-Length, not in chunks.")
        return Response(asdict(store(self.table, cast(list[dict[str, Any]], request.data))))


def _property(field: Field) -> dict[str, Any]:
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


def _route(table: str) -> URLPattern:
    fields = TABLES[table]
    record = {
        "type": "object",
        "properties": {name: _property(field) for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.required],
        "additionalProperties": False,
    }

    operation = extend_schema(
        operation_id=f"store_{table}",
        tags=["records"],
        summary=f"Store {table}",
        description=f"All of the records are committed, or none. {RULES[table]}",
        request={"application/json": {"type": "array", "maxItems": MOST_RECORDS, "items": record}},
        responses={200: CountsSerializer} | dict.fromkeys((400, 401, 413, 415), FailureSerializer),
    )

    @extend_schema_view(post=operation)
    class TableView(RecordsView):
        pass

    return path(f"{table}/", TableView.as_view(table=table))


urlpatterns = [_route(table) for table in TABLES]
