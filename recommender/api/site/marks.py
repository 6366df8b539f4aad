"""The viewer's marks and views, and the shelves that they fill."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ...services.site import marks, shelves, visible
from ..fields import PagingSerializer, id_field, read
from ..shapes import CardSerializer
from ..viewer import actor, viewer
from .base import OneItemSerializer, SiteView, page_shape, paged

LONGEST_REVIEW = 5000
HALF_STARS = [half / 2 for half in range(1, 11)]


class MarksSerializer(OneItemSerializer):
    favorite = serializers.BooleanField()
    cart = serializers.BooleanField()
    dislike = serializers.BooleanField()
    rating = serializers.FloatField(allow_null=True)
    review = serializers.CharField()


class ActSerializer(OneItemSerializer):
    recommendation_id = serializers.RegexField(
        r"^[!-~]*\Z", max_length=200, allow_blank=True, required=False, help_text="Of the list that led here."
    )


class MarkingSerializer(ActSerializer):
    favorite = serializers.BooleanField(required=False)
    cart = serializers.BooleanField(required=False)
    dislike = serializers.BooleanField(required=False)
    rating = serializers.FloatField(required=False, allow_null=True, help_text="Null removes it, with its review.")
    review = serializers.CharField(required=False, allow_blank=True, max_length=LONGEST_REVIEW)

    def validate_rating(self, rating: float | None) -> float | None:
        if rating is not None and rating not in HALF_STARS:
            raise serializers.ValidationError("Give half stars, from 0.5 to 5.")
        return rating


class UndoSerializer(serializers.Serializer):
    undo = serializers.CharField(max_length=1_000_000, help_text="Good for an hour, for this viewer alone.")


class ShelfQuerySerializer(PagingSerializer):
    shelf = serializers.ChoiceField(list(shelves.SHELVES))
    item_id = serializers.ListField(child=id_field(), max_length=20, default=list, help_text="Only these items.")


class ShelvedSerializer(serializers.Serializer):
    item = CardSerializer()
    time = serializers.DateTimeField(allow_null=True)


class MarksView(SiteView):
    @extend_schema(summary="All my marks", responses=MarksSerializer(many=True))
    def get(self, request: Request) -> Response:
        profile = viewer(request)
        return Response([asdict(mark) for mark in marks.of(profile)] if profile else [])

    @extend_schema(summary="Change my marks on an item", request=MarkingSerializer, responses=UndoSerializer)
    def post(self, request: Request) -> Response:
        """Marks that are left out stay as they are."""
        given = read(MarkingSerializer, request.data)
        if given.get("review") and not request.user.is_authenticated:
            raise exceptions.NotAuthenticated("Sign in to write a review.")
        item, source = visible.item(given["item_id"]), given.get("recommendation_id", "")
        return Response(
            {"undo": marks.change(profile=actor(request), item=item, wanted=given, recommendation_id=source)}
        )


class ViewsView(SiteView):
    @extend_schema(summary="Record that I opened an item", request=ActSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        given = read(ActSerializer, request.data)
        item = visible.item(given["item_id"])
        marks.view(profile=actor(request), item=item, recommendation_id=given.get("recommendation_id", ""))
        return Response(status=204)


class ForgetView(SiteView):
    @extend_schema(summary="Remove an item from my history", request=OneItemSerializer, responses=UndoSerializer)
    def post(self, request: Request) -> Response:
        item = visible.item(read(OneItemSerializer, request.data)["item_id"])
        return Response({"undo": marks.forget(profile=actor(request), item=item)})


class UndoView(SiteView):
    @extend_schema(summary="Undo a change", request=UndoSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        token = read(UndoSerializer, request.data)["undo"]
        marks.undo(profile=actor(request), token=token)
        return Response(status=204)


class ShelfView(SiteView):
    @extend_schema(
        summary="My items, latest first",
        parameters=[ShelfQuerySerializer],
        responses=page_shape("ShelfPage", ShelvedSerializer),
    )
    def get(self, request: Request) -> Response:
        query, profile = read(ShelfQuerySerializer, request.query_params), viewer(request)
        return paged(
            query, lambda rows: shelves.page(profile, query["shelf"], rows, query["item_id"]) if profile else []
        )
