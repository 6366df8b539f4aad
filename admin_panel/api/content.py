"""Items."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import read
from recommender.errors import InvalidInput
from recommender.services import records

from ..services import content
from .base import EditorView, KeysSerializer, SearchSerializer, optional_text, paged


class ItemSearchSerializer(SearchSerializer):
    channel = optional_text(100)
    category = optional_text(200)
    state = serializers.ChoiceField(content.STATES, default="", allow_blank=True)


class BulkSerializer(KeysSerializer):
    action = serializers.ChoiceField(list(content.BULK_ACTIONS))
    value = optional_text(200)


class ItemsView(EditorView):
    def get(self, request: Request) -> Response:
        return paged(request, content.find(**read(ItemSearchSerializer, request.query_params)), content.describe)

    def post(self, request: Request) -> Response:
        fields = _record(request)
        with records.writing():
            item = content.add(fields)
            self.audit("Added an item", item.external_id)
        return Response(content.card(item), status=201)


class ItemView(EditorView):
    def get(self, request: Request, key: int) -> Response:
        return Response(content.describe([content.get(key)])[0])

    def patch(self, request: Request, key: int) -> Response:
        fields = _record(request)
        with records.writing():
            item = content.get(key)
            if changed := content.edit(item, fields):
                self.audit("Edited an item", item.external_id, fields=changed)
        return Response(content.card(item))


class ImpactView(EditorView):
    def post(self, request: Request) -> Response:
        return Response(content.impact(**read(KeysSerializer, request.data)))


class BulkView(EditorView):
    def post(self, request: Request) -> Response:
        given = read(BulkSerializer, request.data)
        with records.writing():
            if item_ids := content.in_bulk(**given):
                details = {"name": given["value"]} if given["value"] else {}
                self.audit(content.BULK_ACTIONS[given["action"]], ", ".join(item_ids), items=len(item_ids), **details)
        return Response({"items": len(item_ids)})


def _record(request: Request) -> dict[str, Any]:
    """The record store checks its fields, as it does for every other way in."""
    if not isinstance(request.data, dict):
        raise InvalidInput("The body must be a JSON object.")
    return request.data
