"""What Gorse's endpoints share: its key header, its parameters and its answer to a write."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import HasKey, KeyAuthentication
from accounts.models import ApiKey

from ...errors import InvalidInput
from ..fields import read
from ..parsers import BatchJSONParser

MOST_LISTED = 1000


class GorseKeyAuthentication(KeyAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, ApiKey] | None:
        secret = request.META.get("HTTP_X_API_KEY")
        return self.identify(secret) if secret else super().authenticate(request)


class ParametersSerializer(serializers.Serializer):
    n = serializers.IntegerField(min_value=1, default=10)
    offset = serializers.IntegerField(min_value=0, default=0)
    cursor = serializers.CharField(allow_blank=True, default="")
    q = serializers.CharField(allow_blank=True, default="", max_length=500)
    category = serializers.ListField(child=serializers.CharField(allow_blank=True), default=list, max_length=100)


class GorseView(APIView):
    authentication_classes = [GorseKeyAuthentication]
    permission_classes = [HasKey]
    parser_classes = [BatchJSONParser]
    schema = None  # Gorse's own documentation describes these

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise InvalidInput("An address cannot hold a NUL.")
        self.given = read(ParametersSerializer, request.query_params)
        self.given["n"] = min(self.given["n"], MOST_LISTED)


def affected(count: int) -> Response:
    """Always status 200, the only one that Gorse's clients take for success."""
    return Response({"RowAffected": count})
