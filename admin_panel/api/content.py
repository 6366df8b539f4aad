"""Items, their pictures and their reviews."""

from typing import IO, Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.site.base import read
from recommender.errors import InvalidInput
from recommender.services import records

from ..models import Picture
from ..services import content, moderation, pictures
from .base import EDITORS, ConsoleView, SearchSerializer, key_field, optional_text, paged

MOST_AT_ONCE = 1000


class ItemSearchSerializer(SearchSerializer):
    channel = optional_text(100)
    category = optional_text(200)
    state = serializers.ChoiceField(content.STATES, default="", allow_blank=True)


class KeysSerializer(serializers.Serializer):
    keys = serializers.ListField(child=key_field(), min_length=1, max_length=MOST_AT_ONCE)


class BulkSerializer(KeysSerializer):
    action = serializers.ChoiceField(list(content.BULK_ACTIONS))
    value = optional_text(200)


class ReviewSearchSerializer(SearchSerializer):
    waiting = serializers.BooleanField(default=False)


class ModerationSerializer(KeysSerializer):
    action = serializers.ChoiceField(list(moderation.ACTIONS))


class EditorView(ConsoleView):
    readers = writers = EDITORS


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


class PictureParser(BaseParser):
    """The body is the file. What the browser calls it counts for nothing."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        return {"file": stream.read(pictures.LARGEST_FILE + 1)}


class PicturesView(EditorView):
    parser_classes = [PictureParser]

    def post(self, request: Request) -> Response:
        address = pictures.save(request.data.get("file", b""))
        self.audit("Uploaded a picture", address)
        return Response({"image_url": address}, status=201)


class ReviewsView(EditorView):
    def get(self, request: Request) -> Response:
        return paged(
            request, moderation.find(**read(ReviewSearchSerializer, request.query_params)), moderation.describe
        )

    def post(self, request: Request) -> Response:
        given = read(ModerationSerializer, request.data)
        with records.writing():
            if count := moderation.act(**given):
                self.audit(moderation.ACTIONS[given["action"]], ", ".join(f"review {key}" for key in given["keys"]))
        return Response({"reviews": count})


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    """Public, like the items that show it."""
    found = Picture.objects.filter(name=name).first()
    if found is None:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Security-Policy": "default-src 'none'"}
    return HttpResponse(bytes(found.data), content_type="image/webp", headers=headers)


def _record(request: Request) -> dict[str, Any]:
    """The record store checks its fields, as it does for every other way in."""
    if not isinstance(request.data, dict):
        raise InvalidInput("The body must be a JSON object.")
    return request.data
