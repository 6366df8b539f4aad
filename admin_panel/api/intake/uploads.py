"""Uploading a file, previewing its columns, and checking or loading it."""

from typing import Any

from django.db import transaction
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import read
from recommender.api.parsers import Unparsed
from recommender.errors import NotFound
from recommender.ingest.layouts import LAYOUTS
from recommender.ingest.tables import TABLES
from recommender.models import Upload
from recommender.services import uploads
from recommender.services.records.choices import Choices

from ..base import ConsoleView, optional_text

MOST_LISTED = 20


class NameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=255)


class ChoicesSerializer(serializers.Serializer):
    table = serializers.ChoiceField(list(TABLES))
    dry_run = serializers.BooleanField(default=False)
    skip_bad_rows = serializers.BooleanField(default=False)
    map = serializers.ListField(child=serializers.CharField(max_length=1000), max_length=100, default=list)
    columns = optional_text(10_000)
    layout = serializers.ChoiceField(["", *LAYOUTS], default="")
    channel = optional_text(100)
    kind = serializers.ListField(child=serializers.CharField(max_length=1000), max_length=100, default=list)
    rating_scale = optional_text(100)
    date_format = optional_text(100)
    encoding = optional_text(100)
    sheet = optional_text(100)


class UploadsView(ConsoleView):
    parser_classes = [Unparsed]

    def get(self, request: Request) -> Response:
        latest = Upload.objects.select_related("job").order_by("-pk")[:MOST_LISTED]
        return Response({"results": list(map(_described, latest))})

    def post(self, request: Request) -> Response:
        """The body is the file itself, so that it streams to disk."""
        name, size = read(NameSerializer, request.query_params)["name"], request.META.get("CONTENT_LENGTH") or "0"
        upload = uploads.receive(name=name, size=int(size) if size.isdecimal() else 0, read=request._request.read)
        return Response(_described(upload), status=201)


class UploadView(ConsoleView):
    def get(self, request: Request, key: int) -> Response:
        return Response(_described(get_object_or_404(Upload, pk=key)))

    def delete(self, request: Request, key: int) -> Response:
        uploads.discard(get_object_or_404(Upload, pk=key))
        return Response(status=204)


class PreviewView(ConsoleView):
    def post(self, request: Request, key: int) -> Response:
        choices = Choices(**read(ChoicesSerializer, request.data))
        return Response(uploads.preview(get_object_or_404(Upload, pk=key), choices))


class StartView(ConsoleView):
    def post(self, request: Request, key: int) -> Response:
        upload, choices = get_object_or_404(Upload, pk=key), Choices(**read(ChoicesSerializer, request.data))
        with transaction.atomic():
            uploads.start(upload, choices)
            if not choices.dry_run:
                self.audit("Imported a file", upload.name, table=choices.table)
        return Response(_described(upload))


class RejectsView(ConsoleView):
    def get(self, request: Request, key: int) -> HttpResponseBase:
        try:
            file = get_object_or_404(Upload, pk=key).rejects_path.open("rb")
        except FileNotFoundError:
            raise NotFound("This upload has no rejected rows.") from None
        return FileResponse(file, as_attachment=True, filename="rejected.csv", content_type="text/csv")


def _described(upload: Upload) -> dict[str, Any]:
    job = upload.job
    return {
        "id": upload.pk,
        **{name: getattr(upload, name) for name in ("name", "size", "choices", "report", "created_at")},
        "kept": upload.path.exists(),
        "job": job and {name: getattr(job, name) for name in ("status", "stage", "progress", "error")},
    }
