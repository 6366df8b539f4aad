"""One shape for every failure: `{"error": {"code", "message", "faults": [{"row", "field", "message"}]}}`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from drf_spectacular.utils import OpenApiResponse
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ..errors import Fault, InvalidInput, NotFound

MOST_FAULTS = 100


class FaultSerializer(serializers.Serializer):
    row = serializers.IntegerField(allow_null=True, help_text="The place of the record in the list, from 1.")
    field = serializers.CharField(allow_null=True)
    message = serializers.CharField()


class ErrorSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    faults = FaultSerializer(many=True)


class FailureSerializer(serializers.Serializer):
    error = ErrorSerializer()


TOO_LONG = OpenApiResponse(description="The address is over 64 KB. The web server answers this, with no body.")


def failures(*more: int) -> dict[int, type[FailureSerializer]]:
    """For the OpenAPI document: those that any call with a key can meet, and `more`."""
    return dict.fromkeys((400, 401, 403, 429, 503, *more), FailureSerializer)


def body(code: str, message: str, faults: Sequence[Fault] = ()) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "faults": [asdict(fault) for fault in faults[:MOST_FAULTS]]}}


def respond(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InvalidInput):
        return Response(body("invalid", str(error), error.faults), status=400)
    if isinstance(error, NotFound):
        return Response(body("not_found", str(error)), status=404)
    if isinstance(error, TooManyFieldsSent):
        return Response(body("invalid", "The address has too many parameters."), status=400)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        faults = list(_faults(error.detail, None))
        first = faults[0]
        response.data = body("invalid", f"{first.field}: {first.message}" if first.field else first.message, faults)
    else:
        detail = response.data["detail"]
        response.data = body(detail.code, str(detail))
    return response


def _faults(detail: Any, field: str | None) -> Iterator[Fault]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _faults(inner, field or (None if name == "non_field_errors" else str(name)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, field)
    else:
        yield Fault(str(detail), field)
