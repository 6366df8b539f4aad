"""What the site's endpoints share: their access rule, reading input, and paging."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from django.utils.cache import add_never_cache_headers
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import FromSite, Member
from accounts.models import Account

from ..errors import FailureSerializer
from ..fields import id_field


class SiteSchema(AutoSchema):
    def get_tags(self) -> list[str]:
        return ["site"]

    def get_auth(self) -> list[dict[str, list[str]]]:
        return [{"cookie": []}]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            failure = {"application/json": {"schema": self.resolve_serializer(FailureSerializer, "response").ref}}
            operation["responses"]["4XX"] = {"description": "It was refused.", "content": failure}
        return operation

    def get_operation_id(self) -> str:
        return f"site_{self.method.lower()}_{type(self.view).__name__.removesuffix('View').lower()}"


class SiteView(APIView):
    permission_classes: Sequence[type[BasePermission]] = [FromSite]
    schema = SiteSchema()

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class MemberView(SiteView):
    permission_classes = [FromSite, Member]

    @property
    def account(self) -> Account:
        return cast("Account", self.request.user)


class OneItemSerializer(serializers.Serializer):
    item_id = id_field()


def page_shape(name: str, row: type[serializers.Serializer]) -> serializers.Serializer:
    return inline_serializer(
        name, {"results": row(many=True), "next_offset": serializers.IntegerField(allow_null=True)}
    )


def paged(query: dict[str, Any], fetch: Callable[[slice], list[dict[str, Any]]]) -> Response:
    """Asks for one row too many, which tells whether another page follows without counting them all."""
    end = query["offset"] + query["limit"]
    rows = fetch(slice(query["offset"], end + 1))
    return Response({"results": rows[: query["limit"]], "next_offset": end if len(rows) > query["limit"] else None})
