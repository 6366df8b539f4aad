"""`items/`, `users/`, `follows/` and `events/`: a server stores, reads, changes and deletes its records.

Ids travel in the query or the body, never in the path, where `a/b` and `..` would not survive.
"""

from dataclasses import asdict
from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import HasKey, HasPublicKey, KeyAuthentication, is_public

from ..errors import Fault, InvalidInput
from ..ingest.tables import TABLES
from ..ingest.values import KINDS, shown
from ..services import records, visitors
from ..services.records import reading
from . import record_shapes as shapes
from .errors import TOO_LONG, failures
from .fields import id_field
from .parsers import BatchJSONParser, BoundedJSONParser
from .public import VISITOR_HEADER, acting_visitor

MOST_READ, MOST_NAMED = 1000, 100
FILTERS = {
    "items": ("item_id", "channel"),
    "users": ("user_id",),
    "follows": ("user_id", "followee_id"),
    "events": ("id", "event_id", "user_id", "item_id", "kind"),
}
STORING = {
    "items": "Fields left out keep their values, and null clears one. `title` and `channel` are required until the "
    "item has them, and cannot be cleared. A new channel name creates the channel.",
    "users": "Fields left out keep their values, and null clears one.",
    "follows": "Unknown users are created. A follow that is already stored, or of oneself, is skipped.",
    "events": "Unknown users and items are created. With no `kind`, an event with a `value` is a rating and any other "
    "is a view. A rating needs a value from 0.5 to 5, and the latest stands. With no `timestamp` an event happened "
    "now. One that is sent again with its `event_id` or its `timestamp` is skipped.",
}
DELETING = {
    "items": "With their events and rules.",
    "users": "Erases them, with their events, follows, served lists and account.",
    "follows": "Those that match every given filter. At least one is required.",
    "events": "Those that match every given filter. At least one besides `kind` is required.",
}


class CursorSerializer(serializers.Serializer):
    limit = serializers.IntegerField(default=100, min_value=1, max_value=MOST_READ)
    cursor = serializers.CharField(default="", allow_blank=True, help_text="The `next_cursor` of the page before.")


def _filter(name: str, *, required: bool = False) -> serializers.ListField:
    special: dict[str, serializers.Field] = {
        "id": serializers.IntegerField(min_value=1, max_value=2**53),
        "kind": serializers.ChoiceField([*KINDS]),
    }
    child = special.get(name) or id_field()
    about = "Repeat it for any of several."
    return serializers.ListField(child=child, required=required, min_length=1, max_length=MOST_NAMED, help_text=about)


def _reading(table: str) -> type[serializers.Serializer]:
    return type(f"Read{table.title()}", (CursorSerializer,), {name: _filter(name) for name in FILTERS[table]})


def _deleting(table: str) -> type[serializers.Serializer]:
    alone = table in ("items", "users")
    fields = {name: _filter(name, required=alone) for name in FILTERS[table][: 1 if alone else None]}
    return type(f"Delete{table.title()}", (serializers.Serializer,), fields)


class RecordsView(APIView):
    authentication_classes = [KeyAuthentication]
    table = ""

    def get_permissions(self) -> list[Any]:
        browsers_too = self.table == "events" and self.request.method == "POST"
        return [(HasKey | HasPublicKey)() if browsers_too else HasKey()]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        request.parsers = [BoundedJSONParser() if is_public(request) else BatchJSONParser()]

    def get(self, request: Request) -> Response:
        given = self._query(_reading(self.table))
        limit, cursor = given.pop("limit"), given.pop("cursor")
        results, following = reading.page(self.table, reading.matching(self.table, given), limit, cursor)
        return Response({"results": results, "next_cursor": following})

    def post(self, request: Request) -> Response:
        if is_public(request):
            return Response(asdict(visitors.record(acting_visitor(request), self._body())))
        return Response(asdict(records.store(self.table, self._body())))

    def patch(self, request: Request) -> Response:
        return Response(asdict(records.update(self.table, self._body())))

    def delete(self, request: Request) -> Response:
        given = self._query(_deleting(self.table))
        if not given.keys() - {"kind"}:
            raise InvalidInput(f"Say which {self.table} to delete, by {' or '.join(FILTERS[self.table][:4])}.")
        if self.table == "items":
            deleted = records.delete_items(given["item_id"])
        elif self.table == "users":
            deleted = records.erase_users(given["user_id"])
        else:
            remove = records.delete_events if self.table == "events" else records.delete_follows
            deleted = remove(reading.matching(self.table, given))
        return Response({"deleted": deleted})

    def _body(self) -> Any:
        if "Transfer-Encoding" in self.request.headers and not self.request.data:  # Django reads no chunked body
            raise InvalidInput("Send the body with a Content-Length, not in chunks.")
        return self.request.data

    def _query(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        """A misspelt filter would otherwise widen what is read or deleted."""
        checked = shape(data=self.request.query_params)
        for name in self.request.query_params.keys() - checked.fields.keys():
            message = f"There is no such parameter. There are {', '.join(checked.fields)}."
            raise InvalidInput(f"{shown(name)}: {message}", [Fault(message, shown(name).strip("'"))])
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)


def _route(table: str) -> URLPattern:
    def operation(verb: str, description: str, answer: Any, *codes: int, **more: Any) -> Any:
        names: dict[str, Any] = {
            "operation_id": f"{verb}_{table}",
            "summary": f"{verb.title()} {table}",
            "tags": ["records"],
        }
        responses = {200: answer} | failures(*codes) | ({414: TOO_LONG} if verb in ("read", "delete") else {})
        return extend_schema(description=description, responses=responses, **names, **more)

    whole = "All of the records are committed, or none."
    counts, own = shapes.CountsSerializer, [VISITOR_HEADER] * (table == "events")
    operations = {
        "get": operation("read", "In order of arrival.", shapes.page(table), parameters=[_reading(table)]),
        "post": operation(
            "store", f"{whole} {STORING[table]}", counts, 413, 415, request=shapes.to_store(table), parameters=own
        ),
        "delete": operation("delete", DELETING[table], shapes.DeletedSerializer, parameters=[_deleting(table)]),
    }
    if table != "follows":  # a follow is nothing but its two ids
        about = f"{whole} Each must exist, and fields left out keep their values."
        operations["patch"] = operation("update", about, counts, 404, 413, 415, request=shapes.to_update(table))

    @extend_schema_view(**operations)
    class TableView(RecordsView):
        http_method_names = [*operations, "options"]

    return path(f"{table}/", TableView.as_view(table=table))


urlpatterns = [_route(table) for table in TABLES]
