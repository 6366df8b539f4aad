"""Who is who: a token for a browser's visitor, and merging two users when one turns out to be the other."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import HasKey, HasPublicKey, KeyAuthentication

from ..errors import NotFound
from ..services import records, visitors
from .errors import failures
from .fields import id_field, read
from .public import VISITOR_HEADER, acting_visitor
from .record_shapes import DeletedSerializer


class MergeSerializer(serializers.Serializer):
    user_id = id_field(required=False)
    visitor = serializers.CharField(
        required=False, max_length=200, help_text="In place of `user_id`: a token that a browser has handed you."
    )
    into = id_field(help_text="Created if unknown.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("user_id" in given) == ("visitor" in given):
            raise serializers.ValidationError("Give either user_id or visitor.")
        return given


class Merge(APIView):
    authentication_classes = [KeyAuthentication]
    permission_classes = [HasKey]

    @extend_schema(
        operation_id="merge_users",
        summary="Merge two users",
        tags=["records"],
        request=MergeSerializer,
        responses={200: inline_serializer("Merged", {"events": serializers.IntegerField()})} | failures(404, 413, 415),
    )
    def post(self, request: Request) -> Response:
        """The first user's events, follows and interests go to `into`, and the first user is deleted."""
        given = read(MergeSerializer, request.data)
        try:
            user_id = given.get("user_id") or visitors.user_id(given["visitor"])
            return Response({"events": records.merge_users(user_id=user_id, into=given["into"])})
        except NotFound:
            if "user_id" in given:
                raise
            return Response({"events": 0})  # a visitor who has done nothing


class Visitors(APIView):
    authentication_classes = [KeyAuthentication]
    permission_classes = [HasKey | HasPublicKey]

    @extend_schema(
        operation_id="new_visitor",
        summary="Start a visitor",
        tags=["visitors"],
        request=None,
        responses={200: inline_serializer("Visitor", {"visitor": serializers.CharField()})} | failures(),
    )
    def post(self, request: Request) -> Response:
        """A token for the browser to keep, and to send as `X-Visitor`."""
        return Response({"visitor": visitors.new_token()})

    @extend_schema(
        operation_id="erase_visitor",
        summary="Erase this visitor",
        tags=["visitors"],
        parameters=[VISITOR_HEADER],
        responses={200: DeletedSerializer} | failures(),
    )
    def delete(self, request: Request) -> Response:
        """All that is stored about the visitor whose token this is."""
        return Response({"deleted": records.erase_users([acting_visitor(request)])})


urlpatterns = [path("users/merge/", Merge.as_view()), path("visitors/", Visitors.as_view())]
