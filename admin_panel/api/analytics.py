"""The analytics reports, as JSON or one figure at a time as CSV."""

from datetime import date

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import roles
from recommender.api.fields import read
from recommender.errors import NotFound
from recommender.ingest.cells import write_csv

from ..services.analytics import reports
from ..services.analytics.scope import Asked
from .base import EDITORS, STAFF, ConsoleView, optional_text


def _plausible(day: date) -> None:
    if not 1900 <= day.year <= 2200:
        raise serializers.ValidationError("The year must be from 1900 to 2200.")


class AskedSerializer(serializers.Serializer):
    start = serializers.DateField(default=None, validators=[_plausible])
    end = serializers.DateField(default=None, validators=[_plausible])
    channel = optional_text(100)
    everything = serializers.BooleanField(default=False)


class ReportView(ConsoleView):
    readers = STAFF

    def get(self, request: Request, name: str) -> HttpResponse:
        asked = Asked(**read(AskedSerializer, request.query_params))
        report = reports.make(name, asked, personal=roles.of(request.user) in EDITORS)
        if (wanted := request.query_params.get("csv")) is None:
            return Response(report)
        if wanted not in report["figures"]:
            raise NotFound("This report has no such figure.")
        file = "{}-{start}-to-{end}.csv".format(wanted, **report["period"])
        response = HttpResponse(
            "\ufeff",  # or Excel misreads every letter outside ASCII
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{file}"'},
        )
        write_csv(response, report["figures"][wanted]["columns"], report["figures"][wanted]["rows"])
        return response
