"""Channels and categories. Names may hold any character, so they travel in the body."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import read
from recommender.ingest import values
from recommender.services import records

from ..services import taxonomy
from .base import EDITORS, STAFF, ConsoleView, EditorView, SearchSerializer, paged


class NameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=values.LONGEST_NAME, trim_whitespace=False)


class ChannelSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    lifetime_days = serializers.FloatField(min_value=0.01, max_value=36_500, allow_null=True, default=None)


class RenameSerializer(NameSerializer):
    new_name = serializers.CharField(max_length=values.LONGEST_NAME)


class ChannelsView(ConsoleView):
    readers, writers = STAFF, EDITORS

    def get(self, request: Request) -> Response:
        return Response(taxonomy.channels())

    def post(self, request: Request) -> Response:
        return self._change("Added a channel", taxonomy.add_channel, read(ChannelSerializer, request.data))

    def patch(self, request: Request) -> Response:
        return self._change("Set a channel's lifetime", taxonomy.set_lifetime, read(ChannelSerializer, request.data))

    def delete(self, request: Request) -> Response:
        return self._change("Deleted a channel", taxonomy.delete_channel, read(NameSerializer, request.data))

    def _change(self, action: str, change: Any, given: dict[str, Any]) -> Response:
        with records.writing():
            change(**given)
            self.audit(action, given.pop("name"), **given)
        return Response(status=204)


class CategoriesView(EditorView):
    def get(self, request: Request) -> Response:
        return paged(request, taxonomy.categories(read(SearchSerializer, request.query_params)["q"]))

    def patch(self, request: Request) -> Response:
        given = read(RenameSerializer, request.data)
        with records.writing():
            items = taxonomy.rename_category(**given)
            self.audit("Renamed a category", given["name"], to=given["new_name"], items=items)
        return Response(status=204)

    def delete(self, request: Request) -> Response:
        name = read(NameSerializer, request.data)["name"]
        with records.writing():
            self.audit("Removed a category", name, items=taxonomy.rename_category(name, None))
        return Response(status=204)
