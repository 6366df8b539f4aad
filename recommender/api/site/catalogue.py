"""The channels, and the page of one item."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ...services.serving import browse, ratings
from ...services.serving.cards import cards
from ...services.site import reviews, visible
from ..fields import read
from ..shapes import CardSerializer
from ..viewer import viewer_id
from .base import OneItemSerializer, SiteView


class CategoryCountSerializer(serializers.Serializer):
    name = serializers.CharField()
    items = serializers.IntegerField()


class SiteChannelSerializer(CategoryCountSerializer):
    categories = CategoryCountSerializer(many=True)


class SpreadSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    average = serializers.FloatField(allow_null=True)
    halves = serializers.ListField(child=serializers.IntegerField(), help_text="How many gave 0.5, 1, ... 5 stars.")


class ItemPageSerializer(serializers.Serializer):
    item = CardSerializer()
    ratings = SpreadSerializer()
    predicted_rating = serializers.FloatField(allow_null=True)


class ChannelsView(SiteView):
    @extend_schema(summary="The channels and their categories", responses=SiteChannelSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(browse.channels())


class ItemView(SiteView):
    @extend_schema(summary="One item, with its ratings", parameters=[OneItemSerializer], responses=ItemPageSerializer)
    def get(self, request: Request) -> Response:
        item = visible.item(read(OneItemSerializer, request.query_params)["item_id"])
        user_id = viewer_id(request)
        return Response(
            {
                "item": cards([item.pk])[item.pk],
                "ratings": reviews.spread(item),
                "predicted_rating": ratings.predict(user_id, item.external_id) if user_id else None,
            }
        )
