"""Uploading the pictures of items, and serving them."""

from typing import IO, Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from ..models import Picture
from ..services import pictures
from .base import EditorView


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


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    """Public, like the items that show it."""
    found = Picture.objects.filter(name=name).first()
    if found is None:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Security-Policy": "default-src 'none'"}
    return HttpResponse(bytes(found.data), content_type="image/webp", headers=headers)
